// Places a monitor's runs on evenly spaced slots.
import { must } from '../../../base/errors.ts';
import { DAY, HOUR, MINUTE, WEEK } from '../../../catalogue/monitors/calendar.ts';
import { TRAINING_RUNS } from '../../../catalogue/monitors/options.ts';
import { median, neighbours } from '../statistics.ts';

export interface Point {
  /** Clock time. */
  time: number;
  value: number;
  /** How large the value is, if `value` is counted from somewhere other than zero. */
  size?: number;
  /** It was reported as an anomaly, and has not been accepted. */
  anomaly?: boolean;
  /** It was reported as an anomaly, and the user has called it normal. */
  accepted?: boolean;
}

export interface Slotted extends Point {
  slot: number;
  /** It is accepted only because its spell of anomalies went on. */
  lasted?: boolean;
}

/** Evenly spaced times that the runs fall on. Slot 0 is at `origin`. */
export interface Grid {
  origin: number;
  step: number;
}

const USUAL_STEPS = [
  ...[1, 2, 5, 10, 15, 20, 30].map((minutes) => minutes * MINUTE),
  ...[1, 2, 3, 4, 6, 8, 12].map((hours) => hours * HOUR),
  ...[DAY, WEEK, (365.25 * DAY) / 12],
];

/** A run this share of a step away from a slot is on it. */
const JITTER = 0.02;

export function position({ origin, step }: Grid, time: number): number {
  const exact = (time - origin) / step;
  const jitter = step > WEEK ? 0.1 : JITTER;
  return Math.abs(exact - Math.round(exact)) <= jitter ? Math.round(exact) : exact;
}

/** The origin on whose grid most of the points lie, and in how many slots they do. */
function bestOrigin(points: readonly Point[], step: number): { origin: number; slots: number } {
  const scored = points.map(({ time: origin }) => {
    const places = points.map(({ time }) => position({ origin, step }, time));
    return { origin, slots: new Set(places.filter(Number.isInteger)).size };
  });
  return scored.reduce((a, b) => (b.slots >= a.slots ? b : a));
}

/** The grid of that step that the runs keep to. Three of the last five on another mean that the schedule has moved. */
function aligned(points: readonly Point[], step: number): Grid {
  const lately = bestOrigin(points.slice(-5), step);
  return { origin: (lately.slots >= 3 ? lately : bestOrigin(points.slice(-100), step)).origin, step };
}

/** One point a slot: an accepted one before a normal one before an anomaly, and then the nearest. */
export function onGrid(points: readonly Point[], grid: Grid): Slotted[] {
  const slots = new Map<number, { point: Slotted; rank: number }>();
  for (const point of points) {
    const place = position(grid, point.time);
    const slot = Math.round(place);
    const rank = point.accepted ? -1 : Number(point.anomaly ?? false) + Math.abs(place - slot);
    if (rank <= (slots.get(slot)?.rank ?? 2)) slots.set(slot, { point: { ...point, slot }, rank });
  }
  return [...slots.values()].map(({ point }) => point).sort((a, b) => a.slot - b.slot);
}

/** The rhythm of the runs, or nothing if they come seconds apart and only their order means anything. */
export function gridOf(points: readonly Point[]): Grid | undefined {
  const gaps = neighbours(points).map(([a, b]) => b.time - a.time);
  const spaced = gaps.filter((gap) => gap >= MINUTE / 2);
  if (spaced.length < TRAINING_RUNS / 2) return undefined;
  const usual = median(spaced.slice(-40));
  const distance = (step: number): number => Math.abs(Math.log(step / usual));
  const nearest = must(USUAL_STEPS.toSorted((a, b) => distance(a) - distance(b))[0]);
  const step = distance(nearest) < 0.35 ? nearest : usual;
  // Runs within the day cannot be judged by the hour until a few days of them have shown the day's shape.
  if (step < DAY && spaced.filter((gap) => gap < 2 * step).length * step < 4 * DAY) {
    const daily = aligned(points, DAY);
    if (onGrid(points, daily).length >= TRAINING_RUNS) return daily;
  }
  return aligned(points, step);
}
