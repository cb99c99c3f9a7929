// The quick way to type a column: a cast, where that is exact for every cell.

import { must } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { list, sql } from '../base/sql.ts';
import type { ColumnValue } from '../sources/native.ts';
import { cell, type Source } from '../sources/source.ts';
import { nativeParser } from '../values/fast-parsers.ts';

/** The columns in which every cell is just what DuckDB would print for its value, by position. */
export async function plainTypes(
  session: Session,
  source: Source,
  among: readonly number[],
): Promise<Map<number, ColumnValue>> {
  if (among.length === 0) return new Map();
  const { decimalMark, zone } = source.sourceFormat;
  const firsts = list(among.map((index) => sql`any_value(${cell(index)})`));
  const [examples = []] = await session.arrays(sql`select ${firsts} from ${await source.head(2048)}`);
  const guesses = among.flatMap((index, position) => {
    const column = must(source.columns[index]);
    const parser = nativeParser(examples[position] ?? '', column.decimalMark ?? decimalMark);
    if (!parser) return [];
    const { type, storage } = parser;
    if ((zone && type !== 'number') || (type === 'date' && column.type === 'timestamp')) return [];
    const typed = { column: { ...column, type, storage, decimalMark: undefined }, value: parser.cast(cell(index)) };
    return [{ index, typed, holds: sql`bool_and(${parser.fits(cell(index))})` }];
  });
  if (guesses.length === 0) return new Map();
  const [proven = []] = await session.arrays<boolean>(
    sql`select ${list(guesses.map(({ holds }) => holds))} from ${await source.rows()}`,
  );
  return new Map(guesses.filter((_, i) => proven[i]).map(({ index, typed }) => [index, typed]));
}
