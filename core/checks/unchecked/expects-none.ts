// Tells a threshold that looks for no rows from one that merely lets that pass.
import { Decimal } from '../../base/decimal.ts';
import { type Bands, judgeAmount } from '../../project/threshold.ts';

/** Whether the bands on a count say that none is right: they have only upper limits, or let nothing else pass. */
export function expectsNone(bands: Bands): boolean {
  const passes = (count: number): boolean => judgeAmount(bands, Decimal(count), Decimal(1)) === 'passed';
  const hasOnlyUpperLimits = bands.rule.bands.lastIndexOf('passed') === 0;
  return bands.unit === 'number' && passes(0) && (hasOnlyUpperLimits || !passes(1));
}
