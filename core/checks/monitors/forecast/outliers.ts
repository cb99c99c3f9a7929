// Finds a series' outliers, and whether it comes back after each.
import { must } from '../../../base/errors.ts';
import { TRAINING_RUNS } from '../../../catalogue/monitors/options.ts';
import { median, neighbours, quantile } from '../statistics.ts';
import type { Slotted } from './grid.ts';
import { initialVariance, type Order, stepOver } from './kalman.ts';
import { dot } from './least-squares.ts';
import type { Design, Regressors } from './regressors.ts';

/** A `stray` point left the series and came back, and is left out. After a `jump` the series went on from there. */
export type Role = 'normal' | 'stray' | 'jump';

/** Enough of a model to tell an outlier. */
export interface Screen {
  order: Order;
  coefficients: Float64Array;
  sd: number;
  /** How many standard deviations make an outlier. */
  limit: number;
}

/** A first estimate by medians, which outliers cannot pull: the effects, and the spread of the steps that changed. */
export function byMedians(
  points: readonly Slotted[],
  design: Design,
  { names, rows }: Regressors,
): Pick<Screen, 'coefficients' | 'sd'> {
  const steps = neighbours(points).map(([from, to], i) => ({ from, to, i, change: to.value - from.value }));
  const single = steps.filter(({ from, to }) => to.slot - from.slot === 1);
  const left = single.map(({ to, change }) => ({ effects: ['growth', ...design(to.slot)], change }));
  const seasonsFirst = names.toSorted((a, b) => Number(/holiday|turn/.test(a)) - Number(/holiday|turn/.test(b)));
  const coefficients = new Float64Array(names.length);
  for (const name of seasonsFirst) {
    const members = left.filter(({ effects }) => effects.includes(name));
    const effect = members.length >= 3 ? median(members.map(({ change }) => change)) : 0;
    for (const member of members) member.change -= effect;
    coefficients[names.indexOf(name)] = effect;
  }
  const errors = steps
    .filter(({ change }) => change !== 0)
    .map(({ from, to, i, change }) => {
      const expected = dot(must(rows[i + 1]), coefficients) - dot(must(rows[i]), coefficients);
      return Math.abs(change - expected) / Math.sqrt(to.slot - from.slot);
    });
  const spreads = [median(errors) / 0.6745, quantile(errors, 0.8) / 1.2816, median(errors.slice(-25)) / 0.6745];
  return { coefficients, sd: Math.max(...spreads) };
}

/** Jumps that crowd together, or that keep coming after gaps, are behaviour that the model has yet to learn. */
function withoutHabits(points: readonly Slotted[], roles: readonly Role[]): Role[] {
  const jumps = neighbours(points).flatMap(([from, to], i) =>
    roles[i + 1] === 'jump' && from.value !== to.value ? [{ index: i + 1, afterGap: to.slot - from.slot > 1 }] : [],
  );
  const gapsJump = jumps.filter(({ afterGap }) => afterGap).length >= 3;
  const result = [...roles];
  for (const { index, afterGap } of jumps) {
    const crowded = jumps.filter((other) => Math.abs(other.index - index) <= 4).length >= 3;
    if (crowded || (afterGap && gapsJump)) result[index] = 'normal';
  }
  return result;
}

/** Runs the filter through the series, and looks ahead from each outlier to see whether the series comes back. */
export function rolesOf(points: readonly Slotted[], rows: readonly Float64Array[], screen: Screen): Role[] {
  const { order, coefficients, sd, limit } = screen;
  const values = points.map(({ value }, i) => value - dot(must(rows[i]), coefficients));
  const fresh = (index: number) => ({ index, momentum: 0, uncertainty: initialVariance(order) });
  const reach = (from: ReturnType<typeof fresh>, index: number) => {
    const step = stepOver(order, from.uncertainty, must(points[index]).slot - must(points[from.index]).slot);
    const error = must(values[index]) - must(values[from.index]) - step.carry * from.momentum;
    const state = { index, momentum: step.decay * from.momentum + step.gain * error, uncertainty: step.uncertainty };
    return { z: Math.abs(error) / (sd * Math.sqrt(step.variance)), state };
  };
  const comeback = (from: ReturnType<typeof fresh>, outlier: number): number | undefined => {
    for (let i = outlier + 1; i < Math.min(outlier + TRAINING_RUNS, points.length); i++) {
      const [back, onward] = [reach(from, i).z, reach(fresh(i - 1), i).z];
      if (back < limit && onward > (i === outlier + 1 ? back : limit)) return i;
    }
    return undefined;
  };

  const roles: Role[] = points.map(() => 'normal');
  let state = fresh(0);
  for (let i = 1; i < points.length; i++) {
    const next = reach(state, i);
    const accepted = must(points[i]).accepted;
    // Accepted points in a row show how the series behaves now, so only the first is a jump.
    if (next.z <= limit || (accepted && points[i - 1]?.accepted && next.z <= 10 * limit)) {
      state = next.state;
      continue;
    }
    const back = comeback(state, i);
    if (back === undefined) {
      roles[i] = 'jump';
      state = fresh(i);
    } else {
      roles.fill('stray', i, back);
      i = back - 1;
    }
  }
  return withoutHabits(points, roles);
}

/** For a series that hardly ever changes: a spell that ends on the very value that it left is stray. */
export function excursions(points: readonly Slotted[]): Role[] {
  const roles: Role[] = points.map(() => 'normal');
  for (let i = 1; i < points.length; i++) {
    const left = must(points[i - 1]).value;
    const length = points.slice(i, i + TRAINING_RUNS).findIndex(({ value }) => value === left);
    if (length <= 0) continue;
    roles.fill('stray', i, i + length);
    i += length;
  }
  return roles;
}
