// Pairs the rows of two files that are in one order by reading both side by side, so that no row is held.

import type { Batch } from './batch.ts';
import { BatchReader } from './batch-reader.ts';
import { KeySet } from './key-set.ts';
import { comparedCells, Pairs } from './pairs.ts';
import { eachBlock, type MergeStep, type StepResult } from './step.ts';

/** A row's partner is sought among this many of the master's next rows. After a longer gap, the block's rest is left. */
const LOOK_AHEAD = 64;

class Merger {
  readonly master: BatchReader;
  readonly compared: BatchReader;
  readonly pairs: Pairs;
  readonly #keys: KeySet;

  constructor(step: MergeStep) {
    this.master = new BatchReader(step.job, 'master', 'skipped');
    this.compared = new BatchReader(step.job, 'compared', comparedCells(step.job));
    this.pairs = new Pairs(step, this.master.batch.splitter, this.compared.batch);
    this.#keys = new KeySet(step.keySet, step.rows);
  }

  mergeBlock(): void {
    while (this.compared.next()) this.#mergeBatch(this.compared.batch);
    while (this.master.next()) this.#leaveMasterRows(this.master.batch.count);
    this.#keys.flush();
  }

  #mergeBatch(batch: Batch): void {
    const { master, pairs } = this;
    const output = pairs.outputs.compared;
    for (let row = 0; row < batch.count; row++) {
      output.logKey(batch, row);
      const isSameLine = pairs.countsSameLines && master.skipSame(batch, row);
      if (isSameLine) pairs.addSameLine(row);
      const isPaired = isSameLine || this.#pairWithNext(row) || (this.#skipTo(row) && this.#pairWithNext(row));
      if (!isPaired) output.leave(batch, row);
      this.#keys.add(batch, row, isPaired);
    }
  }

  /** Pairs a row with the master's next one, if that has its key. */
  #pairWithNext(row: number): boolean {
    const { master } = this;
    const { batch } = master;
    if (!master.next(1)) return false;
    if (!batch.hasHashOf(0, this.compared.batch, row) || !this.#hasSameKey(row)) {
      master.putBack(0);
      return false;
    }
    this.pairs.add(row, batch.block, batch.lines[0] as number);
    return true;
  }

  #hasSameKey(row: number): boolean {
    this.master.batch.splitWhole(0);
    return this.pairs.compare(row);
  }

  /** If a row's partner seems to come soon, leaves the master's rows before it. */
  #skipTo(row: number): boolean {
    const { master } = this;
    // Rows after the master's last are no misses. If they have moved here, the partners that they left were counted.
    if (!master.lookAhead(LOOK_AHEAD)) return false;
    let partner = 0;
    while (partner < master.batch.count && !master.batch.hasHashOf(partner, this.compared.batch, row)) partner++;
    const isFound = partner < master.batch.count;
    if (isFound) this.#leaveMasterRows(partner);
    else this.#keys.countMiss();
    master.putBack(isFound ? partner : 0);
    return isFound;
  }

  #leaveMasterRows(count: number): void {
    const { batch } = this.master;
    const output = this.pairs.outputs.master;
    for (let row = 0; row < count; row++) {
      output.logKey(batch, row);
      output.leave(batch, row);
      this.#keys.countMiss();
      this.#keys.add(batch, row, false);
    }
  }
}

export function merge(step: MergeStep): StepResult {
  const merger = new Merger(step);
  eachBlock(step, { master: merger.master, compared: merger.compared }, () => merger.mergeBlock());
  return merger.pairs.close();
}
