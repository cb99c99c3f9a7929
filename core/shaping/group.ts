// The step that groups rows, as their keys would pair, and takes exact totals.

import { must, TieoutError } from '../base/errors.ts';
import { list, type Sql, sql } from '../base/sql.ts';
import type { Grouping, Total } from '../project/dataset.ts';
import { uniqueNames } from '../sources/column-names.ts';
import { type ColumnValue, columnTypes, nativeColumn } from '../sources/native.ts';
import { whyUnordered } from '../table/stray-cells.ts';
import type { Column, Table } from '../table/table.ts';
import type { TypedColumn } from '../table/typed-table.ts';
import { orderedDecimal } from '../values/numbers.ts';
import { currencyKey, currencyOf, inCurrency } from './currency.ts';
import { withDecimals } from './decimals.ts';
import { onClock } from './elapsed.ts';
import { columnNamed, reshaped, type Step } from './step.ts';

/** The least or the greatest cell, chosen by its value and kept as it was written. */
async function extreme({ context, zone }: Step, typed: TypedColumn, take: Total['take']): Promise<Sql> {
  const unordered = await whyUnordered(typed);
  if (unordered) throw new TieoutError('definition', `${context}: ${unordered}`);
  const { instant, shown } = await onClock(typed, zone);
  const value = instant ?? shown;
  // Numbers of more than 38 digits are held as text.
  const size = typed.column.type === 'number' && !typed.column.storage ? orderedDecimal(value) : value;
  const both = sql`{'value': ${size}, 'cell': ${typed.origin.stored}}`;
  return sql`(${take === 'min' ? sql`min` : sql`max`}(${both}) filter (${value} is not null)).cell`;
}

/** Rows with their GROUP BY. An amount with no currency joins one that has, unless that would join two currencies. */
async function groupedBy(by: readonly Column[], rows: Sql): Promise<Sql> {
  const keys = list(await Promise.all(by.map((column) => column.canonical('key'))));
  const currencies = (await Promise.all(by.map(currencyKey))).filter((key) => key !== undefined);
  if (currencies.length === 0) return sql`${rows} group by ${keys}`;
  const ifSeveral = currencies.map(
    (key) => sql`case when min(${key}) over same <> max(${key}) over same then ${key} end`,
  );
  return sql`(select *, [${list(ifSeveral)}] as "tieout currencies" from ${rows} window same as (partition by ${keys}))
    group by ${keys}, "tieout currencies"`;
}

/** One row for each combination of the `by` columns, which become the key. */
export async function withGrouping(step: Step, group: Grouping): Promise<Table> {
  const { table, compared, context } = step;
  if (group.by.length + group.totals.length === 0) {
    throw new TieoutError('definition', `${context}: choose the columns to group by`);
  }
  const columnOf = ({ take, column }: Total): Column => {
    if (column === undefined)
      throw new TieoutError('definition', `${context}: choose the column to take the ${take} of`);
    return columnNamed(table, column, context);
  };
  const by = group.by.map((name) => columnNamed(compared, name, context));
  const sums = group.totals.filter(({ take }) => take === 'sum');
  const extremes = group.totals.filter(({ take }) => take === 'min' || take === 'max');
  const { typed, decimals } = await withDecimals(step, sums.map(columnOf), extremes.map(columnOf));

  const aggregate = async (name: string, value: Sql): Promise<ColumnValue> => {
    const [type] = await columnTypes(table.session, sql`select ${value} from ${typed.rawRows}`);
    return nativeColumn(name, must(type), value);
  };
  const totalOf = async (total: Total): Promise<ColumnValue> => {
    const { take, name = total.column ?? 'count' } = total;
    if (take === 'count')
      return aggregate(name, sql`count(${total.column === undefined ? sql`*` : columnOf(total).stored})`);
    const column = columnOf(total);
    if (take === 'sum') {
      return inCurrency(
        await currencyOf(column),
        await aggregate(name, sql`sum(${must(decimals[sums.indexOf(total)])})`),
      );
    }
    const values = must(typed.columns.find(({ origin }) => origin.index === column.index));
    return { column: { ...column.declared, name, primaryKey: false }, value: await extreme(step, values, take) };
  };
  const parts = by.map(
    ({ declared, stored }): ColumnValue => ({ column: { ...declared, primaryKey: true }, value: sql`min(${stored})` }),
  );
  for (const total of group.totals) parts.push(await totalOf(total));
  const names = uniqueNames(parts.map(({ column }) => column.name));
  const named = parts.map(({ column, value }, index) => ({ column: { ...column, name: must(names[index]) }, value }));

  if (by.length === 0) return reshaped(step, named, typed.rawRows);
  const order = list(by.map((_, position) => position + 1));
  return reshaped(step, named, sql`${await groupedBy(by, typed.rawRows)} order by ${order}`);
}
