// Infers that a column of untyped text holds booleans, times of day or UUIDs.

import { must } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { bind, cases, type Sql, sql } from '../base/sql.ts';
import { cell, type Source, type SourceColumn } from '../sources/source.ts';
import { comparableText, truthOf } from '../values/canonical.ts';
import { plainFormat } from '../values/cell-format.ts';
import { timeSeconds } from '../values/dates.ts';
import { scaleOf } from '../values/numbers.ts';
import { matches } from '../values/patterns.ts';

/** Text in Unicode's composed form, so that an accent typed as a character of its own makes no difference. */
export function composed(text: Sql): Sql {
  return comparableText(text, plainFormat('text'));
}

type Word = 'empty' | 'boolean' | 'time' | 'uuid';

const UUID = '(?i)[\\da-f]{8}(-[\\da-f]{4}){3}-[\\da-f]{12}';

/** A time of day that TIME holds exactly, or null. Most are written as DuckDB prints them, and need only a cast. */
function timeOfDay(text: Sql): Sql {
  const cast = sql`try_cast(${text} as time)`;
  const micros = bind('seconds', timeSeconds(text), (seconds) => {
    const exact = sql`cast(${seconds} as decimal(28, 12))`;
    return cases([[sql`${exact} < 86400 and ${scaleOf(seconds)} <= 6`, sql`cast(${exact} * 1000000 as bigint)`]]);
  });
  const isPlain = matches(text, '([01]\\d|2[0-3])(:[0-5]\\d){1,2}');
  return cases([[isPlain, cast]], sql`time '00:00' + to_microseconds(${micros})`);
}

/** Whether untyped text is all blank, or all of one kind. Its first value says which kind that could be. */
export async function wordOf(session: Session, rows: Sql, index: number, expected?: string): Promise<Word | undefined> {
  const text = cell(index);
  const first = async (condition: Sql): Promise<string | undefined> =>
    (
      await session.arrays<string>(sql`select ${text} from ${rows} where ${text} <> '' and ${condition} limit 1`)
    )[0]?.[0];
  const example = await first(sql`true`);
  if (example === undefined) return 'empty';
  const ifAll = async (word: Word, fits: Sql): Promise<Word | undefined> =>
    (await first(sql`not (${fits})`)) === undefined ? word : undefined;
  if (example.includes(':')) return ifAll('time', sql`${timeOfDay(text)} is not null`);
  if (expected === 'uuid') return ifAll('uuid', matches(text, UUID));
  if (example.length > 'false'.length) return undefined;
  // PostgreSQL exports its booleans as t and f.
  const truth = truthOf(text, expected === 'boolean' ? 'boolean' : 'auto');
  return ifAll('boolean', cases([[sql`${text} in ('true', 'false', 't', 'f')`, true]], sql`${truth} is not null`));
}

export function fromWord(word: Word | undefined, column: SourceColumn, value: Sql): [SourceColumn, Sql] {
  if (word === 'time') return [{ ...column, type: word, storage: 'TIME' }, timeOfDay(value)];
  if (word === 'boolean') return [{ ...column, type: word, storage: 'BOOLEAN' }, truthOf(value, 'boolean')];
  return [column, word === 'uuid' ? sql`lower(${value})` : value];
}

/** A column of `typed` as users' SQL sees it, given its `value`: text may be a boolean or a time, and is composed. */
export async function seenValue(
  session: Session,
  stored: Source,
  typed: Source,
  index: number,
  value: Sql,
): Promise<Sql> {
  const column = must(typed.columns[index]);
  if (column.type !== 'text' || column.storage) return value;
  const untyped = stored.columns[index]?.type === 'untyped';
  return fromWord(untyped ? await wordOf(session, await typed.rows(), index) : undefined, column, composed(value))[1];
}
