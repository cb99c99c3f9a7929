import { calendarOf, DAY } from '../../core/catalogue/monitors/calendar.ts';
import { forecast } from '../../core/checks/monitors/forecast/forecast.ts';

/** A Monday morning. */
export const START = Date.parse('2026-01-05T06:00:00Z');

/** Seeded uniform and normal numbers (mulberry32, Box-Muller). */
export function randomOf(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const uniform = () => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), 1 | state);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
  return {
    uniform,
    between: (low, high) => low + (high - low) * uniform(),
    normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()),
  };
}

/** Each makes the value of a day from the day before's; `sd` is the noise of one day. */
const SHAPES = {
  flat: (random, sd) => () => 50_000 + sd * random.normal(),
  growing: (random, sd) => {
    const growth = sd * random.between(4, 12);
    return (_, before) => before + growth + sd * random.normal();
  },
  weekly: (random, sd) => {
    const week = Array.from(
      { length: 7 },
      (_, day) => sd * (day < 5 ? random.between(-3, 3) : -random.between(10, 20)),
    );
    return (day) => 50_000 + week[day % 7] + sd * random.normal();
  },
  'growing weekly': (random, sd) => {
    const growth = sd * random.between(6, 12);
    return (day, before) => before + (day % 7 < 5 ? growth : growth / 2) + sd * random.normal();
  },
};

export const SHAPE_NAMES = Object.keys(SHAPES);

/**
 * Daily values, with anomalies planted after the first 30 runs: drops and spikes of 4 to 40 times the noise, and in
 * growing series stalls that then catch up. With `gaps`, runs are missing for up to five days at a time.
 */
export function labelledSeries(shape, gaps, seed, runs = 110) {
  const random = randomOf(seed);
  const sd = random.between(20, 200);
  const next = SHAPES[shape](random, sd);
  const points = [];
  let [normal, off, event, calm] = [50_000, 0, undefined, 32 + random.between(0, 15)];
  for (let day = 0; points.length < runs; day++) {
    normal = next(day, normal);
    if (gaps && off <= 0 && random.uniform() < 0.08) off = Math.ceil(random.between(0, 5));
    if (off-- > 0) continue;
    if (!event && calm-- <= 0) {
      const kinds = shape.startsWith('growing') ? ['drop', 'spike', 'stall'] : ['drop', 'spike'];
      const kind = kinds[Math.floor(random.between(0, kinds.length))];
      const size = sd * 4 * 10 ** random.uniform() * (kind === 'drop' ? -1 : 1);
      event = { kind, size, left: kind === 'spike' ? 1 : Math.ceil(random.between(0, 3)), id: points.length };
    }
    const planted = event?.kind === 'stall' ? points.at(-1).value : Math.round(normal + (event?.size ?? 0));
    points.push({ day, value: planted, event: event?.id });
    if (event && --event.left === 0) [event, calm] = [undefined, random.between(15, 35)];
  }
  return points;
}

/** Runs a monitor over the points one at a time. Each comes back with its band, and whether it was an anomaly. */
export function replay(points, settings = {}) {
  const calendar = calendarOf(settings);
  const history = [];
  for (const { day, value, accept } of points) {
    const time = START + day * DAY;
    const band = forecast(history, time, calendar, settings.sensitivity);
    const alarm = band !== undefined && (value < Math.floor(band.low) || value > Math.ceil(band.high));
    history.push({ time, value, band, alarm, anomaly: alarm && !accept, accepted: alarm && accept });
  }
  return history;
}

/** Counts the planted events and runs that raised an alarm, and the normal runs that did, after training. */
export function score(points, alarms) {
  const judged = points.map((point, i) => ({ ...point, alarm: alarms[i] })).slice(30);
  const planted = judged.filter(({ event }) => event !== undefined);
  const normal = judged.filter(({ event }) => event === undefined);
  const events = (list) => new Set(list.map(({ event }) => event)).size;
  const alarmed = (list) => list.filter(({ alarm }) => alarm);
  return {
    events: events(planted),
    eventsFound: events(alarmed(planted)),
    planted: planted.length,
    plantedFound: alarmed(planted).length,
    normal: normal.length,
    falseAlarms: alarmed(normal).length,
  };
}

/** A table of so many orders, with no dates. */
export function orders(count) {
  return `id,amount\n${Array.from({ length: count }, (_, id) => `${id + 1},${(id % 7) + 1}.25\n`).join('')}`;
}

/** A table of the orders of the days from `first` to `last`, about 40 a day, with their dates counted from `start`. */
export function datedOrders(first, last, { start = START, column = 'ordered_on', perDay = () => 40 } = {}) {
  const lines = [`id,${column},amount`];
  for (let day = first; day <= last; day++) {
    const date = new Date(start + day * DAY).toISOString().slice(0, 10);
    const count = perDay(day) && perDay(day) + Math.round(2 * randomOf(day).normal());
    for (let n = 0; n < count; n++) lines.push(`${day}/${n},${date},${(n % 5) + 8}.50`);
  }
  return `${lines.join('\n')}\n`;
}
