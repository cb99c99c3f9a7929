// Cuts a file into blocks of whole rows for the threads to share out, and estimates its rows on the way.

import { closeSync, openSync, readSync } from 'node:fs';
import { LF, SLACK } from '../../../../base/bytes.ts';
import type { DelimitedBytes } from '../../../../sources/delimited-bytes.ts';
import { INCOMPLETE, RowSplitter } from './rows.ts';

const LOOK_BYTES = 2 ** 15;
/** A line is taken to start a row if this many well-formed rows follow, or as many as are in sight. */
const TRIAL_ROWS = 8;
const MOST_TRIALS = 200;

/** The mean length of the rows from `start` on, or nothing if they are not well formed. */
function rowLength(splitter: RowSplitter, start: number): number | undefined {
  let rows = 0;
  let at = start;
  while (rows < TRIAL_ROWS && at < splitter.limit) {
    const empty = splitter.emptyLine(at);
    const next = empty > 0 ? at + empty : splitter.split(at, 0, splitter.width);
    if (next === INCOMPLETE) break;
    if (next < 0) return undefined;
    if (empty === 0) rows++;
    at = next;
  }
  return rows > 0 ? (at - start) / rows : undefined;
}

/** Guesses where rows start, from any place in a file. */
export class RowFinder {
  readonly #bytes = Buffer.alloc(LOOK_BYTES + SLACK);
  readonly #splitter: RowSplitter;
  readonly #end: number;
  readonly #handle: number;

  constructor(file: DelimitedBytes) {
    this.#splitter = new RowSplitter(new DataView(this.#bytes.buffer), file);
    this.#end = file.end;
    this.#handle = openSync(file.path, 'r');
  }

  close(): void {
    closeSync(this.#handle);
  }

  /** The start of a row soon after an offset, and the length of the rows there. */
  rowAfter(offset: number): { start: number; length: number } | undefined {
    const [bytes, splitter] = [this.#bytes, this.#splitter];
    const read = readSync(this.#handle, bytes, 0, Math.max(Math.min(LOOK_BYTES, this.#end - offset), 0), offset);
    splitter.limit = bytes.subarray(0, read).lastIndexOf(LF) + 1;
    for (let trial = 0, start = 0; trial < MOST_TRIALS && start < splitter.limit; trial++) {
      start = bytes.indexOf(LF, start) + 1;
      const length = rowLength(splitter, start);
      if (length) return { start: offset + start, length };
    }
    return undefined;
  }
}

export function cutIntoBlocks(file: DelimitedBytes, blockBytes: number): { cuts: number[]; estimatedRows: number } {
  const cuts = [file.start];
  const densities: number[] = [];
  const finder = new RowFinder(file);
  try {
    for (let near = file.start; near < file.end; near += blockBytes) {
      const row = finder.rowAfter(near);
      if (!row) continue;
      densities.push(1 / row.length);
      if (near > file.start && row.start > (cuts.at(-1) as number)) cuts.push(row.start);
    }
  } finally {
    finder.close();
  }
  const rowsPerByte = densities.reduce((sum, density) => sum + density, 0) / Math.max(densities.length, 1);
  return { cuts: [...cuts, file.end], estimatedRows: Math.ceil(rowsPerByte * (file.end - file.start)) };
}
