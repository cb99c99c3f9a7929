// What a cell of a web page stands for. Spreadsheets that save a page put the whole number beside what they show.
import { TEXT_FORMULA } from '../delimited/layout.ts';
import { KIND } from '../kinds.ts';
import { type CellValue, numberReaders } from './numbers.ts';
import type { Attributes } from './xml.ts';

/** LibreOffice's `sdnum`: two languages and a format, whose letters are Excel's only if its language is English. */
const ENGLISH_FORMAT = /^(?:(?:1033|2057);(?:0;(.*))?|\d+;(?:1033|2057);(.*))$/s;
const SHOWN_NUMBER = /^[-(]?\p{Sc}? ?\d[\d.,'\s]*\p{Sc}?[%)]?$/u;
const BOOLEAN_OR_ERROR = /^(TRUE$|FALSE$|#[A-Z])/;
const MOST_PLACES = 12;

/** Whether the text is this number with some of its digits rounded away. */
function isRounded(shown: string, value: number): boolean {
  if (!SHOWN_NUMBER.test(shown)) return false;
  const digits = Number(shown.replace(/\D/g, ''));
  const scaled = Array.from({ length: MOST_PLACES }, (_, places) =>
    Number((Math.abs(value) * 10 ** places).toPrecision(15)),
  );
  return !scaled.includes(digits) && scaled.some((one) => Math.round(one) === digits);
}

function showsYearOf(shown: string, day: string): boolean {
  return shown.includes(day.slice(/\d{4}/.test(shown) ? 0 : 2, 4));
}

/** Gives a function from the text that a cell shows, and its attributes, to its value. */
export function htmlCellReader(): (shown: string, attributes: Attributes) => CellValue {
  const readerOf = numberReaders();
  return (shown, { sdval, sdnum = '', 'x:num': stored = sdval, 'x:str': text }) => {
    if (!stored || BOOLEAN_OR_ERROR.test(shown)) return [text || shown.replace(TEXT_FORMULA, '$1'), KIND.written];
    const [isEnglish, own, other] = ENGLISH_FORMAT.exec(sdnum) ?? [];
    if (isEnglish) {
      const value = readerOf(own || other || 'General')(stored);
      // The page does not say whether its days count from 1900 or from 1904, but the year that it shows does.
      const isDay = value[1] === KIND.date || value[1] === KIND.timestamp;
      return isDay && !showsYearOf(shown, value[0]) ? [shown, KIND.written] : value;
    }
    return isRounded(shown, Number(stored)) ? readerOf('General')(stored) : [shown, KIND.written];
  };
}
