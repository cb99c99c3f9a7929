// The History screen: a project's runs.
import { History, Play, Scissors } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../core/base/words.ts';
import { ProblemView } from '../app/problem-view.tsx';
import { useCall } from '../app/use-call.ts';
import { useEvent } from '../app/use-event.ts';
import { useProject } from '../project/store.ts';
import { refreshLatest, startRun } from '../running/store.ts';
import { moveFocusInList } from '../ui/hooks/list-keys.ts';
import { Button, EmptyState, formatBytes, Loading, showDialog } from '../ui/index.ts';
import { PruneDialog } from './prune-dialog.tsx';
import { RunLine } from './run-line.tsx';
import { Trend } from './trend.tsx';
import './history.css';

const PAGE = 100;

export function HistoryScreen(): ReactNode {
  const { id: projectId, pairs } = useProject();
  const { data: runs, problem, reload: reloadRuns } = useCall('runs.list', { projectId });
  const { data: disk, reload: reloadDisk } = useCall('runs.diskUse', { projectId });
  const [limit, setLimit] = useState(PAGE);
  const reload = (): void => {
    reloadRuns();
    reloadDisk();
  };
  const afterDeleting = (): void => {
    reload();
    void refreshLatest();
  };
  useEvent('runs.changed', reload);

  if (problem)
    return (
      <div className="pad">
        <ProblemView problem={problem} onRetry={reload} />
      </div>
    );
  if (!runs) return <Loading />;
  if (runs.length === 0) {
    return (
      <EmptyState
        icon={History}
        title="No runs yet"
        action={
          pairs.length > 0 && (
            <Button icon={Play} onClick={() => startRun()}>
              Run the project
            </Button>
          )
        }
      >
        Every run is kept here, with its evidence and the definition that it ran.
      </EmptyState>
    );
  }
  const prune = (): Promise<void> =>
    showDialog((close) => <PruneDialog projectId={projectId} close={() => close()} />).then(afterDeleting);
  return (
    <div className="screen">
      <Trend runs={runs} />
      <div className="grow scroll">
        <table className="table fixed" aria-label="Runs">
          <thead>
            <tr>
              <th style={{ width: 172 }}>Run</th>
              <th style={{ width: 128 }}>Verdict</th>
              <th>Tests</th>
              <th style={{ width: 124 }}>Started from</th>
              <th className="num minor" style={{ width: 104 }}>
                Took
              </th>
              <th className="num minor" style={{ width: 92 }}>
                Evidence
              </th>
              <th style={{ width: 56 }}>
                <span className="visually-hidden">Actions</span>
              </th>
            </tr>
          </thead>
          <tbody onKeyDown={moveFocusInList}>
            {runs.slice(0, limit).map((run) => (
              <RunLine key={run.id} run={run} bytes={disk?.runs[run.id]} onDeleted={afterDeleting} />
            ))}
          </tbody>
        </table>
        {runs.length > limit && (
          <div className="pad">
            <Button onClick={() => setLimit(limit + PAGE)}>Show older runs</Button>
          </div>
        )}
      </div>
      <div className="footer">
        <span className="grow">
          {counted(runs.length, 'run')}
          {disk && ` · ${formatBytes(disk.bytes)} on disk`}
        </span>
        <Button size="small" variant="ghost" icon={Scissors} onClick={prune}>
          Prune…
        </Button>
      </div>
    </div>
  );
}
