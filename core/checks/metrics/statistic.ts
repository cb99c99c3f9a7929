// What a statistic is, and the scans that one can join.
import { type Sql, sql } from '../../base/sql.ts';
import type { TypeClass } from '../../catalogue/options.ts';
import type { ServerMetric } from '../../databases/server-metrics.ts';
import type { TypedColumn } from '../../table/typed-table.ts';
import type { Lazy } from '../lazy.ts';
import { scanOf, storedOnce } from '../tables/scan.ts';

/** A statistic's value, in one spelling whatever the source: `12.5`, an average as `25/2`, a date, a digest. */
export type Value = string | null;

/** One aggregate of a column. Baselines keep it under its `id`, so neither that nor its meaning may change. */
export interface Statistic {
  id: string;
  /** What a sentence calls it. */
  name: string;
  /** The types of column that have it; all, if it does not say. */
  types?: readonly TypeClass[];
  /** Its values are the same or not, and are never subtracted. */
  opaque?: boolean;
  /** It is in the column's own unit, so two currencies cannot agree in it. */
  amount?: boolean;
  /** It ties each value to the row's key. */
  keyed?: boolean;
  ask(field: TypedColumn, key?: TypedColumn): Lazy<Value> | Promise<Lazy<Value>>;
  /** The same aggregate, where a server can be asked for it. */
  server?: ServerMetric['metric'];
}

export function overRows<T = Value>(field: TypedColumn, aggregate: Sql): Lazy<T> {
  return scanOf(field).ask(aggregate);
}

export function countWhere(field: TypedColumn, condition: Sql): Lazy<Value> {
  return overRows(field, sql`count(case when ${condition} then 1 end)`);
}

/** A relation of the column's distinct values `v`, with the rows `n` that have each. */
export function frequencies({ value, rows, alone }: TypedColumn): Sql {
  return sql`(select ${value} as v, count(*) as n from ${alone ?? rows} where ${value} is not null group by 1)`;
}

/** {@link frequencies} as a table, for text, of which much is asked. */
export function storedFrequencies(field: TypedColumn): Promise<Sql> {
  return storedOnce(field.session, sql`from ${frequencies(field)}`);
}

/** An aggregate of {@link frequencies}, which does costly work once a value and not once a row. */
export function overValues<T = Value>(field: TypedColumn, aggregate: Sql): Lazy<T> {
  const copy = field.typeClass === 'text' ? () => storedFrequencies(field) : undefined;
  return scanOf({ session: field.session, rows: frequencies(field), copy }).ask(aggregate);
}
