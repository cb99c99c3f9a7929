// Format hints: what a cell shows of its side's decimal mark and date order.

import { any, cases, list, type Sql, sql } from '../base/sql.ts';
import type { DateOrder, DecimalMark, LedgerSide } from './cell-format.ts';
import { mayEndDate } from './dates.ts';
import { RARE_NUMBER } from './numbers.ts';
import {
  DASHED,
  digits,
  either,
  holding,
  isFormatted,
  LETTER,
  matches,
  mayBeUuid,
  startsWithLetter,
  TIME_AFTER_DATE,
  VERSION,
  WHOLE,
  YEAR_FIRST,
  yearLast,
} from './patterns.ts';
import { debitCredit, mayHaveSide } from './spellings/debit-credit.ts';

/** What a column's cells show of how they are written, one bit each. Snapshots store them, so a bit keeps its meaning. */
export const HINT = {
  point: 1,
  comma: 2,
  /** As in `1.234`. */
  ambiguousPoint: 4,
  /** As in `1,234`. */
  ambiguousComma: 8,
  dayFirst: 16,
  monthFirst: 32,
  eitherOrder: 64,
  slashes: 128,
  dots: 256,
  dashes: 512,
  /** As in `1.234.567`. It suggests a decimal comma in its own column only, since addresses and phone numbers look the same. */
  dotGroups: 1024,
  /** A cell is no number, so the column says nothing of the decimal mark in the rest of its file. */
  words: 2048,
  /** As in `75 CR`. */
  ledgerSide: 4096,
  /** A date whose order is plain, as in `2026-03-14`. */
  otherDates: 8192,
  /** As in `14-03-26`. Its order counts only if the column holds dates, and only there. */
  dashed: 16384,
  /** As in `Sat 14/03/2026`. Its order counts only in its own column, since the word may not be a weekday. */
  afterWord: 32768,
} as const;

/** The hints of cells that have a different value under each format. */
export const AMBIGUOUS_HINTS = HINT.ambiguousPoint | HINT.ambiguousComma | HINT.eitherOrder | HINT.ledgerSide;

/** The hints that only say what kind of cells a column has. They change no value in it. */
export const KIND_HINTS = HINT.words | HINT.otherDates;

export const ALL_HINTS = Object.values(HINT).reduce((all, hint) => all | hint, 0);

/** A setting of a side's format that its cells can leave ambiguous. */
export interface FormatSetting<T extends string = string> {
  setting: 'decimalMark' | 'dateOrder' | 'negativeSide';
  /** The type of column that it applies to, besides `auto`. */
  type: 'number' | 'date';
  /** What an error says of an ambiguous column, and what it asks for. */
  wording: [ambiguity: string, remedy: string];
  /** Each answer, with the hint of a cell that can only be read that way. */
  answers: readonly [readonly [T, number], readonly [T, number]];
  /** The hints of cells that have a different value under each answer. */
  ambiguousHints: number;
  /** Two columns that share one of these hints are written in the same form. */
  form: number;
}

export const DECIMAL_MARK: FormatSetting<DecimalMark> = {
  setting: 'decimalMark',
  type: 'number',
  wording: ['could have a decimal point or a decimal comma', 'the decimal mark'],
  answers: [
    ['.', HINT.point],
    [',', HINT.comma],
  ],
  ambiguousHints: HINT.ambiguousPoint | HINT.ambiguousComma,
  form: HINT.ambiguousPoint | HINT.ambiguousComma,
};

export const DATE_ORDER: FormatSetting<DateOrder> = {
  setting: 'dateOrder',
  type: 'date',
  wording: ['could be day first or month first', 'the date order (dmy or mdy)'],
  answers: [
    ['dmy', HINT.dayFirst],
    ['mdy', HINT.monthFirst],
  ],
  ambiguousHints: HINT.eitherOrder,
  form: HINT.slashes | HINT.dots | HINT.dashes | HINT.dashed,
};

/** No cell can show which side of a ledger is negative. */
export const NEGATIVE_SIDE: FormatSetting<LedgerSide> = {
  setting: 'negativeSide',
  type: 'number',
  wording: ['could have its credits or its debits negative', 'the negative side (cr or dr)'],
  answers: [
    ['cr', 0],
    ['dr', 0],
  ],
  ambiguousHints: HINT.ledgerSide,
  form: HINT.ledgerSide,
};

export const FORMAT_SETTINGS: readonly FormatSetting[] = [DECIMAL_MARK, DATE_ORDER, NEGATIVE_SIDE];

