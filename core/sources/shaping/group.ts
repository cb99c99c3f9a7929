import { must, TieoutError } from '../../base/errors.ts';
import { list, type Sql, sql } from '../../base/sql.ts';
import type { Grouping, Total } from '../../project/dataset.ts';
import { canonicalKey } from '../../values/canonical.ts';
import { MARK_AXIS, ORDER_AXIS } from '../../values/clues.ts';
import { plainReading } from '../../values/reading.ts';
import { presume, settle } from '../../values/settle.ts';
import { uniqueNames } from '../column-names.ts';
import { columnTypes, nativeColumn } from '../native.ts';
import type { Source, SourceColumn } from '../source.ts';
import { showingOf, surveyRows } from '../survey.ts';
import {
  columnIndex,
  exactNumbers,
  inCurrencyOf,
  type Made,
  reshaped,
  type Step,
  typed,
  type Valued,
  withTypes,
  written,
} from './values.ts';

/** What the rows of one group have in common. As for a key, `1.0` is `1` and a date is a date. */
async function groupKeys({ session, source }: Step, by: number[]): Promise<Sql[]> {
  const untyped = by.filter((index) => source.columns[index]?.type === 'untyped');
  const clues = await surveyRows(session, await source.rows(), untyped);
  return by.map((index) => {
    const { type, storage, padded = false } = must(source.columns[index]);
    if (storage || (type !== 'untyped' && type !== 'text')) return typed(index);
    const marks = showingOf(MARK_AXIS, source, clues, index);
    const decimalMark = settle(MARK_AXIS, marks) ?? presume(MARK_AXIS, marks);
    const dateOrder = settle(ORDER_AXIS, showingOf(ORDER_AXIS, source, clues, index));
    const plain = plainReading(
      type === 'untyped' && (decimalMark || !((clues[index] ?? 0) & MARK_AXIS.doubt)) ? 'auto' : 'text',
    );
    return canonicalKey(written(index), {
      ...plain,
      decimalMark: decimalMark ?? plain.decimalMark,
      dateOrder: dateOrder ?? plain.dateOrder,
      emptyIsNull: source.spelling.emptyIsNull ?? false,
      padded,
    });
  });
}

async function totalOf(step: Step, valued: Valued, total: Total): Promise<Made> {
  const { take, name = total.column ?? 'count' } = total;
  if (total.column === undefined && take !== 'count') {
    throw new TieoutError('definition', `${step.place}: choose the column to take the ${take} of`);
  }
  const index = total.column === undefined ? undefined : columnIndex(step, total.column);
  if (index !== undefined && (take === 'min' || take === 'max')) {
    // The cell is kept as it was written, and chosen by its value.
    const both = sql`{'value': ${typed(index)}, 'cell': ${written(index)}}`;
    const extreme = sql`${take === 'min' ? sql`min` : sql`max`}(${both}) filter (${typed(index)} is not null)`;
    return { column: { ...must(step.source.columns[index]), name, primaryKey: false }, value: sql`(${extreme}).cell` };
  }
  const counted = index === undefined ? sql`*` : written(index);
  const value = take === 'sum' ? sql`sum(${await exactNumbers(step, valued, must(index))})` : sql`count(${counted})`;
  const [type] = await columnTypes(step.session, sql`select ${value} from ${valued.relation}`);
  const made = nativeColumn(name, must(type), value);
  return take === 'sum' ? inCurrencyOf(step, must(index), made) : made;
}

/** One row for each combination of the `by` columns, which become the key, with exact totals. */
export async function grouped(step: Step, group: Grouping): Promise<Source> {
  const { source, place } = step;
  if (group.by.length + group.totals.length === 0)
    throw new TieoutError('definition', `${place}: choose the columns to group by`);
  const by = group.by.map((name) => columnIndex(step, name));
  const taken = (...takes: Total['take'][]): number[] =>
    group.totals.flatMap(({ take, column }) =>
      column !== undefined && takes.includes(take) ? columnIndex(step, column) : [],
    );
  const declared = by.filter((index) => source.columns[index]?.type !== 'untyped');
  const valued = await withTypes(step, [...declared, ...taken('min', 'max')], taken('sum'));
  const keys = await groupKeys(step, by);
  const parts = by.map((index) => ({
    column: { ...must(source.columns[index]), primaryKey: true } as SourceColumn,
    value: sql`min(${written(index)})`,
  }));
  for (const total of group.totals) parts.push(await totalOf(step, valued, total));
  const names = uniqueNames(parts.map(({ column }) => column.name));
  const columns = parts.map(({ column }, index) => ({ ...column, name: must(names[index]) }));
  const order = list(by.map((_, position) => position + 1));
  const from = by.length > 0 ? sql`${valued.relation} group by ${list(keys)} order by ${order}` : valued.relation;
  return reshaped(
    step,
    columns,
    parts.map(({ value }) => value),
    from,
  );
}
