// Reads a stretch of a file, and gives its rows in batches.

import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import { LF, sameBytes } from '../../../../base/bytes.ts';
import type { Side } from '../../../../base/sides.ts';
import { Batch } from './batch.ts';
import { Heading } from './heading.ts';
import { Refused, type ScanJob, type ScannedFile } from './job.ts';
import { INCOMPLETE, LONGEST_ROW } from './rows.ts';

/** Of several parts into which the keys are shared out by their hash, the one whose rows are wanted. */
export interface KeyPart {
  part: number;
  parts: number;
}

export const ALL_KEYS: KeyPart = { part: 0, parts: 1 };

/** What is done with the cells after a row's key. */
export type OtherCells = 'skipped' | 'checked' | 'split';

/** With fewer bytes at hand, a look ahead would see too few rows. */
const LOOK_AHEAD_BYTES = LONGEST_ROW / 8;

export class BatchReader {
  readonly batch: Batch;
  /** The lines of the stretch that have been passed. */
  line = 0;
  readonly #file: ScannedFile;
  readonly #keys: KeyPart;
  readonly #splitCells: number;
  readonly #checks: boolean;
  readonly #heading: Heading;
  readonly #handle: number;
  /** The offsets in the file of the bytes at hand, and of the stretch's end. */
  #offset = 0;
  #end = 0;
  /** Where the next row starts among the bytes at hand. */
  #at = 0;

  constructor({ files, key }: ScanJob, side: Side, others: OtherCells, keys = ALL_KEYS) {
    const file = files[side];
    this.batch = new Batch(file, key);
    this.#file = file;
    this.#keys = keys;
    this.#heading = new Heading(file);
    // A row that is only checked may also stand for the master's, if that has the same bytes.
    const hinting = others === 'checked' ? [...files.master.hinting, ...files.compared.hinting] : [];
    const needed = [...this.batch.keyColumns, ...hinting.map(({ column }) => column)];
    const lastNeeded = needed.reduce((last, column) => Math.max(last, column), this.#heading.column);
    this.#splitCells = others === 'split' ? file.width : lastNeeded + 1;
    this.#checks = others === 'checked';
    this.#handle = openSync(file.path, 'r');
  }

  close(): void {
    closeSync(this.#handle);
  }

  /** Goes to a stretch of whole rows. */
  seek(start: number, end: number): void {
    this.#offset = start;
    this.#end = end;
    this.#at = 0;
    this.line = 0;
    this.batch.splitter.limit = 0;
  }

  /** Where a row of the batch starts in the file. */
  offsetOf(row: number): number {
    return this.#offset + (this.batch.starts[row] as number);
  }

  /** Fills the batch with the next rows. Gives false at the end of the stretch. */
  next(most = this.batch.capacity): boolean {
    for (;;) {
      const start = this.#at;
      this.#fill(most);
      if (this.batch.count > 0) return true;
      if (this.#at > start) continue;
      if (this.#offset + start >= this.#end) return false;
      // A row is longer than the buffer, or the stretch ends inside a quoted cell.
      if (start === 0 && this.batch.splitter.limit > 0) throw new Refused('not-plain-text');
      this.#readOn();
    }
  }

  /** Like `next`, but the batch is not cut short where the bytes at hand happen to end. */
  lookAhead(most: number): boolean {
    const { capacity, splitter } = this.batch;
    const endsSoon = splitter.limit - this.#at < LOOK_AHEAD_BYTES && this.#offset + splitter.limit < this.#end;
    if (endsSoon && this.#at > 0) this.#readOn();
    return this.next(Math.min(most, capacity));
  }

  /** Has the batch's rows from this one on read again. */
  putBack(row: number): void {
    if (row >= this.batch.count) return;
    this.#at = this.batch.starts[row] as number;
    this.line = this.batch.lines[row] as number;
  }

  /** Passes over the next row if it has the bytes of a row of another file, which is laid out like this one. */
  skipSame(other: Batch, row: number): boolean {
    const { splitter } = this.batch;
    const from = other.starts[row] as number;
    const length = (other.ends[row] as number) - from;
    const at = this.#at;
    if (at + length > splitter.limit || !sameBytes(splitter.view, at, other.splitter.view, from, length)) return false;
    if (this.#heading.isIn(other, row)) throw new Refused('not-plain-text');
    this.#at = at + length;
    this.line += (other.breaks[row] as number) + 1;
    return true;
  }

  /** Replaces the bytes at hand with those from the next row on. */
  #readOn(): void {
    const { bytes, splitter } = this.batch;
    this.#offset += this.#at;
    this.#at = 0;
    let read = readSync(this.#handle, bytes, 0, Math.min(LONGEST_ROW, this.#end - this.#offset), this.#offset);
    if (this.#offset + read === this.#file.end && bytes[read - 1] !== LF) bytes[read++] = LF;
    splitter.limit = bytes.subarray(0, read).lastIndexOf(LF) + 1;
    if (splitter.limit === 0 || !isUtf8(bytes.subarray(0, splitter.limit))) throw new Refused('not-plain-text');
  }

  /** Fills the batch from the bytes at hand. */
  #fill(most: number): void {
    const { batch } = this;
    const { splitter, stride, starts, ends, lines, breaks, hashes } = batch;
    const { part, parts } = this.#keys;
    const splitCells = this.#splitCells;
    let { line } = this;
    let count = 0;
    let at = this.#at;
    while (count < most && at < splitter.limit) {
      const empty = splitter.emptyLine(at);
      if (empty > 0) {
        at += empty;
        line++;
        continue;
      }
      splitter.breaks = 0;
      let next = splitter.split(at, count * stride, splitCells);
      if (next >= 0 && splitCells < splitter.width) {
        next = this.#checks ? splitter.checkRow(next, splitCells) : splitter.skipRow(next);
      }
      if (next === INCOMPLETE) break;
      if (next < 0 || this.#heading.isIn(batch, count)) throw new Refused('not-plain-text');

      starts[count] = at;
      ends[count] = next;
      lines[count] = line;
      breaks[count] = splitter.breaks;
      line += splitter.breaks + 1;
      at = next;
      const isRecord = batch.hashKey(count) || batch.isFilled(count);
      const isInPart = parts === 1 || ((hashes[2 * count + 1] as number) >>> 8) % parts === part;
      if (isRecord && isInPart) count++;
    }
    batch.count = count;
    this.line = line;
    this.#at = at;
  }
}
