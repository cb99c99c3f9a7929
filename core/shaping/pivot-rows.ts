// Which columns a pivot leaves out of its rows when it is not told which to keep.

import type { Pivot } from '../project/dataset.ts';
import { columnsMade, columnsUsed, type ShapingStep } from '../project/steps.ts';

/** A step that adds columns to each row, with its columns' names in lower case. */
interface RowStep {
  step: ShapingStep;
  inputs: string[];
  outputs: string[];
}

function rowSteps(steps: readonly ShapingStep[]): RowStep[] {
  const folded = (names: readonly string[]): string[] => [...new Set(names.map((one) => one.toLowerCase()))];
  return steps
    .filter(({ kind }) => kind === 'computed' || kind === 'lookups')
    .map((step) => ({ step, inputs: folded(columnsUsed(step)), outputs: folded(columnsMade(step)) }));
}

/** The columns that one was made from by the steps that `counts`, if no step has replaced them since. */
function origins(column: string, steps: readonly RowStep[], counts: (step: RowStep) => boolean): string[] {
  const sought = new Set([column]);
  const replaced = new Set<string>();
  const found: string[] = [];
  for (const step of steps.toReversed()) {
    for (const output of step.outputs) replaced.add(output);
    const made = step.outputs.filter((output) => sought.delete(output));
    if (made.length === 0 || !counts(step)) continue;
    for (const input of step.inputs) sought.add(input);
    found.push(...step.inputs.filter((input) => !replaced.has(input)));
  }
  return found;
}

/** The columns that were made from this one alone, as it is now. */
function derivedFrom(column: string, steps: readonly RowStep[]): string[] {
  const since = steps.findLastIndex(({ outputs }) => outputs.includes(column)) + 1;
  const found = new Set([column]);
  for (const { inputs, outputs } of steps.slice(since)) {
    const isDerived = inputs.length === 1 && inputs.every((input) => found.has(input));
    for (const output of outputs) isDerived ? found.add(output) : found.delete(output);
  }
  return [...found];
}

/**
 * The columns that only say again what the pivot spreads, and would keep its rows apart, in lower case. Another column
 * with the same origin as the names is not among them: the year of a date says more than its month does.
 */
export function restatingColumns({ name, value }: Pivot, earlier: readonly ShapingStep[]): string[] {
  const steps = rowSteps(earlier);
  const readsOne = ({ inputs }: RowStep): boolean => inputs.length === 1;
  const isOfAmounts = ({ step, inputs }: RowStep): boolean =>
    step.kind === 'computed' && (inputs.length === 1 || 'debit' in step.computed);
  return [
    ...origins(name.toLowerCase(), steps, readsOne),
    ...derivedFrom(name.toLowerCase(), steps),
    ...origins(value.toLowerCase(), steps, isOfAmounts),
  ];
}
