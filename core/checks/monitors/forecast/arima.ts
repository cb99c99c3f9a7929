// Fits an ARIMA model with regressors.
import { must } from '../../../base/errors.ts';
import { initialVariance, type Order, RANDOM_WALK, stepOver } from './kalman.ts';
import { dot, leastSquares, type Solution } from './least-squares.ts';

export interface Observation {
  slot: number;
  value: number;
  /** The running totals of the regressors. */
  x: Float64Array;
  /** The series jumps to this point, so the step into it teaches nothing. */
  jump?: boolean;
}

/** One step of the series with its memory filtered out and its variance made one. */
export interface Innovation {
  slot: number;
  steps: number;
  changed: boolean;
  x: Float64Array;
  y: number;
}

/** A regression with ARIMA(1,1,1) errors. */
export interface Fit extends Solution {
  order: Order;
  innovations: Innovation[];
  squares: number;
  /** Minus twice the log-likelihood, up to a constant. */
  deviance: number;
  /** The forecast, and its variance in units of the residual variance. It counts the uncertainty about the effects. */
  predict(slot: number, x: Float64Array): { mean: number; variance: number };
}

/** Generalised least squares: the values and each regressor go through the same filter. */
export function fitOrder(observations: readonly Observation[], order: Order): Fit {
  let last = must(observations[0]);
  const width = last.x.length;
  const momenta = new Float64Array(width);
  const innovations: Innovation[] = [];
  let [momentum, uncertainty, logVariances] = [0, initialVariance(order), 0];
  for (const next of observations.slice(1)) {
    if (next.jump) {
      [momentum, uncertainty] = [0, initialVariance(order)];
      momenta.fill(0);
    } else {
      const steps = next.slot - last.slot;
      const step = stepOver(order, uncertainty, steps);
      const scale = Math.sqrt(step.variance);
      const x = new Float64Array(width);
      for (let i = 0; i < width; i++) {
        const error = (next.x[i] as number) - (last.x[i] as number) - step.carry * (momenta[i] as number);
        momenta[i] = step.decay * (momenta[i] as number) + step.gain * error;
        x[i] = error / scale;
      }
      const error = next.value - last.value - step.carry * momentum;
      momentum = step.decay * momentum + step.gain * error;
      uncertainty = step.uncertainty;
      logVariances += Math.log(step.variance);
      innovations.push({ slot: next.slot, steps, changed: next.value !== last.value, x, y: error / scale });
    }
    last = next;
  }
  const solution = leastSquares(innovations, width);
  const squares = innovations.reduce((total, { x, y }) => total + (y - dot(x, solution.coefficients)) ** 2, 0);
  return {
    ...solution,
    order,
    innovations,
    squares,
    deviance: innovations.length * Math.log(squares + Number.MIN_VALUE) + logVariances,
    predict(slot, totals) {
      const step = stepOver(order, uncertainty, slot - last.slot);
      const x = totals.map((total, i) => total - (last.x[i] as number) - step.carry * (momenta[i] as number));
      return {
        mean: last.value + step.carry * momentum + dot(x, solution.coefficients),
        variance: step.variance + solution.leverage(x),
      };
    },
  };
}

const ORDERS: Order[] = [0, -0.4, 0.3, 0.6, 0.9, 0.98].flatMap((ar) =>
  [0, -0.25, -0.5, -0.7, -0.85, -1].filter((ma) => ar === 0 || ar !== -ma).map((ma) => ({ ar, ma })),
);

/** The order is chosen on this many of the latest points. More would cost time and change little. */
const SEARCHED = 250;

/** The order with the best restricted likelihood, less a price for each term, once `fit`'s seasons are taken out. */
function bestOrder(observations: readonly Observation[], fit: Fit): Order {
  const seasonal = fit.coefficients.with(0, 0);
  const adjusted = observations
    .slice(-SEARCHED)
    .map((o) => ({ ...o, value: o.value - dot(o.x, seasonal), x: o.x.subarray(0, 1) }));
  const scored = ORDERS.map((order) => {
    const { deviance, logDeterminant, squares } = fitOrder(adjusted, order);
    const terms = Number(order.ar !== 0) + Number(order.ma !== 0 && order.ma !== -1);
    return { order, score: deviance + logDeterminant - Math.log(squares + Number.MIN_VALUE) + 2 * terms };
  });
  return scored.reduce((a, b) => (b.score < a.score ? b : a)).order;
}

/** Finds the order and the effects in turn, starting from `order`. */
export function fitArima(observations: readonly Observation[], order: Order = RANDOM_WALK): Fit {
  const first = fitOrder(observations, order);
  const best = bestOrder(observations, first);
  return best.ar === order.ar && best.ma === order.ma ? first : fitOrder(observations, best);
}
