import { Decimal } from '../base/decimal.ts';
import { TieoutError } from '../base/errors.ts';
import { grouped } from '../base/words.ts';
import { type Bands, resolveThreshold, type Threshold, type Verdict, verdictOf } from '../project/threshold.ts';
import type { PairContext } from './test-kind.ts';

/** A quotient that is never divided on its way to a verdict. `under` is not negative; at zero, some of none is infinite. */
export interface Fraction {
  over: Decimal;
  under: Decimal;
}

export function fraction(over: Decimal | number, under: Decimal | number = 1): Fraction {
  const [top, bottom] = [Decimal(over), Decimal(under)];
  if (top.eq(0)) return { over: Decimal(0), under: Decimal(1) };
  return { over: bottom.lt(0) ? top.neg() : top, under: bottom.abs() };
}

/** Reads `12.5` or `25/2`. Anything else, such as a date or NaN, is not a quantity. */
export function parseFraction(text: string | null): Fraction | undefined {
  const [, over, under = '1'] = /^(-?\d+(?:\.\d+)?)(?:\/(\d+))?$/.exec(text ?? '') ?? [];
  return over === undefined ? undefined : fraction(Decimal(over), Decimal(under));
}

export function plus(a: Fraction, b: Fraction): Fraction {
  return fraction(a.over.times(b.under).plus(b.over.times(a.under)), a.under.times(b.under));
}

export function minus(a: Fraction, b: Fraction): Fraction {
  return plus(a, { ...b, over: b.over.neg() });
}

export function ratio(a: Fraction, b: Fraction): Fraction {
  return fraction(a.over.times(b.under), a.under.times(b.over));
}

export function percentOf(part: Fraction, whole: Fraction): Fraction {
  return ratio({ ...part, over: part.over.times(100) }, { ...whole, over: whole.over.abs() });
}

/** The fraction as a decimal: exact if nothing divides it, else to ten places or ten digits, whichever says more. */
export function decimalOf({ over, under }: Fraction): string {
  if (under.eq(0)) return over.lt(0) ? '-Infinity' : 'Infinity';
  if (under.eq(1)) return over.toFixed();
  if (over.abs().gte(under)) return over.div(under).round(10).toFixed();
  // Division keeps a fixed number of places, of which a very small quotient would fill none.
  const zeros = under.e - over.e;
  return over.times(`1e${zeros}`).div(under).prec(10).times(`1e${-zeros}`).toFixed();
}

export function judge(bands: Bands, { over, under }: Fraction): Verdict {
  return verdictOf(bands, (bound) => over.cmp(bound.times(under)));
}

/** A test's threshold. Only a measure that is part of a whole can be judged in percent. */
export function bandsOf(threshold: Threshold, context: PairContext, { percent = true } = {}): Bands {
  const bands = resolveThreshold(threshold, context.scope.variables, 'The threshold');
  if (bands.unit === 'number' || (percent && bands.unit === 'percent')) return bands;
  throw new TieoutError('definition', `The threshold of this test cannot be in ${bands.unit}.`);
}

export function within(tolerance: Decimal): Threshold {
  return { rule: 'center-is-good', bounds: [tolerance.neg().toFixed(), tolerance.toFixed()] };
}

/** A measure as a sentence gives it. */
export function spoken(measure: Fraction, { unit }: Pick<Bands, 'unit'>): string {
  return grouped(decimalOf(measure)) + (unit === 'percent' ? '%' : '');
}
