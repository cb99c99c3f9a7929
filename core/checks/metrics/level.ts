// Judges one value against a threshold.
import { TieoutError } from '../../base/errors.ts';
import { describeLimit } from '../../project/measure.ts';
import type { Threshold } from '../../project/threshold.ts';
import { bandsOf, decimalOf, type Fraction, judge, parseFraction } from '../measure.ts';
import type { Outcome } from '../outcome.ts';
import type { PairContext } from '../test-kind.ts';
import { inWords, shown } from './difference.ts';
import type { Value } from './statistic.ts';

/** Undefined for null, NaN and the infinities. A date or a text is a fault of the test. */
export function quantityOf(what: string, value: Value): Fraction | undefined {
  const quantity = parseFraction(value);
  if (quantity || value === null || /^(NaN|-?Infinity)$/.test(value)) return quantity;
  throw new TieoutError('definition', `The ${what} is ${value}, and a threshold can judge only a number.`);
}

export function noNumber(what: string, value: Value): Outcome {
  return {
    status: 'failed',
    reason: `The ${what} is ${inWords(value)}, which no threshold allows`,
    values: { compared: value },
  };
}

/** Judges a value by itself. */
export function judgeLevel(
  context: PairContext,
  what: string,
  value: Value,
  threshold: Threshold,
  isRate = false,
): Outcome {
  const bands = bandsOf(threshold, context, { percent: isRate });
  const quantity = quantityOf(what, value);
  if (!quantity) return noNumber(what, value);
  const reason = `The ${what} is ${inWords(value)}; ${describeLimit(bands)}`;
  return { status: judge(bands, quantity), reason, measure: decimalOf(quantity), values: { compared: shown(value) } };
}
