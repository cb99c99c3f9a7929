// Amounts as whole numbers of their smallest unit, and as plain decimals.
import { Decimal } from '../base/decimal.ts';
import { placesOf } from '../base/words.ts';
import type { MatchTolerance } from '../catalogue/match-options.ts';
import type { Tolerance } from './terms.ts';

/** A plain decimal in units of `scale` places. Any places beyond those are dropped. */
export function unitsOf(plain: string, scale: number): bigint {
  const point = plain.indexOf('.');
  const fraction = point < 0 ? '' : plain.slice(point + 1, point + 1 + scale);
  return BigInt((point < 0 ? plain : plain.slice(0, point)) + fraction.padEnd(scale, '0'));
}

/** With all `scale` places: `-12.50`. */
export function amountText(units: bigint, scale: number): string {
  if (scale === 0) return String(units);
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, '0');
  return `${units < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

export function sumOf(amounts: readonly (bigint | null)[]): bigint {
  let sum = 0n;
  for (let at = 0; at < amounts.length; at++) sum += amounts[at] ?? 0n;
  return sum;
}

export function toleranceInUnits({ amount, isPercent }: MatchTolerance, scale: number): Tolerance {
  const plain = Decimal(amount).toFixed();
  if (!isPercent) return { amount: unitsOf(plain, scale) };
  const places = placesOf(plain);
  return { over: unitsOf(plain, places), under: 100n * 10n ** BigInt(places) };
}
