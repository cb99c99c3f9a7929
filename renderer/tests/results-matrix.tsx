import type { ReactNode } from 'react';
import { findKind, testKinds } from '../../core/catalogue/registry.ts';
import { testTitle } from '../../core/catalogue/test-title.ts';
import type { TestResult } from '../../core/runs/run.ts';
import { moveFocusInList } from '../ui/hooks/list-keys.ts';
import { type ShownStatus, STATUSES, StatusIcon } from '../ui/index.ts';

/** A result, or a test that has none yet. */
export type ResultLine = Pick<TestResult, 'testId' | 'type' | 'name' | 'column' | 'reason'> & { status: ShownStatus };

interface Props<Result> {
  /** Failures first. */
  results: readonly Result[];
  onSelect(result: Result): void;
}

/** A row for each column and a column for each kind of test. Columns with failures come first. */
export function ResultsMatrix<Result extends ResultLine>({ results, onSelect }: Props<Result>): ReactNode {
  const used = new Set(results.map(({ type }) => type));
  const types = [...new Set([...testKinds.map(({ type }) => type).filter((type) => used.has(type)), ...used])];
  const mark = (result: Result): ReactNode => (
    <button
      key={result.testId}
      type="button"
      className="tests-mark"
      data-tone={result.status}
      title={result.reason}
      aria-label={`${testTitle(result)}: ${STATUSES[result.status].label}`}
      onClick={() => onSelect(result)}
    >
      <StatusIcon status={result.status} />
    </button>
  );
  return (
    <div className="grow scroll">
      <table className="tests-matrix" aria-label="Columns by tests" onKeyDown={moveFocusInList}>
        <thead>
          <tr>
            <th>Column</th>
            {types.map((type) => (
              <th key={type} title={findKind(type)?.summary}>
                <span>{(findKind(type)?.name ?? type).replace(/^Match (?!Sum|Row)/, '')}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...Map.groupBy(results, ({ column }) => column)].map(([column, own]) => (
            <tr key={column ?? ''}>
              <th scope="row" className="truncate" title={column}>
                {column ?? <em className="muted">Whole table</em>}
              </th>
              {types.map((type) => (
                <td key={type}>{own.filter((result) => result.type === type).map(mark)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
