import { Decimal } from '../base/decimal.ts';
import { counted, grouped } from '../base/words.ts';
import { describeMeasure, measureOf } from '../project/measure.ts';
import { judgeAmount, NONE_ALLOWED, type Threshold } from '../project/threshold.ts';
import { bandsOf } from './measure.ts';
import type { Outcome } from './outcome.ts';
import type { PairContext } from './test-kind.ts';

export interface Allowance {
  maxBadRecords?: number;
  threshold?: Threshold;
}

export interface Counted {
  count: number;
  examined: number;
  /** What was examined, such as `row`. */
  noun: string;
  /** What the counted ones do, for one and for many: `['is null', 'are null']`. */
  verb: readonly [string, string];
}

/** Judges a count of bad records by the test's threshold or its Max bad records. None is allowed by default. */
export function judgeCount(context: PairContext, { maxBadRecords, threshold }: Allowance, found: Counted): Outcome {
  const { count, examined, noun, verb } = found;
  const allowed: Threshold | undefined =
    threshold ?? (maxBadRecords ? { rule: 'high-is-bad', bounds: [String(maxBadRecords)] } : undefined);
  const bands = bandsOf(allowed ?? NONE_ALLOWED, context);
  const [amount, whole] = [Decimal(count), Decimal(examined)];
  const status = judgeAmount(bands, amount, whole);
  const headline = `${count === 0 ? 'None' : grouped(count)} of ${counted(examined, noun)} ${verb[count > 1 ? 1 : 0]}`;
  const excused = status === 'passed' && count > 0 && !threshold ? 'Within allowed bad records: ' : '';
  const limit = status === 'passed' && !allowed ? '' : describeMeasure(bands, amount, whole);
  return {
    status,
    reason: excused + headline + limit,
    measure: measureOf(bands, amount, whole),
    examined,
    details: { count },
  };
}
