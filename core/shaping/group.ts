import { must, TieoutError } from '../base/errors.ts';
import { list, type Sql, sql } from '../base/sql.ts';
import type { Grouping, Total } from '../project/dataset.ts';
import { uniqueNames } from '../sources/column-names.ts';
import { type ColumnValue, columnTypes, nativeColumn } from '../sources/native.ts';
import type { Source, SourceColumn } from '../sources/source.ts';
import { whyUnordered } from '../table/loose-columns.ts';
import { Table } from '../table/table.ts';
import { orderedDecimal } from '../values/numbers.ts';
import { exactNumbers, inCurrencyOf } from './amounts.ts';
import { columnIndex, reshaped, type Step, typed, written } from './step.ts';
import { type TypedRows, withTypes } from './typed-rows.ts';

/** What the rows of one group have in common. As for a key, `1.0` is `1` and a date is a date. */
async function groupKey({ session, source, zone }: Step, index: number): Promise<Sql> {
  const { type, storage } = must(source.columns[index]);
  if (storage || (type !== 'untyped' && type !== 'text')) return typed(index);
  const table = new Table(session, { ...source, sourceFormat: { ...source.sourceFormat, zone } });
  return must(table.columns[index]).canonical('key', written(index));
}

async function totalOf(step: Step, rows: TypedRows, total: Total): Promise<ColumnValue> {
  const { take, name = total.column ?? 'count' } = total;
  if (total.column === undefined && take !== 'count') {
    throw new TieoutError('definition', `${step.place}: choose the column to take the ${take} of`);
  }
  const index = total.column === undefined ? undefined : columnIndex(step, total.column);
  if (index !== undefined && (take === 'min' || take === 'max')) {
    const unordered = await whyUnordered(step.session, step.source, rows.typing, [index]);
    if (unordered) throw new TieoutError('definition', `${step.place}: ${unordered}`);
    const { type, storage } = must(rows.typing.columns[index]);
    // Numbers of more than 38 digits are held as text.
    const size = type === 'number' && !storage ? orderedDecimal(typed(index)) : typed(index);
    // The cell is kept as it was written, and chosen by its value.
    const both = sql`{'value': ${size}, 'cell': ${written(index)}}`;
    const extreme = sql`${take === 'min' ? sql`min` : sql`max`}(${both}) filter (${typed(index)} is not null)`;
    return { column: { ...must(step.source.columns[index]), name, primaryKey: false }, value: sql`(${extreme}).cell` };
  }
  const counted = index === undefined ? sql`*` : written(index);
  const value = take === 'sum' ? sql`sum(${await exactNumbers(step, rows, must(index))})` : sql`count(${counted})`;
  const [type] = await columnTypes(step.session, sql`select ${value} from ${rows.relation}`);
  const made = nativeColumn(name, must(type), value);
  return take === 'sum' ? inCurrencyOf(step, must(index), made) : made;
}

/** One row for each combination of the `by` columns, which become the key, with exact totals. */
export async function withGrouping(step: Step, group: Grouping): Promise<Source> {
  const { source, place } = step;
  if (group.by.length + group.totals.length === 0)
    throw new TieoutError('definition', `${place}: choose the columns to group by`);
  const by = group.by.map((name) => columnIndex(step, name));
  const taken = (...takes: Total['take'][]): number[] =>
    group.totals.flatMap(({ take, column }) =>
      column !== undefined && takes.includes(take) ? columnIndex(step, column) : [],
    );
  const declared = by.filter((index) => source.columns[index]?.type !== 'untyped');
  const rows = await withTypes(step, [...declared, ...taken('min', 'max')], taken('sum'));
  const keys = await Promise.all(by.map((index) => groupKey(step, index)));
  const parts = by.map((index) => ({
    column: { ...must(source.columns[index]), primaryKey: true } as SourceColumn,
    value: sql`min(${written(index)})`,
  }));
  for (const total of group.totals) parts.push(await totalOf(step, rows, total));
  const names = uniqueNames(parts.map(({ column }) => column.name));
  const columns = parts.map(({ column }, index) => ({ ...column, name: must(names[index]) }));
  const order = list(by.map((_, position) => position + 1));
  const from = by.length > 0 ? sql`${rows.relation} group by ${list(keys)} order by ${order}` : rows.relation;
  return reshaped(
    step,
    columns,
    parts.map(({ value }) => value),
    from,
  );
}
