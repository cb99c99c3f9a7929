import { describe, expect, test } from 'vitest';
import { calendarOf, DAY } from '../../../core/catalogue/monitors/calendar.ts';
import { fitOrder } from '../../../core/checks/monitors/forecast/arima.ts';
import { forecast } from '../../../core/checks/monitors/forecast/forecast.ts';
import { labelledSeries, randomOf, replay, SHAPE_NAMES, START, score } from '../../support/series.ts';

const days = (count, valueOn) => Array.from({ length: count }, (_, day) => ({ day, value: Math.round(valueOn(day)) }));
const alarms = (points, settings = {}) => replay(points, settings).flatMap(({ alarm }, i) => (alarm ? [i] : []));
const changed = (points, changes) => points.map((point, i) => ({ ...point, ...changes[i] }));
/** Noise that never reaches two of its own standard deviations. */
const bounded = (seed) => {
  const random = randomOf(seed);
  return () => random.between(-20, 20);
};
const growing = (count, seed = 1) => {
  const noise = bounded(seed);
  let rows = 10_000;
  return days(count, () => (rows += 500 + noise()));
};

test('the filter agrees with statsmodels across gaps', () => {
  const values = [10, 12, 11, 15, null, null, 21, 20, 26, null, 27, 31];
  const observations = values.flatMap((value, slot) => (value ? [{ slot, value, x: new Float64Array(0) }] : []));
  const { mean, variance } = fitOrder(observations, { ar: 0.6, ma: -0.25 }).predict(14, new Float64Array(0));
  // SARIMAX(values, order=(1, 1, 1), use_exact_diffuse=True).filter([0.6, -0.25, 1]).get_forecast(3)
  expect(mean).toBeCloseTo(33.89894122, 6);
  expect(variance).toBeCloseTo(5.26182192, 6);
});

test('there is no band before 30 runs', () => {
  expect(replay(growing(31)).findIndex(({ band }) => band)).toBe(30);
});

test('the sensitivities are 3, 2.5 and 2 standard deviations', () => {
  const random = randomOf(3);
  const history = days(1000, () => 5000 + 100 * random.normal()).map(({ day, value }) => ({ time: day * DAY, value }));
  const reach = (sensitivity) => {
    const { expected, high } = forecast(history, 1000 * DAY, calendarOf({}), sensitivity);
    return high - expected;
  };
  expect(reach('medium') / 250).toBeCloseTo(1, 0);
  expect(reach('low') / reach('medium')).toBeCloseTo(3 / 2.5, 1);
  expect(reach('high') / reach('medium')).toBeCloseTo(2 / 2.5, 1);
});

describe('a series that never varies', () => {
  const still = days(60, () => 1000);
  test('passes, and any change is an anomaly until it comes back', () => {
    expect(alarms(changed(still, { 40: { value: 1001 }, 50: { value: 0 }, 51: { value: 0 } }))).toEqual([40, 50, 51]);
  });
  test('forgets a spike or a step in its training', () => {
    expect(alarms(changed(still, { 12: { value: 9000 }, 35: { value: 1100 } }))).toEqual([35]);
    const stepped = days(40, (day) => (day < 10 ? 10 : 1000));
    expect(alarms(changed(stepped, { 35: { value: 900 } }))).toEqual([35]);
  });
  test('takes an accepted level as its own', () => {
    const points = days(50, (day) => (day < 40 || day === 47 ? 1000 : 2000));
    expect(alarms(changed(points, { 40: { accept: true } }))).toEqual([40, 47]);
  });
});

