// Turns the schedule form's choices into a cron expression, and back.
import { WEEKDAYS } from '../../core/catalogue/monitors/calendar.ts';

export const REPEATS = {
  quarter: 'Every 15 minutes',
  hour: 'Every hour',
  twice: 'Twice a day',
  day: 'Every day',
  weekdays: 'On weekdays',
  week: 'Every week',
  month: 'Every month',
  custom: 'Cron expression',
} as const;

export type Repeat = keyof typeof REPEATS;

/** A schedule as the form holds it. */
export interface Timing {
  repeat: Repeat;
  time: string;
  weekday: string;
  date: string;
  cron: string;
}

export function cronOf({ repeat, time, weekday, date, cron }: Timing): string {
  const [hour = 0, minute = 0] = time.split(':').map(Number);
  return {
    quarter: '*/15 * * * *',
    hour: '0 * * * *',
    twice: `${minute} ${hour % 12},${(hour % 12) + 12} * * *`,
    day: `${minute} ${hour} * * *`,
    weekdays: `${minute} ${hour} * * 1-5`,
    week: `${minute} ${hour} * * ${weekday}`,
    month: `${minute} ${hour} ${date} * *`,
    custom: cron,
  }[repeat];
}

export function timingOf(cron: string): Timing {
  const [minute, hour, date, , weekday] = cron.split(' ').map((part) => /^\d+/.exec(part)?.[0]);
  const time = minute && hour ? `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}` : '09:00';
  const parts = { time, weekday: weekday ?? '1', date: date ?? '1', cron };
  const repeats = Object.keys(REPEATS) as Repeat[];
  return { ...parts, repeat: repeats.find((repeat) => cronOf({ ...parts, repeat }) === cron) ?? 'custom' };
}

export function describeSchedule(cron: string): string {
  const { repeat, time, weekday, date } = timingOf(cron);
  if (repeat === 'custom') return cron;
  if (repeat === 'week') return `${WEEKDAYS[Number(weekday) % 7]}s at ${time}`;
  if (repeat === 'month') return `Day ${date} of the month at ${time}`;
  return repeat === 'day' || repeat === 'weekdays' ? `${REPEATS[repeat]} at ${time}` : REPEATS[repeat];
}