const MONTH = '(?:0?[1-9]|1[0-2])';
const LATE_DAY = '(?:1[3-9]|2\\d|3[01])';
export const DATE_FORMS = [
  [HINT.slashes, '/'],
  [HINT.dots, '.'],
  [HINT.dashes, '-'],
] as const;
export const DATE_ORDERS = [
  [HINT.dayFirst, LATE_DAY, MONTH],
  [HINT.monthFirst, MONTH, LATE_DAY],
  [HINT.eitherOrder, MONTH, MONTH],
] as const;

const ORDERS = HINT.dayFirst | HINT.monthFirst | HINT.eitherOrder;

/** Whether a column has shown a date that could be nothing else. */
export function holdsDates(hints = 0): boolean {
  return Boolean(hints & (HINT.otherDates | HINT.slashes | HINT.dots | HINT.dashes));
}

/** The hints of a column that count in the column itself. */
export function hintsForColumn(hints: number, ofDates: boolean): number {
  const own = hints & HINT.dotGroups ? hints | HINT.comma : hints;
  return hints & HINT.dashed && !ofDates ? own & ~ORDERS : own;
}

/** The hints of a column that count in the rest of its file. */
export function hintsForFile(hints: number): number {
  const marks = hints & HINT.words ? HINT.point | HINT.comma : 0;
  const orders = hints & (HINT.dashed | HINT.afterWord) ? ORDERS : 0;
  return hints & ~marks & ~orders;
}

const ANY_YEAR_LAST = yearLast('\\d\\d?', '\\d\\d?');
const withTime = (day: string): string => ` *${day}${either(TIME_AFTER_DATE, '\\D+\\d\\d?:\\d\\d.*')} *`;
const AFTER_WORD = `${LETTER}[^\\d ]+ +(?:de[nr] )?`;
const WORD_THEN_DIGIT = '^[^\\d ]+(?: de[nr])?[^\\dA-Za-z]*\\d';
const OTHER_DATE = withTime(either(YEAR_FIRST, `\\d\\d?[-/ ]${LETTER}{3,}[-/ ]\\d\\d(?:\\d\\d)?`));

/** Words, or a list such as `1,2,3`. A sheet's errors start with `#`, and stand in for numbers. */
const NOT_A_NUMBER = either(`[^#]*${LETTER}{2}.*`, '.*\\d,\\d?\\d?,\\d?\\d?(?:\\D.*)?', '.*, .*');
const MISSING_NUMBER = ['na', 'n/a', 'n.a.', 'nan', 'nil', 'none', 'null', 'inf'];

const ambiguousNumber = (mark: string): string => `[1-9]\\d{0,2}${mark}\\d{3}`;

/** A pattern for the cells that may give a hint which is not among `known`. */
function newHints(known: number): string {
  const ifNew = (hints: number, pattern: string): string[] => (hints & ~known ? [pattern] : []);
  const numbers = [
    ...ifNew(HINT.point, digits('.')),
    ...ifNew(HINT.comma, `[\\d.'\\x{2019}\\pZ]*,\\d+`),
    ...ifNew(HINT.dotGroups, '\\d{1,3}(?:\\.\\d{3}){2,}'),
    ...ifNew(HINT.ambiguousPoint, ambiguousNumber('\\.')),
    ...ifNew(HINT.ambiguousComma, ambiguousNumber(',')),
  ];
  const dates = DATE_ORDERS.flatMap(([order, first, second]) => [
    ...DATE_FORMS.flatMap(([form, mark]) => ifNew(order | form, yearLast(first, second, [mark]))),
    ...ifNew(order | HINT.dashed, `${first}-${second}-\\d\\d`),
  ]);
  return either(
    ...numbers.map(holding),
    ...(dates.length > 0 ? [withTime(either(...dates))] : []),
    ...ifNew(HINT.otherDates, OTHER_DATE),
    ...ifNew(HINT.words, NOT_A_NUMBER),
    // These are few, and may give hints of any kind.
    RARE_NUMBER,
    `${AFTER_WORD}\\d.*`,
  );
}

/** The hints of a date with the year last. */
function dateHints(text: Sql): Sql {
  const marks = DATE_FORMS.map(
    ([hint, mark]) => [sql`regexp_matches(${text}, ${`^\\D*\\d+[${mark}]`})`, hint] as const,
  );
  const form = cases([[sql`regexp_matches(${text}, ${`^\\D*${DASHED}\\b`})`, HINT.dashed], ...marks]);
  const part = (nth: number): Sql => sql`ltrim(regexp_extract(${text}, '(\\d+)\\D(\\d+)', ${nth}), '0')`;
  return cases(
    DATE_ORDERS.map(([hint, first, second]) => [
      sql`regexp_matches(${text}, ${`^\\D*${first}\\D${second}\\D`})`,
      sql`${hint === HINT.eitherOrder ? cases([[sql`${part(1)} = ${part(2)}`, 0]], hint) : hint} | ${form}`,
    ]),
    0,
  );
}

