// What the row comparison is asked, and what it answers.

import type { Both } from '../base/sides.ts';
import type { Evidence } from '../evidence/layout.ts';
import type { Mapping } from '../mapping/mapping.ts';
import type { Threshold, Verdict } from '../project/threshold.ts';
import type { Variables } from '../project/variables.ts';
import type { Source } from '../sources/source.ts';
import type { JoinRoute } from './pair/join.ts';

/** Whether the evidence holds the equal pairs: `small` keeps them if both sides are under 200,000 rows. */
export type KeepEqual = 'never' | 'small' | 'always';

export interface ComparisonRequest {
  sources: Both<Source>;
  columns: Mapping['columns'];
  /** Columns that go into the evidence without being compared. */
  shown?: Mapping['shown'];
  /** The evidence should say where each row came from. */
  sourceRows?: boolean;
  /** Field thresholds by column name. The other columns must be equal. */
  thresholds?: ReadonlyMap<string, Threshold>;
  variables?: Variables;
  keepEqual?: KeepEqual;
}

export interface Comparison {
  rows: RowCounts;
  /** One entry for each of the request's columns, in its order, which is also the evidence's. */
  columns: ColumnCounts[];
  duplicates: Both<DuplicateCounts>;
  /** The one-sided rows that repeat an earlier row of their side in every compared column, if there are any. */
  loadedTwice?: Both<number>;
  evidence: Evidence;
}

/** How a comparison was carried out. No verdict depends on it. */
export interface Route extends JoinRoute {
  /** The name of the prefilter that set rows aside, and which of its ways it took. */
  prefilter?: string;
  method?: string;
  /** A sentence for the user, if the work was not all done on this machine. */
  note?: string;
  /** The sample did not decide the formats, so every cell was scanned for a second attempt. */
  retried: boolean;
}

/** `master = passed + warned + failed + onlyInMaster + zeroOnlyInMaster`, and likewise for `compared`. */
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
  /** One-sided rows of zeros, which are no mismatch. Given only if missing is zero in some column. */
  zeroOnlyInMaster?: number;
  zeroOnlyInCompared?: number;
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
