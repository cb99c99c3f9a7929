// Writes what remains to scratch files for DuckDB. Filled cells keep the quotes that they had.
//
// A row's place is two numbers: its block, and its line within the block. There are three kinds of line:
// - A row: its cells and its place.
// - A pair: the master's cells, the compared side's, and the two places. A compared cell that is the same as the
//   master's is left out, and one that differs by being empty is `""`.
// - A differing cell: its two texts, its position among the compared columns, and the place of the master's row.

import { writeFileSync } from 'node:fs';
import { copyBytes, LF, QUOTE, SLACK } from '../../../../base/bytes.ts';
import type { Written } from './job.ts';
import { SEPARATOR } from './job.ts';
import { LONGEST_ROW, type RowSplitter } from './rows.ts';

/** One thread of DuckDB reads each file whole, so none has to guess where a line starts. */
const FULL_BYTES = 2 ** 21;
/** Room for one more line, which has two rows at most and a few bytes more for each column. */
export const MOST_FILE_BYTES = FULL_BYTES + 4 * LONGEST_ROW;
/** It keeps a first cell's U+FEFF from being taken for a byte order mark. */
const HEADER = 'cells\n';
const ZERO = 0x30;

export function together(parts: readonly Written[]): Written {
  return { paths: parts.flatMap(({ paths }) => paths), rows: parts.reduce((sum, { rows }) => sum + rows, 0) };
}

/** One thread's files of one kind of line. */
export class Output {
  readonly #stem: string;
  readonly #bytes = Buffer.allocUnsafeSlow(MOST_FILE_BYTES + SLACK);
  readonly #view = new DataView(this.#bytes.buffer);
  readonly #paths: string[] = [];
  #at = this.#bytes.write(HEADER);
  #rows = 0;

  constructor(stem: string) {
    this.#stem = stem;
  }

  #flush(): void {
    const path = `${this.#stem}-${this.#paths.length}.csv`;
    writeFileSync(path, this.#bytes.subarray(0, this.#at), { mode: 0o600 });
    this.#paths.push(path);
    this.#at = HEADER.length;
  }

  cell(splitter: RowSplitter, row: number, column: number): void {
    const { view } = splitter;
    const start = splitter.start(row, column);
    const end = splitter.end(row, column);
    const quotes = end > start && view.getUint8(end) === QUOTE ? 1 : 0;
    this.#at = copyBytes(view, start - quotes, end + quotes, this.#view, this.#at);
    this.#bytes[this.#at++] = SEPARATOR;
  }

  /** A pair's compared cell that is the master's. */
  sameCell(): void {
    this.#bytes[this.#at++] = SEPARATOR;
  }

  /** A pair's compared cell that is not the master's. */
  otherCell(splitter: RowSplitter, row: number, column: number): void {
    if (splitter.end(row, column) === splitter.start(row, column)) {
      this.#bytes[this.#at++] = QUOTE;
      this.#bytes[this.#at++] = QUOTE;
    }
    this.cell(splitter, row, column);
  }

  number(value: number): void {
    const bytes = this.#bytes;
    const start = this.#at;
    let end = start + 1;
    for (let rest = value; rest >= 10; rest = (rest / 10) | 0) end++;
    for (let at = end - 1, rest = value; at >= start; at--, rest = (rest / 10) | 0) bytes[at] = ZERO + (rest % 10);
    bytes[end] = SEPARATOR;
    this.#at = end + 1;
  }

  place(block: number, line: number): void {
    this.number(block);
    this.number(line);
  }

  /** Turns the last separator into a line end. */
  endLine(): void {
    this.#bytes[this.#at - 1] = LF;
    this.#rows++;
    if (this.#at >= FULL_BYTES) this.#flush();
  }

  /** A whole row that has been split. */
  row(splitter: RowSplitter, row: number, columns: readonly number[], block: number, line: number): void {
    for (let i = 0; i < columns.length; i++) this.cell(splitter, row, columns[i] as number);
    this.place(block, line);
    this.endLine();
  }

  /** Whole lines that were put together elsewhere. */
  lines(bytes: Buffer, rows: number): void {
    this.#at += bytes.copy(this.#bytes, this.#at);
    this.#rows += rows;
    if (this.#at >= FULL_BYTES) this.#flush();
  }

  close(): Written {
    if (this.#at > HEADER.length) this.#flush();
    return { paths: this.#paths, rows: this.#rows };
  }
}
