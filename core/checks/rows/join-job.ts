import type { Session } from '../../base/session.ts';
import { type Both, SIDES } from '../../base/sides.ts';
import { ident, list, type Sql, sql } from '../../base/sql.ts';
import { valueColumn } from '../../evidence/layout.ts';
import type { Clues } from '../../sources/survey.ts';
import type { DuplicateCounts } from '../outcome.ts';
import type { Field } from './field.ts';
import type { Lanes } from './join-layout.ts';

/** The first stage sets aside, as cheaply as it can, the pairs that are plainly equal. It never changes an answer. */
export interface SiftJob {
  session: Session;
  rows: Both<Sql>;
  /** A join that gives this many rows is multiplying them. */
  mostRows: number;
  fields: readonly Field[];
  lanes: Lanes;
  /** Equal pairs are kept, as evidence or because they do not pass. */
  keepEqual: boolean;
  /** The source columns to survey on the way, by position, with the clues that are already known. */
  watched: Both<ReadonlyMap<number, number>>;
}

export interface Sifted {
  read: Both<number>;
  /** Lean readings were enough for every key. */
  leanKeys: boolean;
  /** Equal pairs that were counted and not kept. */
  setAside: number;
  /** Of those, by field position, the cells that are written differently. */
  respelled: ReadonlyMap<number, number>;
  /** Nothing but the result needs them, so they may still be being counted while the rest is judged. */
  duplicates: Both<DuplicateCounts> | Promise<Both<DuplicateCounts>>;
  clues: Both<Clues>;
  /** Kept records whose key is theirs alone: `id`, `in_master`, `in_compared`, `m{i}` and `c{i}`. */
  unique?: Sql;
  /** Rows that are still to be paired: `is_master`, `key` and `v{i}`. */
  loose?: Sql;
  /** Kept pairs of identical rows: `key` and `v{i}`. */
  twins?: Sql;
}

/** Why a sift could not be finished as it was planned. */
export type Setback = 'pack-spoiled' | 'keys-repeat';

export const SIFTING = 'Reading and matching rows';

/** A key of a native type may have been routed without being read, so it has proved nothing unless it is a number. */
export function hasLeanKeys({ fields }: SiftJob): boolean {
  const isPlain = ({ column, source: { master } }: Field): boolean =>
    !master.storage || (master.type === 'number' && column.type === 'number');
  return fields.every((field) => !field.column.key || (field.reading.master.lean && isPlain(field)));
}

/** Whether a file's value is in a small relation. A bare IN would let DuckDB build its hash table from the file. */
export function isAmong(value: Sql, few: Sql): Sql {
  return sql`coalesce(${value} in (from ${few}), false)`;
}

export function valueColumns(fields: readonly Field[]): Sql[] {
  return SIDES.flatMap((side) => fields.map(({ position }) => valueColumn(side, position)));
}

export function recordColumns(fields: readonly Field[]): Sql {
  return list([sql`id, in_master, in_compared`, ...valueColumns(fields)]);
}

export function rowValue({ position }: Pick<Field, 'position'>): Sql {
  return ident(`v${position}`);
}
