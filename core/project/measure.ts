// Puts a measure and its threshold into words, for the reason of a verdict.
import { Decimal } from '../base/decimal.ts';
import { grouped } from '../base/words.ts';
import { type Bands, judgeAmount } from './threshold.ts';
import { NO_LIMIT } from './threshold-words.ts';

/** A percent to at least `places`, and to as many more as it takes not to look like zero or fall in another band. */
function percentText(bands: Bands, amount: Decimal, whole: Decimal, places: number): string {
  const percent = amount.times(100).div(whole.abs());
  const misleads = (shown: Decimal): boolean =>
    (shown.eq(0) && !amount.eq(0)) ||
    (shown.eq(100) && !percent.eq(100)) ||
    (bands.unit === 'percent' && judgeAmount(bands, shown, Decimal(100)) !== judgeAmount(bands, amount, whole));
  let shown = places;
  while (shown < Decimal.DP && misleads(percent.round(shown))) shown++;
  return percent.toFixed(shown);
}

/** What the bands judge, as a decimal. Some of none, in percent, has no such value. */
export function measureOf(bands: Bands, amount: Decimal, whole: Decimal): string | undefined {
  if (bands.unit !== 'percent' || amount.eq(0)) return amount.toFixed();
  return whole.eq(0) ? undefined : Decimal(percentText(bands, amount, whole, 4)).toFixed();
}

/** What the bands demand, as a clause: `the limit is 0.5%`. */
export function describeLimit({ rule, bounds, unit }: Bands): string {
  const suffix = unit === 'percent' ? '%' : unit === 'number' ? '' : ` ${unit}`;
  const texts = bounds.map((bound) => grouped(bound.toFixed()) + suffix);
  const [lowest, highest] = [texts[0], texts.at(-1)];
  const [below, above] = [rule.bands[0], rule.bands.at(-1)];
  const alerts = rule.bands.includes('warning');
  if (below === 'passed' && above === 'failed') {
    return `the limit is ${highest}${alerts ? `, with a warning above ${lowest}` : ''}`;
  }
  if (above === 'passed' && below === 'failed') {
    return `it must be above ${lowest}${alerts ? `, with a warning up to ${highest}` : ''}`;
  }
  if (below === 'passed') return `it passes below ${lowest} or above ${highest}`;
  const range = (from?: string, to?: string): string => {
    if (to === highest && bounds.at(-1)?.gte(NO_LIMIT)) return `at least ${from}`;
    return from === to ? `${from}` : `from ${from} to ${to}`;
  };
  return `it must be ${range(lowest, highest)}${alerts ? `, with a warning unless it is ${range(texts[1], texts[2])}` : ''}`;
}

/** The end of a sentence about a count: ` (1.30%); the limit is 0.5%`. */
export function describeMeasure(bands: Bands, amount: Decimal, whole: Decimal): string {
  const share = whole.eq(0) || amount.eq(0) ? '' : ` (${percentText(bands, amount, whole, 2)}%)`;
  return `${share}; ${describeLimit(bands)}`;
}