describe('a growing series', () => {
  test('passes if it is perfectly steady, until it stalls', () => {
    const steady = days(50, (day) => 1e9 + 100 * day);
    expect(alarms(changed(steady, { 40: { value: steady[39].value } }))).toEqual([40]);
  });
  test('is not spoiled by an anomaly', () => {
    const points = growing(50);
    const spiked = replay(changed(points, { 40: { value: 1e7 } }));
    const clean = replay(points);
    expect(spiked.flatMap(({ alarm }, i) => (alarm ? [i] : []))).toEqual([40]);
    expect(Math.abs(spiked[42].band.high - clean[42].band.high)).toBeLessThan(15);
  });
  test('passes after the laptop was off for nine days', () => {
    expect(alarms(growing(60).filter(({ day }) => day < 40 || day > 48))).toEqual([]);
  });
  test('fails at a new level until that is accepted', () => {
    const halved = growing(50).map((point) => (point.day < 40 ? point : { ...point, value: point.value - 15_000 }));
    expect(alarms(halved)).toEqual([40, 41, 42, 43, 44, 45, 46, 47, 48, 49]);
    expect(alarms(changed(halved, { 40: { accept: true } }))).toEqual([40]);
  });
  test('reports one large batch three times at most, and a new rate of growth too', () => {
    const shifted = (extra) =>
      growing(70).map(({ day, value }) => ({ day, value: value + (day < 40 ? 0 : extra(day)) }));
    expect(alarms(shifted(() => 400))).toEqual([40, 41, 42]);
    expect(alarms(shifted((day) => 300 * (day - 39)))).toEqual([40, 41, 42]);
  });
  test('learns its weekends from runs on weekdays alone', () => {
    const noise = bounded(7);
    let rows = 0;
    const points = days(90, (day) => (rows += (day % 7 < 5 ? 500 : 100) + noise()));
    expect(alarms(points.filter(({ day }) => day % 7 < 5)).length).toBeLessThan(2);
  });
  test('shows a stall once the runs have moved to another hour', () => {
    const moved = growing(50).map(({ day, value }) => ({ day: day < 40 ? day : day - 0.3, value }));
    expect(alarms(changed(moved, { 46: { value: moved[45].value } }))).toEqual([46]);
  });
  test('may go on from a stall without catching up', () => {
    const points = growing(50);
    const lost = points[41].value - points[39].value;
    const stalled = points.map((point) => ({ ...point, value: point.day < 40 ? point.value : point.value - lost }));
    expect(alarms(changed(stalled, { 40: { value: points[39].value } }))).toEqual([40, 41]);
  });
  test('passes when it is run again by hand, at once or later in the day', () => {
    const points = growing(45).flatMap((point) => [0, 0.002, 0.3, 0.7].map((later) => ({ ...point, later })));
    const run = points.filter(({ day, later }) => later === 0 || day === 35 || day === 41);
    expect(alarms(run.map(({ day, later, value }) => ({ day: day + later, value })))).toEqual([]);
  });
  test('may stand still on a holiday', () => {
    const points = growing(45);
    const paused = points.map((point) => (point.day < 38 ? point : { ...point, value: points[point.day - 1].value }));
    const holiday = new Date(START + 38 * DAY).toISOString().slice(0, 10);
    expect(alarms(paused)).toEqual([38]);
    expect(alarms(paused, { holidays: [holiday] })).toEqual([]);
  });
});

describe('seasons', () => {
  test("a weekend's value on a Wednesday is an anomaly", () => {
    const noise = bounded(2);
    const weekly = days(60, (day) => (day % 7 < 5 ? 5000 : 1000) + noise());
    expect(alarms(changed(weekly, { 44: { value: 1000 } }))).toEqual([44]);
  });
  test('a table that is loaded on weekdays stalls only on one', () => {
    const noise = bounded(4);
    let rows = 0;
    expect(alarms(days(70, (day) => (rows += day % 7 < 5 && day !== 58 ? 900 + noise() : 0)))).toEqual([58]);
  });
  test.each([2, 24])('a nightly load that is watched %i times a day', (runs) => {
    const noise = bounded(5);
    const length = runs === 2 ? 30 : 12;
    let rows = 0;
    const points = Array.from({ length: length * runs }, (_, i) => {
      rows += i % runs === 1 && i !== (length - 1) * runs + 1 ? Math.round(900 + noise()) : 0;
      return { day: i / runs, value: rows };
    });
    expect(alarms(points)[0]).toBe((length - 1) * runs + 1);
  });
  test('a load at the turn of each month is learned', () => {
    const noise = bounded(6);
    let rows = 0;
    const points = days(
      200,
      (day) => (rows += 300 + noise() + (new Date(START + day * DAY).getUTCDate() === 1 ? 5000 : 0)),
    );
    const accepted = points.map((point) => ({ ...point, accept: true }));
    expect(alarms(accepted).filter((day) => day > 125)).toEqual([]);
  });
});

test('runs that come seconds apart are judged by their order', () => {
  const points = days(35, (run) => (run === 33 ? 40 : 100 + run)).map((point) => ({
    ...point,
    day: point.day / 86_400,
  }));
  expect(alarms(points)).toEqual([33]);
});

test.each(SHAPE_NAMES)('%s series: nearly every planted event is found, with few false alarms', (shape) => {
  const scores = [1, 2, 3, 4].map((seed) => {
    const points = labelledSeries(shape, seed % 2 === 0, seed);
    return score(
      points,
      replay(points).map(({ alarm }) => alarm),
    );
  });
  const total = (name) => scores.reduce((sum, each) => sum + each[name], 0);
  expect(total('eventsFound') / total('events')).toBeGreaterThan(0.85);
  expect(total('falseAlarms') / total('normal')).toBeLessThan(0.03);
});

test('any series at any times gives a finite band around its forecast', () => {
  for (let seed = 1; seed <= 60; seed++) {
    const random = randomOf(seed);
    const [step, size, stillness] = [10 ** random.between(2, 10), 10 ** random.between(-6, 12), random.uniform()];
    let [time, value] = [START, 0];
    const history = Array.from({ length: 30 + seed }, () => {
      time += step * (random.uniform() < 0.8 ? 1 : random.between(0, 9));
      value += random.uniform() < stillness ? 0 : size * random.normal() ** 3;
      return { time, value, anomaly: random.uniform() < seed / 60 };
    });
    const { low, expected, high } = forecast(history, time + step, calendarOf({}));
    expect(low <= expected && expected <= high && Number.isFinite(high - low), `seed ${seed}`).toBe(true);
  }
});