/** The hints of a number's digits, whatever is around them. */
function numberHints(text: Sql): Sql {
  const holds = (body: string): Sql => matches(text, `(?:\\D*${LETTER}\\.)?${holding(body)}(?:${LETTER}\\.\\D*)?`);
  return cases(
    [
      [holds(ambiguousNumber('\\.')), HINT.ambiguousPoint],
      [holds(ambiguousNumber(',')), HINT.ambiguousComma],
      [sql`not regexp_matches(${text}, '[.,]\\d')`, 0],
      [holds(digits('.')), HINT.point],
      [holds(digits(',')), cases([[sql`contains(${text}, ',')`, HINT.comma]], HINT.dotGroups)],
    ],
    0,
  );
}

/** The hints that a cell gives, or 0. Hints among `known` may be left out, which saves most of the work. */
export function hintsOf(text: Sql, known = 0): Sql {
  const hasAny = (marks: string): Sql => any([...marks].map((mark) => sql`contains(${text}, ${mark})`));
  const knowsWords = Boolean(known & HINT.words);
  const hasWords = knowsWords ? sql`true` : matches(text, NOT_A_NUMBER);
  const ofWords = knowsWords ? 0 : cases([[hasWords, HINT.words]], 0);
  const isUnmarked = sql`not (${hasAny('.,/-')} or ${mayHaveSide(text)})`;
  // With spaces alone, a cell may still be words or a date, as `12 High Street` and `14 May 2026` are.
  const isSpaced = sql`contains(${text}, ' ') and ${knowsWords ? mayEndDate(text) : true}`;

  // Text that starts with a letter may still hold a value, as `CHF 7,25` and `Thu 07/08/2031` do.
  const isOnlyWords = cases(
    [
      [sql`not ${hasAny(' $\u00a0')}`, true],
      [sql`not regexp_matches(${text}, ${WORD_THEN_DIGIT})`, true],
    ],
    sql`${isUnmarked} and ${hasWords}`,
  );
  const isOnlyDigits = sql`not ${text} glob '*[!0-9]*'`;
  const isMissing = sql`strlen(${text}) <= 4 and list_position(${MISSING_NUMBER}, lower(${text})) is not null`;

  const isDate = matches(text, `(?:${AFTER_WORD})?${withTime(either(ANY_YEAR_LAST, DASHED))}`);
  const ofDate = sql`${dateHints(text)} | ${cases([[sql`${text} >= 'A'`, HINT.afterWord]], 0)}`;

  const isNumeric = sql`${isFormatted(sql`trim(${text})`)} or ${matches(text, RARE_NUMBER)}`;
  // Only a table could tell a currency from another word, so a number with letters counts as both.
  const ofNumber = sql`${numberHints(text)} | ${cases([[matches(text, debitCredit.shape), HINT.ledgerSide]], ofWords)}`;

  const hints = cases(
    [
      // The first six tests spare most cells the larger patterns.
      [sql`${startsWithLetter(text)} and ${isOnlyWords}`, knowsWords ? 0 : cases([[isMissing, 0]], HINT.words)],
      [isOnlyDigits, 0],
      [sql`${text} < 'A' and ${isUnmarked} and not (${isSpaced})`, 0],
      [sql`${text} like '____-__-__%' and ${text} < ':'`, HINT.otherDates],
      [mayBeUuid(text), HINT.words],
      known === 0
        ? [matches(text, `-?${WHOLE}\\.\\d\\d?`), HINT.point]
        : [sql`not ${matches(text, newHints(known))}`, 0],
      [isDate, cases([[matches(text, VERSION), 0]], ofDate)],
      [matches(text, OTHER_DATE), HINT.otherDates],
      [isNumeric, ofNumber],
    ],
    ofWords,
  );
  return sql`cast(${hints} as usmallint)`;
}

/** A query for the hints in `cells`, rows of `position` and `text`. It gives rows of `position` and `hints`. */
export function hintsQuery(cells: Sql, known: number): Sql {
  return sql`select position, bit_or(${hintsOf(sql`text`, known)}) as hints from ${cells} group by position`;
}

/** Some columns as rows of `position` and `text`, so that one expression serves however many there are. */
export function unpivot(relation: Sql, columns: readonly (readonly [position: number, text: Sql])[]): Sql {
  const positions = columns.map(([position]) => position);
  const texts = list(columns.map(([, text]) => text));
  return sql`(select unnest(${positions}) as position, unnest([${texts}]) as text from ${relation})`;
}
