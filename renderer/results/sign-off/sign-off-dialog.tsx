// The dialog that signs a run, after saying what the signature does not cover.
import { counted, listed } from '../../../core/base/words.ts';
import { call } from '../../api.ts';
import { formatMoment, Notice, STATUSES, showDialog, toast } from '../../ui/index.ts';
import type { ShownRun } from '../use-run-call.ts';
import { savePack } from './pack.tsx';
import { StatementDialog } from './statement-dialog.tsx';

export async function signOff(run: ShownRun): Promise<void> {
  if (run.refusal) return void toast(run.refusal, { status: 'warning' });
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
      {run.partsLeftOut.length > 0 && (
        <Notice tone="warning">Left out of the sources: {listed(run.partsLeftOut, 4)}.</Notice>
      )}
      {!run.whole && run.outdated > 0 && (
        <Notice tone="warning">
          {counted(run.outdated, 'result of this run is', 'results of this run are')} no longer current: the test, its
          accepted differences or a file has changed since. You sign for the project as it was then.
        </Notice>
      )}
      {run.overrides.length > 0 && (
        <Notice tone="warning">Run with {listed(run.overrides, 6)}, in place of the project’s values.</Notice>
      )}
      {status !== 'passed' && status !== 'not-run' && (
        <Notice tone={status === 'error' ? 'failed' : status}>
          The run’s verdict is {STATUSES[status].label}, and signing does not change that.
        </Notice>
      )}
      {run.leftOut > 0 && (
        <Notice tone="warning">
          {run.whole
            ? `${counted(run.leftOut, 'test of the project has', 'tests of the project have')} no current result. Run the project first to sign for all of it.`
            : `This run left out ${counted(run.leftOut, 'test')} of the project. To sign for the latest results of all of it, sign off in Overview.`}
        </Notice>
      )}
    </StatementDialog>
  ));
}
