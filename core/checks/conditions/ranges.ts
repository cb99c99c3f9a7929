// Whether a value of each type lies within a test's bounds.
import { all, any, type Sql, sql } from '../../base/sql.ts';
import { amountOf } from '../../catalogue/amounts.ts';
import type { Amount } from '../../catalogue/options.ts';
import { boundText, type Range } from '../../catalogue/range.ts';
import type { TypedColumn } from '../../table/typed-table.ts';
import { instantOf, onClock, secondsOf } from '../tables/dates.ts';
import { type Exact, reaches } from '../tables/numbers.ts';
import type { PairContext } from '../test-kind.ts';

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
  return any(await Promise.all(ranges));
}

function compareWith(value: Sql, direction: 1 | -1, bound: Sql | string): Sql {
  return direction > 0 ? sql`${value} >= ${bound}` : sql`${value} <= ${bound}`;
}

export function asNumber(exact: Exact, context: PairContext): Reaches {
  return (direction, bound) => reaches(exact, direction, amountOf(bound, context.scope.variables, 'The range'));
}

export function asWholeNumber(value: Sql, context: PairContext): Reaches {
  return asNumber({ value, shift: 0, scale: 0, special: sql`null::double` }, context);
}

export function asWords(value: Sql, { scope }: PairContext): Reaches {
  return (direction, bound) => compareWith(value, direction, boundText(bound, scope.variables));
}

/** A date is compared to as many parts as its bound has, so all of 2022 is at most `2022`. */
export function asDate(dated: TypedColumn, { scope }: PairContext): Reaches {
  const field = onClock(dated);
  const seconds = secondsOf(field);
  const nanoseconds = sql`cast((${instantOf(field)} - ${seconds}) * 1000000000 as bigint)`;
  const clock = sql`strftime(make_timestamp(${seconds} * 1000000), '%Y-%m-%d %H:%M:%S.')`;
  return (direction, given) => {
    const bound = boundText(given, scope.variables, 'date');
    const text = bound.includes('.') ? sql`${clock} || lpad(${nanoseconds}::varchar, 9, '0')` : clock;
    return compareWith(sql`left(${text}, ${bound.length})`, direction, bound);
  };
}

/** A time of day is compared to as many parts as its bound has, as a date is. */
export function asTime({ value }: TypedColumn, { scope }: PairContext): Reaches {
  const clock = sql`strftime(date 'epoch' + cast(${value} as time), '%H:%M:%S.%f')`;
  return (direction, given) => {
    const bound = boundText(given, scope.variables, 'time');
    return compareWith(sql`left(${clock}, ${bound.length})`, direction, bound);
  };
}

export function asBoolean({ value }: TypedColumn, { scope }: PairContext): Reaches {
  return (direction, bound) =>
    compareWith(value, direction, sql`try_cast(${boundText(bound, scope.variables)} as boolean)`);
}
