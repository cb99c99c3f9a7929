import { must } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { cases, list, type Sql, sql } from '../base/sql.ts';
import { cell, type Source } from '../sources/source.ts';
import { isWord, looksLikeDate } from '../values/dates.ts';
import { isPlainWord, looksLikeNumber } from '../values/numbers.ts';
import { mayBeUuid } from '../values/patterns.ts';
import { wordOf } from './inferred-types.ts';

// A column of a file has no type of its own, so its cells give it one. `stored` is a source as it was read, and `typed`
// the same after `typeSource`.

/** A time of day whose text is not in the order of time. */
const UNSORTED_TIME = '\\d(:\\d\\d){1,2}|\\d\\d?(:\\d\\d){1,2} ?[AaPp][Mm]';

export function isQuantity(text: Sql): Sql {
  const isPlainText = sql`(${isWord(text)} and ${isPlainWord(text)}) or ${mayBeUuid(text)}`;
  return cases([[isPlainText, false]], sql`${looksLikeNumber(text)} or ${looksLikeDate(text, { type: 'auto' })}`);
}

/** The positions, among those given, of the columns that declare no type and turned out to be text. */
export function textByDefault(stored: Source, typed: Source, among: readonly number[]): number[] {
  return among.filter((index) => stored.columns[index]?.type === 'untyped' && typed.columns[index]?.type === 'text');
}

/** Untyped columns with no value at all. SQL is given a bare NULL for them, which goes with numbers, dates and text. */
export async function blankColumns(
  session: Session,
  stored: Source,
  typed: Source,
  among: readonly number[] = [...stored.columns.keys()],
): Promise<Set<number>> {
  const texts = textByDefault(stored, typed, among);
  if (texts.length === 0) return new Set();
  const counts = texts.map((index) => sql`count(${cell(index)}) = 0`);
  const [blank = []] = await session.arrays<boolean>(sql`select ${list(counts)} from ${await typed.rows()}`);
  return new Set(texts.filter((_, at) => blank[at]));
}

/** Why a column that mostly holds numbers or dates is text to SQL, as a sentence, if any of these is such a column. */
export async function strayCell(
  session: Session,
  stored: Source,
  typed: Source,
  among: readonly number[],
): Promise<string | undefined> {
  for (const index of textByDefault(stored, typed, among)) {
    const text = cell(index);
    const reads = isQuantity(text);
    const { some, stray } = await session.one<{ some: boolean; stray: string | null }>(sql`
      select bool_or(${reads}) as "some", min(left(${text}, 40)) filter (not ${reads}) as stray from ${await typed.rows()}`);
    if (some && stray !== null) {
      return `${stored.columns[index]?.name} is text because it holds "${stray}". List that as a null marker if it is one.`;
    }
  }
  return undefined;
}

/**
 * Why one of these columns cannot be put in order, as a sentence: it holds numbers or dates, and a stray cell has made
 * it text, in which 9 is above 100 and 31/12/2025 after 2026-01-01. Codes of one width sort the same either way.
 */
export async function whyUnordered(
  session: Session,
  stored: Source,
  typed: Source,
  among: readonly number[],
): Promise<string | undefined> {
  for (const index of textByDefault(stored, typed, among)) {
    const texts = sql`select distinct ${cell(index)} as text from ${await typed.rows()}`;
    const { misleads, timed } = await session.one<Record<'misleads' | 'timed', boolean | null>>(sql`
      select count(*) filter (reads) >= count(*) filter (not reads)
        and (count(distinct strlen(text)) filter (reads) > 1 or bool_or(reads and regexp_matches(text, '\\D'))) as misleads,
        bool_or(regexp_full_match(text, ${UNSORTED_TIME})) and 2 * count_if(contains(text, ':')) >= count(*) as timed
      from (select text, ${isQuantity(sql`trim(text)`)} as reads from (${texts}))`);
    const { name } = must(stored.columns[index]);
    if (timed && (await wordOf(session, await typed.rows(), index)) === 'time') continue;
    if (timed)
      return `${name} is text, in which 9:30 comes after 17:00. Cast it with ::time, or read it with strptime.`;
    if (!misleads) continue;
    const mixed = `${name} is text because it mixes currencies or kinds of value, or has spaces around them.`;
    return (await strayCell(session, stored, typed, [index])) ?? mixed;
  }
  return undefined;
}
