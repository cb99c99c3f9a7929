import { counted, listed } from '../../core/base/words.ts';
import { call } from '../api.ts';
import { formatMoment, Notice, STATUSES, showDialog, toast } from '../ui/index.ts';
import { savePack } from './pack.tsx';
import { StatementDialog } from './statement-dialog.tsx';
import type { ShownRun } from './use-run-call.ts';

/** `notRun` counts the project’s tests that have no result as they are defined now. */
export function signOff(run: ShownRun, notRun = 0): Promise<void> {
  const tests = Object.values(run.counts).reduce((sum, count) => sum + count, 0);
  const status = run.status ?? 'error';
  const { results, since } = run.earlier;
  return showDialog((close) => (
    <StatementDialog
      title={since ? 'Sign off the latest results' : 'Sign off this run'}
      description={`${counted(tests, 'test')} on ${counted(run.pairs, 'pair')}, ${since ? 'last run' : 'run'} on ${formatMoment(run.asOf)}. Once signed, it cannot be changed and is never pruned.`}
      label="Comment"
      action="Sign off"
      onClose={() => close()}
      onSubmit={async (name, comment) => {
        const id = await call('results.sign', { runId: run.id, whole: run.whole, name, comment });
        toast('The run is signed.', {
          status: 'passed',
          action: { label: 'Export pack', run: () => savePack({ ...run, id }) },
        });
      }}
    >
      {since && (
        <Notice>
          {results === 1 ? '1 result is from an earlier run' : `${counted(results, 'result')} are from earlier runs`},
          back to {formatMoment(since)}. The report gives each one’s time.
        </Notice>
      )}
      {run.tablesLeftOut.length > 0 && (
        <Notice tone="warning">
          Not compared:{' '}
          {listed(
            run.tablesLeftOut.map(({ table }) => table),
            6,
          )}
          .
        </Notice>
      )}
      {notRun > run.leftOut && (
        <Notice tone="warning">
          Overview has {counted(notRun, 'test')} marked Not run. You sign for the project as it was last run, without
          later edits.
        </Notice>
      )}
      {status !== 'passed' && (
        <Notice tone={status === 'error' ? 'failed' : status}>
          The run’s verdict is {STATUSES[status].label}, and signing does not change that.
        </Notice>
      )}
      {run.leftOut > 0 && (
        <Notice tone="warning">
          This run left out {counted(run.leftOut, 'test')} of the project.{' '}
          {run.whole
            ? 'Run those first to sign for all of it.'
            : 'To sign for the latest results of all of it, sign off in Overview.'}
        </Notice>
      )}
    </StatementDialog>
  ));
}
