// Writes out the cells of some columns that are not plain. Only the engine can tell what those mean: whether two are
// one key, or whether one shows how its file is written.

import { copyBytes, LF, QUOTE, SLACK } from '../../../../base/bytes.ts';
import type { LoggedColumn, Written } from './job.ts';
import { SEPARATOR } from './job.ts';
import { Output } from './output.ts';
import { LONGEST_ROW, type RowSplitter } from './rows.ts';

/** Cells are tested in runs of about this many bytes. If one is not plain, its whole run is written. */
const RUN_BYTES = 2 ** 11;

/** A line for each row, with every cell in quotes. */
export class CellLog {
  readonly #columns: Int32Array;
  /** Takes lines for as long as they are plain. If it had to reach the end, one odd cell would have it retry all before. */
  readonly #plainLines: RegExp;
  readonly #output: Output;
  readonly #bytes: Buffer;
  readonly #view: DataView;
  #at = 0;
  #rows = 0;

  constructor(logged: readonly LoggedColumn[], path: string) {
    const parts = logged.map(({ plain }) => `"(?:${plain ?? '(?!)'}|)"`);
    this.#columns = Int32Array.from(logged, ({ column }) => column);
    this.#plainLines = new RegExp(`(?:${parts.join(String.fromCharCode(SEPARATOR))}\n)*`, 'iy');
    this.#output = new Output(path);
    this.#bytes = Buffer.allocUnsafeSlow(RUN_BYTES + LONGEST_ROW + 3 * parts.length + SLACK);
    this.#view = new DataView(this.#bytes.buffer);
  }

  /** The row must have been split as far as these columns. */
  add(splitter: RowSplitter, row: number): void {
    const columns = this.#columns;
    if (columns.length === 0) return;
    const bytes = this.#bytes;
    let at = this.#at;
    for (let i = 0; i < columns.length; i++) {
      const start = splitter.start(row, columns[i] as number);
      const end = splitter.end(row, columns[i] as number);
      bytes[at] = QUOTE;
      at = copyBytes(splitter.view, start, end, this.#view, at + 1);
      bytes[at++] = QUOTE;
      bytes[at++] = SEPARATOR;
    }
    bytes[at - 1] = LF;
    this.#at = at;
    this.#rows++;
    if (at >= RUN_BYTES) this.#testRun();
  }

  #testRun(): void {
    const plainLines = this.#plainLines;
    plainLines.lastIndex = 0;
    const isPlain = plainLines.test(this.#bytes.toString('latin1', 0, this.#at)) && plainLines.lastIndex === this.#at;
    if (!isPlain) this.#output.lines(this.#bytes.subarray(0, this.#at), this.#rows);
    this.#at = 0;
    this.#rows = 0;
  }

  close(): Written {
    this.#testRun();
    return this.#output.close();
  }
}
