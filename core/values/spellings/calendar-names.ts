// The names of months and weekdays, in the main European languages.

import { lazy } from '../../base/lazy.ts';
import { bind, cases, type Sql, sql } from '../../base/sql.ts';
import { either, LETTER, MONTH_NAME, MONTHS, matches } from '../patterns.ts';
import { type Spelling, substitution } from './spelling.ts';

const LANGUAGES = 'en en-GB de de-AT fr es it pt nl sv da nb fi pl cs sk hu ro el tr ru uk'.split(' ');

type Part = 'month' | 'weekday';

/** Every name of a day's month or weekday: long and short, alone and in a date, where some languages inflect it. */
function namesOf(part: Part, days: Date[]): Set<string>[] {
  const formats = LANGUAGES.flatMap((language) =>
    ['long', 'short'].flatMap((width) =>
      [undefined, 'numeric' as const].map((day) => new Intl.DateTimeFormat(language, { [part]: width, day })),
    ),
  );
  const nameIn = (format: Intl.DateTimeFormat, day: Date): string =>
    (format.formatToParts(day).find(({ type }) => type === part)?.value ?? '').toLowerCase().replace('.', '');
  return days.map((day) => new Set(formats.map((format) => nameIn(format, day)).filter((name) => /^\D+$/.test(name))));
}

// SQL searches these as text, since a list of this length is slow to plan.

/** `|sun=0|mon=1|`. */
const weekdayNumbers = lazy(() => {
  const week = Array.from({ length: 7 }, (_, day) => new Date(2026, 1, day + 1));
  const entries = namesOf('weekday', week).flatMap((names, day) => [...names].map((name) => `|${name}=${day}`));
  return entries.join('');
});

/** `|maj=05|okt=10`. A name that two languages give to different months is left out. */
const monthNumbers = lazy(() => {
  const year = Array.from({ length: 12 }, (_, month) => new Date(2026, month, 15));
  const months = namesOf('month', year);
  const isClear = (name: string): boolean => months.filter((names) => names.has(name)).length === 1;
  const entries = months.flatMap((names, month) =>
    [...names].filter(isClear).map((name) => `|${name}=${String(month + 1).padStart(2, '0')}`),
  );
  return entries.join('');
});

const WORD = `${LETTER}{3,}`;
const WEEKDAY = `^(${LETTER}{2,}(?:-feira)?)\\.?,? +(?:de[nr] )?`;
const DATE_START = either(
  '\\d+[-/.] ?\\d+[-/.] ?\\d',
  // The mark after the month keeps out codes such as `ref 12abcde34`, which would cost their column the slowest parser.
  `\\d\\d?\\D{1,5}${WORD}[-/., ]\\D*\\d\\d`,
  `${WORD}\\.? +\\d\\d?\\D+\\d\\d`,
);

/** `Saturday, 14 March 2026`. */
export const weekday = substitution(`${WEEKDAY}(${DATE_START}.*)`, '\\2');

/** Whether the word in front of a date, if any, is the weekday of its `day`. Any other word makes the cell text. */
export function weekdayAgrees(text: Sql, day: Sql): Sql {
  const word = sql`lower(regexp_extract(${text}, ${WEEKDAY}, 1))`;
  const agrees = sql`contains(${weekdayNumbers()}, '|' || ${word} || '=' || dayofweek(${day}))`;
  return cases([[matches(text, weekday.shape), agrees]], true);
}

/** A date whose `shape` has four groups: the day, month and year in some order, and then the time. */
function namedMonth(shape: string, groups: string[]): Spelling {
  const standard = (parts: Sql): Sql => {
    const number = sql`left(split_part(${monthNumbers()}, '|' || lower(${parts}.month) || '=', 2), 2)`;
    const month = sql`${MONTHS}[try_cast(${number} as integer)]`;
    return sql`${parts}.day || ' ' || ${month} || ' ' || ${parts}.year || ${parts}.time`;
  };
  return {
    shape,
    rewrite: (text) => bind('named', sql`regexp_extract(${text}, ${`^${shape}$`}, ${[...groups, 'time']})`, standard),
  };
}

const DAY = '(\\d\\d?)(?:st|nd|rd|th|er|\\.?º|\\.)?';
const TIME = '((?:,? +\\d\\d?[:.]\\d.*)?)';

/** Russian, Ukrainian and Polish abbreviate the word for year after it. */
const YEAR = '(\\d{4})(?:[ \\x{202F}]?[грr]\\.)?';

export const calendarNames: Spelling[] = [
  // 14. März 2026, 14 de marzo de 2026, 14th of March, 2026
  namedMonth(`${DAY} ?(?:de |of )?(${WORD})\\.?,? (?:de )?${YEAR}${TIME}`, ['day', 'month', 'year']),
  // 14-okt-26, 14.Mar.2026
  namedMonth(`(\\d\\d?)[-/. ](${WORD})\\.?[-/. ](\\d\\d(?:\\d\\d)?)${TIME}`, ['day', 'month', 'year']),
  // Mar-14-2026, Oct. 14th, 2026
  namedMonth(`(${WORD})\\.?[-/ ] ?${DAY}(?:[-/]|,? )(\\d{4})${TIME}`, ['month', 'day', 'year']),
  // 2026. március 14.
  namedMonth(`(\\d{4})\\.? (${WORD})\\.? ${DAY}${TIME}`, ['year', 'month', 'day']),
  // 2026-Mar-14
  namedMonth(`(\\d{4})[-/](${MONTH_NAME})[-/](\\d\\d?)${TIME}`, ['year', 'month', 'day']),
];
