// What a sheet's number stands for, given its format.

import { format, getFormatFromId, getFormatInfo } from 'numfmt';
import { Damage } from '../../base/damage.ts';
import { Decimal } from '../../base/decimal.ts';
import { currencyPrefix } from '../../values/spellings/currency.ts';
import { KIND } from '../kinds.ts';

/** The text of what a cell stands for, and its {@link KIND}. */
export type CellValue = [text: string, kind: number];

export const booleanCell = (isTrue: boolean): CellValue => [isTrue ? 'TRUE' : 'FALSE', KIND.boolean];

/** Turns the number in a cell into the text of what it stands for. */
export type NumberReader = (stored: string) => CellValue;

const DIGITS = 15;
const DAY_MS = 86_400_000;
/** The serial number of 1 January 1970 in the two date systems. */
const EPOCH = { from1900: 25_569, from1904: 24_107 };
/** Excel's 1900 has a 29 February, with this serial number. */
const LEAP_DAY = 60;
const YEAR_10000_MS = 253_402_300_800_000;

const SHORT_NUMBER = /^-?(0|[1-9]\d*)(\.\d*[1-9])?$/;

/** A whole number that is stored exactly keeps every digit. Any other has the 15 that Excel shows. */
const readNumber: NumberReader = (stored) => {
  if (stored.length <= DIGITS && SHORT_NUMBER.test(stored)) return [stored, KIND.number];
  const value = Number(stored);
  if (!Number.isFinite(value)) return [stored, KIND.written];
  if (/^-?[1-9]\d*$/.test(stored)) return [stored, KIND.number];
  if (Number.isSafeInteger(value)) return [String(value), KIND.number];
  const shortest = String(Number(value.toPrecision(DIGITS)));
  return [shortest.includes('e') ? Decimal(shortest).toFixed() : shortest, KIND.number];
};

function clock(ms: number): string {
  const rest = new Date(ms % 3_600_000).toISOString().slice(13, ms % 1000 ? 23 : 19);
  return String(Math.floor(ms / 3_600_000)).padStart(2, '0') + rest;
}

function duration(ms: number): CellValue {
  return [(ms < 0 ? '-' : '') + clock(Math.abs(ms)), ms >= 0 && ms < DAY_MS ? KIND.time : KIND.written];
}

function moment(sinceEpoch: number): CellValue {
  const day = new Date(sinceEpoch).toISOString().slice(0, 10);
  const ms = sinceEpoch - Math.floor(sinceEpoch / DAY_MS) * DAY_MS;
  return ms ? [`${day} ${clock(ms)}`, KIND.timestamp] : [day, KIND.date];
}

/** The whole value counts, whatever part of it the format shows. Excel keeps time to the millisecond. */
function momentReader(shows: 'date' | 'time' | 'duration', from1904: boolean): NumberReader {
  return (stored) => {
    const ms = Math.round(Number(stored) * DAY_MS);
    if (shows === 'duration' && Number.isSafeInteger(ms)) return duration(ms);
    const day = Math.floor(ms / DAY_MS);
    if (day === 0 && (shows === 'time' || (!from1904 && ms > 0))) return [clock(ms), KIND.time];
    const epoch = from1904 ? EPOCH.from1904 : EPOCH.from1900 - (day < LEAP_DAY ? 1 : 0);
    const midnight = (day - epoch) * DAY_MS;
    if (!(day >= (from1904 ? 0 : 1) && midnight < YEAR_10000_MS)) return readNumber(stored);
    const time = ms % DAY_MS ? ` ${clock(ms % DAY_MS)}` : '';
    if (!from1904 && day === LEAP_DAY) return [`1900-02-29${time}`, KIND.written];
    return moment(midnight + (ms % DAY_MS));
  };
}

/** A code such as 00123 or 012-34-5678 is what its format shows. A number that the format would round is itself. */
function paddedReader(pattern: string): NumberReader {
  return (stored) => {
    const [text, kind] = readNumber(stored);
    const shown = /^\d{1,15}$/.test(text)
      ? format(pattern, Number(text), { throws: false, invalid: text }).trim()
      : text;
    return shown === text ? [text, kind] : [shown, KIND.written];
  };
}

/** The text that one section of a format shows besides the number: quoted, escaped, or a currency in brackets. */
function literalsOf(section: string): string[] {
  const shown = section.replace(
    /"([^"]*)"|\\(.)|[_*].|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|General|[0#?.,]/gi,
    (_, quoted, escaped, currency) => quoted ?? escaped ?? (currency ? ` ${currency} ` : ' '),
  );
  return shown.split(/[\s()+-]+/).filter(Boolean);
}

const CONDITION = /\[[<>=]+[^\]]*\]/;

/** Finds the section of a format that shows a number. Zero is labelled as a positive number, unless there are conditions. */
function sectionFinder(sections: string[]): (number: string) => { index: number; hidesMinus: boolean } {
  if (!sections.some((section) => CONDITION.test(section))) {
    return (number) => {
      const hidesMinus = number.startsWith('-') && sections.length > 1;
      return { index: hidesMinus ? 1 : 0, hidesMinus };
    };
  }
  // With the same conditions, each section shows its own position.
  const numbered = sections.map((section, index) => `${CONDITION.exec(section) ?? ''}General"@${index}"`).join(';');
  return (number) => {
    const [shown = '', index] = format(numbered, Number(number), { throws: false }).split('@');
    return { index: Number(index), hidesMinus: !shown.startsWith('-') };
  };
}

