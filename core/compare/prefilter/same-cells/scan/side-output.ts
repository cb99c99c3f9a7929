// What a thread writes of one side: the rows that it leaves to the join, and the keys and hints that are not plain.

import type { Side } from '../../../../base/sides.ts';
import type { Batch } from './batch.ts';
import { CellLog } from './cell-log.ts';
import { HintLogs } from './hint-logs.ts';
import { Output } from './output.ts';
import type { RowSplitter } from './rows.ts';
import { pathOf, type SideResult, type Step } from './step.ts';

export class SideOutput {
  /** Each row comes here once, when its fate is known. */
  readonly hints: HintLogs;
  readonly #keys: CellLog;
  readonly #written: readonly number[];
  readonly #rest: Output;

  constructor(step: Step, side: Side) {
    const { written, keys, hinting } = step.job.files[side];
    this.#keys = new CellLog(keys, pathOf(step, `${side}-keys`));
    this.#written = written;
    this.#rest = new Output(pathOf(step, `${side}-rest`));
    this.hints = new HintLogs(hinting, pathOf(step, side));
  }

  logKey({ splitter, stride }: Batch, row: number): void {
    this.#keys.add(splitter, row * stride);
  }

  /** Leaves a row that has been split to the join. */
  leaveSplit(splitter: RowSplitter, row: number, block: number, line: number): void {
    this.hints.addRow(splitter, row);
    this.#rest.row(splitter, row, this.#written, block, line);
  }

  leave(batch: Batch, row: number): void {
    batch.splitWhole(row);
    this.leaveSplit(batch.splitter, row * batch.stride, batch.block, batch.lines[row] as number);
  }

  close(): SideResult {
    return { rest: this.#rest.close(), keys: this.#keys.close(), hinting: this.hints.close() };
  }
}
