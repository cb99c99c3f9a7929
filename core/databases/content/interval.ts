import { Decimal } from '../../base/decimal.ts';
import { SECONDS_IN } from '../../project/threshold.ts';

const part = (name: string, unit: string): string => String.raw`(?:(?<${name}>-?\d+(?:\.\d+)?)${unit})?`;
const CLOCK = String.raw`(?<hours>\d+):(?<minutes>[0-5]\d):(?<seconds>[0-5]\d(?:\.\d+)?)`;

/** `sign` is of the whole interval, and `clockSign` of its time alone. */
const FORMS = [
  // PostgreSQL, DuckDB, pandas and a spreadsheet: 1 year 2 mons -3 days +04:05:06.5
  `${part('years', ' years? ?')}${part('months', ' mon(?:th)?s? ?')}${part('days', ' days?,? ?')}(?:(?<clockSign>[-+])?${CLOCK})?`,
  // Oracle and Trino: +1-02, and -3 04:05:06.5
  String.raw`(?<sign>[-+])?(?<years>\d{1,3})-(?<months>0?\d|1[01])`,
  String.raw`(?<sign>[-+])?(?<days>\d+) ${CLOCK}`,
  // ISO 8601: P1Y2M3DT4H5M6.5S
  `(?<sign>-)?P${part('years', 'Y')}${part('months', 'M')}${part('days', 'D')}(?:T${part('hours', 'H')}${part('minutes', 'M')}${part('seconds', 'S')})?`,
].map((form) => new RegExp(`^${form}$`));

/** One text for every way to write an interval. A day is 24 hours, and a month is no number of days. */
export function intervalContent(text: string): string | undefined {
  const parts = /\d/.test(text) ? FORMS.map((form) => form.exec(text)?.groups).find(Boolean) : undefined;
  if (!parts) return undefined;
  const amount = (name: string): Decimal => Decimal(parts[name] ?? 0);
  const seconds = (unit: keyof typeof SECONDS_IN): Decimal => amount(unit).times(SECONDS_IN[unit]);
  const signed = (value: Decimal, sign?: string): Decimal => (sign === '-' ? value.neg() : value);
  const clock = signed(seconds('hours').plus(seconds('minutes')).plus(seconds('seconds')), parts.clockSign);
  const totals = [amount('years').times(12).plus(amount('months')), seconds('days').plus(clock)];
  return totals.map((total) => signed(total, parts.sign).toFixed()).join(' ');
}