/** A currency, `Dr` or `Cr` that only the format shows is read as if it were written. */
function labelledReader(pattern: string): NumberReader | undefined {
  const sections = (pattern.match(/(?:"[^"]*"|\\.|[^;])+/g) ?? []).slice(0, 3);
  const labels = sections.map(literalsOf).map((literals) => ({
    currency: literals.map(currencyPrefix).findLast((prefix) => prefix && !/^[A-QS-Z] $/.test(prefix)) ?? '',
    side: literals.find((literal) => /^[dc]r\.?$/i.test(literal)),
  }));
  if (!labels.some(({ currency, side }) => currency || side)) return undefined;
  const sectionOf = sectionFinder(sections);
  return (stored) => {
    const [text, kind] = readNumber(stored);
    if (kind !== KIND.number) return [text, kind];
    const { index, hidesMinus } = sectionOf(text);
    const { currency = '', side } = labels[index] ?? {};
    if (!side) return [currency + text, kind];
    // A section for negative numbers shows their side in place of the minus.
    return [`${currency}${hidesMinus ? text.replace('-', '') : text} ${side}`, KIND.number | KIND.written];
  };
}

/** Formats that are built in only for East Asian and Thai versions of Excel, all of them dates and times. */
function builtIn(id: number): string {
  if ([32, 33, 75, 76, 78, 80].includes(id)) return 'h:mm';
  const isDate = (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81);
  return isDate ? 'yyyy-mm-dd' : getFormatFromId(id) || 'General';
}

/** Excel allows 255 characters. The time to parse a pattern grows with the square of its length. */
const LONGEST_PATTERN = 2000;

/** The reader for a number format, given as its pattern or as the number of a built-in one. */
export function numberReader(numberFormat: string | number, from1904: boolean): NumberReader {
  const pattern = typeof numberFormat === 'number' ? builtIn(numberFormat) : numberFormat;
  if (pattern.length > LONGEST_PATTERN) throw new Damage('a number format is too long');
  const { type } = getFormatInfo(pattern);
  const unquoted = pattern.replace(/"[^"]*"|[\\_*]./g, '');
  if (/\[(h+|m+|s+)\]/i.test(unquoted)) return momentReader('duration', from1904);
  if (type === 'date' || type === 'datetime') return momentReader('date', from1904);
  if (type === 'time') return momentReader('time', from1904);
  // A built-in format shows the currency of whichever computer opens the file.
  const labelled = typeof numberFormat === 'string' ? labelledReader(pattern) : undefined;
  if (labelled) return labelled;
  const [positive = ''] = unquoted.replace(/\[[^\]]*\]/g, '').split(';');
  return /^[-() #]*0[-() ]*[0#][-() 0#]*$/.test(positive) ? paddedReader(pattern) : readNumber;
}

/** A workbook's {@link numberReader}. Its cells share a few formats, so each is parsed once. */
export function numberReaders(from1904 = false): (numberFormat: string | number) => NumberReader {
  const readers = new Map<string | number, NumberReader>();
  return (numberFormat) => readers.getOrInsertComputed(numberFormat, () => numberReader(numberFormat, from1904));
}

const ISO_MOMENT = /^(?:(\d{4}-\d\d-\d\d)(?:T|$)|T?)(?:(\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))?Z?)?$/;
const ISO_DURATION = /^(-?)P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/;

/** The day that a time without a date is given. */
const NO_DAY = '1899-12-30';

function toMs([hours, minutes, seconds]: (string | undefined)[]): number {
  return Math.round((Number(hours ?? 0) * 3600 + Number(minutes ?? 0) * 60 + Number(seconds ?? 0)) * 1000);
}

/** The milliseconds in an ISO duration, if the text is one. */
function msOfDuration(stored: string): number | undefined {
  const [isDuration, sign, days, ...length] = ISO_DURATION.exec(stored) ?? [];
  return isDuration ? (sign ? -1 : 1) * (Number(days ?? 0) * DAY_MS + toMs(length)) : undefined;
}

/** An ISO duration in days, as a sheet stores it. */
export const serialOfDuration = (stored: string): number => (msOfDuration(stored) ?? Number.NaN) / DAY_MS;

/** A date, time or duration in ISO's form. Its ISO text has a float's noise, so it is rounded to the millisecond. */
export const readIsoMoment: NumberReader = (stored) => {
  const length = msOfDuration(stored);
  if (length !== undefined) return duration(length);
  const [isMoment, day = NO_DAY, ...time] = ISO_MOMENT.exec(stored) ?? [];
  const midnight = Date.parse(day);
  const isRealDay = isMoment && Number.isFinite(midnight) && new Date(midnight).toISOString().startsWith(day);
  if (!isRealDay) return [stored, KIND.written];
  return day === NO_DAY && time[0] ? duration(toMs(time)) : moment(midnight + toMs(time));
};
