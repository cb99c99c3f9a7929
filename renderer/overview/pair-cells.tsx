// The cells of a pair's row, which the Overview and a past run share.
import type { ReactNode } from 'react';
import { grouped } from '../../core/base/words.ts';
import { DAY } from '../../core/catalogue/monitors/calendar.ts';
import type { TestResult } from '../../core/runs/run.ts';
import { mismatchesOf } from '../history/run-status.tsx';
import { RunSpinner } from '../running/run-spinner.tsx';
import { classes } from '../ui/classes.ts';
import { StatusCounts, tallyStatuses } from '../ui/data/status-counts.tsx';
import { formatAgo, formatDay, formatDuration, formatMoment, type ShownStatus, StatusBadge } from '../ui/index.ts';
import './overview.css';

export const PAIR_HEADINGS = (
  <>
    <th style={{ width: '16%' }}>Pair</th>
    <th style={{ width: 116 }}>Verdict</th>
    <th>Why</th>
    {Object.entries({ Rows: 104, Mismatches: 96, Took: 92, Ran: 92 }).map(([name, width]) => (
      <th key={name} className={classes('num', name === 'Took' && 'minor')} style={{ width }}>
        {name}
      </th>
    ))}
  </>
);

interface Props {
  name: string;
  /** Shown beside the name. */
  badge?: ReactNode;
  status: ShownStatus;
  tests: readonly { status: ShownStatus }[];
  results: readonly (TestResult & { asOf: string })[];
  /** Said if no result has the pair's status. */
  note?: string;
  /** The values that `--var` gave the results, in words. */
  overrides?: string;
  onOpen(): void;
}

/** The master's rows and the mismatches of a comparison, or else of a match, whose mismatches are the rows not matched. */
function countsOf(results: readonly TestResult[]): { rows: number; mismatches: number } | undefined {
  const rows = results.find(({ type }) => type === 'compare')?.rows;
  if (rows) return { rows: rows.master, mismatches: mismatchesOf(rows) };
  const match = results.find((result) => result.match)?.match;
  if (!match) return undefined;
  const { master, compared } = match;
  return { rows: master.rows, mismatches: master.open + master.suggested + compared.open + compared.suggested };
}

/** A pair's status and counts, in the columns of {@link PAIR_HEADINGS}. */
export function PairCells({ name, badge, status, tests, results, note, overrides, onOpen }: Props): ReactNode {
  const why = results.find((result) => result.status === status)?.reason ?? note;
  const reason = overrides ? `With ${overrides}: ${why}` : why;
  const counts = countsOf(results);
  const ranAt = results
    .map(({ asOf }) => asOf)
    .sort()
    .at(-1);
  return (
    <>
      <th scope="row">
        <span className="row">
          <button type="button" className="row-opener truncate" title={`${name}\n${reason ?? ''}`} onClick={onOpen}>
            {name}
          </button>
          {badge}
        </span>
      </th>
      <td>
        {status === 'running' ? (
          <span className="row tight small muted">
            <RunSpinner />
            Running
          </span>
        ) : (
          <StatusBadge status={status} />
        )}
      </td>
      <td>
        <span className="row">
          <span className="grow muted pair-reason">{reason}</span>
          {tests.length > 1 && <StatusCounts counts={tallyStatuses(tests)} />}
        </span>
      </td>
      <td className="num">{counts && grouped(counts.rows)}</td>
      <td className="num">{counts && grouped(counts.mismatches)}</td>
      <td className="num muted truncate minor">
        {ranAt && formatDuration(results.reduce((sum, { milliseconds }) => sum + milliseconds, 0))}
      </td>
      <td className="num muted truncate">
        {ranAt && (
          <time className="above-opener" dateTime={ranAt} title={formatMoment(ranAt)}>
            {Date.now() - Date.parse(ranAt) < DAY ? formatAgo(ranAt) : formatDay(ranAt)}
          </time>
        )}
      </td>
    </>
  );
}
