// What a thread writes of one side: the rows that it leaves to the join, and the keys and hints that are not plain.

import type { Side } from '../../../../base/sides.ts';
import type { Batch } from './batch.ts';
import { CellLog } from './cell-log.ts';
import { Output } from './output.ts';
import type { RowSplitter } from './rows.ts';
import { pathOf, type SideResult, type Step } from './step.ts';

export class SideOutput {
  readonly #keys: CellLog;
  readonly #written: readonly number[];
  readonly #rest: Output;
  readonly #hinting: CellLog[];

  constructor(step: Step, side: Side) {
    const { written, keys, hinting } = step.job.files[side];
    this.#keys = new CellLog(keys, pathOf(step, `${side}-keys`));
    this.#written = written;
    this.#rest = new Output(pathOf(step, `${side}-rest`));
    // Each column has its own, so that one with odd cells does not have all the others written.
    this.#hinting = hinting.map((logged) => new CellLog([logged], pathOf(step, `${side}-hints${logged.column}`)));
  }

  logKey({ splitter, stride }: Batch, row: number): void {
    this.#keys.add(splitter, row * stride);
  }

  /** Each row comes here once, when its fate is known. It must have been split as far as the hinting columns. */
  logHints(splitter: RowSplitter, row: number): void {
    const hinting = this.#hinting;
    for (let i = 0; i < hinting.length; i++) (hinting[i] as CellLog).add(splitter, row);
  }

  /** Leaves a row that has been split to the join. */
  leaveSplit(splitter: RowSplitter, row: number, block: number, line: number): void {
    this.logHints(splitter, row);
    this.#rest.row(splitter, row, this.#written, block, line);
  }

  leave(batch: Batch, row: number): void {
    batch.splitWhole(row);
    this.leaveSplit(batch.splitter, row * batch.stride, batch.block, batch.lines[row] as number);
  }

  close(): SideResult {
    return { rest: this.#rest.close(), keys: this.#keys.close(), hinting: this.#hinting.map((log) => log.close()) };
  }
}
