// The statistics that count values, nulls and duplicates.
import { sql } from '../../base/sql.ts';
import type { TypedColumn } from '../../table/typed-table.ts';
import { mapLazy } from '../lazy.ts';
import { instantOf } from '../tables/dates.ts';
import { countWhere, overRows, overValues, type Statistic } from './statistic.ts';

/** The column with one spelling for each value. */
export function distinguishable(field: TypedColumn): TypedColumn {
  return field.typeClass === 'date' && !field.column.storage
    ? { ...field, value: sql`coalesce(cast(${instantOf(field)} as varchar), ${field.value})` }
    : field;
}

export const valueCount: Statistic = {
  id: 'count',
  name: 'count of values',
  ask: (field) => overRows(field, sql`count(${field.value})`),
  server: 'values',
};

export const nullCount: Statistic = {
  id: 'null-count',
  name: 'null count',
  ask: (field) => overRows(field, sql`count(*) - count(${field.value})`),
};

export const distinctCount: Statistic = {
  id: 'distinct-count',
  name: 'distinct count',
  ask: (field) => overValues(distinguishable(field), sql`count(*)`),
  server: 'distinct',
};

export const trueCount: Statistic = {
  id: 'true-count',
  name: 'true count',
  types: ['boolean'],
  ask: (field) => countWhere(field, field.value),
};

interface Tally {
  rows: number;
  nulls: number;
  distinct: number;
}

function fromTally(id: string, name: string, value: (tally: Tally) => string | number | null): Statistic {
  return {
    id,
    name,
    ask: (field) => {
      const counts = overRows<string[]>(field, sql`[count(*), count(*) - count(${field.value})]`);
      const distinct = mapLazy(overValues(distinguishable(field), sql`count(*)`), Number);
      return async () => {
        const [rows = 0, nulls = 0] = (await counts()).map(Number);
        return value({ rows, nulls, distinct: await distinct() })?.toString() ?? null;
      };
    },
  };
}

const rate = (part: number, rows: number): string | null => (rows === 0 ? null : `${100 * part}/${rows}`);

/** Null makes a group, though it is not a distinct value. */
export const groupCount = fromTally('group-count', 'group count', (t) => t.distinct + Math.min(t.nulls, 1));

export const duplicateCount = fromTally('duplicate-count', 'duplicate row count', (t) => t.rows - t.distinct);

export const duplicateRate = fromTally('duplicate-rate', 'percentage of duplicate rows', (t) =>
  rate(t.rows - t.distinct, t.rows),
);

export const nullRate = fromTally('null-rate', 'percentage of nulls', (t) => rate(t.nulls, t.rows));
