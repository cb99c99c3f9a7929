// Lays out the sample of what was left out as a grid, each cell with what the other side has in its place.

import type { LeftOutEntry } from '../../checks/outcome.ts';
import { extent } from '../../formats/layout/header.ts';
import type { Cell } from '../browse/records.ts';
import type { Block } from './parts.ts';

export type SampleCell = Pick<Cell, 'master' | 'compared' | 'status'>;

function widthOf({ sample }: LeftOutEntry): number {
  return Math.max(0, ...sample.map(extent));
}

/**
 * The rows of one entry of a block, all as wide as its widest. Each cell has the entry's own text as `master`, and as
 * `compared` the text that the other entry has there. Its status is `warned` if the two differ.
 */
export function sampleGrid(entry: LeftOutEntry, block: Block): SampleCell[][] {
  const other = block.find((one) => one !== entry);
  const width = widthOf(entry);
  if (width === 0) return [];
  return entry.sample.map((cells, row) =>
    Array.from({ length: width }, (_, column): SampleCell => {
      const own = cells[column] ?? '';
      const theirs = other ? (other.sample[row]?.[column] ?? '') : own;
      return { master: own, compared: theirs, status: own === theirs ? null : 'warned' };
    }),
  );
}
