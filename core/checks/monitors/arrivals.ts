// Works out, from the dates of a table's rows, how it grew on the days before now. Times are in seconds since 1970.
import { must } from '../../base/errors.ts';
import { sum } from '../../base/sum.ts';
import { neighbours, quantile } from './statistics.ts';

export const HOUR_SECONDS = 3600;
export const DAY_SECONDS = 86_400;

/** An hour with less than this share of the average hour's rows is quiet. */
const QUIET_SHARE = 0.25;
/** The latest row of one load may be this much later in its day than that of another. */
const SPILL_HOURS = 2;

/** A table's recent rows by the hour of their date. */
export interface DatedRows {
  latest: number;
  /** Hours are counted back from the latest row, so that the hour in progress is a whole one. */
  hours: { ago: number; rows: number }[];
  /** All its rows, recent or not. */
  rows: number;
}

export interface Growth {
  /** Oldest first. On each day the table held the rows dated up to `cut`. */
  days: { daysAgo: number; cut: number; rows: number }[];
  /** The rows that each of those days, and then today, added to the day before. */
  added: number[];
}

/** The growth over `count` days, if today's table holds the rows dated up to `end`. */
function growthUpTo({ latest, hours, rows }: DatedRows, end: number, count: number): Growth {
  const days = Array.from({ length: count }, (_, day) => {
    const daysAgo = count - day;
    const cut = end - daysAgo * DAY_SECONDS;
    const later = hours.filter(({ ago }) => latest - ago * HOUR_SECONDS > cut);
    return { daysAgo, cut, rows: rows - sum(later.map((hour) => hour.rows)) };
  });
  const added = neighbours([...days.map((day) => day.rows), rows]).map(([before, total]) => total - before);
  return { days, added };
}

/** How much each day's growth differs from the same weekday's before it. */
function roughness({ added }: Growth): number {
  return sum(added.slice(7).map((rows, i) => Math.abs(rows - must(added[i]))));
}

function idleDays({ added }: Growth): number {
  return added.length - 1 - added.findLastIndex((rows) => rows > 0);
}

/** It has been idle for longer than ever before. */
function hasStopped(growth: Growth): boolean {
  const loads = growth.added.flatMap((rows, day) => (rows > 0 ? [day] : []));
  return idleDays(growth) > Math.max(0, ...neighbours(loads).map(([a, b]) => b - a - 1));
}

/** The table's growth over the last `count` days. If it has stopped, the days end with its last load. */
export function growthOf(dated: DatedRows, now: number, count: number): Growth & { stopped: boolean } {
  // Rows are often loaded some hours after their date. The delay is taken to be the one that makes today ordinary.
  const hoursUntil = (time: number): number => Math.max(0, (time - dated.latest) / HOUR_SECONDS);
  const upTo = (hours: number): Growth => growthUpTo(dated, dated.latest + hours * HOUR_SECONDS, count);
  const first = Math.ceil(hoursUntil(now - DAY_SECONDS));
  const last = Math.max(first, Math.floor(hoursUntil(now)));
  const candidates = Array.from({ length: last - first + 1 }, (_, i) => upTo(last - i));
  const ordinary = candidates.reduce((a, b) => (roughness(b) < roughness(a) ? b : a));
  // A row that is loaded late on the day after its date is nearly two days old by then.
  const slowest = upTo(Math.ceil(hoursUntil(now - 2 * DAY_SECONDS)));
  const running = [ordinary, slowest].find((growth) => !hasStopped(growth));
  if (running) return { ...running, stopped: false };
  // A table that has stopped shows no delay, so it is taken to have none.
  const prompt = upTo(last);
  return { ...prompt, days: prompt.days.filter(({ daysAgo }) => daysAgo >= idleDays(prompt)), stopped: true };
}

/** How many hours before the latest row its day began. That is at the table's quietest hour, so no load is split. */
function hoursIntoDay(byHour: readonly number[]): number {
  const rowsAt = (hour: number): number => must(byHour[hour]);
  const fromLatest = (hour: number): number => Math.min(hour, 24 - hour);
  const hoursOfDay = Array.from({ length: 23 }, (_, i) => i + 1);
  const quietest = must(hoursOfDay.sort((a, b) => rowsAt(a) - rowsAt(b) || fromLatest(b) - fromLatest(a))[0]);
  // Where no hour is quiet, the latest row is the only sign of where a load ends.
  return rowsAt(quietest) > (QUIET_SHARE * sum(byHour)) / 24 ? 24 : quietest;
}

/** The start of each day that has rows, oldest first. */
export function daysWithRows({ latest, hours }: DatedRows): number[] {
  const rowsIn = (some: DatedRows['hours']): number => sum(some.map(({ rows }) => rows));
  const byHour = Array.from({ length: 24 }, (_, hour) => rowsIn(hours.filter(({ ago }) => ago % 24 === hour)));
  const begun = hoursIntoDay(byHour);
  const byDay = Map.groupBy(hours, ({ ago }) => Math.floor((ago - begun) / 24) + 1);
  const days = [...byDay].map(([daysAgo, some]) => ({ daysAgo, rows: rowsIn(some) }));
  // Rows that are dated round the clock spill over from the day of their load into the one beside it.
  const counts = days.map(({ rows }) => rows);
  const spill = byHour.includes(0) ? 0 : (quantile(counts, 0.8) * SPILL_HOURS) / 24;
  const start = latest - Math.min(begun, 24 - SPILL_HOURS) * HOUR_SECONDS;
  return days.flatMap(({ daysAgo, rows }) => (rows > spill ? start - daysAgo * DAY_SECONDS : [])).sort((a, b) => a - b);
}
