// Searches, hashes, compares and copies bytes four at a time. Each may read up to `SLACK` bytes past its end.

export const LF = 0x0a;
export const CR = 0x0d;
export const QUOTE = 0x22;

export const SLACK = 16;

const ONES = 0x01010101;
const LOW_BITS = 0x7f7f7f7f;
const HIGH_BITS = 0x80808080 | 0;
const QUOTES = QUOTE * ONES;
const LINE_FEEDS = LF * ONES;
const RETURNS = CR * ONES;
/** With this bit flipped, a quote and a space change places. The quote then comes straight after the control characters. */
const QUOTE_FLIP = (QUOTE ^ 0x20) * ONES;
const ABOVE_CONTROLS = 0x21 * ONES;

/** A word with this byte in all four places. */
export const repeated = (byte: number): number => Math.imul(byte, ONES);

/** Sets the high bit of a word's first byte that is less than those of `limits`. Bytes after it may be marked too. */
const firstBelow = (word: number, limits: number): number => ((word - limits) | 0) & ~word & HIGH_BITS;

/** Sets the high bit of each byte that is not zero. */
const nonZero = (word: number): number => (((word & LOW_BITS) + LOW_BITS) | 0 | word) & HIGH_BITS;

export const firstMarked = (marks: number): number => (31 - Math.clz32(marks & -marks)) >> 3;

/** The bits of a word's first bytes, of which there are at most three. */
const leading = (bytes: number): number => ((1 << (bytes << 3)) - 1) | 0;

/** Marks a word's first quote or control character, and perhaps any byte after it. */
export const quoteOrControl = (word: number): number => firstBelow(word ^ QUOTE_FLIP, ABOVE_CONTROLS);

/** Marks exactly the bytes of a word that are those of `marks`. */
export const marksIn = (word: number, marks: number): number => ~nonZero(word ^ marks) & HIGH_BITS;

export const countMarked = (marked: number): number => Math.imul(marked >>> 7, ONES) >>> 24;

/** The bits below the first marked one. */
export const beforeFirst = (marked: number): number => ((marked - 1) | 0) & ~marked;

/** The first byte that is one of `marks`, a quote or a control character. */
export function findMark(view: DataView, from: number, marks: number): number {
  for (let at = from; ; at += 4) {
    const word = view.getInt32(at, true);
    const found = firstBelow(word ^ marks, ONES) | quoteOrControl(word);
    if (found !== 0) return at + firstMarked(found);
  }
}

export function findQuoteOrLineEnd(view: DataView, from: number): number {
  for (let at = from; ; at += 4) {
    const word = view.getInt32(at, true);
    if (quoteOrControl(word) === 0) continue;
    const found =
      firstBelow(word ^ QUOTES, ONES) | firstBelow(word ^ LINE_FEEDS, ONES) | firstBelow(word ^ RETURNS, ONES);
    if (found !== 0) return at + firstMarked(found);
  }
}

/** The first line feed. It is given as its complement, `~at`, if an odd number of quotes come before it. */
export function findLineFeed(view: DataView, from: number): number {
  // A word has an even number of bytes, so the bytes that are no quote have the parity of those that are.
  let parity = 0;
  for (let at = from; ; at += 4) {
    const word = view.getInt32(at, true);
    const others = nonZero(word ^ QUOTES);
    const found = firstBelow(word ^ LINE_FEEDS, ONES);
    if (found === 0) {
      parity ^= others;
      continue;
    }
    const place = firstMarked(found);
    parity ^= others | (~leading(place) & HIGH_BITS);
    parity ^= parity << 16;
    parity ^= parity << 8;
    return (at + place) ^ (parity >> 31);
  }
}

export function sameBytes(a: DataView, aStart: number, b: DataView, bStart: number, length: number): boolean {
  let done = 0;
  for (; done + 4 <= length; done += 4) {
    if (a.getInt32(aStart + done, true) !== b.getInt32(bStart + done, true)) return false;
  }
  return ((a.getInt32(aStart + done, true) ^ b.getInt32(bStart + done, true)) & leading(length - done)) === 0;
}

/** Gives the end of the copy, and may overwrite the three bytes after it. */
export function copyBytes(from: DataView, start: number, end: number, to: DataView, at: number): number {
  const length = end - start;
  for (let done = 0; done < length; done += 4) to.setInt32(at + done, from.getInt32(start + done, true), true);
  return at + length;
}

/** Adds some bytes to two independent hashes, which are `hashes[at]` and the next. */
export function hashBytes(view: DataView, start: number, end: number, hashes: Int32Array, at: number): void {
  let first = (hashes[at] as number) ^ (end - start);
  let second = hashes[at + 1] as number;
  for (let from = start; from <= end; from += 4) {
    const word = view.getInt32(from, true) & (from + 4 <= end ? -1 : leading(end - from));
    first = Math.imul(first ^ word, 0x9e3779b1);
    first ^= first >>> 15;
    second = Math.imul((second + word) | 0, 0x85ebca6b);
    second ^= second >>> 13;
  }
  hashes[at] = Math.imul(first ^ (second >>> 7), 0xc2b2ae35);
  hashes[at + 1] = second;
}
