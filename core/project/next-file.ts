// How far a dataset reads a file that replaces the one that it was set up for.
import type { Dataset } from './dataset.ts';

/** A range without its last row: `B3:F` for `B3:F200`. */
export function withOpenEnd(range: string): string {
  return range.replace(/(:[\s$]*[a-z]+)[\s$\d]*$|:[\s$\d]*$/i, '$1');
}

/** Drops `lastRow` and the last row of `range`, which may have suited a shorter file and would cut rows off. */
export function readToItsEnd(draft: Dataset): void {
  delete draft.lastRow;
  if (draft.range) draft.range = withOpenEnd(draft.range);
}
