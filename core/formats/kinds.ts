import type { SourceColumn } from '../sources/source.ts';
import type { SourceType } from '../values/cell-format.ts';

/** What one cell of a sheet, a JSON record or a SQLite row is, as a bit, so that a column can gather them. */
export const KIND = {
  /** Text that may well spell a number or a date. */
  written: 1,
  /** Text that is nothing else. */
  text: 2,
  number: 4,
  double: 8,
  date: 16,
  timestamp: 32,
  time: 64,
  boolean: 128,
  binary: 256,
} as const;

/** A column takes the first type that allows every kind of cell in it. */
const TYPES: [SourceType, number][] = [
  ['double', KIND.double],
  ['number', KIND.number | KIND.double],
  ['date', KIND.date],
  ['timestamp', KIND.date | KIND.timestamp],
  ['time', KIND.time],
  ['boolean', KIND.boolean],
  ['binary', KIND.binary],
  ['text', KIND.text],
];

const ALL_KINDS = Object.values(KIND).reduce((all: number, kind) => all | kind, 0);

/** What cells show of the decimal mark: a number with a fraction, one that looks like thousands, and text like 1,5. */
const SHOWN = { fraction: 512, thousands: 1024, comma: 2048 };

/** Adds a cell to what a column has gathered. */
export function gather(gathered: number | undefined, text: string, kind: number): number {
  let shown = 0;
  if (kind === KIND.written && text.includes(',') && /^[^a-z]*\d,\d[^a-z]*$/i.test(text.slice(0, 60)))
    shown = SHOWN.comma;
  if (kind & (KIND.number | KIND.double) && text.includes('.')) {
    shown = /^\D*[1-9]\d{0,2}\.\d{3}\D*$/.test(text) ? SHOWN.fraction | SHOWN.thousands : SHOWN.fraction;
  }
  return (gathered ?? 0) | kind | shown;
}

/**
 * A column has a type only if every cell in it has. In a mixed one the numbers are known to use a point, which is
 * left unsaid where they cannot be misread and text among them may have a decimal comma.
 */
export function columnOfKinds(name: string, gathered = 0): SourceColumn {
  const kinds = gathered & ALL_KINDS;
  const type = TYPES.find(([, allowed]) => kinds !== 0 && (kinds & ~allowed) === 0)?.[0];
  if (type) return { name, type };
  const pointed = gathered & SHOWN.thousands || (gathered & SHOWN.fraction && !(gathered & SHOWN.comma));
  return pointed ? { name, type: 'untyped', decimalMark: '.' } : { name, type: 'untyped' };
}
