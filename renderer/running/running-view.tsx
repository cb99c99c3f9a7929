// What the Results step shows while its pair is running.
import { type ReactNode, useEffect } from 'react';
import { Button, Kbd, ProgressBar } from '../ui/index.ts';
import { expectResults } from './expect-results.ts';
import { describeProgress } from './run-bar.tsx';
import { type ActiveRun, cancelRun } from './store.ts';

export function RunningView({ run }: { run: ActiveRun }): ReactNode {
  useEffect(expectResults, []);
  const { stage, facts, fraction } = describeProgress(run);
  return (
    <div className="empty loading">
      <div className="running stack">
        <h2 className="truncate">Running {run.progress?.pair}</h2>
        <ProgressBar label="Run" fraction={fraction} beats={run.beats} />
        <div className="row muted small">
          <span className="grow truncate" role="status">
            {stage}
          </span>
          <span className="num">{facts}</span>
        </div>
      </div>
      <div className="row">
        <Button onClick={cancelRun}>
          Cancel <Kbd shortcut="Mod+." />
        </Button>
      </div>
    </div>
  );
}
