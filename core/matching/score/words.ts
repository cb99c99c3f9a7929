// Splits text into words and references, so that `Chq 10413` and `CHECK PAID 00010413` have one in common.

const NOT_ASCII = /[^\t -~]/;
const OTHER_SIGN = /[^\p{L}\p{N}\t -~]/gu;
const DIGIT = /\d/;
const DIGITS = /^\d+$/;
/** `dep8737` and `10413chq`. Other mixtures of letters and digits are codes, which stay whole. */
const GLUED = /^(?:(\p{L}+)(\d{3,})|(\d{4,})(\p{L}{3,}))$/u;
const LONG_RUN = /\d{5,}/g;
/** What may stand between the parts of one number, as in `2026-0413`. */
const JOINERS = '-/._';
const TAB = 0x09;

/** Without case and accents, and with no signs but those of ASCII. */
function folded(text: string): string {
  const lower = text.toLowerCase();
  if (!NOT_ASCII.test(lower)) return lower;
  return lower.normalize('NFKD').replace(/\p{M}/gu, '').replaceAll('ß', 'ss').replace(OTHER_SIGN, ' ');
}

const HAS = { letter: 1, digit: 2 } as const;

/** What a character of folded text adds to a token, or 0 if it ends one. */
function kindOf(code: number): number {
  if (code >= 0x30 && code <= 0x39) return HAS.digit;
  return (code >= 0x61 && code <= 0x7a) || (code >= 0x41 && code <= 0x5a) || code > 0x7f ? HAS.letter : 0;
}

const withoutZeros = (digits: string): string => (digits[0] === '0' ? digits.replace(/^0+(?=\d)/, '') : digits);
/** Banks write `ü` as `ue` or as `u`, so all three are one. */
const plainWord = (word: string): string =>
  word.length > 3 && /[aou]e/.test(word) ? word.replace(/(?<=[aou])e/g, '') : word;

export const hasDigit = (token: string): boolean => DIGIT.test(token);
export const isNumber = (token: string): boolean => DIGITS.test(token);

/** Gives each token of a row's text in order, with the position of its column. */
export function splitText(text: string, take: (token: string, column: number) => void): void {
  const plain = folded(text);
  let column = 0;
  /** The digits of the number that is being read, its parts so far, and where the last of them ended. */
  let joined = '';
  let parts = 0;
  let end = -1;
  const endNumber = (): void => {
    // `05.03.27` is a date, and would pass for a reference once it was joined.
    const isShortDate = parts === 3 && joined.length <= 6;
    if (parts > 1 && !isShortDate) take(withoutZeros(joined), column);
    joined = '';
    parts = 0;
  };
  const takeNumber = (digits: string, at: number): void => {
    if (at !== end + 1 || !JOINERS.includes(plain[end]!)) endNumber();
    take(withoutZeros(digits), column);
    joined += digits;
    parts++;
    end = at + digits.length;
  };
  const takeMixture = (piece: string, at: number): void => {
    const [, before, last, first, after] = GLUED.exec(piece) ?? [];
    if (before && last) {
      take(plainWord(before), column);
      takeNumber(last, at + before.length);
    } else if (first && after) {
      take(withoutZeros(first), column);
      take(plainWord(after), column);
    } else {
      take(piece, column);
      for (const run of piece.match(LONG_RUN) ?? []) take(withoutZeros(run), column);
    }
  };
  for (let at = 0, from = 0, has = 0; at <= plain.length; at++) {
    const code = at < plain.length ? plain.charCodeAt(at) : TAB;
    const kind = kindOf(code);
    has |= kind;
    if (kind !== 0) continue;
    if (has & HAS.letter) endNumber();
    if (has === HAS.letter) take(plainWord(plain.slice(from, at)), column);
    else if (has === HAS.digit) takeNumber(plain.slice(from, at), from);
    else if (has !== 0) takeMixture(plain.slice(from, at), from);
    if (code === TAB) {
      endNumber();
      column++;
    }
    from = at + 1;
    has = 0;
  }
}

const DAY_MS = 86_400_000;

/** The numbers that `splitText` makes of these days and of their months and years, in any usual order. */
export function calendarNumbers(days: Iterable<number>): Set<string> {
  const numbers = new Set<string>();
  for (const day of new Set(days)) {
    const date = new Date(day * DAY_MS);
    const year = String(date.getUTCFullYear());
    const [mm, dd] = [date.getUTCMonth() + 1, date.getUTCDate()].map((part) => String(part).padStart(2, '0'));
    const months = [`${year}${mm}`, `${mm}${year}`];
    const dates = [`${year}${mm}${dd}`, `${dd}${mm}${year}`, `${mm}${dd}${year}`];
    for (const digits of [year, ...months, ...dates]) numbers.add(withoutZeros(digits));
  }
  return numbers;
}
