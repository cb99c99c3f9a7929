// How far a dataset reads a file that replaces the one that it was set up for.
import type { Dataset } from './dataset.ts';

/** Drops `lastRow` and the last row of `range`, which suited a shorter file and would cut rows off with no Warning. */
export function readToItsEnd(draft: Dataset): void {
  delete draft.lastRow;
  if (draft.range) draft.range = draft.range.replace(/(:[\s$]*[a-z]+)[\s$\d]*$|:[\s$\d]*$/i, '$1');
}
