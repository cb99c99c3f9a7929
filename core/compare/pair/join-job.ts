// What the two joins have in common. Each sets aside the pairs that are plainly equal, and keeps every other row.

import type { Session } from '../../base/session.ts';
import type { Both, Side } from '../../base/sides.ts';
import type { Sql } from '../../base/sql.ts';
import type { ColumnHints } from '../../table/scan-hints.ts';
import { type Forms, widerForms } from '../../values/forms.ts';
import type { DuplicateCounts } from '../comparison.ts';
import { type Field, keyFields } from '../field.ts';
import type { HintScan } from '../hints.ts';
import type { JoinLayout } from './join-layout.ts';

export interface JoinJob {
  readonly session: Session;
  readonly rows: Both<Sql>;
  /** Roughly how many rows there are. */
  readonly size: Both<number>;
  /** The sides whose rows have their source rows with them. */
  readonly numbered: readonly Side[];
  readonly fields: readonly Field[];
  readonly layout: JoinLayout;
  /** Equal pairs are kept, as evidence or because they do not pass. */
  readonly keepEqual: boolean;
  readonly scans: readonly HintScan[];
}

export interface Joined {
  /** The number of rows that were read. */
  readonly read: Both<number>;
  /** The number of equal pairs that were counted and not kept. */
  readonly setAside: number;
  /** Of those, by field position, the number whose cells are written differently. */
  readonly reformatted: ReadonlyMap<number, number>;
  /** The forms that are known to parse every key. */
  readonly keyForms: Forms;
  readonly duplicates: Both<DuplicateCounts> | Promise<Both<DuplicateCounts>>;
  /** What the job's scans found. */
  readonly hints: Both<ColumnHints>;
  /** Records whose key is theirs alone: `id`, `in_master`, `in_compared`, `m{i}` and `c{i}`. */
  readonly unique?: Sql;
  /** The sides whose source row is `carried` in those. */
  readonly numbered?: readonly Side[];
  /** Rows that are still to be paired: `is_master`, `key` and `v{i}`. */
  readonly unpaired?: Sql;
  /** One row for each kept pair of identical rows: `key` and `v{i}`. */
  readonly equalRows?: Sql;
  /** Those of the unpaired rows that their side has more than once, paired or not: `is_master`, `copies` and `v{i}`. */
  readonly repeatedRows?: Sql;
}

/** Why a join gave up. */
export type Fallback =
  /** A cell holds one of the characters that a packed row is made with. */
  | 'marker-in-cell'
  | 'keys-repeat'
  | 'hash-collision'
  /** Reformatted cells were counted, but none was kept to show. */
  | 'no-example';

/** A key of a native type may have been hashed without being parsed, so it has proved nothing unless it is a number. */
export function keyFormsOf({ fields }: JoinJob): Forms {
  const proved = keyFields(fields).map(({ column, format, source: { master } }) => {
    const isParsed = !master.storage || (master.type === 'number' && column.type === 'number');
    return (isParsed && format.master.forms) || 'all';
  });
  return proved.reduce(widerForms, 'common');
}
