import { cases, type Sql, sql, trusted } from '../base/sql.ts';
import { CLUE } from './clues.ts';
import { isUtc } from './dates.ts';
import { bareFigures } from './numbers.ts';
import { either, matches, POINT, THOUSANDS } from './patterns.ts';
import type { Reading } from './reading.ts';

/**
 * One narrow way to write numbers or dates, which a single pattern and a cast can read exactly. A column that keeps to
 * one is read several times as fast as by `canonical`, which has to try them all.
 */
export interface ShortForm {
  kind: 'number' | 'date';
  /** Reads the same in JavaScript and in DuckDB. */
  pattern: string;
  cast(text: Sql): Sql;
  /** The clues that a cell of this form can give, unless it {@link mayBeDoubtful}. */
  clues: number;
}

const NUMBER_SIZES = [
  { wholes: 12, places: 6 },
  { wholes: 18, places: 20 },
];

function numberForms({ decimalMark: { value: mark } }: Reading): ShortForm[] {
  return NUMBER_SIZES.map(({ wholes, places }) => {
    const groups = `[1-9]\\d{0,2}(?:${THOUSANDS[mark]}\\d{3}){1,${wholes / 3 - 1}}`;
    return {
      kind: 'number',
      pattern: `-?${either('0', `[1-9]\\d{0,${wholes - 1}}`, groups)}(?:${POINT[mark]}\\d{1,${places}})?`,
      cast: (text) => sql`cast(${bareFigures(text, mark)} as ${trusted(`decimal(${wholes + places}, ${places})`)})`,
      clues: mark === '.' ? CLUE.point : CLUE.comma,
    };
  });
}

const YEAR = '[1-9]\\d{3}';
const ISO: ShortForm = {
  kind: 'date',
  pattern: `${YEAR}-\\d\\d-\\d\\d(?:[ T](?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d{1,6}0{0,3})?(?:Z|\\+00(?::00)?)?)?`,
  cast: (text) => sql`try_cast(${text} as timestamp)`,
  clues: 0,
};
const DATE_MARKS = { '/': CLUE.slashes, '.': CLUE.dots, '-': CLUE.dashes };
const CLOCKS = { '': '', ' %H:%M': ' [0-2]?\\d:[0-5]\\d', ' %H:%M:%S': ' [0-2]?\\d:[0-5]\\d:[0-5]\\d' };

function dateForms(reading: Reading): ShortForm[] {
  if (!isUtc(reading)) return [];
  const order = reading.dateOrder.value;
  const parts = order === 'dmy' ? ['%d', '%m', '%Y'] : ['%m', '%d', '%Y'];
  const yearLast = Object.entries(DATE_MARKS).flatMap(([mark, clue]) =>
    Object.entries(CLOCKS).map(
      ([format, clock]): ShortForm => ({
        kind: 'date',
        pattern: `\\d\\d?[${mark}]\\d\\d?[${mark}]${YEAR}${clock}`,
        cast: (text) => sql`try_strptime(${text}, ${parts.join(mark) + format})`,
        clues: clue | CLUE.eitherOrder | (order === 'dmy' ? CLUE.dayFirst : CLUE.monthFirst),
      }),
    ),
  );
  return [ISO, ...yearLast];
}

/** The forms whose cells have, under this reading, the value that their cast gives. The narrowest come first. */
export function shortForms(reading: Reading): ShortForm[] {
  const { type } = reading;
  return [
    ...(type === 'auto' || type === 'number' ? numberForms(reading) : []),
    ...(type === 'auto' || type === 'date' ? dateForms(reading) : []),
  ];
}

/** The first form that fits the most of these cells, if that is nearly all of them. */
export function shortFormOf(texts: readonly string[], reading: Reading): ShortForm | undefined {
  const forms = shortForms(reading);
  const fits = forms.map(({ pattern }) => {
    const whole = new RegExp(`^(?:${pattern})$`);
    return texts.filter((text) => whole.test(text)).length;
  });
  const most = Math.max(...fits);
  return most > 0.98 * texts.length ? forms[fits.indexOf(most)] : undefined;
}

/** The cell as a DECIMAL or a TIMESTAMP, or null if it does not have this form. */
export function shortValue(text: Sql, form: ShortForm): Sql {
  return cases([[matches(text, form.pattern), form.cast(text)]]);
}

/** Whether a number ends like `1.234` or `1,234`. */
export function mayBeDoubtful(text: Sql, { kind }: ShortForm): Sql {
  return kind === 'number' ? sql`(${text} like '%.___' or ${text} like '%,___')` : sql`false`;
}
