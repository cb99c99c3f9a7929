// Parquet values whose meaning is in the file's metadata rather than in their type.

import type { DuckDBType } from '@duckdb/node-api';
import { cases, type Sql, sql } from '../../base/sql.ts';
import { type ColumnValue, DATE_AND_TIME } from '../../sources/native.ts';

/** A count of units as `36:00:00.5`, the way a sheet's duration is read. */
export function durationColumn(name: string, count: Sql, places: number): ColumnValue {
  const size = sql`abs(cast(${count} as hugeint))`;
  const seconds = sql`cast(${size} // ${10 ** places} as ubigint)`;
  const clock = sql`printf('%02d:%02d:%02d', ${seconds} // 3600, ${seconds} // 60 % 60, ${seconds} % 60)`;
  const fraction = sql`rtrim('.' || lpad(cast(${size} % ${10 ** places} as varchar), ${places}, '0'), '.0')`;
  const value = sql`${cases([[sql`${count} < 0`, '-']], '')} || ${clock} || ${fraction}`;
  return { column: { name, type: 'untyped', declared: 'interval' }, value };
}

const SPARK = 'org.apache.spark.';
export const SPARK_KEYS = ['version', 'legacyDateTime', 'legacyINT96'].map((key) => SPARK + key);

/** Days from 1 March 4801 BC, in the Julian calendar, to 1 January 1970. */
const JULIAN_EPOCH = 2_472_670;

/** The days to add to a Julian day to reach the Gregorian day of the same name. */
function julianShift(moment: Sql): Sql {
  const day = sql`cast(${moment} as date)`;
  const years = sql`((4 * (${day} - date '1970-01-01' + ${JULIAN_EPOCH}) + 3) // 1461)`;
  const shift = sql`cast(38 - ${years} // 100 + ${years} // 400 as integer)`;
  return cases([[sql`isfinite(${day}) and ${day} < date '1582-10-15'`, shift]], 0);
}

/** Spark counted days before 1582 by the Julian calendar until version 3, and marks the files in which it still does. */
export function inGregorianCalendar(value: Sql, type: DuckDBType, metadata: ReadonlyMap<string, string>): Sql {
  const version = Number.parseFloat(metadata.get(`${SPARK}version`) ?? '');
  const storage = String(type);
  if (DATE_AND_TIME.test(storage) && (version < 3.1 || metadata.has(`${SPARK}legacyINT96`))) {
    return sql`{'date': ${value}.date + ${julianShift(sql`${value}.date`)}, 'time': ${value}.time}`;
  }
  if (!(version < 3 || metadata.has(`${SPARK}legacyDateTime`))) return value;
  if (storage === 'DATE') return sql`(${value} + ${julianShift(value)})`;
  return /^TIMESTAMP( WITH TIME ZONE)?$/.test(storage) ? sql`(${value} + to_days(${julianShift(value)}))` : value;
}
