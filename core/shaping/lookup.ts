// The step that brings columns from another dataset. It never drops a row or repeats one.

import { must } from '../base/errors.ts';
import { all, any, cases, list, type Sql, sql } from '../base/sql.ts';
import type { Lookup } from '../project/dataset.ts';
import { broughtName } from '../project/steps.ts';
import { fillVariables } from '../project/variables.ts';
import { uniqueNames } from '../sources/column-names.ts';
import type { ColumnValue } from '../sources/native.ts';
import { markIn, type NotFound, notFoundMark } from '../sources/not-found.ts';
import { cellText, type Source, type SourceColumn } from '../sources/source.ts';
import { isRawText, scanHints } from '../table/scan-hints.ts';
import { type Column, Table } from '../table/table.ts';
import { DATE_ORDER, DECIMAL_MARK, type FormatSetting } from '../values/hints.ts';
import { checkingGuess, firstRowsOf } from './guess.ts';
import { type Asking, allBlank, answerColumn, askedColumn, findAnswers, likelyAnswers } from './lookup-answers.ts';
import { markedColumn } from './marks.ts';
import { columnNamed, refusal, type Step } from './step.ts';
import { kept, loaded, mapped } from './tables.ts';
import { typedAlike } from './written-alike.ts';

const EXAMPLES = 5;

export interface LookupOptions {
  /** Whether the pair takes a column of this name for a part of its key. */
  isKey(name: string): boolean;
  /** Ends each mark, to keep it from being equal to one of the other side's. */
  markEnding?: string;
}

/** A column as it is described once it stands among another file's, whose decimal mark and date order may differ. */
async function described(column: Column, name: string): Promise<SourceColumn> {
  const { table, index, declared } = column;
  const brought: SourceColumn = { ...declared, name, heading: undefined, primaryKey: undefined };
  if (!isRawText(declared)) return brought;
  const marked = sql`(from ${await table.rows([column])} where regexp_matches(${column.raw}, '\\d[-.,/]\\d') limit 1)`;
  if ((await table.session.count(marked)) === 0) return brought;
  brought.hasOwnFormat = true;
  const hints = (await scanHints(table.session, await table.source.rows(), [index]))[index] ?? 0;
  const dependsOn = ({ ambiguousHints }: FormatSetting): boolean => (hints & ambiguousHints) !== 0;
  if (!dependsOn(DECIMAL_MARK) && !dependsOn(DATE_ORDER)) return brought;
  const format = await column.format();
  const isOpen = async (setting: FormatSetting) => (await column.ambiguities()).some((one) => one.setting === setting);
  if (dependsOn(DECIMAL_MARK) && !(await isOpen(DECIMAL_MARK))) brought.decimalMark = format.decimalMark.value;
  if (dependsOn(DATE_ORDER) && !(await isOpen(DATE_ORDER))) brought.dateOrder = format.dateOrder.value;
  return brought;
}

/** The names of the columns that are brought. Only a name that `as` gives replaces a column. */
function namesFor(table: Table, lookup: Lookup): string[] {
  const existing = table.columns.map(({ name }) => name);
  const wanted = lookup.bring.map((name) => broughtName(lookup, name));
  const unique = uniqueNames([...existing, ...wanted]).slice(existing.length);
  const replaces = (name: string, position: number): boolean =>
    Object.hasOwn(lookup.as ?? {}, must(lookup.bring[position])) && wanted.indexOf(name) === position;
  return wanted.map((name, position) => (replaces(name, position) ? name : must(unique[position])));
}

/** The answers to the likely values, if it seems from the first rows that no row lacks one. */
async function guessAnswers(asking: Asking, lacksAnswer: Sql): Promise<Sql | undefined> {
  const { step } = asking;
  const first = await firstRowsOf(step, step.compared);
  const answers = first && (await likelyAnswers(asking, first));
  if (!answers) return undefined;
  const { session } = first;
  if ((await session.count(sql`(from ${answers} where ${lacksAnswer} and rows > 0)`)) > 0) {
    await session.run(sql`drop table ${answers}`);
    return undefined;
  }
  // Rows with such a value would have to be counted, so they must not fit the guess.
  await session.run(sql`delete from ${answers} where ${lacksAnswer}`);
  return answers;
}

