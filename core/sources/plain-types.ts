import { must } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { list, sql, trusted } from '../base/sql.ts';
import type { ColumnValue } from './native.ts';
import { cell, type Source, type SourceColumn } from './source.ts';

type Guess = Required<Pick<SourceColumn, 'type' | 'storage'>>;

function guess(text: string, column: SourceColumn, { spelling }: Source): Guess | undefined {
  if (/^-?\d+$/.test(text)) return { type: 'number', storage: 'BIGINT' };
  const places = /^-?\d+\.(\d{1,12})$/.exec(text)?.[1]?.length;
  // Three digits after a point may be thousands.
  if (places && places !== 3 && (column.decimalMark ?? spelling.decimalMark) !== ',') {
    return { type: 'number', storage: `DECIMAL(18,${places})` };
  }
  if (spelling.zone) return undefined;
  if (/^\d{4}-\d\d-\d\d$/.test(text) && column.type !== 'timestamp') return { type: 'date', storage: 'DATE' };
  return /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/.test(text) ? { type: 'timestamp', storage: 'TIMESTAMP' } : undefined;
}

/**
 * The columns in which every cell is just what DuckDB would print for its value, by position. A cast reads those
 * exactly, at a fraction of the cost of reading every written form.
 */
export async function plainTypes(
  session: Session,
  source: Source,
  among: readonly number[],
): Promise<Map<number, ColumnValue>> {
  if (among.length === 0) return new Map();
  const firsts = list(among.map((index) => sql`any_value(${cell(index)})`));
  const [examples = []] = await session.arrays(sql`select ${firsts} from ${await source.head(2048)}`);
  const guesses = among.flatMap((index, position) => {
    const [example, column] = [examples[position] ?? '', must(source.columns[index])];
    const found = guess(example, column, source);
    if (!found) return [];
    const value = sql`try_cast(${cell(index)} as ${trusted(found.storage)})`;
    const fits = found.type === 'number' ? true : sql`strlen(${cell(index)}) = ${example.length}`;
    const holds = sql`bool_and(cast(${value} as varchar) is not distinct from ${cell(index)}) and bool_and(${fits})`;
    return [{ index, holds, value, column: { ...column, ...found, decimalMark: undefined } }];
  });
  if (guesses.length === 0) return new Map();
  const [proven = []] = await session.arrays<boolean>(
    sql`select ${list(guesses.map(({ holds }) => holds))} from ${await source.rows()}`,
  );
  return new Map(guesses.filter((_, i) => proven[i]).map(({ index, column, value }) => [index, { column, value }]));
}
