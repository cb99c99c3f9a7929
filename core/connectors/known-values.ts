// The awkward values that Test connection asks every server for.
import type { KnownValue } from './connector.ts';

const DIGITS = '1234567890123456789012345678.9012345678';

/** The values that every server is asked for, given its way to write a decimal, a 64-bit integer and a timestamp. */
export function commonValues(
  decimal: string,
  integer: string,
  timestamp: (text: string) => string,
  fraction: string,
): KnownValue[] {
  const gap = `2024-03-10 02:30:00.${fraction}`;
  return [
    { what: 'a 38-digit decimal', sql: `cast('${DIGITS}' as ${decimal}(38, 10))`, text: DIGITS },
    { what: 'an integer above 2^53', sql: `cast('9007199254740993' as ${integer})`, text: '9007199254740993' },
    {
      what: `a ${fraction.length}-digit fraction of a second in a daylight-saving gap`,
      sql: timestamp(gap),
      text: gap,
    },
    { what: 'a null', sql: `cast(null as ${integer})`, text: null },
  ];
}
