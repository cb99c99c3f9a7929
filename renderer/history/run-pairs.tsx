import type { ReactNode } from 'react';
import { counted, listed } from '../../core/base/words.ts';
import { tablesWithoutPair } from '../../core/project/tables-left-out.ts';
import type { Run, TestResult } from '../../core/runs/run.ts';
import { navigate } from '../app/navigation.ts';
import { PAIR_HEADINGS, PairCells } from '../overview/pair-cells.tsx';
import { RunActions } from '../results/run-actions.tsx';
import { LongTable } from '../ui/data/long-table.tsx';
import { mostUrgentFirst, StatusCounts } from '../ui/data/status-counts.tsx';
import { Notice } from '../ui/index.ts';

export interface RunPair {
  id: string;
  title: string;
  status: TestResult['status'];
  results: TestResult[];
}

/** Every pair of a past run or a pack, the worst first. */
export function RunPairs({ run, pairs }: { run: Run; pairs: readonly RunPair[] }): ReactNode {
  const leftOut = [
    ...run.project.pairs.filter(({ id }) => !pairs.some((pair) => pair.id === id)).map(({ name }) => name),
    ...tablesWithoutPair(run.project).map(({ table }) => table),
  ];
  return (
    <>
      <div className="toolbar">
        <span className="muted">
          {counted(run.tests.length, 'test')} on {counted(pairs.length, 'pair')}
        </span>
        <StatusCounts counts={run.counts} />
        <span className="grow" />
        <RunActions runId={run.id} />
      </div>
      {leftOut.length > 0 && (
        <div className="pad">
          <Notice tone="warning">Not compared: {listed(leftOut, 12)}.</Notice>
        </div>
      )}
      <LongTable label="Pairs" head={PAIR_HEADINGS} rows={mostUrgentFirst(pairs, ({ status }) => status)}>
        {({ id, title, status, results }) => (
          <tr key={id}>
            <PairCells
              name={title}
              status={status}
              tests={results}
              results={results.map((result) => ({ ...result, asOf: (result.origin ?? run).asOf }))}
              onOpen={() => navigate({ screen: 'run', runId: run.id, pairId: id })}
            />
          </tr>
        )}
      </LongTable>
    </>
  );
}
