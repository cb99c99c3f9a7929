// The fixed bounds of a static monitor.
import { TieoutError } from '../../base/errors.ts';
import { type LearningTest, modeOf } from '../../catalogue/monitors/options.ts';
import { type Bands, resolveThreshold, type Unit } from '../../project/threshold.ts';
import { NO_LIMIT } from '../../project/threshold-words.ts';
import type { Variables } from '../../project/variables.ts';
import type { PairContext } from '../test-kind.ts';
import { expectsNone } from '../unchecked/expects-none.ts';

/** The fixed bounds of a monitor in the static mode, which must be in one of `units`. */
export function staticBands(test: LearningTest, variables: Variables, units: readonly Unit[]): Bands {
  const where = `The ${test.name ?? test.type} monitor`;
  if (!test.threshold) throw new TieoutError('definition', `${where} is static, so it needs a threshold.`);
  const bands = resolveThreshold(test.threshold, variables, where);
  if (!units.includes(bands.unit)) {
    throw new TieoutError('definition', `${where}: the unit of its threshold must be ${units.join(' or ')}.`);
  }
  return bands;
}

export function expectsNoRows(test: LearningTest, { scope }: PairContext): boolean {
  return modeOf(test) === 'static' && expectsNone(staticBands(test, scope.variables, ['number', 'percent']));
}

/** The ends of the one range that passes, for a chart. A rule that passes on both sides of a range has none. */
export function passingRange({ rule, bounds }: Bands, scale = 1): { low?: string; high?: string } {
  const band = rule.bands.indexOf('passed');
  if (band !== rule.bands.lastIndexOf('passed')) return {};
  const [low, high] = [bounds[band - 1], bounds[band]].map((bound) =>
    bound?.abs().lt(NO_LIMIT) ? bound.times(scale).toFixed() : undefined,
  );
  return { low, high };
}
