// Whether the time between two dates lies within a test's bounds.
import type * as z from 'zod';
import { type Sql, sql } from '../../base/sql.ts';
import type { gapOptions } from '../../catalogue/entries/related.ts';
import { SECONDS_IN } from '../../project/threshold.ts';
import { type Dated, instantOf, onClock } from '../tables/dates.ts';
import type { PairContext } from '../test-kind.ts';
import { asWholeNumber, inRange } from './ranges.ts';

type Gap = z.infer<z.ZodObject<typeof gapOptions>>;

export const OUT_OF_TIME = ['has a gap outside the limits', 'have a gap outside the limits'] as const;

/** Whether the whole units between two dates, cut toward zero, are within the bounds. */
export function gapHolds(context: PairContext, gap: Gap, checked: Dated, other: Dated): Promise<Sql> {
  const hasDay = checked.column.type === 'date' || other.column.type === 'date';
  const [first, second] = hasDay ? [onClock(checked), onClock(other)] : [checked, other];
  const [from, to] = gap.direction === 'other-minus-column' ? [first, second] : [second, first];
  const units = sql`cast(trunc(${instantOf(to)} - ${instantOf(from)}) as bigint) // ${SECONDS_IN[gap.unit ?? 'days']}`;
  return inRange(
    gap.min === undefined && gap.max === undefined ? { values: [0] } : gap,
    asWholeNumber(sql`(${units})`, context),
  );
}
