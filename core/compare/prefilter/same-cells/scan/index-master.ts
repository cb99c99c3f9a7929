// Puts the master's rows in the table, and writes out those whose key is there already.

import { BatchReader } from './batch-reader.ts';
import { Refused } from './job.ts';
import { SideOutput } from './side-output.ts';
import { eachBlock, type StepResult, type TableStep } from './step.ts';
import { NO_SLOT, RowTable } from './table.ts';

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
  eachBlock(step, { master: reader }, () => {
    while (reader.next()) indexBatch();
  });
  return { master: output.close() };
}
