// Fast parsers, for columns that keep to one form. Property tests hold each to `canonical`.

import { cases, type Sql, sql, trusted } from '../base/sql.ts';
import type { CellFormat, DateOrder, DecimalMark, SourceType } from './cell-format.ts';
import { isUtc } from './dates.ts';
import { HINT } from './hints.ts';
import { bareDigits } from './numbers.ts';
import { either, matches, POINT, THOUSANDS } from './patterns.ts';

/**
 * Parses one narrow form of numbers or dates exactly, with a single pattern and a cast. A column that keeps to that
 * form is parsed several times as fast as by `canonical`, which has to try them all.
 */
export type FastParser = Form &
  ({ kind: 'number'; mark: DecimalMark; wholes: number } | { kind: 'date'; order: DateOrder });

interface Form {
  /** Reads the same in JavaScript and in DuckDB. */
  pattern: string;
  cast(text: Sql): Sql;
  /** The hints that a cell of this form can give, unless it {@link mayBeAmbiguous}. */
  hints: number;
}

const NUMBER_SIZES = [
  { wholes: 12, places: 6 },
  { wholes: 18, places: 20 },
];

function numberParsers({ decimalMark: { value: mark } }: CellFormat): FastParser[] {
  return NUMBER_SIZES.map(({ wholes, places }) => {
    const groups = `[1-9]\\d{0,2}(?:${THOUSANDS[mark]}\\d{3}){1,${wholes / 3 - 1}}`;
    return {
      kind: 'number',
      mark,
      wholes,
      pattern: `-?${either('0', `[1-9]\\d{0,${wholes - 1}}`, groups)}(?:${POINT[mark]}\\d{1,${places}})?`,
      cast: (text) => sql`cast(${bareDigits(text, mark)} as ${trusted(`decimal(${wholes + places}, ${places})`)})`,
      hints: mark === '.' ? HINT.point : HINT.comma,
    };
  });
}

const YEAR = '[1-9]\\d{3}';
const ISO: FastParser = {
  kind: 'date',
  order: 'ymd',
  pattern: `${YEAR}-\\d\\d-\\d\\d(?:[ T](?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d{1,6}0{0,3})?(?:Z|\\+00(?::00)?)?)?`,
  cast: (text) => sql`try_cast(${text} as timestamp)`,
  hints: HINT.otherDates,
};
const DATE_MARKS = { '/': HINT.slashes, '.': HINT.dots, '-': HINT.dashes };
const CLOCKS = { '': '', ' %H:%M': ' [0-2]?\\d:[0-5]\\d', ' %H:%M:%S': ' [0-2]?\\d:[0-5]\\d:[0-5]\\d' };

function dateParsers(format: CellFormat): FastParser[] {
  if (!isUtc(format)) return [];
  const order = format.dateOrder.value;
  if (order === 'ymd') return [ISO];
  const parts = order === 'dmy' ? ['%d', '%m', '%Y'] : ['%m', '%d', '%Y'];
  const yearLast = Object.entries(DATE_MARKS).flatMap(([mark, hint]) =>
    Object.entries(CLOCKS).map(
      ([clockFormat, clock]): FastParser => ({
        kind: 'date',
        order,
        pattern: `\\d\\d?[${mark}]\\d\\d?[${mark}]${YEAR}${clock}`,
        cast: (text) => sql`try_strptime(${text}, ${parts.join(mark) + clockFormat})`,
        hints: hint | HINT.eitherOrder | (order === 'dmy' ? HINT.dayFirst : HINT.monthFirst),
      }),
    ),
  );
  return [ISO, ...yearLast];
}

/** The parsers whose cells have, under this format, the value that their cast gives. The narrowest come first. */
export function fastParsers(format: CellFormat): FastParser[] {
  const { type } = format;
  return [
    ...(type === 'auto' || type === 'number' ? numberParsers(format) : []),
    ...(type === 'auto' || type === 'date' ? dateParsers(format) : []),
  ];
}

/** The first parser that fits the most of these cells, if that is nearly all of them. */
export function fastParserFor(texts: readonly string[], format: CellFormat): FastParser | undefined {
  const parsers = fastParsers(format);
  const fits = parsers.map(({ pattern }) => {
    const whole = new RegExp(`^(?:${pattern})$`);
    return texts.filter((text) => whole.test(text)).length;
  });
  const most = Math.max(...fits);
  return most > 0.98 * texts.length ? parsers[fits.indexOf(most)] : undefined;
}

/** The cell as a DECIMAL or a TIMESTAMP, or null if it does not have the parser's form. */
export function parseFast(text: Sql, parser: FastParser): Sql {
  return cases([[matches(text, parser.pattern), parser.cast(text)]]);
}

/** A DuckDB type that may hold a column, and how to tell that it does. */
export interface NativeParser {
  type: SourceType;
  storage: string;
  cast(text: Sql): Sql;
  /** Whether the cell is just what DuckDB prints for its cast, which is then its exact value. */
  fits(text: Sql): Sql;
}

/** The parser for cells that are written like `example`, if DuckDB prints one of its types in that way. */
export function nativeParser(example: string, decimalMark?: string): NativeParser | undefined {
  const parser = (type: SourceType, storage: string): NativeParser => {
    const cast = (text: Sql): Sql => sql`try_cast(${text} as ${trusted(storage)})`;
    // A date of another length is `infinity`, or has a fraction or an era.
    const sameLength = (text: Sql): Sql => (type === 'number' ? sql`true` : sql`strlen(${text}) = ${example.length}`);
    const fits = (text: Sql): Sql =>
      sql`cast(${cast(text)} as varchar) is not distinct from ${text} and ${sameLength(text)}`;
    return { type, storage, cast, fits };
  };
  if (/^-?\d+$/.test(example)) return parser('number', 'BIGINT');
  if (/^\d{4}-\d\d-\d\d$/.test(example)) return parser('date', 'DATE');
  if (/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/.test(example)) return parser('timestamp', 'TIMESTAMP');
  const places = /^-?\d+\.(\d{1,12})$/.exec(example)?.[1]?.length;
  // Three digits after a point may be thousands.
  return places && places !== 3 && decimalMark !== ',' ? parser('number', `DECIMAL(18,${places})`) : undefined;
}

/** Whether a number ends like `1.234` or `1,234`. */
export function mayBeAmbiguous(text: Sql, { kind }: FastParser): Sql {
  return kind === 'number' ? sql`(${text} like '%.___' or ${text} like '%,___')` : sql`false`;
}
