import { TieoutError } from '../../base/errors.ts';
import { extent, type Line } from '../layout/header.ts';
import { checkLimit, LIMITS } from '../limits.ts';
import type { Cells } from '../stage.ts';
import { countLineEnds } from '../text.ts';
import { splitUndoubled } from './undoubled-quotes.ts';

export interface Dialect {
  /** Empty for a single column. A space at its end, as in `, `, may be missing in a row. */
  delimiter: string;
  quote: string;
  escape: string;
  /** Quotes that are not doubled are an error even where the line can be read in one way only. */
  isStrict?: boolean;
  /** Files may have been joined, so a byte order mark at the start of a line is no part of it. */
  hasMarks?: boolean;
}

const LF = 10;
const CR = 13;
const SPACE = 32;
const BACKSLASH = 92;
const BYTE_ORDER_MARK = 0xfeff;
const NONE = -1;
/** A quoted cell goes on after its closing quote. */
const UNDOUBLED = -2;
/** The text ends inside a quoted cell. */
const UNCLOSED = -3;
const LONG_ROW = 4_000_000;

/** What a line of nothing holds: spaces, a page break, or the mark that DOS put at the end of a file. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: Ctrl-Z is that mark
const NOTHING = /^[ \t\f\x1a]*$/;

/**
 * Splits delimited text into rows as it arrives, whatever its line ends, and leaves out blank rows. An empty cell is
 * null. On text that DuckDB's strict reader accepts, the two agree, down to the spaces that it drops round quotes.
 */
export class Parser {
  readonly #label: string;
  readonly #take: (line: Line) => void;
  readonly #mark: string;
  readonly #spaced: boolean;
  readonly #quote: string;
  readonly #backslash: boolean;
  readonly #isStrict: boolean;
  readonly #hasMarks: boolean;
  /** The cells in the widest row so far. */
  #width = 0;
  /** Lines to pass over without parsing them, since a title may hold any character. */
  #skip: number;
  #text = '';
  #ended = false;
  #line = 1;
  #afterBlank = false;
  /** The value of the last quoted cell, and the line ends inside the quoted cells of this row. */
  #value = '';
  #breaks = 0;

  constructor(dialect: Dialect, label: string, firstLine: number, take: (line: Line) => void) {
    this.#label = label;
    this.#take = take;
    this.#skip = firstLine - 1;
    this.#spaced = /\S $/.test(dialect.delimiter);
    this.#mark = this.#spaced ? dialect.delimiter.slice(0, -1) : dialect.delimiter;
    this.#quote = dialect.quote;
    this.#isStrict = dialect.isStrict ?? false;
    this.#hasMarks = dialect.hasMarks ?? false;
    this.#backslash = dialect.escape === '\\';
  }

