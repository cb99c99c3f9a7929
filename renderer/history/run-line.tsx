// One run's row in History.
import { Ellipsis, FileJson, Signature, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunSummary } from '../../core/runs/run.ts';
import { call } from '../api.ts';
import { attempt } from '../app/attempt.ts';
import { navigate } from '../app/navigation.ts';
import { StatusCounts } from '../ui/data/status-counts.tsx';
import {
  Badge,
  confirm,
  formatBytes,
  formatDuration,
  formatMoment,
  IconButton,
  Menu,
  StatusBadge,
} from '../ui/index.ts';
import { showDefinition } from './definition-dialog.tsx';
import { runStatus } from './run-status.tsx';

const TRIGGERS: Record<RunSummary['trigger'], string> = {
  window: 'Window',
  'command-line': 'Command line',
  schedule: 'Schedule',
};

export function RunLine({ run, bytes, onDeleted }: { run: RunSummary; bytes?: number; onDeleted(): void }): ReactNode {
  const { id, state, asOf, startedAt, finishedAt, signature } = run;
  const moment = formatMoment(asOf);
  const remove = async (): Promise<void> => {
    const message = `Its results and evidence are deleted${signature ? `, with the signature of ${signature.name}` : ''}. This cannot be undone.`;
    if (!(await confirm({ title: `Delete the run of ${moment}?`, message, action: 'Delete' }))) return;
    await call('runs.delete', { id });
    onDeleted();
  };
  return (
    <tr>
      <td>
        <button type="button" className="row-opener num" onClick={() => navigate({ screen: 'run', runId: id })}>
          {moment}
        </button>
      </td>
      <td>
        <StatusBadge status={runStatus(run)} />
      </td>
      <td>
        <span className="row">
          <StatusCounts counts={run.counts} />
          {run.partial && <Badge>Part of the project</Badge>}
          {signature && (
            <Badge tone="accent" icon={Signature}>
              Signed by {signature.name}
            </Badge>
          )}
        </span>
      </td>
      <td className="muted">{TRIGGERS[run.trigger]}</td>
      <td className="num muted minor">
        {finishedAt && formatDuration(Date.parse(finishedAt) - Date.parse(startedAt))}
      </td>
      <td className="num muted minor">{bytes ? formatBytes(bytes) : ''}</td>
      <td className="num">
        <Menu
          align="end"
          trigger={<IconButton icon={Ellipsis} className="above-opener" label={`Actions for the run of ${moment}`} />}
          items={[
            {
              label: 'Definition…',
              icon: FileJson,
              onSelect: () => attempt(async () => showDefinition(await call('runs.get', { id }))),
            },
            state === 'running'
              ? { label: 'Cancel', onSelect: () => attempt(() => call('runs.cancel', { id })) }
              : { label: 'Delete…', icon: Trash2, danger: true, onSelect: () => attempt(remove) },
          ]}
        />
      </td>
    </tr>
  );
}
