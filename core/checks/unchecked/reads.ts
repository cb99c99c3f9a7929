// Notes which rows each test reads, so that no kind of test has to report that itself.
import type { Side } from '../../base/sides.ts';
import type { Sql } from '../../base/sql.ts';
import type { DatasetRef } from '../../project/dataset.ts';
import type { Source } from '../../sources/source.ts';
import type { PairContext } from '../test-kind.ts';

export interface Reads {
  datasets: Map<Source, { ref: DatasetRef; side?: Side }>;
  /** What the test's own filters kept, by the text of that SQL, with the source that they were applied to. */
  filtered: Map<string, { rows: Sql; source: Source }>;
}

const reads = new WeakMap<PairContext, Reads>();

/** A context for one test, and what the test has read through it so far. */
export function trackReads(shared: PairContext): { context: PairContext; reads: Reads } {
  const own: Reads = { datasets: new Map(), filtered: new Map() };
  const noted = (source: Source, ref: DatasetRef | undefined, side?: Side): Source => {
    if (ref !== undefined) own.datasets.set(source, { ref, side });
    return source;
  };
  const context: PairContext = {
    ...shared,
    source: async (side) => noted(await shared.source(side), shared.pair[side], side),
    dataset: async (ref) => noted(await shared.dataset(ref), ref),
  };
  reads.set(context, own);
  return { context, reads: own };
}

export function noteFiltered(context: PairContext, source: Source, rows: Sql): void {
  reads.get(context)?.filtered.set(rows.text, { rows, source });
}
