// Fills in a new monitor's history from a column of arrival dates.
import { TieoutError } from '../../base/errors.ts';
import { type Sql, sql, trusted } from '../../base/sql.ts';
import { type Calendar, DAY } from '../../catalogue/monitors/calendar.ts';
import { type LearningTest, TRAINING_RUNS } from '../../catalogue/monitors/options.ts';
import type { MonitoredColumn } from '../../connectors/connector.ts';
import type { Source } from '../../sources/source.ts';
import type { PairContext } from '../test-kind.ts';
import { DAY_SECONDS, daysWithRows, growthOf } from './arrivals.ts';
import type { Backfill, Loads, Past } from './details.ts';
import { aggregates, columnOf, type MonitoredTable, rowCount, typedTable } from './table.ts';

const DAYS = 70;
const LEAST_LOADS = 4;

/** A table whose dates ended longer ago than this is taken for an archive, and not for one that has stopped. */
const LONGEST_STOP_DAYS = 35;

/** Names of dates that do not say when a row arrived, and of those that do. */
const OTHER_DATES = /updat|modif|chang|last|birth|dob|due|expir|(^|[^a-z])(end|to|until)($|[^a-z])|delet|clos/i;
const ARRIVAL_DATES = /creat|insert|load|ingest|import|receiv|post/i;
/** Names of times that the load itself writes, so that rows are not delayed after them. */
const LOAD_TIMES = /(^|[^a-z])(load|ingest|import)/i;

/** The table as it stood on each of the days before the run. */
export interface Arrivals {
  column: string;
  earliest: number;
  /** Rows have stopped coming, and `days` end with the last load. */
  stopped: boolean;
  loads: Loads;
  /** Oldest first. `condition` picks the rows that were there, in the table's SQL. */
  days: { daysAgo: number; rows: number; condition: Sql }[];
}

function isDate({ type }: MonitoredColumn): boolean {
  return type === 'date' || type === 'timestamp';
}

async function extentOf(table: MonitoredTable, column: MonitoredColumn) {
  const seconds = trusted(table.dialect.seconds(column.sql));
  const row = await aggregates(table, [sql`min(${seconds})`, sql`max(${seconds})`, rowCount(table)]);
  const [earliest = Number.NaN, latest = Number.NaN, rows = 0] = row.map((cell) => Number(cell ?? Number.NaN));
  return { earliest: Math.floor(earliest), latest: Math.ceil(latest), rows };
}

/** Nothing if the column does not tell of rows that have been arriving lately, unless the user has `chosen` it. */
async function arrivalsBy(
  table: MonitoredTable,
  column: MonitoredColumn,
  now: number,
  chosen: boolean,
): Promise<Arrivals | undefined> {
  const { earliest, latest: furthest, rows } = await extentOf(table, column);
  const count = Math.min(DAYS, Math.floor((now - earliest) / DAY_SECONDS) - 1);
  const isRecent = furthest <= now + DAY_SECONDS && furthest > now - LONGEST_STOP_DAYS * DAY_SECONDS;
  if (!(count > 0) || !(chosen || (isRecent && count >= TRAINING_RUNS))) return undefined;

  const latest = Math.floor(Math.min(furthest, now + DAY_SECONDS));
  const seconds = trusted(table.dialect.seconds(column.sql));
  const from = Math.floor(Math.min(latest, now) - (count + 2) * DAY_SECONDS);
  const counts = await table.query(sql`select h, ${rowCount(table)} as n from (
    select floor((${latest} - (${seconds})) / 3600.0) as h from ${table.from} where ${seconds} > ${from}) dated group by h`);
  const hours = counts.map(([ago, n]) => ({ ago: Number(ago), rows: Number(n) }));
  const { days, added, stopped } = growthOf({ latest, hours, rows }, now, count);
  if (!chosen && added.filter((n) => n > 0).length < LEAST_LOADS) return undefined;
  const untilNow = { latest, rows, hours: hours.filter(({ ago }) => ago >= 0) };
  const isLoadTime = LOAD_TIMES.test(column.name) && latest % DAY_SECONDS !== 0;
  return {
    column: column.name,
    earliest,
    stopped,
    loads: { days: daysWithRows(untilNow), isLoadTime },
    days: days.map(({ cut, ...day }) => ({
      ...day,
      condition: sql`(${seconds} <= ${cut} or ${trusted(column.sql)} is null)`,
    })),
  };
}

