// Chooses what the History screen charts.
import { type ReactNode, useState } from 'react';
import { testTitle } from '../../core/catalogue/test-title.ts';
import type { RunSummary } from '../../core/runs/run.ts';
import { navigate } from '../app/navigation.ts';
import { useCall } from '../app/use-call.ts';
import { useEvent } from '../app/use-event.ts';
import { useProject } from '../project/store.ts';
import { type StatusTally, URGENCY } from '../ui/data/status-counts.tsx';
import { Select, STATUSES, StatusBadge } from '../ui/index.ts';
import { HistoryChart, type RunBar } from './history-chart.tsx';
import { mismatchesOf } from './run-status.tsx';

function barOfRun({ id, asOf, counts }: RunSummary): RunBar {
  const tally: StatusTally = counts;
  const parts = URGENCY.flatMap((tone) => (tally[tone] ? [{ tone, value: tally[tone] }] : []));
  return {
    runId: id,
    asOf,
    parts,
    summary: parts.map(({ tone, value }) => `${STATUSES[tone].label}: ${value}`).join(', '),
  };
}

/** Runs over time: the tests in each status, or one test's measure. */
export function Trend({ runs }: { runs: readonly RunSummary[] }): ReactNode {
  const project = useProject();
  const tests = project.pairs.flatMap((pair) =>
    pair.tests.map((test) => ({
      value: `${pair.id} ${test.id}`,
      label: `${pair.name} · ${testTitle(test)}`,
      address: { pairId: pair.id, testId: test.id },
    })),
  );
  const [chosen, setChosen] = useState(tests.length === 1 ? (tests[0]?.value ?? '') : '');
  const address = tests.find(({ value }) => value === chosen)?.address;
  const { data: results = [], reload } = useCall(
    'runs.testHistory',
    address ? { projectId: project.id, ...address } : null,
  );
  useEvent('runs.changed', reload);

  const kept = new Set(runs.map(({ id }) => id));
  const bars: RunBar[] = address
    ? results
        .filter(({ runId }) => kept.has(runId))
        .map(({ runId, asOf, status, rows, measure, reason }) => {
          const value = rows ? mismatchesOf(rows) : Number(measure);
          return { runId, asOf, summary: reason, parts: [{ tone: status, value: Number.isFinite(value) ? value : 0 }] };
        })
    : runs
        .filter(({ state }) => state === 'finished')
        .map(barOfRun)
        .reverse();
  const title = !address ? 'Tests by status' : results.some(({ rows }) => rows) ? 'Mismatching records' : 'Measure';
  return (
    <div className="stack pad history-trend">
      <div className="row">
        <h2 className="section-title">{title}</h2>
        <span className="row grow">
          {URGENCY.filter((status) => bars.some(({ parts }) => parts.some(({ tone }) => tone === status))).map(
            (status) => (
              <StatusBadge key={status} status={status} />
            ),
          )}
        </span>
        <Select
          aria-label="What to chart"
          value={address ? chosen : ''}
          options={[{ value: '', label: 'All tests' }, ...tests]}
          onChange={setChosen}
        />
      </div>
      <HistoryChart
        label={`${title} in each run`}
        bars={bars}
        onOpen={(runId) => navigate({ screen: 'run', runId, ...address })}
      />
    </div>
  );
}
