// Finds the rows and cells in bytes of strictly written delimited text. Anything else is for the ordinary reader.

import {
  beforeFirst,
  CR,
  countMarked,
  findLineFeed,
  findMark,
  findQuoteOrLineEnd,
  firstMarked,
  LF,
  marksIn,
  QUOTE,
  quoteOrControl,
  repeated,
} from '../../../../base/bytes.ts';
import type { DelimitedBytes } from '../../../../sources/delimited-bytes.ts';
import { Refused, SEPARATOR } from './job.ts';

/** The bytes that are read at once, few enough to stay in the processor's cache. A longer row is for the ordinary reader. */
export const LONGEST_ROW = 2 ** 18;

/** The row goes on past the bytes at hand. */
export const INCOMPLETE = -1;
export const MALFORMED = -2;

/** Whether a byte that a search has stopped at may stand in an unquoted cell, as a tab may. */
const isContent = (byte: number): boolean => byte !== LF && byte !== CR && byte !== QUOTE && byte !== SEPARATOR;

/**
 * Splits rows in one buffer. A cell is two numbers in `cells`: the start and the end of its content, which is without
 * its outer quotes. A cell that holds a quote must be quoted, so two cells have the same text if that content is equal.
 */
export class RowSplitter {
  readonly view: DataView;
  readonly width: number;
  readonly cells: Int32Array;
  /** The end of the bytes at hand, just after a line feed. */
  limit: number;
  /** The line breaks that have been passed inside cells. */
  breaks = 0;
  readonly #delimiter: number;
  readonly #delimiters: number;

  /** `cells` has room for this many `rows`. */
  constructor(view: DataView, { delimiter, width }: DelimitedBytes, rows = 1) {
    this.view = view;
    this.limit = view.byteLength;
    this.width = width;
    this.cells = new Int32Array(2 * width * rows);
    this.#delimiter = delimiter.charCodeAt(0);
    this.#delimiters = repeated(this.#delimiter);
  }

  /** Puts the first `count` cells of a row at `cells[into]`. Gives the start of the next cell, or of the next row. */
  split(start: number, into: number, count: number): number {
    const { view, cells, width } = this;
    const delimiter = this.#delimiter;
    const delimiters = this.#delimiters;
    let at = start;
    for (let column = 0; column < count; column++) {
      let end = at;
      let next = at;
      if (view.getUint8(at) === QUOTE) {
        end = this.#closingQuote(++at);
        if (end < 0) return end;
        next = end + 1;
      } else {
        end = findMark(view, at, delimiters);
        while (view.getUint8(end) !== delimiter && isContent(view.getUint8(end)))
          end = findMark(view, end + 1, delimiters);
        next = end;
      }
      let mark = view.getUint8(next++);
      cells[into + 2 * column] = at;
      cells[into + 2 * column + 1] = end;
      if (mark === CR && view.getUint8(next++) === LF) mark = LF;
      if (mark !== (column + 1 < width ? delimiter : LF)) return MALFORMED;
      at = next;
    }
    return at;
  }

  /** Splits all the cells of a row whose end is at hand, or stops the scan. */
  splitWhole(start: number, into: number): void {
    if (this.split(start, into, this.width) < 0) throw new Refused('not-plain-text');
  }

  #closingQuote(start: number): number {
    const { view } = this;
    for (let at = start; ; at++) {
      at = findQuoteOrLineEnd(view, at);
      const mark = view.getUint8(at);
      if (mark === QUOTE) {
        if (view.getUint8(at + 1) !== QUOTE) return at;
        at++;
      } else if (mark === LF) {
        if (at + 1 >= this.limit) return INCOMPLETE;
        this.breaks++;
      } else if (mark === CR && view.getUint8(at + 1) !== LF) return MALFORMED;
    }
  }

  /**
   * The start of the next row, from the start of the cell in `column`. It accepts the rows that `split` does, in a third
   * of the time, since it only counts their delimiters.
   */
  checkRow(from: number, column: number): number {
    const { view } = this;
    const delimiter = this.#delimiter;
    const delimiters = this.#delimiters;
    let cells = column + 1;
    let at = from;
    for (;;) {
      let parting = 0;
      let stops = 0;
      for (; ; at += 4) {
        const word = view.getInt32(at, true);
        parting = marksIn(word, delimiters);
        stops = quoteOrControl(word) & ~parting;
        if (stops !== 0) break;
        cells = (cells + countMarked(parting)) | 0;
      }
      cells += countMarked(parting & beforeFirst(stops));
      at += firstMarked(stops);
      let mark = view.getUint8(at++);
      if (isContent(mark)) continue;
      if (mark === QUOTE) {
        if (at - 1 > from && view.getUint8(at - 2) !== delimiter) return MALFORMED;
        at = this.#closingQuote(at);
        if (at < 0) return at;
        mark = view.getUint8(++at);
        if (mark === delimiter) continue;
        at++;
      }
      if (mark === CR && view.getUint8(at++) === LF) mark = LF;
      return mark === LF && cells === this.width ? at : MALFORMED;
    }
  }

  /** The start of the next row, from the start of a cell, with nothing checked. It agrees with `split` on any row that `split` accepts. */
  skipRow(from: number): number {
    let isInCell = false;
    for (let at = from; ; this.breaks++) {
      const found = findLineFeed(this.view, at);
      if (found < 0) isInCell = !isInCell;
      at = (found < 0 ? ~found : found) + 1;
      if (!isInCell) return at;
      if (at >= this.limit) return INCOMPLETE;
    }
  }

  /** The length of the line at `at` if it holds nothing, or else 0. */
  emptyLine(at: number): number {
    const first = this.view.getUint8(at);
    if (first > CR) return 0;
    if (first === LF) return 1;
    return first === CR && this.view.getUint8(at + 1) === LF ? 2 : 0;
  }

  start(row: number, column: number): number {
    return this.cells[row + 2 * column] as number;
  }

  end(row: number, column: number): number {
    return this.cells[row + 2 * column + 1] as number;
  }

  /** A row of delimiters alone is no record. */
  isBlank(row: number): boolean {
    for (let column = 0; column < this.width; column++) {
      if (this.end(row, column) > this.start(row, column)) return false;
    }
    return true;
  }
}