async function findArrivals(
  source: Source,
  name: string | undefined,
  context: PairContext,
): Promise<Arrivals | undefined> {
  const table = await typedTable(source, context);
  const now = context.asOf.getTime() / 1000;
  if (name !== undefined) {
    const column = columnOf(table, name);
    if (isDate(column)) return arrivalsBy(table, column, now, true);
    throw new TieoutError('definition', column.ambiguous?.message ?? `${source.label}: ${name} does not hold dates.`);
  }
  const candidates = table.columns
    .filter((column) => isDate(column) && (ARRIVAL_DATES.test(column.name) || !OTHER_DATES.test(column.name)))
    .sort((a, b) => Number(ARRIVAL_DATES.test(b.name)) - Number(ARRIVAL_DATES.test(a.name)));
  // The table has stopped only if none of its dates goes on.
  let stopped: Arrivals | undefined;
  for (const column of candidates.slice(0, 3)) {
    const arrivals = await arrivalsBy(table, column, now, false);
    if (arrivals && !arrivals.stopped) return arrivals;
    stopped ??= arrivals;
  }
  return stopped;
}

/** The latest date that is not in the future, in seconds since 1970, if the table still has the column. */
export async function latestDate(source: Source, name: string, context: PairContext): Promise<number | undefined> {
  const table = await typedTable(source, context);
  const column = table.columns.find((each) => each.name === name && isDate(each));
  if (!column) return undefined;
  const seconds = trusted(table.dialect.seconds(column.sql));
  const tomorrow = Math.floor(context.asOf.getTime() / 1000) + DAY_SECONDS;
  const [latest] = await aggregates(table, [sql`max(case when ${seconds} <= ${tomorrow} then ${seconds} end)`]);
  return latest ? Math.ceil(Number(latest)) : undefined;
}

/** A table that sheds its old rows never held what its dates suggest: its earliest date moves on with the clock. */
async function shedsOldRows(source: Source, known: Backfill, since: string, context: PairContext): Promise<boolean> {
  const table = await typedTable(source, context);
  const column = table.columns.find((each) => each.name === known.column && isDate(each));
  if (!column) return false;
  const moved = (await extentOf(table, column)).earliest - known.earliest;
  return moved > 0 && moved <= (context.asOf.getTime() - Date.parse(since)) / 1000 + 4 * DAY_SECONDS;
}

export interface BackfillRequest {
  test: LearningTest;
  source: Source;
  calendar: Calendar;
  runs: readonly Past[];
  /** What an earlier run filled in. */
  known?: Backfill;
  /** The monitor's value on each of the days, or nothing if the dates cannot tell it. */
  valuesOf?(arrivals: Arrivals): Promise<(string | null)[] | undefined>;
}

/** Filled-in history to keep with this run, if there is any that is new or that has proved wrong. */
export async function newBackfill(request: BackfillRequest, context: PairContext): Promise<Backfill | undefined> {
  const { test, source, calendar, runs, known, valuesOf } = request;
  if (test.backfill === false || runs.length >= TRAINING_RUNS) return undefined;
  const isFreshness = test.type === 'freshness';
  // Freshness cannot judge by history that lacks the days of the loads, so it fills that in again.
  if (known && (known.loads || !isFreshness)) {
    const made = runs.findLast(({ details }) => details.backfill);
    const needsCheck = made && known.points.length > 0 && !isFreshness;
    return needsCheck && (await shedsOldRows(source, known, made.asOf, context)) ? { ...known, points: [] } : undefined;
  }
  if (test.since || (runs.length > 0 && !known && test.dateColumn === undefined)) return undefined;
  const key = JSON.stringify([source.identity, test.dateColumn]);
  const arrivals = await context.sharedBy('arrivals', key, () => findArrivals(source, test.dateColumn, context));
  if (!arrivals) return undefined;
  const values = valuesOf ? await valuesOf(arrivals) : arrivals.days.map(({ rows }) => String(rows));
  const now = calendar.clock(context.asOf.getTime());
  const points = arrivals.days.flatMap(({ daysAgo }, i) => {
    const value = values?.[i];
    return value ? [{ at: new Date(calendar.instant(now - daysAgo * DAY)).toISOString(), value }] : [];
  });
  return {
    column: arrivals.column,
    earliest: arrivals.earliest,
    points,
    loads: isFreshness ? arrivals.loads : undefined,
  };
}
