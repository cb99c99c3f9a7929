// Counts of statuses, and ordering by how much each needs a look.
import type { ReactNode } from 'react';
import { grouped } from '../../../core/base/words.ts';
import { type ShownStatus, STATUSES, StatusIcon } from './status.tsx';
import './status-counts.css';

/** The statuses of a test, starting with those that most need a look. */
export const URGENCY: readonly ShownStatus[] = ['error', 'failed', 'warning', 'not-run', 'training', 'passed'];

/** Items of one status keep their order. */
export function mostUrgentFirst<T>(items: readonly T[], statusOf: (item: T) => ShownStatus): T[] {
  return items.toSorted((a, b) => URGENCY.indexOf(statusOf(a)) - URGENCY.indexOf(statusOf(b)));
}

export type StatusTally = Partial<Record<ShownStatus, number>>;

export function tallyStatuses(items: readonly { status: ShownStatus }[]): StatusTally {
  const tally: StatusTally = {};
  for (const { status } of items) tally[status] = (tally[status] ?? 0) + 1;
  return tally;
}

export function StatusCounts({ counts }: { counts: StatusTally }): ReactNode {
  return (
    <span className="row status-counts">
      {URGENCY.filter((status) => counts[status]).map((status) => (
        <span key={status} className="row tight num">
          <StatusIcon status={status} />
          {grouped(counts[status] ?? 0)}
        </span>
      ))}
    </span>
  );
}

interface FilterProps {
  counts: StatusTally;
  value?: ShownStatus;
  onChange(status?: ShownStatus): void;
}

/** A click on a count shows only the items of that status, and another shows all again. */
export function StatusFilter({ counts, value, onChange }: FilterProps): ReactNode {
  return (
    <fieldset className="row tight wrap" aria-label="Filter by status">
      {URGENCY.filter((status) => status === value || counts[status]).map((status) => (
        <button
          key={status}
          type="button"
          className="status-filter"
          data-tone={status}
          aria-pressed={status === value}
          onClick={() => onChange(status === value ? undefined : status)}
        >
          <span aria-hidden className="row">
            <StatusIcon status={status} />
          </span>
          {grouped(counts[status] ?? 0)} {STATUSES[status].label}
        </button>
      ))}
    </fieldset>
  );
}
