// Reads the options that hold a number or a date. A faulty one throws, so the form and the run refuse the same.
import { type Decimal, parseDecimal } from '../base/decimal.ts';
import { TieoutError } from '../base/errors.ts';
import { fillVariables, type Variables } from '../project/variables.ts';
import type { Amount } from './options.ts';

/** An option that is an exact decimal or a variable. */
export function amountOf(amount: Amount, variables: Variables, place: string): Decimal {
  const text = fillVariables(String(amount), variables, place);
  const value = parseDecimal(text);
  if (!value) throw new TieoutError('definition', `${place}: "${text}" is not a number such as 0.01 or -5.`);
  return value;
}

const LARGEST_TOLERANCE = '1e15';

export function toleranceOf(amount: Amount | undefined, variables: Variables): Decimal {
  const value = amountOf(amount ?? 0, variables, 'The tolerance');
  if (value.gte(0) && value.lte(LARGEST_TOLERANCE)) return value;
  throw new TieoutError('definition', `The tolerance is ${value.toFixed()}. It must be from 0 to 1e15.`);
}

/** How far a value may stray in one direction, with or without a sign. */
export function leewayOf(amount: Amount | undefined, variables: Variables): Decimal {
  return amountOf(amount ?? 0, variables, 'The tolerance').abs();
}

export function relativeToleranceOf(amount: Amount, variables: Variables): Decimal {
  const share = amountOf(amount, variables, 'The relative tolerance');
  if (share.lt(0)) throw new TieoutError('definition', 'The relative tolerance cannot be negative.');
  return share;
}

/** What a Match test compares. An `opaque` value, such as a hash, is the same or not. */
export type ValueForm = 'number' | 'date' | 'opaque';

const DATE = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d)(:\d\d)?)?$/;

/** A fixed value in the spelling that its statistic has. */
export function expectedValue(amount: Amount, variables: Variables, form: ValueForm): string {
  const place = 'The expected value';
  if (form === 'number') return amountOf(amount, variables, place).toFixed();
  const written = fillVariables(String(amount), variables, place);
  if (form === 'opaque') return written;
  const [, day, clock = '00:00', seconds = ':00'] = DATE.exec(written.trim()) ?? [];
  if (day) return `${day} ${clock}${seconds}`;
  const examples = '2026-12-31 or 2026-12-31 18:00:00';
  throw new TieoutError('definition', `${place}: "${written}" is not a date such as ${examples}.`);
}
