// Forecasts the band in which a monitor's next value is normal.
import { must } from '../../../base/errors.ts';
import { type Calendar, dayOf } from '../../../catalogue/monitors/calendar.ts';
import { TRAINING_RUNS } from '../../../catalogue/monitors/options.ts';
import type { Sensitivity } from '../../../project/monitoring.ts';
import { neighbours, studentWidth } from '../statistics.ts';
import { type Grid, gridOf, onGrid, type Point, position, type Slotted } from './grid.ts';
import { withLastingAccepted } from './lasting.ts';
import { fitModel, type Model } from './model.ts';

export interface Band {
  expected: number;
  low: number;
  high: number;
}

/** Half the band's width, in standard deviations. */
export const BAND_WIDTHS: Record<Sensitivity, number> = { low: 3, medium: 2.5, high: 2 };

const MOST_POINTS = 1000;
const MOST_SLOTS = 50_000;

/** An anomaly within this many standard deviations may have been chance. */
const MILD = 4;

function around(expected: number, reach: number): Band {
  return { expected, low: expected - reach, high: expected + reach };
}

function hull(first: Band, ...others: Band[]): Band {
  const all = [first, ...others];
  return { ...first, low: Math.min(...all.map(({ low }) => low)), high: Math.max(...all.map(({ high }) => high)) };
}

/** Whether a run in this phase of the season often finds the value as it was. */
function oftenUnchanged(points: readonly Slotted[], model: Model, slot: number): boolean {
  const phase = model.phase(slot);
  const steps = neighbours(points).filter(([, to]) => !to.anomaly && model.phase(to.slot) === phase);
  const unchanged = steps.filter(([from, to]) => from.value === to.value).length;
  return unchanged >= 2 && unchanged > 0.2 * steps.length;
}

/** If the series has just been knocked off its course and has not come back, a model of the course that it was on. */
function modelBeforeUpset(points: readonly Slotted[], model: Model, grid: Grid, calendar: Calendar): Model | undefined {
  const last = must(points.at(-1));
  const anomaly = points.findLastIndex((point) => point.anomaly || point.lasted);
  const recent = anomaly >= 0 && anomaly >= points.length - 4;
  if ((last.accepted && !last.lasted) || !(recent || model.endsInJump)) return undefined;
  const end = recent
    ? points.findLastIndex((point, i) => i < anomaly && !point.anomaly && !point.lasted) + 1
    : points.length - 1;
  if (end < TRAINING_RUNS / 2) return undefined;
  const before = fitModel(points.slice(0, end), grid, calendar);
  const { mean, sd } = before.predict(last.slot);
  return Math.abs(last.value - mean) > sd ? before : undefined;
}

/** Gives the band for any slot after the points. */
function bandsAfter(all: readonly Slotted[], grid: Grid, calendar: Calendar, width: number): (slot: number) => Band {
  const settled = all.findLastIndex(({ anomaly }) => !anomaly) + 1;
  const [points, held] = [all.slice(0, Math.max(settled, 2)), all.slice(Math.max(settled, 2))];
  const model = fitModel(points, grid, calendar);
  const bandOf = (from: Model, slot: number): Band => {
    const { mean, sd, freedom } = from.predict(slot);
    return around(mean, sd * studentWidth(width, freedom));
  };
  const last = must(points.at(-1));
  const before = modelBeforeUpset(points, model, grid, calendar);
  // After a stall or a mild anomaly the series may go on from there. After a gross one, only coming back is normal.
  const excusable = neighbours([last, ...held]).every(([from, to]) => {
    const { mean, sd, freedom } = model.predict(to.slot);
    return (
      (to.value === from.value && from.value === last.value) ||
      Math.abs(to.value - mean) < studentWidth(MILD, freedom) * sd
    );
  });
  const latest = held.at(-1);
  return (slot) => {
    const band = bandOf(model, slot);
    const others = before ? [bandOf(before, slot)] : [];
    if (latest && excusable) {
      const onward = latest.value + band.expected - model.predict(latest.slot).mean;
      const reach = bandOf(model, last.slot + slot - latest.slot);
      others.push(around(onward, reach.high - reach.expected));
    }
    if (calendar.isExcluded(dayOf(grid.origin + slot * grid.step)) || oftenUnchanged(points, model, slot)) {
      others.push(around(last.value, 0));
    }
    return hull(band, ...others);
  };
}

/** The band in which a value at `time` is normal, or nothing while there is too little history. Points are in order. */
export function forecast(
  history: readonly Point[],
  time: number,
  calendar: Calendar,
  sensitivity: Sensitivity = 'medium',
): Band | undefined {
  if (history.length < TRAINING_RUNS) return undefined;
  const recent = history.slice(-MOST_POINTS);
  const rhythm = gridOf(recent);
  const grid = rhythm ?? { origin: 0, step: 1 };
  const timed = rhythm ? recent : recent.map((point, i) => ({ ...point, time: i }));
  const place = position(grid, rhythm ? time : recent.length);
  const [earlier, later] = [Math.floor(place), Math.ceil(place)];
  const slotted = withLastingAccepted(onGrid(timed, grid)).filter(({ slot }) => slot > later - MOST_SLOTS);
  const points = slotted.filter(({ slot }) => slot < later);
  if (points.length < TRAINING_RUNS / 2) return undefined;

  const bandAt = bandsAfter(points, grid, calendar, BAND_WIDTHS[sensitivity]);
  const band = bandAt(later);
  const reach = Math.min(band.high - band.expected, band.expected - band.low);
  const latest = must(timed.at(-1));
  const rerun = slotted.length > points.length && !latest.anomaly;
  if (rerun && latest.accepted && earlier === later) return around(latest.value, reach);
  const others = rerun ? [around(latest.value, latest.accepted ? reach : 0)] : [];
  if (earlier === later) return hull(band, ...others);
  // Between two slots, the next load may or may not have come.
  const known = points.findLast(({ slot, anomaly }) => slot === earlier && !anomaly);
  const sofar = earlier > must(points.at(-1)).slot ? bandAt(earlier) : known && around(known.value, reach);
  return sofar && place - earlier < 0.5 ? hull(sofar, band, ...others) : hull(band, sofar ?? band, ...others);
}

/** The bands of the runs to come, for a chart. */
export function outlook(
  history: readonly Point[],
  calendar: Calendar,
  sensitivity: Sensitivity = 'medium',
): (Band & { time: number })[] {
  const recent = history.slice(-MOST_POINTS);
  const grid = history.length >= TRAINING_RUNS ? gridOf(recent) : undefined;
  if (!grid) return [];
  const slotted = withLastingAccepted(onGrid(recent, grid));
  const last = must(slotted.at(-1)).slot;
  const points = slotted.filter(({ slot }) => slot > last - MOST_SLOTS);
  if (points.length < TRAINING_RUNS / 2) return [];
  const bandAt = bandsAfter(points, grid, calendar, BAND_WIDTHS[sensitivity]);
  return Array.from({ length: 7 }, (_, i) => ({
    ...bandAt(last + i + 1),
    time: grid.origin + (last + i + 1) * grid.step,
  }));
}
