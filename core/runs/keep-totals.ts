import { bothAsync } from '../base/sides.ts';
import type { PairContext } from '../checks/test-kind.ts';
import { keepServerTotals } from '../evidence/server-totals.ts';
import { holdsEveryRow, keepSideTotals } from '../evidence/side-totals.ts';
import type { Finished } from './run-pair.ts';

/** Adds side totals to the evidence of a pair's row comparisons, unless it holds every row anyway. */
export async function keepTotals(
  finished: Finished[],
  context: PairContext,
  folderOf: (index: number) => string,
): Promise<void> {
  for (const { result, evidence } of finished) {
    const { type, rows, details, index } = result;
    if (type !== 'compare' || !rows || !evidence || holdsEveryRow(evidence.layout, rows.master)) continue;
    const sources = await bothAsync(context.source);
    // Where a server set the equal rows aside, adding up here would bring over the very rows that it saved bringing.
    if (details?.route) await keepServerTotals(sources, evidence.layout, folderOf(index));
    else await keepSideTotals(context.session, sources, evidence, folderOf(index));
  }
}
