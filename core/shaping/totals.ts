// What a grouping and a pivot share: rows group as their keys would pair, and totals are exact.

import { must } from '../base/errors.ts';
import { ident, list, type Sql, sql } from '../base/sql.ts';
import type { Total } from '../project/dataset.ts';
import { uniqueNames } from '../sources/column-names.ts';
import type { ColumnValue } from '../sources/native.ts';
import { SOURCE_FILE, SOURCE_ROW } from '../sources/source-row.ts';
import { keyReader } from '../table/common-keys.ts';
import { looksLikeQuantity, whyUnordered } from '../table/stray-cells.ts';
import type { Column, Table } from '../table/table.ts';
import { digitsOf } from '../values/exact-types.ts';
import { orderedDecimal } from '../values/numbers.ts';
import { typedSum } from '../values/sum.ts';
import { currencyKey, inCurrency } from './currency.ts';
import { onClock } from './elapsed.ts';
import { firstRow, refusal, type Step, typedColumns } from './step.ts';
import { extended, loaded, numberedCells, reshaped } from './tables.ts';
import { withDecimal } from './typed-copies.ts';

export interface Aggregate {
  /** The table that it reads, which may have gained a column for it. */
  table: Table;
  /** The total of the group's rows that meet a condition. */
  of(name: string, condition: Sql): ColumnValue;
}

async function sumOf(step: Step, given: Table, amounts: Column): Promise<Aggregate> {
  const { table, column } = await withDecimal(step, given, amounts);
  const { scale } = must(digitsOf(column.declared.storage ?? ''));
  const addend = { value: column.stored, storage: column.declared.storage };
  const storage = `DECIMAL(38,${scale})`;
  const of = (name: string, condition: Sql): ColumnValue =>
    inCurrency(column.declared.currency, {
      column: { name, type: 'number', declared: storage.toLowerCase(), storage },
      value: sql`cast(${typedSum(addend, condition)} as decimal(38, ${scale}))`,
    });
  return { table, of };
}

/** The least or the greatest cell, chosen by its value and kept as it was written. */
async function extremeOf(step: Step, given: Table, { index, declared, stored }: Column, take: Sql): Promise<Aggregate> {
  const whole = await loaded(given);
  const { columns, rawRows } = await typedColumns(whole, [must(whole.columns[index])]);
  const typed = must(columns[0]);
  const unordered = await whyUnordered(typed);
  if (unordered) {
    const { raw } = must(whole.columns[index]);
    const stray = await firstRow(whole, sql`${raw} <> '' and not ${looksLikeQuantity(raw)}`, raw);
    throw refusal(step, stray?.where ? `${unordered} See ${stray.text}${stray.where}.` : unordered);
  }
  const { instant, shown } = await onClock(typed, step.zone);
  const value = instant ?? shown;
  // Numbers of more than 38 digits are held as text.
  const size = typed.column.type === 'number' && !typed.column.storage ? orderedDecimal(value) : value;
  const sizes: ColumnValue = { column: { name: `tieout size ${whole.columns.length}`, type: 'text' }, value: size };
  const table = await extended(whole, [sizes], rawRows);
  const order = must(table.columns.at(-1)).stored;
  const of = (name: string, condition: Sql): ColumnValue => ({
    column: { ...declared, name, primaryKey: false },
    value: sql`(${take}({'value': ${order}, 'cell': ${stored}}) filter (${order} is not null and ${condition})).cell`,
  });
  return { table, of };
}

/** With no column, a count is of all the rows. */
export async function aggregateOf(step: Step, table: Table, take: Total['take'], column?: Column): Promise<Aggregate> {
  if (take === 'count') {
    const of = (name: string, condition: Sql): ColumnValue => ({
      column: { name, type: 'number', declared: 'bigint', storage: 'BIGINT' },
      value: sql`count(${column?.stored ?? sql`*`}) filter (${condition})`,
    });
    return { table, of };
  }
  if (!column) throw refusal(step, `choose the column to take the ${take} of`);
  return take === 'sum'
    ? sumOf(step, table, column)
    : extremeOf(step, table, column, take === 'min' ? sql`min` : sql`max`);
}

export async function keyOf(column: Column): Promise<Sql> {
  return (await keyReader(column))(column.raw);
}

/** What tells groups apart, and the rows with whatever that needs. */
export async function groupKeys(by: readonly Column[], rows: Sql): Promise<{ rows: Sql; keys: Sql[] }> {
  const keys = await Promise.all(by.map(keyOf));
  const currencies = (await Promise.all(by.map(currencyKey))).filter((key) => key !== undefined);
  if (currencies.length === 0) return { rows, keys };
  // An amount with no currency joins one that has, unless that would join two currencies.
  const ifSeveral = currencies.map(
    (key) => sql`case when min(${key}) over same <> max(${key}) over same then ${key} end`,
  );
  const name = ident('tieout currencies');
  // A key may call a function that DuckDB takes for volatile, and so refuses in a window's partition.
  const keyNames = keys.map((_, at) => ident(`tieout key ${at}`));
  const keyed = sql`(select *, ${list(keys.map((key, at) => sql`${key} as ${must(keyNames[at])}`))} from ${rows})`;
  return {
    rows: sql`(select *, [${list(ifSeveral)}] as ${name} from ${keyed} window same as (partition by ${list(keyNames)}))`,
    keys: [...keyNames, name],
  };
}

/** One row for each combination of the `by` columns, which become the key. Its source row is the first of its group. */
export async function groupedTable(
  table: Table,
  by: readonly Column[],
  totals: readonly ColumnValue[],
): Promise<Table> {
  const keyParts = by.map(
    ({ declared, stored }): ColumnValue => ({ column: { ...declared, primaryKey: true }, value: sql`min(${stored})` }),
  );
  const parts = [...keyParts, ...totals];
  const names = uniqueNames(parts.map(({ column }) => column.name));
  const named = parts.map(({ column, value }, index) => ({ column: { ...column, name: must(names[index]) }, value }));
  const first = sql`min({'file': ${SOURCE_FILE}, 'row': ${SOURCE_ROW}})`;
  const sourceRows = sql`(${first}).row as ${SOURCE_ROW}, (${first}).file as ${SOURCE_FILE}`;

  const { rows, keys } = await groupKeys(by, await numberedCells(table));
  const order = list(by.map((_, position) => position + 1));
  return reshaped(
    table,
    named,
    by.length > 0 ? sql`${rows} group by ${list(keys)} order by ${order}` : rows,
    sourceRows,
  );
}
