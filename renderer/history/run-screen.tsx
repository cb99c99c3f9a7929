// A past run or a pack, as it was.
import { ArrowLeft, FileJson, List } from 'lucide-react';
import type { ReactNode } from 'react';
import { worst } from '../../core/catalogue/status.ts';
import { testTitle } from '../../core/catalogue/test-title.ts';
import type { Run } from '../../core/runs/run.ts';
import { navigate, useRoute } from '../app/navigation.ts';
import { ProblemView } from '../app/problem-view.tsx';
import { useCall } from '../app/use-call.ts';
import { useEvent } from '../app/use-event.ts';
import { useProjectState } from '../project/store.ts';
import { ResultsScreen } from '../results/results-screen.tsx';
import { chosenTest, opensOnOverview, TestSwitcher } from '../running/test-switcher.tsx';
import { ResultsOverview } from '../tests/results-overview.tsx';
import { Button, EmptyState, formatMoment, IconButton, Loading, Select, STATUSES, StatusBadge } from '../ui/index.ts';
import { showDefinition } from './definition-dialog.tsx';
import { RunPairs } from './run-pairs.tsx';
import { runStatus } from './run-status.tsx';
import './history.css';

/** Past this many pairs, a run opens on the list of them all. */
const MOST_UNLISTED = 6;

const WHY_NO_RESULTS: Record<Run['state'], string> = {
  running: 'Its results appear here when it finishes.',
  cancelled: 'It was cancelled, so it has no verdict.',
  interrupted: 'Tieout stopped before the run could finish, so it has no verdict. Nothing else was affected.',
  finished: 'It had no test to run.',
};

/** A past run as it was, with any of its pairs and tests. */
export function RunScreen(): ReactNode {
  const route = useRoute();
  const { runId = '', pairId, testId } = route.screen === 'run' ? route : {};
  const projectId = useProjectState(({ project }) => project?.id);
  const { data: run, problem, reload } = useCall('runs.get', { id: runId });
  useEvent('runs.changed', ({ id }) => id === runId && reload());
  if (problem)
    return (
      <div className="pad">
        <ProblemView problem={problem} onRetry={reload} />
      </div>
    );
  if (!run) return <Loading />;

  const pairs = [...Map.groupBy(run.tests, (test) => test.pairId)].map(([id, results]) => ({
    id,
    title: results[0]?.pair ?? '',
    status: worst(results.map(({ status }) => status)),
    results,
    tests: results.map((result) => ({ id: result.testId, title: testTitle(result), status: result.status })),
  }));
  const many = pairs.length > MOST_UNLISTED;
  const pair = many && !pairId ? undefined : chosenTest(pairs, pairId);
  const test = chosenTest(pair?.tests ?? [], testId);
  const status = runStatus(run);
  return (
    <div className="screen">
      <div className="banner row">
        {projectId && (
          <IconButton icon={ArrowLeft} label="Back to History" onClick={() => navigate({ screen: 'history' })} />
        )}
        <h2 className="truncate">
          {projectId === run.projectId ? 'Run' : `${run.project.name}, run`} of {formatMoment(run.asOf)}
        </h2>
        <StatusBadge status={status} />
        <span className="grow" />
        {pair && pairs.length === 1 && <span className="truncate muted">{pair.title}</span>}
        {pair && many && (
          <Button icon={List} onClick={() => navigate({ screen: 'run', runId })}>
            All {pairs.length} pairs
          </Button>
        )}
        {pair && pairs.length > 1 && (
          <Select
            className="past-run-pair"
            aria-label="Pair"
            value={pair.id}
            options={pairs.map((one) => ({ value: one.id, label: `${one.title}: ${STATUSES[one.status].label}` }))}
            onChange={(id) => navigate({ screen: 'run', runId, pairId: id })}
          />
        )}
        <Button icon={FileJson} onClick={() => showDefinition(run)}>
          Definition
        </Button>
      </div>
      {pair && opensOnOverview(pair.tests, testId) ? (
        <ResultsOverview
          results={pair.results}
          runId={runId}
          onSelect={(result) => navigate({ screen: 'run', runId, pairId: pair.id, testId: result.testId })}
        />
      ) : pair && test ? (
        <>
          <TestSwitcher
            tests={pair.tests}
            current={test.id}
            onChange={(id) => navigate({ screen: 'run', runId, pairId: pair.id, testId: id })}
          />
          <div className="grow">
            <ResultsScreen key={`${runId} ${pair.id} ${test.id}`} runId={runId} pairId={pair.id} testId={test.id} />
          </div>
        </>
      ) : many ? (
        <RunPairs run={run} pairs={pairs} />
      ) : (
        <EmptyState icon={STATUSES[status].icon} title="No results">
          {WHY_NO_RESULTS[run.state]}
        </EmptyState>
      )}
    </div>
  );
}
