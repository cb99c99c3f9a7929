import { Grid3x3, List, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { create } from 'zustand';
import { findKind } from '../../core/catalogue/registry.ts';
import { testTitle } from '../../core/catalogue/test-title.ts';
import { RunActions } from '../results/run-actions.tsx';
import { LongTable } from '../ui/data/long-table.tsx';
import { mostUrgentFirst, StatusFilter, tallyStatuses } from '../ui/data/status-counts.tsx';
import { EmptyState, matchesSearch, SearchInput, Segmented, type ShownStatus, StatusBadge } from '../ui/index.ts';
import { type ResultLine, ResultsMatrix } from './results-matrix.tsx';
import './tests.css';

const VIEWS = [
  { value: 'list', label: 'List', icon: List },
  { value: 'matrix', label: 'Matrix', icon: Grid3x3 },
] as const;

/** Outlives a visit to one result. */
const useView = create<{ view: (typeof VIEWS)[number]['value'] }>(() => ({ view: 'list' }));

const HEAD = (
  <>
    <th style={{ width: 116 }}>Status</th>
    <th style={{ width: '21%' }}>Test</th>
    <th style={{ width: '12%' }}>Column</th>
    <th>Why</th>
  </>
);

/** The results of one pair, failures first, as a list or as a matrix of columns by tests. */
export function ResultsOverview<Result extends ResultLine>({
  results,
  runId,
  onSelect,
}: {
  results: readonly Result[];
  /** The run to report on and to sign, if they all come from one. */
  runId?: string;
  onSelect(result: Result): void;
}): ReactNode {
  const { view } = useView();
  const [search, setSearch] = useState('');
  const [status, setStatus] = useState<ShownStatus>();
  const found = results.filter((result) => matchesSearch(search, testTitle(result), result.column, result.reason));
  const shown = mostUrgentFirst(found, (result) => result.status).filter(
    (result) => !status || result.status === status,
  );
  const lineOf = (result: Result): ReactNode => (
    <tr key={result.testId}>
      <td>
        <StatusBadge status={result.status} />
      </td>
      <th scope="row" className="truncate">
        <button
          type="button"
          className="row-opener"
          aria-label={testTitle(result)}
          title={result.reason}
          onClick={() => onSelect(result)}
        >
          {result.name ?? findKind(result.type)?.name ?? result.type}
        </button>
      </th>
      <td className="truncate">{result.column}</td>
      <td className="truncate muted">{result.reason}</td>
    </tr>
  );
  return (
    <div className="screen">
      <div className="toolbar">
        <StatusFilter counts={tallyStatuses(found)} value={status} onChange={setStatus} />
        <span className="grow" />
        <SearchInput label="Find a test or a column" value={search} onChange={setSearch} />
        <Segmented
          label="Show the results as"
          value={view}
          options={VIEWS}
          onChange={(next) => useView.setState({ view: next })}
        />
        {runId && <RunActions runId={runId} />}
      </div>
      {shown.length === 0 && <EmptyState icon={SearchX} title="No result matches" />}
      {shown.length > 0 && view === 'matrix' && <ResultsMatrix results={shown} onSelect={onSelect} />}
      {shown.length > 0 && view === 'list' && (
        <LongTable label="Results" head={HEAD} rows={shown}>
          {lineOf}
        </LongTable>
      )}
    </div>
  );
}
