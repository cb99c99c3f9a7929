import { TieoutError } from '../../base/errors.ts';
import { all, any, type Sql, sql } from '../../base/sql.ts';
import type { Amount } from '../../catalogue/options.ts';
import { fillVariables } from '../../project/variables.ts';
import type { TypedColumn } from '../../table/typed-table.ts';
import { amountOf } from '../measure.ts';
import { instantOf, onClock, secondsOf } from '../tables/dates.ts';
import { type Exact, reaches } from '../tables/numbers.ts';
import type { PairContext } from '../test-kind.ts';

export interface Range {
  min?: Amount;
  max?: Amount;
  values?: Amount[];
}

/** Whether the value is at least (`1`) or at most (`-1`) a bound. */
export type Reaches = (direction: 1 | -1, bound: Amount) => Sql | Promise<Sql>;

/** From `min` to `max`, both included, or one of `values`. */
export async function inRange({ min, max, values = [] }: Range, reached: Reaches): Promise<Sql> {
  const between = async (low?: Amount, high?: Amount): Promise<Sql> =>
    all([
      ...(low === undefined ? [] : [await reached(1, low)]),
      ...(high === undefined ? [] : [await reached(-1, high)]),
    ]);
  const ranges = values.map((value) => between(value, value));
  if (min !== undefined || max !== undefined) ranges.push(between(min, max));
  if (ranges.length === 0)
    throw new TieoutError('definition', 'Give a least value, a greatest value or a list of values.');
  return any(await Promise.all(ranges));
}

export function boundText(bound: Amount, { variables }: PairContext['scope']): string {
  return fillVariables(String(bound), variables, 'The range');
}

function compareWith(value: Sql, direction: 1 | -1, bound: Sql | string): Sql {
  return direction > 0 ? sql`${value} >= ${bound}` : sql`${value} <= ${bound}`;
}

export function asNumber(exact: Exact, context: PairContext): Reaches {
  return (direction, bound) => reaches(exact, direction, amountOf(bound, context, 'The range'));
}

export function asWholeNumber(value: Sql, context: PairContext): Reaches {
  return asNumber({ value, shift: 0, scale: 0, special: sql`null::double` }, context);
}

export function asWords(value: Sql, { scope }: PairContext): Reaches {
  return (direction, bound) => compareWith(value, direction, boundText(bound, scope).normalize());
}

const DATE_BOUND =
  /^\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01])( ([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,9})?)?)?)?)?$/;

/** A date is compared to as many parts as its bound has, so all of 2022 is at most `2022`. */
export function asDate(dated: TypedColumn, { scope }: PairContext): Reaches {
  const field = onClock(dated);
  const seconds = secondsOf(field);
  const nanoseconds = sql`cast((${instantOf(field)} - ${seconds}) * 1000000000 as bigint)`;
  const clock = sql`strftime(make_timestamp(${seconds} * 1000000), '%Y-%m-%d %H:%M:%S.')`;
  return (direction, written) => {
    const bound = boundText(written, scope).trim().replace('T', ' ');
    if (!DATE_BOUND.test(bound)) {
      throw new TieoutError(
        'definition',
        `The range: "${bound}" is not a date such as 2026, 2026-12, 2026-12-31 or 2026-12-31 18:00:00.`,
      );
    }
    const text = bound.includes('.') ? sql`${clock} || lpad(${nanoseconds}::varchar, 9, '0')` : clock;
    return compareWith(sql`left(${text}, ${bound.length})`, direction, bound);
  };
}

const TIME_BOUND = /^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,6})?)?$/;

/** A time of day is compared to as many parts as its bound has, as a date is. */
export function asTime({ value }: TypedColumn, { scope }: PairContext): Reaches {
  const clock = sql`strftime(date 'epoch' + cast(${value} as time), '%H:%M:%S.%f')`;
  return (direction, written) => {
    const bound = boundText(written, scope).trim().replace(/^\d:/, '0$&');
    if (!TIME_BOUND.test(bound))
      throw new TieoutError('definition', `The range: "${bound}" is not a time such as 9:30 or 18:00:00.`);
    return compareWith(sql`left(${clock}, ${bound.length})`, direction, bound);
  };
}

export function asBoolean({ value }: TypedColumn, { scope }: PairContext): Reaches {
  return (direction, bound) => compareWith(value, direction, sql`try_cast(${boundText(bound, scope)} as boolean)`);
}
