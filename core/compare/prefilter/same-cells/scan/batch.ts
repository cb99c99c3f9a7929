// The rows that a thread has at hand, each with its cells, its line and the hash of its key.

import { hashBytes, SLACK } from '../../../../base/bytes.ts';
import type { ScannedFile } from './job.ts';
import { LONGEST_ROW, RowSplitter } from './rows.ts';

/** The table is visited for this many rows at once, so that their cache misses overlap. */
const MOST_ROWS = 256;
const MOST_CELLS = 2 ** 13;

/** Some consecutive rows of a block. Row `i` has its cells in the splitter at `i * stride`. */
export class Batch {
  readonly bytes = Buffer.alloc(LONGEST_ROW + SLACK);
  readonly splitter: RowSplitter;
  readonly stride: number;
  readonly capacity: number;
  readonly keyColumns: Int32Array;
  /** Where each row starts, and where the next line does. */
  readonly starts = new Int32Array(MOST_ROWS);
  readonly ends = new Int32Array(MOST_ROWS);
  /** Each row's line within its block, from 0. */
  readonly lines = new Int32Array(MOST_ROWS);
  /** The line breaks inside each row's cells. */
  readonly breaks = new Int32Array(MOST_ROWS);
  /** Two for each row. */
  readonly hashes = new Int32Array(2 * MOST_ROWS);
  block = 0;
  count = 0;

  constructor(file: ScannedFile, key: readonly number[]) {
    this.stride = 2 * file.width;
    this.capacity = Math.max(1, Math.min(MOST_ROWS, Math.floor(MOST_CELLS / file.width)));
    this.splitter = new RowSplitter(new DataView(this.bytes.buffer), file, this.capacity);
    this.keyColumns = Int32Array.from(key, (place) => file.compared[place] as number);
  }

  splitWhole(row: number): void {
    this.splitter.splitWhole(this.starts[row] as number, row * this.stride);
  }

  /** Hashes a row's key, and gives whether it holds anything. */
  hashKey(row: number): boolean {
    const { splitter, stride, keyColumns, hashes } = this;
    let length = 0;
    hashes[2 * row] = 0;
    hashes[2 * row + 1] = 0;
    for (let i = 0; i < keyColumns.length; i++) {
      const start = splitter.start(row * stride, keyColumns[i] as number);
      const end = splitter.end(row * stride, keyColumns[i] as number);
      hashBytes(splitter.view, start, end, hashes, 2 * row);
      length += end - start;
    }
    return length > 0;
  }

  hasHashOf(row: number, other: Batch, otherRow: number): boolean {
    return this.hashes[2 * row] === other.hashes[2 * otherRow];
  }

  /** Whether any cell of a row holds anything. */
  isFilled(row: number): boolean {
    this.splitWhole(row);
    return !this.splitter.isBlank(row * this.stride);
  }
}
