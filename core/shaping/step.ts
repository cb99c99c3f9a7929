// What every step of shaping is given, and how it makes its result. A step turns one table into another.

import { TieoutError } from '../base/errors.ts';
import { list, type Sql, sql } from '../base/sql.ts';
import { listed } from '../base/words.ts';
import type { Variables } from '../project/variables.ts';
import type { ColumnValue } from '../sources/native.ts';
import { cell, derivedSource, loadSource } from '../sources/source.ts';
import { type Column, Table } from '../table/table.ts';
import type { TypedTable } from '../table/typed-table.ts';

export interface Step {
  /** The rows that it starts from, loaded. Expressions see them with no setting of the pair's, and on the clock. */
  table: Table;
  /** The same rows with the pair's column settings and the dataset's zone, which decide what cells are equal. */
  compared: Table;
  variables: Variables;
  /** What messages call it. */
  context: string;
  /** The zone in which the result's clock readings will be read. */
  zone: string;
}

export function columnNamed({ columns }: Table, name: string, context: string): Column {
  const alike = columns.filter((column) => column.name.toLowerCase() === name.toLowerCase());
  const found = alike.length === 1 ? alike[0] : alike.find((column) => column.name === name);
  if (found) return found;
  const names = columns.map((column) => column.name);
  throw new TieoutError('definition', `${context}: there is no column named ${name}. It has ${listed(names, 12)}.`);
}

/** Types some columns, or asks for the setting that their values depend on. */
export async function typedColumns(table: Table, needed: readonly Column[]): Promise<TypedTable> {
  const typed = await table.typed(needed);
  const ambiguous = typed.columns.find(({ column }) => column.ambiguous)?.column.ambiguous;
  if (ambiguous) throw new TieoutError(ambiguous.code, ambiguous.message, ambiguous.remedy);
  return typed;
}

/** A column whose cells stay as they were written. */
export const kept = ({ declared, stored }: Column): ColumnValue => ({ column: declared, value: stored });

/** The step's result, in a table of its own. */
export async function reshaped({ table }: Step, parts: readonly ColumnValue[], from: Sql): Promise<Table> {
  const { session, source } = table;
  const select = list(parts.map(({ value }, index) => sql`${value} as ${cell(index)}`));
  const columns = parts.map(({ column }) => column);
  return new Table(
    session,
    await loadSource(session, derivedSource(source, columns, sql`(select ${select} from ${from})`)),
  );
}
