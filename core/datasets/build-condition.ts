// Turns a condition from the form into SQL for a dataset's filter, and tries it before giving it back.

import { must, TieoutError } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { ident, sql } from '../base/sql.ts';
import { singleQuoted } from '../connectors/connector.ts';
import type { Condition } from '../project/condition.ts';
import { type Dataset, isShaped } from '../project/dataset.ts';
import { withoutMarks } from '../shaping/marks.ts';
import { type InPair, shapeSource } from '../shaping/shape.ts';
import { columnNamed } from '../shaping/step.ts';
import { loaded } from '../shaping/tables.ts';
import type { DatasetScope } from '../sources/context.ts';
import type { Server } from '../sources/source.ts';
import type { ColumnRules } from '../table/rules.ts';
import { whyUnordered } from '../table/stray-cells.ts';
import { type Column, Table } from '../table/table.ts';
import { conditionSql, type Subject } from '../user-sql/builder.ts';
import { canonical, KIND } from '../values/canonical.ts';
import { plainFormat } from '../values/cell-format.ts';
import { SHAPED_ROWS } from './first-rows.ts';
import { openStored, shapingIn } from './open.ts';

export interface ConditionRequest {
  /** With only the steps that come before the filter. */
  dataset: Dataset;
  condition: Condition;
  pair?: InPair;
  /** The column is a key or a code, which matches as it is written. */
  isCode: boolean;
}

/** What the first cells of a column of text are like. A preview, or next month's file, may hold only such cells. */
async function firstCells({ table, raw }: Column) {
  const isValue = sql`not prefix(${canonical(sql`text`, { ...plainFormat('auto'), decimalMark: { value: '.', fixed: false } })}, ${KIND.text})`;
  return table.session.one<{ holdsValues: boolean; yearLast: boolean; widths: number[] | null }>(sql`
    select bool_or(${isValue}) as "holdsValues", bool_or(regexp_matches(text, '^\\d\\d?[-./]\\d\\d?[-./]\\d')) as "yearLast",
      list(distinct strlen(text)::integer) filter (regexp_full_match(text, '\\d+')) as widths
    from (select distinct ${raw} as text from (from ${await table.rows()} limit ${SHAPED_ROWS}))`);
}

async function fileSubject(
  column: Column,
  rules: ColumnRules,
  { condition, isCode }: ConditionRequest,
): Promise<Subject> {
  const { session, source } = column.table;
  const unzoned = { ...source, sourceFormat: { ...source.sourceFormat, zone: undefined } };
  const typed = await must(new Table(session, unzoned).columns[column.index]).typed();
  const { type, storage, ambiguous, currency } = typed.column;
  const { holdsValues, yearLast, widths } = await firstCells(column);
  const isText = typed.typeClass === 'text' || typed.typeClass === 'empty';
  // Its values would change type if the stray cells were gone.
  const isMixed = typed.guessed && isText && (holdsValues || typed.typeClass === 'empty');

  const { typeIsSet, trim, ignoreCase } = rules;
  const isQuantity = type === 'number' || type === 'date' || type === 'timestamp';
  const hasCurrency = currency !== undefined;
  const isTooLong = type === 'number' && !storage;
  const byCells = typed.guessed && (isMixed || (!isText && (isCode || !isQuantity)) || hasCurrency);
  const needsRule = typeIsSet || byCells || isTooLong || (isText && (trim || ignoreCase));

  const name = ident(column.name).text;
  const isWritten = !isText || isMixed || condition.operator === 'contains';
  return {
    column,
    rules,
    type: isText ? 'text' : type,
    value: name,
    text: isWritten ? `written(${name})` : name,
    literal: singleQuoted,
    typedLiteral: (kind, text) => (kind === 'boolean' ? text : singleQuoted(text)),
    blanks: isText && !source.sourceFormat.emptyIsNull ? [''] : [],
    showsDateOrder: yearLast,
    equality: needsRule ? (isCode ? 'same_key' : 'same_value') : undefined,
    async whyUnordered(input) {
      if (ambiguous) return ambiguous.message;
      if (typed.typeClass === 'empty') return `${column.name} has no value to show what it holds.`;
      const otherWidth = isText && /^\d+$/.test(input) && widths?.some((width) => width !== input.length);
      const asText = `${column.name} is text, in which 9 comes after 10. Type a code as long as those that it holds.`;
      return (await whyUnordered(typed)) ?? (otherWidth ? asText : undefined);
    },
  };
}

function serverSubject(column: Column, rules: ColumnRules, server: Server, { nullMarkers = [] }: Dataset): Subject {
  const { connector } = server.remote.database;
  const described = must(server.remote.columns[column.index]);
  const name = server.column(column.index);
  const { type, zoned } = described;
  return {
    ...connector.conditions,
    column,
    rules,
    type,
    zoned,
    value: connector.conditions.comparable?.(name, described) ?? name,
    text: connector.conditions.text(name, described),
    literal: connector.literal,
    blanks: type === 'text' && !connector.emptyIsNull ? ['', ...nullMarkers] : nullMarkers,
  };
}

export async function buildCondition(
  session: Session,
  scope: DatasetScope,
  request: ConditionRequest,
): Promise<string> {
  const { dataset, condition, pair } = request;
  const unfiltered = { ...dataset, filter: undefined };
  const isOnServer = dataset.connection !== undefined && !isShaped(unfiltered);
  // A server filters before the null markers apply.
  const stored = await openStored(session, isOnServer ? { ...unfiltered, nullMarkers: undefined } : unfiltered, scope);
  const shaping = shapingIn(session, scope, pair);
  // One cell anywhere in a file can decide a column's type.
  const readWhole = async (): Promise<Table> => {
    const shaped = isShaped(unfiltered) ? await shapeSource(session, stored, unfiltered, shaping) : stored;
    return loaded(withoutMarks(new Table(session, shaped)).table);
  };
  const { source } = isOnServer ? { source: stored } : await readWhole();
  const column = columnNamed(new Table(session, source), condition.column, stored.label);
  const { rules } = must(new Table(session, source, await pair?.settingsOf(source, 'filter')).columns[column.index]);
  const subject = source.server
    ? serverSubject(column, rules, source.server, dataset)
    : await fileSubject(column, rules, request);
  const filter = await conditionSql(subject, condition);

  const trial = isOnServer
    ? openStored(session, { ...unfiltered, filter: `1 = 0 and ${filter}` }, scope).then((filtered) => filtered.head(1))
    : shapeSource(session, source, { filter }, shaping);
  await trial.catch((error) => {
    if (!(error instanceof TieoutError) || (error.code !== 'definition' && error.code !== 'source')) throw error;
    throw new TieoutError('definition', `${column.name} cannot be filtered this way. ${error.message}`);
  });
  return filter;
}
