// Column names and expressions that several stages share.

import { coreCount } from '../base/machine.ts';
import { type Both, both, SIDES, type Side } from '../base/sides.ts';
import { ident, list, type Sql, sql, unionAll } from '../base/sql.ts';
import { valueColumn } from '../evidence/layout.ts';
import type { Field } from './field.ts';

/** What the progress display calls the passes over every row. */
export const MATCHING = 'Reading and matching rows';

/** A record is a pair of rows, or a row that is on one side only. These are its two cells of a field: `m{i}` and `c{i}`. */
export function recordCells({ position }: Field): Both<Sql> {
  return both((side) => valueColumn(side, position));
}

export function valueColumns(fields: readonly Field[]): Sql[] {
  return SIDES.flatMap((side) => fields.map(({ position }) => valueColumn(side, position)));
}

export function recordColumns(fields: readonly Field[]): Sql {
  return list([sql`id, in_master, in_compared`, ...valueColumns(fields)]);
}

/** A side's column in a relation that carries both sides' rows. Its name must be a plain word of ours. */
export function carried(side: Side, column: Sql): Sql {
  return ident(`${side}_${column.text.replaceAll('"', '')}`);
}

/** A field's cell in a row that is not yet paired: `v{i}`. */
export function rowValue({ position }: Field): Sql {
  return ident(`v${position}`);
}

/** One text for a key's canonical parts. Lengths keep the parts apart, whatever they hold. */
export function keyText(parts: readonly Sql[]): Sql {
  if (parts.length <= 1) return sql`coalesce(${parts[0] ?? null}, '')`;
  return sql`concat_ws('', list_transform([${list(parts)}], lambda part: concat(strlen(part), ':', part)))`;
}

/** Whether a file's value is in a small relation. A bare IN would let DuckDB build its hash table from the file. */
export function isAmong(value: Sql, few: Sql): Sql {
  return sql`coalesce(${value} in (from ${few}), false)`;
}

/** A join of two sides that gives this many rows is multiplying them. The sizes may be estimates. */
export function joinLimit(size: Both<number>): number {
  return Math.ceil(1.5 * (size.master + size.compared)) + 100_000;
}

/** DuckDB takes a CSV file for a few rows, and would build a join's hash table from it. Rows that are never there say otherwise. */
export function withRowEstimate(relation: Sql, rows: number): Sql {
  return sql`(from ${relation} union all by name select range as id from range(${10 * rows}) where range + 1 = -range)`;
}

/** DuckDB gives each thread this many rows of a table, at least. */
const ROW_GROUP = 122_880;
/** With fewer rows, planning a query takes longer than running it. */
const WORTH_A_QUERY = 20_000;

/** A table in parts for several threads, if DuckDB would leave it all to one thread. */
export function sharesOf(table: Sql, rows: number): Sql[] {
  const shares = rows < 2 * ROW_GROUP ? Math.min(coreCount(), Math.floor(rows / WORTH_A_QUERY)) : 1;
  if (shares <= 1) return [table];
  return Array.from({ length: shares }, (_, share) => sql`(from ${table} where rowid % ${shares} = ${share})`);
}

/** The table's rows in no order, so that a query which sorts or groups them can use several threads. */
export function inShares(table: Sql, rows: number): Sql {
  return sql`(${unionAll(sharesOf(table, rows).map((share) => sql`from ${share}`))})`;
}
