// Small statistics of lists of floats, for forecasts.
import { must } from '../../base/errors.ts';

/** Interpolates between neighbours. NaN if there are no values. */
export function quantile(values: readonly number[], share: number): number {
  if (values.length === 0) return Number.NaN;
  const sorted = Float64Array.from(values).sort();
  const place = share * (sorted.length - 1);
  const below = must(sorted[Math.floor(place)]);
  return below + (must(sorted[Math.ceil(place)]) - below) * (place % 1);
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

/** Each item with the one before it. */
export function neighbours<T>(items: readonly T[]): [T, T][] {
  return items.slice(1).map((item, i) => [must(items[i]), item]);
}

/** The quantile of Student's t that leaves the same tail as `z` standard deviations (Cornish-Fisher expansion). */
export function studentWidth(z: number, freedom: number): number {
  const nu = Math.max(freedom, 2);
  return z + (z ** 3 + z) / (4 * nu) + (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * nu ** 2);
}
