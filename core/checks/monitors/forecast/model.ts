// Fits the forecasting model to a series.
import { must } from '../../../base/errors.ts';
import { type Calendar, DAY } from '../../../catalogue/monitors/calendar.ts';
import { median, neighbours } from '../statistics.ts';
import { type Fit, fitArima, fitOrder, type Observation } from './arima.ts';
import type { Grid, Slotted } from './grid.ts';
import { RANDOM_WALK } from './kalman.ts';
import { noiseOf } from './noise.ts';
import { byMedians, excursions, type Role, rolesOf } from './outliers.ts';
import { type Design, designsFor, type Regressors, regressorsOf } from './regressors.ts';

export interface Estimate {
  mean: number;
  sd: number;
  /** The degrees of freedom behind `sd`. */
  freedom: number;
}

export interface Model {
  /** The forecast for a slot after the last point. */
  predict(slot: number): Estimate;
  /** The slot's phase in its season. */
  phase(slot: number): string | undefined;
  /** The last point was far from its forecast. */
  endsInJump: boolean;
}

/** With fewer changes than this, a change cannot be told from an outlier. */
const FEW_CHANGES = 10;

/** The least spread, as a share of the usual change, so that perfectly steady growth is allowed a little. */
const LEAST_SPREAD = 0.002;

function observe(points: readonly Slotted[], { rows }: Regressors, roles: readonly Role[]): Observation[] {
  return points
    .map(({ slot, value }, i) => ({ slot, value, x: must(rows[i]), jump: roles[i] === 'jump' }))
    .filter((_, i) => roles[i] !== 'stray');
}

function changesOf(points: readonly Slotted[]): { size: number; point: Slotted }[] {
  return neighbours(points)
    .map(([from, point]) => ({ size: Math.abs(point.value - from.value), point }))
    .filter(({ size }) => size > 0);
}

/** Whether the series stands still, apart from events too rare to be part of its behaviour. */
function isConstant(lasting: readonly Slotted[], grid: Grid): boolean {
  const changes = changesOf(lasting);
  // In a few days of runs, one change may be the daily load.
  const young = (must(lasting.at(-1)).slot - must(lasting[0]).slot) * grid.step < 8 * DAY;
  return changes.length < 3 && !(young && changes.some(({ point }) => !point.accepted));
}

interface Candidate {
  design: Design;
  regressors: Regressors;
}

/** The regressors that earn their place by Akaike's criterion, corrected for small samples. */
function choose(candidates: readonly Candidate[], fitOf: (regressors: Regressors) => Fit): Candidate {
  const scored = candidates.map((candidate) => {
    const { deviance, innovations } = fitOf(candidate.regressors);
    const [count, terms] = [innovations.length, candidate.regressors.names.length];
    return { candidate, score: deviance + (2 * terms * count) / Math.max(count - terms - 1, 1) };
  });
  return scored.reduce((a, b) => (b.score < a.score ? b : a)).candidate;
}

/** A seasonal ARIMA with calendar regressors, fitted to the points that are not outliers. */
export function fitModel(points: readonly Slotted[], grid: Grid, calendar: Calendar): Model {
  const strays = excursions(points);
  const changes = changesOf(points);
  const still = changes.length < points.length / 4 || changes.length < FEW_CHANGES;
  const lasting = points.filter((_, i) => strays[i] === 'normal');
  if (still && isConstant(lasting, grid)) {
    const estimate = { mean: must(points.at(-1)).value, sd: 0, freedom: points.length };
    const last = must(points.at(-1));
    return { predict: () => estimate, phase: () => undefined, endsInJump: changes.at(-1)?.point === last };
  }
  const slots = points.map(({ slot }) => slot);
  const candidates = designsFor(grid, calendar, slots).map((design) => ({
    design,
    regressors: regressorsOf(design, slots),
  }));
  const richest = must(candidates.at(-1));
  const least = LEAST_SPREAD * median(changes.map(({ size }) => size));
  const screened = changes.length >= FEW_CHANGES;

  const rough = byMedians(points, richest.design, richest.regressors);
  const screen = { ...rough, sd: Math.max(rough.sd, least), order: RANDOM_WALK, limit: 4.5 };
  let roles = screened ? rolesOf(points, richest.regressors.rows, screen) : strays;
  const { order } = fitArima(observe(points, richest.regressors, roles));
  const { design, regressors } = choose(candidates, (each) => fitOrder(observe(points, each, roles), order));
  let fit = fitArima(observe(points, regressors, roles), order);
  let noise = noiseOf(fit, grid, least);
  if (screened) {
    const finer = rolesOf(points, regressors.rows, { ...fit, sd: noise.widest, limit: 3.7 });
    if (finer.some((role, i) => role !== roles[i])) {
      roles = finer;
      fit = fitArima(observe(points, regressors, roles), fit.order);
      noise = noiseOf(fit, grid, least);
    }
  }
  return {
    predict(slot) {
      const { mean, variance } = fit.predict(slot, regressors.at(slot));
      const { shift, sd, freedom } = noise.at(slot);
      return { mean: mean + shift, sd: sd * Math.sqrt(variance), freedom };
    },
    phase: (slot) => design(slot)[0],
    endsInJump: roles.at(-1) === 'jump',
  };
}
