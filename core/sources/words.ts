import { must } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { type Sql, sql } from '../base/sql.ts';
import { comparableText } from '../values/canonical.ts';
import { plainReading } from '../values/reading.ts';
import { cell, type Source, type SourceColumn } from './source.ts';

/** Text in Unicode's composed form, so that an accent typed as a character of its own makes no difference. */
export function composed(text: Sql): Sql {
  return comparableText(text, plainReading('text'));
}

type Word = 'empty' | 'boolean' | 'time' | 'uuid';

const TIME = /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,6})?$/;
const BOOLEAN = /^([Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee]|t|f)$/;

/** The spellings that count only where the type is known from elsewhere. */
const EXPECTED = {
  boolean: /^(true|false|yes|no|[tfyn01])$/i,
  uuid: /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i,
};

/** Whether untyped text is all blank, or all of one kind. Its first value says which kind that could be. */
export async function wordOf(session: Session, rows: Sql, index: number, expected?: string): Promise<Word | undefined> {
  const text = cell(index);
  const first = async (condition: Sql): Promise<string | undefined> =>
    (
      await session.arrays<string>(sql`select ${text} from ${rows} where ${text} <> '' and ${condition} limit 1`)
    )[0]?.[0];
  const example = await first(sql`true`);
  if (example === undefined) return 'empty';
  const kinds: [Word, RegExp][] = [
    ['boolean', BOOLEAN],
    ['time', TIME],
  ];
  if (expected === 'boolean' || expected === 'uuid') kinds.unshift([expected, EXPECTED[expected]]);
  const [word, pattern] = kinds.find(([, shape]) => shape.test(example)) ?? [];
  if (!pattern) return undefined;
  const fits = sql`regexp_full_match(${text}, ${pattern.source}, ${pattern.ignoreCase ? 'i' : 'c'})`;
  const usual = word === 'boolean' ? sql`${text} in ('true', 'false')` : false;
  return (await first(sql`case when ${usual} then false else not ${fits} end`)) === undefined ? word : undefined;
}

export function fromWord(word: Word | undefined, column: SourceColumn, value: Sql): [SourceColumn, Sql] {
  const text = sql`nullif(${value}, '')`;
  if (word === 'time') return [{ ...column, type: word, storage: 'TIME' }, sql`cast(${text} as time)`];
  if (word === 'uuid') return [column, sql`lower(${value})`];
  if (word !== 'boolean') return [column, value];
  return [
    { ...column, type: word, storage: 'BOOLEAN' },
    sql`((ascii(${text}) | 32) in (ascii('t'), ascii('y'), ascii('1')))`,
  ];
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
