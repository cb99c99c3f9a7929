// The first rows of a dataset after its steps, as text. Steps are proposed from them, and no answer depends on them.

import type { Session } from '../../base/session.ts';
import { firstRows, SHAPED_ROWS } from '../../datasets/first-rows.ts';
import { openStored, shapingIn } from '../../datasets/open.ts';
import { type Dataset, isShaped } from '../../project/dataset.ts';
import { shapeSource } from '../../shaping/shape.ts';
import type { DatasetScope } from '../../sources/context.ts';
import { columnNames, firstTexts, type Source } from '../../sources/source.ts';

const SAMPLED_CELLS = 150_000;
const LONGEST_CELL = 200;

export interface Sampled {
  name: string;
  /** A blank is the empty string. */
  cells: string[];
  /** The different cells that are filled. */
  values: Set<string>;
}

export interface Sample {
  source: Source;
  /** The names of the columns before the first step. */
  storedColumns: string[];
  columns: Sampled[];
}

export async function sampleDataset(session: Session, dataset: Dataset, scope: DatasetScope): Promise<Sample> {
  let source: Source = await openStored(session, dataset, scope, SHAPED_ROWS);
  const storedColumns = columnNames(source);
  if (isShaped(dataset)) {
    const first = await firstRows(session, source, dataset, scope);
    source = await shapeSource(session, first.source, dataset, shapingIn(session, scope));
  }
  const limit = Math.min(SHAPED_ROWS, Math.ceil(SAMPLED_CELLS / source.columns.length));
  const rows = await firstTexts(session, source, limit, LONGEST_CELL);
  const columns = source.columns.map(({ name }, index) => {
    const cells = rows.map((row) => row[index] ?? '');
    return { name, cells, values: new Set(cells.filter(Boolean)) };
  });
  return { source, storedColumns, columns };
}

/** The share of some values that are among others. */
export function shareAmong(values: Iterable<string>, among: ReadonlySet<string>): number {
  const all = [...values];
  return all.length === 0 ? 0 : all.filter((value) => among.has(value)).length / all.length;
}

/** Whether a column tells nearly all its rows apart. */
export const isNearlyUnique = ({ cells, values }: Sampled): boolean =>
  values.size > 1 && values.size >= 0.9 * cells.length;

/** Whether a column's cells look like numbers, and some have a fraction. */
export function holdsAmounts({ values }: Sampled): boolean {
  const first = [...values].slice(0, 50);
  return (
    first.every((text) => /^\D{0,4}\d[\d.,' ]*\D{0,4}$/.test(text)) &&
    first.some((text) => /\d[.,]\d\d?\D*$/.test(text))
  );
}

/** At most `count` of the items, evenly spaced. */
export function spread<T>(items: readonly T[], count: number): T[] {
  const stride = Math.ceil(items.length / count);
  return items.filter((_, position) => position % stride === 0);
}

/** The item with the highest score above `least`. Of those within `margin` of it, the first. */
export function best<T>(items: readonly T[], scoreOf: (item: T) => number, least: number, margin = 0): T | undefined {
  const scores = items.map(scoreOf);
  const highest = scores.reduce((most, score) => Math.max(most, score), 0);
  return items[scores.findIndex((score) => score >= least && score >= highest - margin)];
}
