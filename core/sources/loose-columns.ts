import { TieoutError } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { list, type Sql, sql } from '../base/sql.ts';
import { looksLikeDate } from '../values/dates.ts';
import { digits, isNumber } from '../values/patterns.ts';
import { cell, type Source } from './source.ts';
import { columnNameOf, descendants, expressionTree, type Node, operandsOf } from './syntax-tree.ts';

// A column of a file has no type of its own, so its cells give it one. `stored` is a source as it was read, and `typed`
// the same after `typeSource`.

function isQuantity(text: Sql): Sql {
  return sql`(${isNumber(text, [digits('.'), digits(',')])} or ${looksLikeDate(text, { type: 'auto' })})`;
}

/** The positions, among those given, of the columns that declare no type and turned out to be text. */
function textByDefault(stored: Source, typed: Source, among: readonly number[]): number[] {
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
    const { misleads } = await session.one<{ misleads: boolean | null }>(sql`
      select count(*) filter (reads) >= count(*) filter (not reads)
        and (count(distinct strlen(text)) filter (reads) > 1 or bool_or(reads and regexp_matches(text, '\\D'))) as misleads
      from (select text, ${isQuantity(sql`text`)} as reads from (${texts}))`);
    if (!misleads) continue;
    const mixed = `${stored.columns[index]?.name} is text because it mixes currencies or kinds of value.`;
    return (await strayCell(session, stored, typed, [index])) ?? mixed;
  }
  return undefined;
}

const ISO_DAY = '^\\d{4}-\\d\\d-\\d\\d';

function literalsOf(nodes: Node[]): string[] {
  return nodes.flatMap(({ literal }) => (literal?.kind === 'STRING' ? literal.text : []));
}

/** Whether it puts its operands in order, other than against words, as `code >= 'A'` does. */
function orders(node: Node): boolean {
  const literals = literalsOf(operandsOf(node));
  if (literals.length > 0 && literals.every((text) => /^(\p{L}|$)/u.test(text))) return false;
  return (
    /^COMPARE_(LESS|GREATER|BETWEEN|NOT_BETWEEN)/.test(node.type ?? '') || /^(min|max)$/i.test(node.function_name ?? '')
  );
}

function datesIn(node: Node): string[] {
  return /^COMPARE_/.test(node.type ?? '') ? literalsOf(operandsOf(node)).filter((text) => text.match(ISO_DAY)) : [];
}

/** Refuses an expression that takes such a column for numbers or dates. SQL would compare its text without a word. */
export async function refuseTextOrder(
  session: Session,
  stored: Source,
  typed: Source,
  expression: Sql,
  place: string,
): Promise<void> {
  const nodes = [...descendants(await expressionTree(session, expression))];
  // A query may give a column's name to what it has made of it.
  const remade = nodes
    .filter((node) => /^(CAST|CASE)$/.test(node.class ?? ''))
    .map(({ alias }) => alias?.toLowerCase());
  for (const index of textByDefault(stored, typed, [...stored.columns.keys()])) {
    const name = stored.columns[index]?.name.toLowerCase();
    const uses = nodes.filter(
      (node) =>
        (orders(node) || datesIn(node).length > 0) && operandsOf(node).some((one) => columnNameOf(one) === name),
    );
    if (uses.length === 0 || remade.includes(name)) continue;
    // ISO days compare as their text does. To order them, the expression must see to the other cells by name.
    if (uses.every((use) => datesIn(use).length > 0 && datesIn(use).every((date) => date.length === 10))) {
      const text = cell(index);
      const misread = uses.some(orders) ? sql`${text} not in (${list(literalsOf(nodes))})` : isQuantity(text);
      const others = sql`not regexp_full_match(${text}, ${ISO_DAY}) and ${misread}`;
      if ((await session.count(sql`(from ${await typed.rows()} where ${others} limit 1)`)) === 0) continue;
    }
    const cause = await whyUnordered(session, stored, typed, [index]);
    if (cause) throw new TieoutError('definition', `${place}: ${cause} To compare it as text, cast it with ::varchar.`);
  }
}
