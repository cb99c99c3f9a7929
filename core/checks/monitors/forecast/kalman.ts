// The steps of the Kalman filter that the ARIMA model runs on.
/**
 * The exact Kalman filter of ARIMA(1,1,1), `Δy(t) = ar·Δy(t−1) + e(t) + ma·e(t−1)`, over gaps of any length.
 * The level is observed, so all that is uncertain is the momentum: the change expected at the next step.
 * `ma = −1` is a stationary series about its trend, and `ar = ma = 0` a random walk. Variances are in units of var(e).
 */
export interface Order {
  ar: number;
  ma: number;
}

export const RANDOM_WALK: Order = { ar: 0, ma: 0 };

/** What the filter does with an observation that comes some steps after the last. */
export interface Step {
  /** The share of the momentum that shows in the level. */
  carry: number;
  /** The share of the momentum that is left. */
  decay: number;
  /** The variance of the forecast. */
  variance: number;
  /** The share of the forecast's error that goes into the momentum. */
  gain: number;
  /** The variance of the momentum afterwards. */
  uncertainty: number;
}

/** The variance of the momentum when nothing has been seen. */
export function initialVariance({ ar, ma }: Order): number {
  return (ar + ma) ** 2 / (1 - ar * ar);
}

/** By this many steps the momentum has died away, and the variance grows in a line. */
const SETTLED = 200;

export function stepOver({ ar, ma }: Order, uncertainty: number, steps: number): Step {
  const push = ar + ma;
  let [level, shared, momentum, carry, decay] = [0, 0, uncertainty, 0, 1];
  for (let i = Math.min(steps, SETTLED); i > 0; i--) {
    level += 2 * shared + momentum + 1;
    shared = ar * (shared + momentum) + push;
    momentum = ar * ar * momentum + push * push;
    carry += decay;
    decay *= ar;
  }
  const variance = level + Math.max(steps - SETTLED, 0) * ((1 + ma) / (1 - ar)) ** 2;
  return { carry, decay, variance, gain: shared / variance, uncertainty: momentum - (shared * shared) / variance };
}
