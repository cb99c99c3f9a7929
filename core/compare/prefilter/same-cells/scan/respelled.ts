// Tests whether the cells in which a pair differs are only written differently, by patterns that the engine has given.

import { copyBytes, LF, SLACK, sameBytes } from '../../../../base/bytes.ts';
import type { Batch } from './batch.ts';
import { CELLS } from './hint-logs.ts';
import type { ScanJob } from './job.ts';
import { LONGEST_ROW, type RowSplitter } from './rows.ts';

interface Column {
  place: number;
  ours: number;
  theirs: number;
  sameValue: RegExp;
  hasKnownHints: boolean;
  /** The last block from which the engine was given an example. */
  exampleBlock: number;
  /** For the pair at hand: where its two cells end in the tested text, and whether their bytes differ. */
  end: number;
  isRespelled: boolean;
}

export class Respelled {
  /** For each of the job's columns, the cells that were found equal though their bytes differ. */
  readonly counts: number[];
  readonly #columns: Column[];
  readonly #bytes: Buffer;
  readonly #view: DataView;

  constructor({ respelled = [], files }: ScanJob) {
    this.counts = respelled.map(() => 0);
    this.#columns = respelled.map(({ place, sameValue, hasKnownHints = false }) => ({
      place,
      hasKnownHints,
      ours: files.master.compared[place] as number,
      theirs: files.compared.compared[place] as number,
      sameValue: new RegExp(sameValue ?? '(?!)', 'y'),
      exampleBlock: -1,
      end: 0,
      isRespelled: false,
    }));
    this.#bytes = Buffer.allocUnsafeSlow(2 * (LONGEST_ROW + respelled.length) + SLACK);
    this.#view = new DataView(this.#bytes.buffer);
  }

  /**
   * Whether each of the `differing` cells that `differs` marks has one value on both sides. If so, they are counted, and
   * those that give no new hint are marked as known.
   */
  explains(differs: Uint8Array, differing: number, master: RowSplitter, batch: Batch, row: number): boolean {
    const columns = this.#columns;
    if (differing > columns.length || this.#copyCells(differs, master, batch, row) < differing) return false;
    const text = this.#bytes.toString('latin1', 0, (columns.at(-1) as Column).end);
    let start = 0;
    for (const { sameValue, end } of columns) {
      if (end === start) continue;
      sameValue.lastIndex = start;
      if (!sameValue.test(text) || sameValue.lastIndex !== end) return false;
      start = end;
    }
    if (this.#takesExample(batch.block)) return false;
    for (let i = 0; i < columns.length; i++) {
      const { place, isRespelled, hasKnownHints } = columns[i] as Column;
      if (isRespelled) (this.counts[i] as number)++;
      if (hasKnownHints && differs[place] === CELLS.different) differs[place] = CELLS.known;
    }
    return true;
  }

  /** Puts each differing cell's two texts on a line each, and gives the number of those cells. */
  #copyCells(differs: Uint8Array, master: RowSplitter, { splitter, stride }: Batch, row: number): number {
    let copied = 0;
    let at = 0;
    for (const column of this.#columns) {
      column.isRespelled = false;
      if (differs[column.place] === CELLS.different) {
        const second = this.#copyLine(master, 0, column.ours, at);
        const end = this.#copyLine(splitter, row * stride, column.theirs, second);
        const length = second - at;
        column.isRespelled = length !== end - second || !sameBytes(this.#view, at, this.#view, second, length);
        at = end;
        copied++;
      }
      column.end = at;
    }
    return copied;
  }

  #copyLine(splitter: RowSplitter, row: number, column: number, at: number): number {
    const end = copyBytes(splitter.view, splitter.start(row, column), splitter.end(row, column), this.#view, at);
    this.#bytes[end] = LF;
    return end + 1;
  }

  /** The engine shows an example of each column's respelling. It gets a block's first, whichever thread has the block. */
  #takesExample(block: number): boolean {
    let isExample = false;
    for (const column of this.#columns) {
      if (!column.isRespelled || column.exampleBlock === block) continue;
      column.exampleBlock = block;
      isExample = true;
    }
    return isExample;
  }
}
