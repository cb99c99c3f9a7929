import type { Problem } from '../base/errors.ts';
import type { Both, Side } from '../base/sides.ts';
import type { Evidence } from '../evidence/layout.ts';
import type { Verdict } from '../project/threshold.ts';
import type { LeftOut } from '../sources/left-out.ts';

export type Status = Verdict | 'error' | 'training';

const SEVERITY: Record<Status, number> = { training: 0, passed: 0, warning: 1, failed: 2, error: 3 };

/** The worst of the statuses. Training counts as passed. */
export function worst<S extends Status>(statuses: readonly S[]): S | 'passed' {
  return statuses.reduce<S | 'passed'>((a, b) => (SEVERITY[b] > SEVERITY[a] ? b : a), 'passed');
}

/** `master = passed + warned + failed + onlyInMaster`, and likewise for `compared`. */
export interface RowCounts {
  master: number;
  compared: number;
  passed: number;
  /** The passed pairs that are not equal. */
  tolerated: number;
  warned: number;
  failed: number;
  onlyInMaster: number;
  onlyInCompared: number;
  /** The mismatches that the user has accepted. They stay in the counts above. */
  accepted?: number;
}

/** How the pairs fared in one column. */
export interface ColumnCounts {
  name: string;
  failed: number;
  warned: number;
  tolerated: number;
  /** Cells that are equal but written differently, in a column whose type is `auto`. */
  respelled?: { count: number; example: Both<string> };
  /** The verdict of the column's `recordThreshold`, if it has one. */
  verdict?: Verdict;
}

/** Keys that more than one row of a side has, and the rows that have them. */
export interface DuplicateCounts {
  keys: number;
  rows: number;
}

/** A part of one of a test's sources that was not read as records. */
export interface LeftOutEntry extends Omit<LeftOut, 'labels'> {
  /** Absent for a dataset beyond the pair's two. */
  side?: Side;
  /** The source's label. */
  source: string;
  /** Why it rules out Passed, as a sentence. Absent if it is only listed. */
  warning?: string;
}

/** What a test found. Everything but `evidence` is stored as JSON and printed by `--json`. */
export interface Outcome {
  status: Status;
  /** A sentence that says why. */
  reason: string;
  /** What the threshold judged, as an exact decimal. */
  measure?: string;
  /** The two values that a test of aggregates compared. */
  values?: Partial<Both<string | null>>;
  /** How many rows or values it looked at. */
  examined?: number;
  rows?: RowCounts;
  columns?: ColumnCounts[];
  duplicates?: Both<DuplicateCounts>;
  notCompared?: Both<string[]>;
  leftOut?: LeftOutEntry[];
  /** Why something that the test is meant to check was not checked, in sentences. Any rules out Passed. */
  unchecked?: string[];
  /** With status `error`. */
  problem?: Problem;
  /** What is particular to the test's kind, for its screen and its later runs. */
  details?: Record<string, unknown>;
  /** For a test that looks back, which rows it measured. Only runs of the same series are its history. */
  series?: string;
  evidence?: Evidence;
}
