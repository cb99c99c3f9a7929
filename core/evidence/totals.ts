// The file of column totals and sampled rows that is kept beside the evidence.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeWhole } from '../base/deliver.ts';
import { must } from '../base/errors.ts';
import type { Both, Side } from '../base/sides.ts';
import type { Sql } from '../base/sql.ts';
import type { Addend, Total } from '../values/sum.ts';
import { valueColumn } from './layout.ts';
import type { PlacedColumn } from './records.ts';

/** What is known of the rows that the evidence leaves out. */
export interface Totals {
  version: 1;
  /** By position, for the numeric columns. */
  columns: Record<number, Both<Total>>;
  /** Master rows taken at random, as raw cells, a list for each column. They show what is usual. */
  sample: (string | null)[][];
}

const FILE = 'totals.json';

export function addendOf(column: PlacedColumn, side: Side, name: Sql): Addend {
  return { name, text: valueColumn(side, column.index), format: must(column.sides[side]).reading };
}

export async function writeTotals(folder: string, totals: Totals): Promise<void> {
  await writeWhole(join(folder, FILE), (path) => writeFile(path, JSON.stringify(totals), { mode: 0o600 }));
}

/** There are none until the run is finalised, or if it was stopped before that. */
export function readTotals(folder: string): Promise<Totals | undefined> {
  return readFile(join(folder, FILE), 'utf8').then(JSON.parse, () => undefined);
}