export async function withLookup(
  step: Step,
  lookup: Lookup,
  source: Source,
  { isKey, markEnding = '' }: LookupOptions,
): Promise<{ table: Table; notFound: NotFound }> {
  const { table, context } = step;
  if (lookup.on.length === 0) throw refusal(step, 'choose the column to look up');
  if (lookup.bring.length === 0) throw refusal(step, 'choose the columns to bring');
  const theirs = await loaded(new Table(table.session, source));
  const on = lookup.on.map(([own, other]) => ({
    master: columnNamed(step.compared, own, context),
    compared: columnNamed(theirs, other, context),
  }));
  const bring = lookup.bring.map((name) => columnNamed(theirs, name, context));
  const names = namesFor(table, lookup);

  const asked = on.map((_, position) => askedColumn(position));
  const value = sql`concat_ws(', ', ${list(asked)})`;
  const answerTexts = bring.map(({ declared }, position) => cellText(answerColumn(position), declared));
  // A blank needs no answer and may have a blank one, unless rows would then pair on that.
  const keyAnswers = answerTexts.filter((_, position) => isKey(must(names[position])));
  const lacksAnswer = any([sql`not found and not ${allBlank(asked)}`, ...keyAnswers.map((text) => allBlank([text]))]);
  const guessed = await guessAnswers({ step, on, bring }, lacksAnswer);
  const answers = guessed ?? (await findAnswers({ step, on, bring }));
  const counts = await table.session.one<{ rows: string | null; values: string; examples: string[] | null }>(
    sql`select sum(rows) as rows, count(*) as values, min(${value}, ${EXAMPLES}) as examples from ${answers} where ${lacksAnswer}`,
  );
  const notFound: NotFound = {
    lookup: source.label,
    columns: on.map(({ master }) => master.name),
    rows: Number(counts.rows),
    values: Number(counts.values),
    examples: counts.examples ?? [],
    hasDefault: lookup.otherwise !== undefined,
  };

  // A value that an earlier lookup did not find keeps its mark.
  const earlier = on.flatMap(({ master }, position) => (master.declared.hasMarks ? markIn(askedColumn(position)) : []));
  const mark = sql`coalesce(${list([...earlier, sql`${notFoundMark(value)} || ${markEnding}`])})`;
  const otherwise = lookup.otherwise && fillVariables(lookup.otherwise, step.variables, context);
  const withSubstitutes = async (column: Column, declared: SourceColumn, answer: Sql): Promise<ColumnValue> => {
    const marked = markedColumn(declared);
    const { written, writing } = await typedAlike(otherwise ? [otherwise] : [], [column], marked);
    const substitute = otherwise === undefined ? mark : written(otherwise) || null;
    return {
      column: { ...marked, ...writing, hasMarks: !notFound.hasDefault || declared.hasMarks },
      value: cases([[lacksAnswer, substitute]], answer),
    };
  };
  const parts = table.columns.map(kept);
  for (const [position, column] of bring.entries()) {
    const declared = await described(column, must(names[position]));
    const brought: ColumnValue =
      notFound.rows === 0
        ? { column: declared, value: answerColumn(position) }
        : await withSubstitutes(column, declared, must(answerTexts[position]));
    const replaced = parts.findIndex((part) => part.column.name === declared.name);
    parts[replaced < 0 ? parts.length : replaced] = brought;
  }
  const isAsked = all(
    on.map(({ master }, position) => sql`${master.raw} is not distinct from ${askedColumn(position)}`),
  );
  const check = guessed && checkingGuess(step, sql`found is not null`);
  return { table: mapped(table, parts, { join: sql`left join ${answers} on ${isAsked}`, check }), notFound };
}
