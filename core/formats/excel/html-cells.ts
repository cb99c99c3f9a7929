// What a cell of a web page stands for. Spreadsheets that save a page put the whole number beside what they show.
import { TEXT_FORMULA } from '../delimited/layout.ts';
import { KIND } from '../kinds.ts';
import { type CellValue, numberReaders } from './numbers.ts';
import type { Attributes } from './xml.ts';

/** LibreOffice's `sdnum`: two languages and a format, whose letters are Excel's only if its language is English. */
const ENGLISH_FORMAT = /^(?:(?:1033|2057);(?:0;(.*))?|\d+;(?:1033|2057);(.*))$/s;
const BOOLEAN_OR_ERROR = /^(TRUE$|FALSE$|#[A-Z])/;
const EXPONENT = /\dE[-+]\d/i;
/** Digits that a format has padded or set apart, such as 00123 or 012-34-5678. */
const CODE = /^(0\d+|[\d() ]+(-\d+)+)$/;
const MOST_PLACES = 12;
const LONGEST_LABEL = 40;

/** Whether the text has this number's digits, with perhaps the last of them rounded away. */
function showsDigitsOf(shown: string, value: number): boolean {
  const digits = Number(shown.replace(/\D/g, ''));
  const scaled = Array.from({ length: MOST_PLACES }, (_, places) => (Math.abs(value) * 10 ** places).toPrecision(15));
  return scaled.some((one) => Math.round(Number(one)) === digits);
}

/** Whether a reader gave a day, and the text has its year, in four digits or in two that stand alone. */
function showsYearOf(shown: string, [day, kind]: CellValue): boolean {
  if (kind !== KIND.date && kind !== KIND.timestamp) return false;
  return /\d{4}/.test(shown) ? shown.includes(day.slice(0, 4)) : shown.split(/\D/).includes(day.slice(2, 4));
}

/** A number format that has what the text shows besides its digits: a code's padding, a currency, or Dr and Cr. */
function formatLike(shown: string, value: number): string {
  if (CODE.test(shown) && showsDigitsOf(shown, value)) return shown.replace(/\d/g, '0');
  const label = shown.replace(/[\d.,'"\s]+/g, ' ').slice(0, LONGEST_LABEL);
  return `General"${label}";General"${label}"`;
}

/**
 * Gives a function from the text that a cell shows, and its attributes, to its value. A stored number always counts,
 * since the text may hide any part of it. Where the page has no format for it, the text says what kind of value it is.
 */
export function htmlCellReader(): (shown: string, attributes: Attributes) => CellValue {
  const [readerOf, readerFrom1904] = [numberReaders(), numberReaders(true)];
  /** The page does not say whether its days count from 1900 or from 1904, but the year that it shows does. */
  const dayShown = (shown: string, stored: string): CellValue | undefined =>
    [readerOf, readerFrom1904].map((reader) => reader('yyyy-mm-dd')(stored)).find((day) => showsYearOf(shown, day));

  const withoutFormat = (shown: string, stored: string): CellValue => {
    const hours = /^(-?\d+):\d\d/.exec(shown)?.[1];
    if (hours) return readerOf(hours.startsWith('-') || Number(hours) > 23 ? '[h]:mm' : 'h:mm')(stored);
    const isNumber = EXPONENT.test(shown) || showsDigitsOf(shown, Number(stored));
    return (isNumber ? undefined : dayShown(shown, stored)) ?? readerOf(formatLike(shown, Number(stored)))(stored);
  };

  return (shown, { sdval, sdnum = '', 'x:num': stored = sdval, 'x:str': text }) => {
    if (!stored || BOOLEAN_OR_ERROR.test(shown)) return [text || shown.replace(TEXT_FORMULA, '$1'), KIND.written];
    const [isEnglish, own, other] = ENGLISH_FORMAT.exec(sdnum) ?? [];
    if (!isEnglish) return withoutFormat(shown.trim(), stored);
    const value = readerOf(own || other || 'General')(stored);
    const isDay = value[1] === KIND.date || value[1] === KIND.timestamp;
    return (isDay ? dayShown(shown, stored) : undefined) ?? value;
  };
}
