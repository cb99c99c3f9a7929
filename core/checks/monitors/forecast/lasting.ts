// Accepts a change that has lasted as the new level.
import { must } from '../../../base/errors.ts';
import { TRAINING_RUNS } from '../../../catalogue/monitors/options.ts';
import { neighbours, quantile } from '../statistics.ts';
import type { Slotted } from './grid.ts';

/** How often a modest shift is reported before it is taken as the way that the series now behaves. */
const MODEST_RUNS = 3;

function stepSize(from: Slotted, to: Slotted): number {
  return Math.abs(to.value - from.value) / (to.slot - from.slot);
}

/**
 * Marks the spells of anomalies that have lasted too long to be held against the series. Without this, one large
 * batch would put a growing table outside its band for good. A stall, or a leap that is large beside both the value
 * and its usual steps, is held against it for as long as a training period.
 */
export function withLastingAccepted(points: readonly Slotted[]): Slotted[] {
  const steps = neighbours(points)
    .filter(([from, to]) => !(from.anomaly || to.anomaly || to.accepted) && from.value !== to.value)
    .map(([from, to]) => stepSize(from, to));
  const usual = steps.length >= 5 ? quantile(steps.slice(-100), 0.9) : 0;
  const isLeap = (from: Slotted, to: Slotted): boolean => {
    const [step, size] = [stepSize(from, to), from.size ?? Math.abs(from.value)];
    return step > 3 * usual && (step > 0.05 * size || (usual > 0 && step > 20 * usual));
  };
  const result = [...points];
  let [start, leapt, stalled] = [0, false, true];
  points.forEach((point, i) => {
    const before = points[i - 1];
    if (!point.anomaly || !before) {
      [start, leapt, stalled] = [i + 1, false, true];
      return;
    }
    leapt ||= isLeap(before, point);
    stalled &&= point.value === before.value;
    if (i - start + 1 < (leapt || stalled ? TRAINING_RUNS : MODEST_RUNS)) return;
    for (let j = start; j <= i; j++) result[j] = { ...must(points[j]), accepted: true, anomaly: false, lasted: true };
  });
  return result;
}
