// Finds the filters, of a dataset or of a test, that left a test with no rows to check.
import { type Sql, sql } from '../../base/sql.ts';
import { resolveDataset } from '../../sources/context.ts';
import { alreadyLoaded, readWhole, type Source } from '../../sources/source.ts';
import type { PairContext } from '../test-kind.ts';
import type { Reads } from './reads.ts';

async function hasNoRow({ session }: PairContext, rows: Sql): Promise<boolean> {
  return (await session.count(sql`(select 1 from ${rows} limit 1)`)) === 0;
}

/** A database applies the filter itself, and is asked for one row unless its rows are here already. */
async function isFilteredToNothing(context: PairContext, source: Source): Promise<boolean> {
  if (source.filteredToNothing !== undefined) return source.filteredToNothing;
  const loaded = await alreadyLoaded(source);
  if (loaded) return loaded.estimatedRows === 0;
  return readWhole([source], async () => hasNoRow(context, await source.head(1)));
}

/** A sentence for each such filter. */
export async function emptyFilters(context: PairContext, { datasets, filtered }: Reads): Promise<string[]> {
  const emptied = new Set<string>();
  for (const [source, { ref }] of datasets) {
    if (!resolveDataset(ref, context.scope).filter?.trim()) continue;
    if (await context.sharedBy('emptied', source, () => isFilteredToNothing(context, source)))
      emptied.add(source.label);
  }
  for (const [text, { rows, source }] of filtered) {
    // A source that had no rows to begin with is judged by the test's own rule.
    if (source.estimatedRows === 0) continue;
    if (await context.sharedBy('emptied', text, () => hasNoRow(context, rows))) emptied.add(source.label);
  }
  return [...emptied].map((label) => `A filter left no row of ${label} to check`);
}
