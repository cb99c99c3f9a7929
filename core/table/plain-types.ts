// The quick way to type a column: a cast, where that is exact for every cell.

import type { Session } from '../base/session.ts';
import { list, sql } from '../base/sql.ts';
import type { ColumnValue } from '../sources/native.ts';
import { cell, type Source } from '../sources/source.ts';
import { nativeParser } from '../values/fast-parsers.ts';
import type { Candidate } from './native-types.ts';
import type { Column } from './table.ts';

/** The columns in which every cell is just what DuckDB would print for its value. */
export async function plainTypes(
  session: Session,
  source: Source,
  candidates: readonly Candidate[],
): Promise<Map<Column, ColumnValue>> {
  if (candidates.length === 0) return new Map();
  const { decimalMark, zone } = source.sourceFormat;
  const firsts = list(candidates.map(({ column }) => sql`any_value(${cell(column.index)})`));
  const [examples = []] = await session.arrays(sql`select ${firsts} from ${await source.head(2048)}`);
  const guesses = candidates.flatMap(({ column, kind }, at) => {
    const { declared, index } = column;
    const parser = nativeParser(examples[at] ?? '', declared.decimalMark ?? decimalMark);
    if (!parser) return [];
    const { type, storage } = parser;
    const fitsDates = kind === 'date' && !zone && !(type === 'date' && declared.type === 'timestamp');
    if (type === 'number' ? kind !== 'number' : !fitsDates) return [];
    const typed = { column: { ...declared, type, storage, decimalMark: undefined }, value: parser.cast(cell(index)) };
    return [{ column, typed, holds: sql`bool_and(${parser.fits(cell(index))})` }];
  });
  if (guesses.length === 0) return new Map();
  const [proven = []] = await session.arrays<boolean>(
    sql`select ${list(guesses.map(({ holds }) => holds))} from ${await source.rows()}`,
  );
  return new Map(guesses.filter((_, i) => proven[i]).map(({ column, typed }) => [column, typed]));
}
