// What a cell of a web page stands for. Spreadsheets that save a page put the whole number beside what they show.
import { TEXT_FORMULA } from '../delimited/layout.ts';
import { KIND } from '../kinds.ts';
import { type CellValue, numberReaders } from './numbers.ts';
import type { Attributes } from './xml.ts';

/** LibreOffice's `sdnum`: two languages and a format, whose letters are Excel's only if its language is English. */
const ENGLISH_FORMAT = /^(?:(?:1033|2057);(?:0;(.*))?|\d+;(?:1033|2057);(.*))$/s;
const BOOLEAN_OR_ERROR = /^(TRUE$|FALSE$|#[A-Z])/;
const EXPONENT = /\dE[-+]\d/i;
const PLAIN_NUMBER = /^[1-9][\d.,'\s]*$/;
/** Such as 3/14/26, 14.03., 14-Mar, Mar 26, 2026 or 20260314. */
const DATE_SHAPE = /\d[-/]\d|\d\.\d\d?\.|\d[-. /]+\p{L}{3}|\p{L}{3}[-. /]+\d|^\d{4}(\d{4})?$|\d[年月]/u;
/** The serial numbers of 1900 are small numbers far more often than days. */
const FIRST_LIKELY_DAY = 367;
const MOST_PLACES = 12;
const LONGEST_LABEL = 40;

/** Whether the text has this number's digits, with perhaps the last of them rounded away. */
function showsDigitsOf(shown: string, value: number): boolean {
  const digits = Number(shown.replace(/\D/g, ''));
  const scaled = Array.from({ length: MOST_PLACES }, (_, places) => (Math.abs(value) * 10 ** places).toPrecision(15));
  return scaled.some((one) => Math.round(Number(one)) === digits);
}

const isDay = ([, kind]: CellValue): boolean => kind === KIND.date || kind === KIND.timestamp;

const showsNumber = (shown: string, digits: string): boolean =>
  (shown.match(/\d+/g) ?? []).some((run) => Number(run) === Number(digits));

function showsYearOf(shown: string, [day]: CellValue): boolean {
  return /\d{4}/.test(shown) ? shown.includes(day.slice(0, 4)) : showsNumber(shown, day.slice(2, 4));
}

/** Whether a format has made a code of a whole number, such as INV-00123, in which case the text is all there is to it. */
function isCode(shown: string, stored: string): boolean {
  return /^\d+$/.test(stored) && !PLAIN_NUMBER.test(shown) && shown.replace(/\D/g, '').replace(/^0+/, '') === stored;
}

/** A number format that has what the text shows besides its digits, such as a currency, or Dr and Cr. */
function formatLike(shown: string): string {
  const label = shown.replace(/[\d.,'"\s]+/g, ' ').slice(0, LONGEST_LABEL);
  return `General"${label}";General"${label}"`;
}

/**
 * Gives a function from the text that a cell shows, and its attributes, to its value. A stored number always counts,
 * since the text may hide any part of it. Where the page has no format for it, the text says what kind of value it is.
 */
export function htmlCellReader(): (shown: string, attributes: Attributes) => CellValue {
  const [readerOf, readerFrom1904] = [numberReaders(), numberReaders(true)];
  /** The page does not say whether its days count from 1900 or from 1904, but a whole date shows that by its year. */
  const dayOf = (shown: string, stored: string): CellValue => {
    const [usual, from1904] = [readerOf('yyyy-mm-dd')(stored), readerFrom1904('yyyy-mm-dd')(stored)];
    const hasYear = /\d{4}/.test(shown) || (shown.match(/\d+|\p{L}+/gu) ?? []).length >= 3;
    return hasYear && !showsYearOf(shown, usual) && showsYearOf(shown, from1904) ? from1904 : usual;
  };

  const dayShown = (shown: string, stored: string): CellValue | undefined => {
    const isNumber = EXPONENT.test(shown) || showsDigitsOf(shown, Number(stored));
    if (isNumber || !DATE_SHAPE.test(shown) || Number(stored) < FIRST_LIKELY_DAY) return undefined;
    const day = dayOf(shown, stored);
    return isDay(day) && (showsYearOf(shown, day) || showsNumber(shown, day[0].slice(8, 10))) ? day : undefined;
  };

  const withoutFormat = (shown: string, stored: string): CellValue => {
    const hours = /^(-?\d+):\d\d/.exec(shown)?.[1];
    if (hours) return readerOf(hours.startsWith('-') || Number(hours) > 23 ? '[h]:mm' : 'h:mm')(stored);
    if (isCode(shown, stored)) return [shown, KIND.written];
    return dayShown(shown, stored) ?? readerOf(formatLike(shown))(stored);
  };

  return (shown, { sdval, sdnum = '', 'x:num': stored = sdval, 'x:str': text }) => {
    if (!stored || BOOLEAN_OR_ERROR.test(shown)) return [text || shown.replace(TEXT_FORMULA, '$1'), KIND.written];
    const [isEnglish, own, other] = ENGLISH_FORMAT.exec(sdnum) ?? [];
    if (!isEnglish) return withoutFormat(shown.trim(), stored);
    const value = readerOf(own || other || 'General')(stored);
    return isDay(value) ? dayOf(shown, stored) : value;
  };
}
