// Reads the bounds of a range as values of one type, and refuses a range that holds none.
import { Decimal } from '../base/decimal.ts';
import { TieoutError } from '../base/errors.ts';
import { fillVariables, type Variables } from '../project/variables.ts';
import { amountOf } from './amounts.ts';
import type { Amount, TypeClass } from './options.ts';
import type { Check, CheckScope } from './test-kind.ts';

export interface Range {
  min?: Amount;
  max?: Amount;
  values?: Amount[];
}

const PLACE = 'The range';
const DATE = /^\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01])( ([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,9})?)?)?)?)?$/;
const TIME = /^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,6})?)?$/;

/** A bound in the spelling that values of its type are compared in. */
export function boundText(bound: Amount, variables: Variables, type?: TypeClass): string {
  if (type === 'number') return amountOf(bound, variables, PLACE).toFixed();
  const text = fillVariables(String(bound), variables, PLACE);
  const matching = (spelled: string, pattern: RegExp, wanted: string): string => {
    if (pattern.test(spelled)) return spelled;
    throw new TieoutError('definition', `${PLACE}: "${text.trim()}" is not ${wanted}.`);
  };
  if (type === 'time') return matching(text.trim().replace(/^\d:/, '0$&'), TIME, 'a time such as 9:30 or 18:00:00');
  if (type !== 'date') return text.normalize();
  return matching(
    text.trim().replace('T', ' '),
    DATE,
    'a date such as 2026, 2026-12, 2026-12-31 or 2026-12-31 18:00:00',
  );
}

/** Text that JavaScript orders as DuckDB orders the original: by code point. */
function byCodePoint(text: string): string {
  return Array.from(text, (character) => character.codePointAt(0)?.toString(16).padStart(6, '0')).join('');
}

function isAbove(low: string, high: string, type?: TypeClass): boolean {
  if (type === 'number') return Decimal(low).gt(high);
  // A bound covers all that starts with it, so June 2026 is not above 2026.
  if (type === 'date' || type === 'time') return low.slice(0, high.length) > high;
  return type === 'text' && byCodePoint(low) > byCodePoint(high);
}

/** The checks of `min`, `max` and `values`. `typeOf` gives what they are compared as, if that is known. */
export function rangeChecks<T extends Range>(
  typeOf: (test: T, scope: CheckScope) => TypeClass | undefined,
): Record<keyof Range, Check<T>> {
  const read = (bound: Amount | undefined, test: T, scope: CheckScope): string | undefined =>
    bound === undefined ? undefined : boundText(bound, scope.variables, typeOf(test, scope));
  return {
    min: (test, scope) => read(test.min, test, scope),
    max: (test, scope) => {
      const high = read(test.max, test, scope);
      const low = read(test.min, test, scope);
      if (low === undefined || high === undefined || !isAbove(low, high, typeOf(test, scope))) return;
      const order = typeOf(test, scope) === 'text' ? ', in the order of text' : '';
      throw new TieoutError('definition', `The least value, ${low}, is above the greatest, ${high}${order}.`);
    },
    values: (test, scope) => {
      const given = [test.min, test.max, ...(test.values ?? [])].filter((bound) => bound !== undefined);
      if (given.length === 0)
        throw new TieoutError('definition', 'Give a least value, a greatest value or a list of values.');
      for (const value of test.values ?? []) read(value, test, scope);
    },
  };
}
