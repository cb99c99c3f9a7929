import { Ellipsis, ListChecks, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../core/base/words.ts';
import { testTitle } from '../../core/catalogue/test-title.ts';
import type { OpenPair } from '../project/store.ts';
import { usePairSummaries } from '../running/current-status.ts';
import { startRun, useActiveRun } from '../running/store.ts';
import { LongTable } from '../ui/data/long-table.tsx';
import { StatusFilter, tallyStatuses } from '../ui/data/status-counts.tsx';
import { EmptyState, IconButton, Menu, matchesSearch, SearchInput, type ShownStatus } from '../ui/index.ts';
import { deleteTests, switchTests } from './test-actions.ts';
import { TestLine } from './test-line.tsx';

const HEAD = (
  <>
    <th style={{ width: 56 }}>On</th>
    <th style={{ width: '22%' }}>Test</th>
    <th style={{ width: '13%' }}>Column</th>
    <th style={{ width: 116 }}>Status</th>
    <th>Latest result</th>
    <th style={{ width: 80 }}>
      <span className="visually-hidden">Actions</span>
    </th>
  </>
);

export function TestList({ pair }: { pair: OpenPair }): ReactNode {
  const [search, setSearch] = useState('');
  const [status, setStatus] = useState<ShownStatus>();
  const run = useActiveRun(pair.id);
  const all = usePairSummaries(pair.id)[0]?.tests ?? [];
  if (all.length === 0) {
    return (
      <EmptyState icon={ListChecks} title="No tests yet">
        Add one from the catalogue, or generate a set that compares every column’s counts, totals and values.
      </EmptyState>
    );
  }
  const found = all.filter(({ test }) => matchesSearch(search, testTitle(test), test.type, String(test.column ?? '')));
  const shown = found.filter((summary) => !status || summary.status === status);
  const tests = shown.map(({ test }) => test);
  const what = `${shown.length === all.length ? 'all' : 'these'} ${counted(shown.length, 'test')}`;
  const items = [
    { label: `Run ${what}`, onSelect: () => startRun({ pairs: [pair.id], tests: tests.map(({ id }) => id) }) },
    { label: `Switch on ${what}`, onSelect: () => switchTests(pair.id, tests, true) },
    { label: `Switch off ${what}`, onSelect: () => switchTests(pair.id, tests, false) },
    { label: `Delete ${what}…`, danger: true, onSelect: () => deleteTests(pair.id, tests) },
  ];
  return (
    <>
      {all.length > 1 && (
        <div className="toolbar">
          <SearchInput label="Find a test or a column" value={search} onChange={setSearch} />
          <StatusFilter counts={tallyStatuses(found)} value={status} onChange={setStatus} />
          <span className="grow" />
          <Menu
            align="end"
            items={items}
            trigger={<IconButton icon={Ellipsis} label="For all the tests shown" disabled={shown.length === 0} />}
          />
        </div>
      )}
      {shown.length === 0 && <EmptyState icon={SearchX} title="No test matches" />}
      {shown.length > 0 && (
        <LongTable label="Tests of the pair" className="tests-table" head={HEAD} rows={shown}>
          {(summary) => {
            const { id, enabled } = summary.test;
            const running = run !== undefined && (run.only?.tests?.includes(id) ?? enabled !== false);
            return <TestLine key={id} pairId={pair.id} summary={summary} running={running} />;
          }}
        </LongTable>
      )}
    </>
  );
}
