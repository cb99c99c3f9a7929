// Runs one thread's share of a step.

import { collect } from './collect.ts';
import { indexMaster } from './index-master.ts';
import { type Refusal, Refused } from './job.ts';
import { merge } from './merge.ts';
import { probe } from './probe.ts';
import { type Step, type StepResult, stopBlocks, type TableStep } from './step.ts';
import { RowTable } from './table.ts';

/** A new table is cleared too: the system provides a page of memory twice if it is read before it is written. */
function clear({ table, thread, threads }: TableStep): StepResult {
  new RowTable(table).clear(thread, threads);
  return {};
}

const TABLE_STEPS = { clear, index: indexMaster, probe, collect };

export function runStep(step: Step): StepResult | Refusal {
  try {
    return step.name === 'merge' ? merge(step) : TABLE_STEPS[step.name](step);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    stopBlocks(step);
    return error.reason;
  }
}
