// Describes a threshold as ranges and in a sentence, for forms and the report.
import type { Decimal } from '../base/decimal.ts';
import { grouped } from '../base/words.ts';
import { type Bands, type Unit, type Verdict, verdictOf } from './threshold.ts';

/** Stands for "no upper limit". No one-way rule passes a measure on its bound and everything above it. */
export const NO_LIMIT = '1e999';

interface Edge {
  value: Decimal;
  included: boolean;
}

/** A stretch of the number line with one verdict. An absent edge is open-ended. */
export interface Range {
  verdict: Verdict;
  from?: Edge;
  to?: Edge;
}

/** The bands as they fall once equal bounds have closed some of them, lowest first. */
export function rangesOf(bands: Bands): Range[] {
  const points = bands.bounds.filter((bound, i) => bound.lt(NO_LIMIT) && !bands.bounds[i - 1]?.eq(bound));
  const ranges: Range[] = [{ verdict: verdictOf(bands, () => -1) }];
  const begin = (verdict: Verdict, from: Edge): void => {
    const last = ranges.at(-1);
    if (!last || last.verdict === verdict) return;
    last.to = { value: from.value, included: !from.included };
    ranges.push({ verdict, from });
  };
  for (const value of points) {
    begin(
      verdictOf(bands, (bound) => value.cmp(bound)),
      { value, included: true },
    );
    begin(
      verdictOf(bands, (bound) => value.cmp(bound) || 1),
      { value, included: false },
    );
  }
  return ranges;
}

export function withUnit(amount: string, unit: Unit = 'number'): string {
  if (unit === 'number') return amount;
  if (unit === 'percent') return `${amount}%`;
  return `${amount} ${/^[−±]?1$/.test(amount) ? unit.slice(0, -1) : unit}`;
}

export function amountText(value: Decimal, unit: Unit): string {
  return withUnit(grouped(value.toFixed()).replace('-', '−'), unit);
}

export function isPoint({ from, to }: Range): boolean {
  return from !== undefined && to !== undefined && from.value.eq(to.value);
}

function rangeText(range: Range, unit: Unit): string {
  const { from, to } = range;
  const [low, high] = [from, to].map((edge) => edge && amountText(edge.value, unit));
  if (isPoint(range)) return `exactly ${low}`;
  if (from?.included && to?.included) return `from ${low} to ${high}`;
  const limits = [
    from && `${from.included ? 'at least' : 'above'} ${low}`,
    to && `${to.included ? 'at most' : 'below'} ${high}`,
  ];
  return limits.filter(Boolean).join(' and ') || 'anything';
}

/** `Passes when the difference is from −1 to 1. Otherwise it fails.` */
export function bandsSentence(bands: Bands, measure: string): string {
  const ranges = rangesOf(bands);
  const where = (verdict: Verdict): string =>
    ranges
      .filter((range) => range.verdict === verdict)
      .map((range) => rangeText(range, bands.unit))
      .join(', or ');
  const [passes, warns] = [where('passed'), where('warning')];
  return [`Passes when ${measure} is ${passes}.`, warns && `Warns when it is ${warns}.`, 'Otherwise it fails.']
    .filter(Boolean)
    .join(' ');
}