  push(chunk: string): void {
    const steps = Math.floor(this.#text.length / LONG_ROW);
    this.#text += chunk;
    // An unfinished row is parsed again from its start, so a very long one is tried less often.
    if (steps > 0 && steps === Math.floor(this.#text.length / LONG_ROW) && !this.#ended) return;
    let at = 0;
    while (at < this.#text.length) {
      const next = this.#row(this.#hasMarks && this.#text.charCodeAt(at) === BYTE_ORDER_MARK ? at + 1 : at);
      if (next === NONE) break;
      at = next;
    }
    this.#text = this.#text.slice(at);
    if (this.#text.length > LIMITS.record.most) {
      checkLimit('record', this.#text.length, `${this.#label}, line ${this.#line} (is a quote left open there?)`);
    }
  }

  end(): void {
    this.#ended = true;
    this.push('');
  }

  #fault(cause: string, setting: string): TieoutError {
    return new TieoutError('source', `${this.#label}, line ${this.#line}: ${cause}`, { setting });
  }

  /** Reads the row at `start`. Gives where the next one starts, or NONE if more text is needed. */
  #row(start: number): number {
    const text = this.#text;
    const mark = this.#skip > 0 ? '' : this.#mark;
    const quote = this.#skip > 0 || !this.#quote ? NONE : this.#quote.charCodeAt(0);
    const cells: Cells = [];
    let filled = false;
    let hasStrayQuote = false;
    let at = start;
    this.#breaks = 0;
    for (;;) {
      const opening = text.charCodeAt(at) === SPACE && mark !== ' ' ? at + 1 : at;
      let end = text.charCodeAt(opening) === quote ? this.#quoted(opening) : at;
      if (end === NONE) return NONE;
      if (end === UNDOUBLED || end === UNCLOSED) return this.#undoubledRow(start, end) ?? this.#refuseQuote(end);
      if (end === at) {
        end = this.#cellEnd(at, mark);
        this.#value = text.slice(at, end);
        hasStrayQuote ||= end > at && text.charCodeAt(end - 1) === quote;
      }
      cells.push(this.#value || null);
      filled ||= this.#value !== '';
      at = end;
      if (at + 1 >= text.length && !this.#ended) return NONE;
      const code = text.charCodeAt(at);
      if (code === LF || code === CR || at === text.length) break;
      at += mark.length;
      if (this.#spaced && text.charCodeAt(at) === SPACE) at++;
    }
    const isBlank = !filled || (cells.length === 1 && NOTHING.test(text.slice(start, at)));
    // In `"5", tall"` the cell seems to end early, and the row has one too many.
    const mayBeUndoubled = hasStrayQuote && extent(cells) > this.#width && this.#breaks === 0;
    return (mayBeUndoubled ? this.#undoubledRow(start, UNDOUBLED) : undefined) ?? this.#endRow(cells, isBlank, at);
  }

  /** Reads a line with quotes that are not doubled, if it can have as many cells as the rows above in one way only. */
  #undoubledRow(start: number, fault: number): number | undefined {
    const end = this.#cellEnd(start, '');
    if (end + 1 >= this.#text.length && !this.#ended) return NONE;
    // A file that is cut short inside a cell ends so too, but not with a line end.
    if (fault === UNCLOSED && end === this.#text.length) return undefined;
    const line = this.#text.slice(start, end);
    const cells =
      this.#isStrict || !this.#mark ? undefined : splitUndoubled(line, this.#mark, this.#quote, this.#width);
    if (!cells) return undefined;
    this.#breaks = 0;
    return this.#endRow(cells, false, end);
  }

  #refuseQuote(fault: number): never {
    if (fault === UNCLOSED)
      throw this.#fault('a quote is opened and never closed. The file may be cut short.', 'quote');
    throw this.#fault('a quoted cell goes on after its closing quote. A quote inside one must be doubled.', 'quote');
  }

  /** Passes on a row whose line ends at `at`, and gives where the next one starts. */
  #endRow(cells: Cells, isBlank: boolean, at: number): number {
    const text = this.#text;
    if (this.#skip > 0) this.#skip--;
    else if (!isBlank) {
      this.#width = Math.max(this.#width, cells.length);
      this.#take({ cells, number: this.#line, afterBlank: this.#afterBlank });
    }
    this.#afterBlank = isBlank;
    this.#line += this.#breaks + 1;
    return at + (text.charCodeAt(at) === CR && text.charCodeAt(at + 1) === LF ? 2 : 1);
  }

  #cellEnd(start: number, mark: string): number {
    const text = this.#text;
    const first = mark ? mark.charCodeAt(0) : NONE;
    for (let at = start; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === LF || code === CR || (code === first && (mark.length === 1 || text.startsWith(mark, at)))) return at;
    }
    return text.length;
  }

  /** The next quote from `start` that no backslash escapes. */
  #nextQuote(start: number): number {
    const text = this.#text;
    let at = text.indexOf(this.#quote, start);
    while (this.#backslash && at !== NONE) {
      let before = at;
      while (before > start && text.charCodeAt(before - 1) === BACKSLASH) before--;
      if ((at - before) % 2 === 0) break;
      at = text.indexOf(this.#quote, at + 1);
    }
    return at;
  }

  /** Reads the quoted cell that opens at `opening` into `#value`. Gives its end, a fault, or NONE if more text is needed. */
  #quoted(opening: number): number {
    const text = this.#text;
    const quote = this.#quote;
    let value = '';
    let at = opening;
    for (;;) {
      const closing = this.#nextQuote(at + 1);
      if (closing === NONE) return this.#ended ? UNCLOSED : NONE;
      const piece = text.slice(at + 1, closing);
      value += this.#backslash ? piece.replace(/\\([\\"'])/g, '$1') : piece;
      at = closing + 1;
      if (text[at] !== quote) break;
      value += quote;
    }
    // Some banks put a tab after a quoted amount, so that Excel keeps it as text.
    while ((text[at] === ' ' || text[at] === '\t') && text[at] !== this.#mark) at++;
    const end = this.#cellEnd(at, this.#mark);
    if (end + 1 >= text.length && !this.#ended) return NONE;
    const breaks = value.includes('\n') || value.includes('\r') ? countLineEnds(value) : 0;
    this.#breaks += breaks;
    this.#value = value;
    if (end === at) return end;
    // Text goes on after the closing quote. In `"Big" Joe` the quotes are ordinary characters; the rest is unclear.
    this.#value = text.slice(opening, end);
    if (!this.#backslash && this.#value.includes(`\\${quote}`)) {
      throw this.#fault('a quote inside a quoted cell is written after a backslash, not doubled', 'escape');
    }
    const isUnclear =
      breaks > 0 ||
      this.#value.trimEnd().endsWith(quote) ||
      text[at] === quote ||
      (this.#mark && value.includes(this.#mark));
    return isUnclear ? UNDOUBLED : end;
  }
}
