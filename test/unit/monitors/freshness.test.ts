import { expect, test } from 'vitest';
import { calendarOf, DAY, duration, HOUR } from '../../../core/catalogue/monitors/calendar.ts';
import { judgeFreshness } from '../../../core/checks/monitors/freshness/judge.ts';
import { randomOf } from '../../support/series.ts';

const MONDAY = Date.parse('2026-01-05');
const range = (count) => Array.from({ length: count }, (_, i) => i);
const every = (hours, days, from = 0) => range((days * 24) / hours).map((i) => from + i * hours);
const dailyAt = (hour, days, keep = (_) => true) =>
  range(days)
    .filter(keep)
    .map((day) => day * 24 + hour);

/** Looks and updates are in hours from a Monday's midnight. Gives each anomaly as `day hour kind`. */
function watch(lookHours, updateHours, settings = {}) {
  const [looks, anomalies, calendar] = [[], [], calendarOf(settings)];
  let rhythm = '';
  lookHours.forEach((hour, i) => {
    const updated = i > 0 && updateHours.some((at) => at > lookHours[i - 1] && at <= hour);
    const look = { time: MONDAY + hour * HOUR + (i % 3) * 4000, updated };
    const judged = judgeFreshness(looks, look, calendar, settings.sensitivity);
    looks.push({ ...look, anomaly: judged?.anomaly !== undefined });
    if (judged?.anomaly) anomalies.push(`${Math.floor(hour / 24)} ${hour % 24} ${judged.anomaly}`);
    rhythm = judged?.rhythm ?? '';
  });
  return { anomalies, rhythm };
}

test('a daily table is late on the day that it is missed, and later than expected when it comes', () => {
  const { anomalies, rhythm } = watch(
    dailyAt(9, 45),
    dailyAt(5, 45, (day) => day !== 37 && day !== 38),
  );
  expect(anomalies).toEqual(['37 9 late', '38 9 late', '39 9 later']);
  expect(rhythm).toBe('daily by 09:00');
});

test('hourly looks learn the hour', () => {
  const updates = dailyAt(5.5, 20)
    .with(15, 15 * 24 + 8.5)
    .with(18, 18 * 24 + 0.5);
  const { anomalies } = watch(every(1, 20), updates);
  expect(anomalies).toEqual(['15 6 late', '15 7 late', '15 8 late', '15 9 later', '18 1 earlier']);
});

test('a load that has moved to a later hour is soon learned', () => {
  const updates = range(30).map((day) => day * 24 + (day < 15 ? 5.5 : 7.5));
  const { anomalies, rhythm } = watch(every(1, 30), updates);
  expect(anomalies.at(-1)).toBe('17 8 later');
  expect(rhythm).toBe('daily by 08:00');
});

test('weekdays are learned, so a weekend is not late but a Monday is', () => {
  const { anomalies, rhythm } = watch(
    every(12, 44, 7),
    dailyAt(5, 44, (day) => day % 7 < 5 && day !== 42),
  );
  expect(anomalies).toEqual(['42 7 late', '42 19 late', '43 7 later']);
  expect(rhythm).toBe('on weekdays by 07:00');
});

test('a weekly table', () => {
  const { anomalies, rhythm } = watch(
    dailyAt(9, 66),
    [1, 8, 15, 22, 29, 36, 39, 43, 50, 58, 64].map((day) => day * 24),
  );
  expect(anomalies).toEqual(['39 9 earlier', '57 9 late', '58 9 later']);
  expect(rhythm).toBe('on Tuesdays by 09:00');
});

test('a table that is updated through the working day is not late at night', () => {
  const updates = every(2, 24).filter((hour) => hour % 24 >= 8 && hour % 24 <= 18 && Math.floor(hour / 24) % 7 < 5);
  const { anomalies, rhythm } = watch(
    every(1, 24),
    updates.filter((hour) => hour !== 22 * 24 + 12),
  );
  expect(anomalies.filter((anomaly) => Number.parseInt(anomaly, 10) >= 8)).toEqual(['22 13 late', '22 14 later']);
  expect(rhythm).toBe('every 2 hours, on weekdays from 08:00 to 18:00');
});

test('excluded weekends and holidays do not count, even before a weekend has been seen', () => {
  const updates = every(1, 10).filter((hour) => ![5, 6, 8].includes(Math.floor(hour / 24)));
  expect(watch(every(1, 10), updates, { excludeWeekends: true, holidays: ['2026-01-13'] }).anomalies).toEqual([]);
  expect(watch(every(1, 10), updates, { excludeWeekends: true }).anomalies).toContain('8 12 late');
});

test('days with the laptop off, and runs by hand, raise nothing', () => {
  const looks = dailyAt(9, 60, (day) => day % 7 < 5 && (day < 44 || day > 50));
  const extra = [...looks, 52 * 24 + 9.1, 53 * 24 + 15].sort((a, b) => a - b);
  expect(watch(extra, dailyAt(5, 60)).anomalies).toEqual([]);
});

test('a table that stopped while the laptop was off is late', () => {
  expect(watch([...dailyAt(9, 35), 40 * 24 + 9], dailyAt(5, 35)).anomalies).toEqual(['40 9 late']);
});

test('a table that changed at every daily look is not early when it is looked at more often', () => {
  expect(watch([...dailyAt(9, 35), ...every(1, 3, 35 * 24)], every(0.5, 40)).anomalies).toEqual([]);
});

test('irregular gaps are judged by the 99th, 95th and 80th percentile', () => {
  const random = randomOf(1);
  const looks = [{ time: 0, updated: false }];
  const lengths = range(150).map((i) => 1 + ((i * 37) % 150));
  let time = 0;
  for (const length of lengths.toSorted(() => random.uniform() - 0.5)) {
    for (let hour = 1; hour <= length; hour++) looks.push({ time: (time + hour) * HOUR, updated: hour === length });
    time += length;
  }
  const limit = (sensitivity) => {
    const { due } = judgeFreshness(looks, { time: (time + 1) * HOUR, updated: false }, calendarOf({}), sensitivity);
    return (due / HOUR - time) / 1.05 / 150;
  };
  expect(limit('low')).toBeCloseTo(0.99, 1);
  expect(limit('medium')).toBeCloseTo(0.95, 1);
  expect(limit('high')).toBeCloseTo(0.8, 1);
  expect(limit('low')).toBeGreaterThan(limit('medium'));
});

test('a table that has never changed stays in training', () => {
  expect(watch(dailyAt(9, 50), [])).toEqual({ anomalies: [], rhythm: '' });
});

test('clock time follows daylight saving', () => {
  const { clock, instant } = calendarOf({ zone: 'Europe/London' });
  const [winter, summer] = ['2026-03-28T07:00Z', '2026-03-29T06:00Z'].map(Date.parse);
  expect(clock(summer) - clock(winter)).toBe(DAY);
  expect(instant(clock(summer))).toBe(summer);
  expect(() => calendarOf({ zone: 'Mars/Olympus' })).toThrow('"Mars/Olympus" is not a time zone');
  expect([10_000, 200 * 60_000, 52 * HOUR].map(duration)).toEqual([
    'under a minute',
    '3 hours 20 minutes',
    '2 days 4 hours',
  ]);
});
