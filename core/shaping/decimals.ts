// Gives the columns that a step multiplies or adds up as exact decimals.

import { must, TieoutError } from '../base/errors.ts';
import { list, type Sql, sql } from '../base/sql.ts';
import { cell, cellText, derivedSource } from '../sources/source.ts';
import { type Column, Table } from '../table/table.ts';
import type { TypedColumn, TypedTable } from '../table/typed-table.ts';
import { digitsOf } from '../values/exact-types.ts';
import { looksLikeNumber } from '../values/numbers.ts';
import { type Step, typedColumns } from './step.ts';

/** A column with room to grow, or an error that shows a cell that is no number. */
async function widened({ session, column, value, rows }: TypedColumn, context: string): Promise<Sql> {
  const scale = digitsOf(column.storage ?? '')?.scale ?? 0;
  if (column.type === 'number' && column.storage) return sql`cast(${value} as decimal(38, ${scale}))`;
  const [[example, isNumber] = []] = await session.arrays<string | boolean>(sql`
    select text, ${looksLikeNumber(sql`text`)} as reads from (select ${cellText(value, column)} as text from ${rows})
    where text <> '' order by reads, length(text) desc, text limit 1`);
  if (example === undefined) return sql`null::decimal(38, 0)`;
  const refusal = `${context}: ${column.name}`;
  if (!isNumber) {
    const message = `${refusal} holds ${example}, which is not a number. List it as a null marker, or filter it out.`;
    throw new TieoutError('definition', message, {
      setting: 'nullMarkers',
      column: column.name,
      examples: [String(example)],
    });
  }
  const tooLong = 'has numbers that take more than 38 digits together, which is the limit';
  throw new TieoutError(
    'definition',
    `${refusal} ${column.type === 'number' ? tooLong : 'is text, or mixes currencies'}`,
  );
}

/** The step's rows with the `amounts` as decimals, in the same order, and with the `others` typed. */
export async function withDecimals(
  { table, context }: Step,
  amounts: readonly Column[],
  others: readonly Column[] = [],
): Promise<{ typed: TypedTable; decimals: Sql[] }> {
  // A float counts as its shortest decimal, so its text is added to the table as one more column of numbers.
  const floats = amounts.filter(({ declared }) => declared.type === 'real' || declared.type === 'double');
  const width = table.columns.length;
  const texts = floats.map(({ index, declared }, at) => sql`${cellText(cell(index), declared)} as ${cell(width + at)}`);
  const { session, source } = table;
  const columns = [...source.columns, ...floats.map(({ name }) => ({ name, type: 'number' as const }))];
  const rows = sql`(select *, ${list(texts)} from ${await source.rows()})`;
  const whole = floats.length > 0 ? new Table(session, derivedSource(source, columns, rows)) : table;

  const indexes = amounts.map((column) => (floats.includes(column) ? width + floats.indexOf(column) : column.index));
  const needed = [...indexes, ...others.map(({ index }) => index)].map((index) => must(whole.columns[index]));
  const typed = await typedColumns(whole, needed);
  const typedAt = (index: number): TypedColumn => must(typed.columns.find(({ origin }) => origin.index === index));
  return { typed, decimals: await Promise.all(indexes.map((index) => widened(typedAt(index), context))) };
}
