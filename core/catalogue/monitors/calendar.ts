import { TieoutError } from '../../base/errors.ts';
import { standardZone } from '../../base/time-zone.ts';
import { counted } from '../../base/words.ts';
import type { MonitorSettings } from '../../project/monitoring.ts';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const WEEK = 7 * DAY;

export const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'] as const;

/** Monitors count in clock time: milliseconds since 1970 on the zone's wall clock, so that every day has 24 hours. */
export interface Calendar {
  clock(instant: number): number;
  instant(clock: number): number;
  isHoliday(day: number): boolean;
  /** No update is expected on this day. */
  isExcluded(day: number): boolean;
}

export function dayOf(clock: number): number {
  return Math.floor(clock / DAY);
}

export function timeOfDay(clock: number): number {
  return clock - dayOf(clock) * DAY;
}

/** 0 is Sunday. */
export function weekdayOf(day: number): number {
  return (((day + 4) % 7) + 7) % 7;
}

export function isWeekend(day: number): boolean {
  return weekdayOf(day) % 6 === 0;
}

/** Throws if there is no such zone. */
export function zoneFormat(zone: string): Intl.DateTimeFormat {
  if (standardZone(zone)) return new Intl.DateTimeFormat('en-US', { timeZone: zone, timeZoneName: 'longOffset' });
  throw new TieoutError('definition', `"${zone}" is not a time zone. Use a name such as Europe/London.`);
}

function offsetsOf(zone: string): (instant: number) => number {
  const format = zoneFormat(zone);
  return (instant) => {
    const [, sign, hours = 0, minutes = 0] = /GMT([-+])(\d+):(\d+)/.exec(format.format(instant)) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
  };
}

export function calendarOf({ zone, holidays = [], excludeWeekends }: MonitorSettings): Calendar {
  const offset = zone ? offsetsOf(zone) : () => 0;
  const days = new Set(holidays.map((date) => dayOf(Date.parse(date))));
  return {
    clock: (instant) => instant + offset(instant),
    instant: (clock) => clock - offset(clock - offset(clock)),
    isHoliday: (day) => days.has(day),
    isExcluded: (day) => days.has(day) || (excludeWeekends === true && isWeekend(day)),
  };
}

/** `45 minutes`, `3 hours 20 minutes`, `2 days 4 hours`. */
export function duration(ms: number): string {
  const minutes = Math.round(ms / MINUTE);
  const hours = Math.round(ms / HOUR);
  const parts: [number, string][] =
    minutes < 24 * 60
      ? [
          [Math.floor(minutes / 60), 'hour'],
          [minutes % 60, 'minute'],
        ]
      : [
          [Math.floor(hours / 24), 'day'],
          [hours % 24, 'hour'],
        ];
  const words = parts.filter(([count]) => count > 0).map(([count, unit]) => counted(count, unit));
  return words.join(' ') || 'under a minute';
}

/** `07:30`. */
export function clockTime(timeOfDay: number): string {
  return new Date(timeOfDay).toISOString().slice(11, 16);
}

export function inHours(ms: number): string {
  return String(Math.round((ms / HOUR) * 100) / 100);
}
