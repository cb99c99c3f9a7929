// The calendar effects that a model may use.
import {
  type Calendar,
  DAY,
  dayOf,
  HOUR,
  isWeekend,
  timeOfDay,
  WEEK,
  weekdayOf,
} from '../../../catalogue/monitors/calendar.ts';
import type { Grid } from './grid.ts';

/** Names the calendar effects that act on the step into a slot. The first is the slot's phase in its season. */
export type Design = (slot: number) => string[];

const PLAIN: Design = () => [];

function dailyDesigns(timeOf: (slot: number) => number, calendar: Calendar, count: number): Design[] {
  const holidays: Design = (slot) => {
    const day = dayOf(timeOf(slot));
    return [...(calendar.isHoliday(day) ? ['holiday'] : []), ...(calendar.isHoliday(day - 1) ? ['after holiday'] : [])];
  };
  const weekly: Design = (slot) => [`weekday ${weekdayOf(dayOf(timeOf(slot)))}`, ...holidays(slot)];
  const monthly: Design = (slot) => {
    const dateTomorrow = new Date(timeOf(slot + 1)).getUTCDate();
    return dateTomorrow <= 3 ? [...weekly(slot), `turn of month ${dateTomorrow}`] : weekly(slot);
  };
  return count >= 90 ? [holidays, weekly, monthly] : [holidays, weekly];
}

function intradayDesigns(timeOf: (slot: number) => number, calendar: Calendar, step: number, span: number): Design[] {
  const hour = (slot: number): number => Math.floor(timeOfDay(timeOf(slot)) / HOUR);
  const off = (slot: number): boolean => isWeekend(dayOf(timeOf(slot))) || calendar.isHoliday(dayOf(timeOf(slot)));
  const daily: Design = (slot) => [`hour ${hour(slot)}`];
  const byDayOff: Design = (slot) => [
    `hour ${hour(slot)} ${off(slot)}`,
    ...(off(slot) === off(slot - 1) ? [] : [`turn ${off(slot)}`]),
  ];
  const weekly: Design = (slot) => [`hour ${hour(slot)} weekday ${weekdayOf(dayOf(timeOf(slot)))}`];
  return [
    PLAIN,
    ...(span >= 3 * DAY ? [daily] : []),
    ...(span >= 10 * DAY ? [byDayOff] : []),
    ...(span >= 3 * WEEK && step >= 4 * HOUR ? [weekly] : []),
  ];
}

/** The sets of calendar regressors that points in these slots can support, simplest first. */
export function designsFor({ origin, step }: Grid, calendar: Calendar, slots: readonly number[]): Design[] {
  const [count, span] = [slots.length, ((slots.at(-1) ?? 0) - (slots[0] ?? 0)) * step];
  const timeOf = (slot: number): number => origin + slot * step;
  if (step < DAY) return intradayDesigns(timeOf, calendar, step, Math.min(span, 3 * count * step));
  if (step === DAY) return dailyDesigns(timeOf, calendar, count);
  const monthly = Math.round(step / DAY) === 30 && count >= 36;
  return monthly ? [PLAIN, (slot) => [`month ${((slot % 12) + 12) % 12}`]] : [PLAIN];
}

/** The regressors as running totals, so that any gap is the difference of two rows. Column 0 is steady growth. */
export interface Regressors {
  names: string[];
  rows: Float64Array[];
  /** The totals at a slot beyond the last row. */
  at(slot: number): Float64Array;
}

export function regressorsOf(design: Design, slots: readonly number[]): Regressors {
  const [first = 0, last = 0] = [slots[0], slots.at(-1)];
  const effects = Array.from({ length: last - first }, (_, i) => design(first + i + 1));
  const names = ['growth', ...new Set(effects.flat())];
  const columns = new Map(names.map((name, column) => [name, column]));
  const advance = (row: Float64Array, from: number, to: number): Float64Array => {
    const next = row.slice();
    next[0] = to - first;
    for (let slot = from + 1; slot <= to; slot++) {
      for (const name of effects[slot - first - 1] ?? design(slot)) {
        const column = columns.get(name);
        if (column) next[column] = (next[column] as number) + 1;
      }
    }
    return next;
  };
  let latest: Float64Array = new Float64Array(names.length);
  const rows = slots.map((slot, i) => {
    latest = advance(latest, slots[i - 1] ?? slot, slot);
    return latest;
  });
  return { names, rows, at: (slot) => advance(latest, last, slot) };
}
