// Puts the master's rows in the table, and writes out those whose key is there already.

import { truncateSync } from 'node:fs';
import { BatchReader } from './batch-reader.ts';
import { Refused } from './job.ts';
import { SideOutput } from './side-output.ts';
import { eachBlock, type StepResult, type TableStep } from './step.ts';
import { NO_SLOT, RowTable } from './table.ts';

/** Cuts off the blocks at the master's end that are in the table. A block has its number of lines once it is. */
function cutOffIndexed({ job, blocks }: TableStep): void {
  const { cuts, lines } = blocks.master;
  const lastNeeded = new Int32Array(lines, 0, cuts.length - 1).lastIndexOf(0);
  truncateSync(job.files.master.path, cuts[lastNeeded + 1]);
}

/** A row is checked for its form later: when it is found equal to a sound row, or else when it is written out. */
export function indexMaster(step: TableStep): StepResult {
  const { job } = step;
  const reader = new BatchReader(job, 'master', 'skipped', step.keys);
  const { batch } = reader;
  const table = new RowTable(step.table, batch.capacity);
  const held = new Int32Array(batch.capacity);
  const output = new SideOutput(step, 'master');
  const indexBatch = (): void => {
    table.insert(batch, held);
    if (table.repeats > job.mostRepeats * step.rows) throw new Refused('keys-repeat');
    for (let row = 0; row < batch.count; row++) {
      output.logKey(batch, row);
      if (table.found[row] === NO_SLOT) output.leave(batch, row);
    }
  };
  // A new file is still in memory, so its rows would be there twice. With several parts it is read again.
  const usesUpFile = Boolean(job.files.master.isDisposable) && step.keys.parts === 1;
  const indexBlock = (): void => {
    if (usesUpFile) cutOffIndexed(step);
    while (reader.next()) indexBatch();
  };
  eachBlock(step, { master: reader }, indexBlock, { lastFirst: usesUpFile });
  return { master: output.close() };
}
