// Writes out the master's rows in the table that found no partner.

import { RowSplitter } from './rows.ts';
import { SideOutput } from './side-output.ts';
import type { StepResult, TableStep } from './step.ts';
import { RowTable } from './table.ts';

export function collect(step: TableStep): StepResult {
  const table = new RowTable(step.table);
  const held = new RowSplitter(table.view, step.job.files.master);
  const output = new SideOutput(step, 'master');
  table.eachUntaken(step.thread, step.threads, (slot) => {
    held.splitWhole(table.startOf(slot), 0);
    output.leaveSplit(held, 0, table.blockOf(slot), table.lineOf(slot));
  });
  return { master: output.close() };
}
