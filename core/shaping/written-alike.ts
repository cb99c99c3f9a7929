// Puts the cells of several columns in one. A calculation has a decimal point and a lookup its own file's format, so
// the cells may have to be rewritten for each to keep its value.

import { must } from '../base/errors.ts';
import { cases, type Sql, sql } from '../base/sql.ts';
import type { SourceColumn } from '../sources/source.ts';
import { COMPARED_AS } from '../table/rules.ts';
import { isRawText } from '../table/scan-hints.ts';
import type { Column } from '../table/table.ts';
import { KIND } from '../values/canonical.ts';
import { DATE_ORDER } from '../values/hints.ts';
import { firstRow, refusal, type Step } from './step.ts';

/** How a column's text is written, as far as that does not follow its file. */
export type Writing = Pick<SourceColumn, 'decimalMark' | 'dateOrder' | 'hasOwnFormat'>;

const DAY_AND_MONTH = String.raw`^\s*\d\d?[-./]\d\d?[-./]\d\d`;

const isTypedNumber = ({ declared }: Column): boolean => COMPARED_AS[declared.type] === 'number';

/** A typed number has a point. */
export function writingOf(column: Column): Writing {
  const { decimalMark, dateOrder, hasOwnFormat } = column.declared;
  return isTypedNumber(column)
    ? { decimalMark: '.', dateOrder, hasOwnFormat: true }
    : { decimalMark, dateOrder, hasOwnFormat };
}

const isNumber = async (column: Column): Promise<Sql> =>
  sql`prefix(${await column.canonical('value')}, ${KIND.number})`;

/** The column's decimal mark, if some cell depends on it. */
async function markInUse(column: Column): Promise<Writing['decimalMark']> {
  const { table, raw, declared } = column;
  if (isTypedNumber(column)) return '.';
  if (!isRawText(declared)) return undefined;
  const marked = await firstRow(table, sql`regexp_matches(${raw}, '[.,]') and ${await isNumber(column)}`, raw);
  return marked && (await column.format()).decimalMark.value;
}

/** The one order of days and months that the columns have, if they are known to have one. */
async function sharedDateOrder(step: Step, columns: readonly Column[]): Promise<Writing['dateOrder']> {
  const namesByOrder = new Map<Writing['dateOrder'], string>();
  for (const column of columns.filter(({ declared }) => isRawText(declared))) {
    const date = await firstRow(column.table, sql`regexp_matches(${column.raw}, ${DAY_AND_MONTH})`, column.raw);
    if (!date) continue;
    const isOpen = (await column.ambiguities()).some(({ setting }) => setting === DATE_ORDER);
    const order = isOpen ? undefined : (await column.format()).dateOrder.value;
    namesByOrder.set(order, `${column.name}, which holds ${date.text}${date.where},`);
  }
  if (namesByOrder.size < 2) return [...namesByOrder.keys()][0];
  const [first, second] = namesByOrder.values();
  throw refusal(step, `${first} and ${second} may not both have the day first. Take the date of each with a formula.`);
}

/** The text of each column's cells, and how they are all written. */
export async function writtenAlike(
  step: Step,
  columns: readonly Column[],
): Promise<{ texts: Sql[]; writing: Writing }> {
  const texts = columns.map(({ raw }) => raw);
  const writings = columns.map(writingOf);
  if (new Set(writings.map((one) => JSON.stringify(one))).size < 2) return { texts, writing: writings[0] ?? {} };

  const marks: Writing['decimalMark'][] = [];
  for (const column of columns) marks.push(await markInUse(column));
  const decimalMark = marks.includes('.') ? '.' : marks.find(Boolean);
  for (const [position, column] of columns.entries()) {
    if (!marks[position] || marks[position] === decimalMark) continue;
    texts[position] = cases(
      [[await isNumber(column), sql`translate(${column.raw}, '.,', ',.')`]],
      must(texts[position]),
    );
  }
  return { texts, writing: { decimalMark, dateOrder: await sharedDateOrder(step, columns), hasOwnFormat: true } };
}

const POINTED_NUMBER = /^[-+]?\d*\.\d+$/;

/**
 * Text that is typed into a step, to stand among the cells of columns that have this `writing`. A typed number has a
 * decimal point, as in a calculation, so `1.125` must not be read as 1125 in a file with decimal commas.
 */
export async function typedAlike(
  typed: readonly string[],
  columns: readonly Column[],
  writing: Writing,
): Promise<{ written(text: string): string; writing: Writing }> {
  const asItIs = (text: string): string => text;
  if (!typed.some((text) => POINTED_NUMBER.test(text))) return { written: asItIs, writing };
  let mark = writing.decimalMark;
  for (const column of columns) mark ??= await markInUse(column);
  // Beside cells such as the account 1.100, the typed text is spelled as they are.
  const hasPointedCell = ({ table, raw }: Column): Promise<unknown> =>
    firstRow(table, sql`regexp_matches(${raw}, ${POINTED_NUMBER.source})`, raw);
  if (mark === ',' && (await Promise.all(columns.map(hasPointedCell))).some(Boolean))
    return { written: asItIs, writing };
  const withComma = (text: string): string => (POINTED_NUMBER.test(text) ? text.replace('.', ',') : text);
  return {
    written: mark === ',' ? withComma : asItIs,
    writing: { ...writing, decimalMark: mark ?? '.', hasOwnFormat: mark ? writing.hasOwnFormat : true },
  };
}
