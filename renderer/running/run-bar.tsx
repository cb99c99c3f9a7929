// The strip under the header that shows a run's progress, or why it could not run.
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../core/base/words.ts';
import { pairIdOf, useRoute } from '../app/navigation.ts';
import { ProblemView } from '../app/problem-view.tsx';
import { Button, formatDuration, ProgressBar, Spinner } from '../ui/index.ts';
import { type ActiveRun, useActiveRun, useRunState } from './store.ts';

/** A run's progress in words, and as a fraction if that is known. */
export function describeProgress({ progress, startedAt, waiting }: ActiveRun): {
  stage: string;
  facts: string;
  fraction?: number;
} {
  const elapsed = formatDuration(Date.now() - startedAt);
  if (!progress) return { stage: waiting ? 'Waiting for another run of this project' : 'Starting', facts: elapsed };
  const { stage, rows, fraction, done, total } = progress;
  const facts = [total > 1 && `Test ${Math.min(done + 1, total)} of ${total}`, rows && counted(rows, 'row'), elapsed];
  return {
    stage,
    facts: facts.filter(Boolean).join(' · '),
    fraction: total > 1 ? (done + (fraction ?? 0)) / total : fraction,
  };
}

function Progress({ run }: { run: ActiveRun }): ReactNode {
  const { stage, facts, fraction } = describeProgress(run);
  return (
    <div className="toolbar run-bar small">
      <Spinner beats={run.beats} />
      <strong className="truncate">{run.progress?.pair}</strong>
      <span className="grow truncate muted">{stage}</span>
      <span className="num muted">{facts}</span>
      <ProgressBar label="Run" fraction={fraction} beats={run.beats} />
    </div>
  );
}

/** Follows the user from screen to screen while a run lasts, and says so if it could not run. */
export function RunBar(): ReactNode {
  const route = useRoute();
  const run = useActiveRun();
  const shownInFull = useActiveRun(pairIdOf(route)) && route.screen === 'results';
  const problem = useRunState((state) => state.problem);
  if (run) return !shownInFull && <Progress run={run} />;
  return (
    problem && (
      <div className="banner">
        <ProblemView problem={problem} pairId={pairIdOf(route)}>
          <Button size="small" icon={X} onClick={() => useRunState.setState({ problem: undefined })}>
            Dismiss
          </Button>
        </ProblemView>
      </div>
    )
  );
}
