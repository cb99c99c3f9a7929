// Looks the compared file's rows up in the table, and settles each with its partner or leaves it to the join.

import { sameBytes } from '../../../../base/bytes.ts';
import type { Batch } from './batch.ts';
import { BatchReader } from './batch-reader.ts';
import { comparedCells, Pairs } from './pairs.ts';
import { RowSplitter } from './rows.ts';
import { eachBlock, type StepResult, type TableStep } from './step.ts';
import { NO_SLOT, RowTable } from './table.ts';

class Prober {
  foundRepeat = false;
  readonly pairs: Pairs;
  readonly #batch: Batch;
  readonly #table: RowTable;
  readonly #held: RowSplitter;

  constructor(step: TableStep, batch: Batch) {
    this.#batch = batch;
    this.#table = new RowTable(step.table, batch.capacity);
    this.#held = new RowSplitter(this.#table.view, step.job.files.master);
    this.pairs = new Pairs(step, this.#held, batch);
  }

  probeBatch(): void {
    const { pairs } = this;
    const output = pairs.outputs.compared;
    const [batch, table] = [this.#batch, this.#table];
    table.lookUp(batch);
    for (let row = 0; row < batch.count; row++) {
      const slot = table.found[row] as number;
      const isSameLine = slot !== NO_SLOT && pairs.countsSameLines && this.#hasSameLine(slot, row);
      if (!isSameLine && (slot === NO_SLOT || !this.#hasSameKey(slot, row))) {
        output.leave(batch, row);
        output.logKey(batch, row);
      } else if (!table.take(slot)) this.foundRepeat = true;
      else if (isSameLine) pairs.addSameLine(row);
      else pairs.add(row, table.blockOf(slot), table.lineOf(slot));
    }
  }

  #hasSameLine(slot: number, row: number): boolean {
    const { view } = this.#table;
    const { starts, ends, splitter } = this.#batch;
    const start = this.#table.startOf(slot);
    const from = starts[row] as number;
    const length = (ends[row] as number) - from;
    return start + length + 4 <= view.byteLength && sameBytes(view, start, splitter.view, from, length);
  }

  #hasSameKey(slot: number, row: number): boolean {
    this.#held.splitWhole(this.#table.startOf(slot), 0);
    return this.pairs.compare(row);
  }
}

export function probe(step: TableStep): StepResult {
  const reader = new BatchReader(step.job, 'compared', comparedCells(step.job), step.keys);
  const prober = new Prober(step, reader.batch);
  eachBlock(step, { compared: reader }, () => {
    while (reader.next()) prober.probeBatch();
  });
  return { ...prober.pairs.close(), foundRepeat: prober.foundRepeat };
}
