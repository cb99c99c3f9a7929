// "Since the last run" for an open result: the counts and, while the earlier run is kept, the records behind them.
import { TieoutError } from '../../base/errors.ts';
import { type Sql, sql } from '../../base/sql.ts';
import { changeCounts, haveSameKey, type KeptChanges, persistingQuery, readChanges } from '../../evidence/changes.ts';
import { readEvidence } from '../../evidence/files.ts';
import type { Evidence, EvidenceLayout } from '../../evidence/layout.ts';
import { IS_MISMATCH } from '../../evidence/records.ts';
import type { OpenResult } from '../open-result.ts';

export interface Changes extends KeptChanges {
  /** The earlier run's columns. Absent if its records are gone, so that only the counts are known. */
  layout?: EvidenceLayout;
}

async function comparable({ earlier, evidence, folder }: OpenResult): Promise<Evidence | undefined> {
  const kept = await readChanges(folder);
  // Once the run that was counted against is pruned, a still older one must not stand in for it.
  if (!earlier || (kept && kept.runId !== earlier.runId)) return undefined;
  const before = await readEvidence(earlier.folder).catch(() => undefined);
  return before && haveSameKey(before.layout, evidence.layout) ? before : undefined;
}

export async function earlierEvidence(open: OpenResult): Promise<Evidence> {
  const before = await open.shared(comparable);
  if (!before) throw new TieoutError('store', 'There is no earlier run with the same key to compare with.');
  return before;
}

async function persistingRecords(open: OpenResult): Promise<Sql> {
  return open.session.table('persisting', persistingQuery(open.evidence, await earlierEvidence(open)));
}

/** For `fixed`, it is a condition on the earlier run's records. */
export async function changeCondition(open: OpenResult, change: 'new' | 'persisting' | 'fixed'): Promise<Sql> {
  const id = change === 'fixed' ? sql`earlier_id` : sql`id`;
  const persists = sql`sort_key in (select ${id} from ${await open.shared(persistingRecords)})`;
  return change === 'persisting' ? persists : sql`${IS_MISMATCH} and not (${persists})`;
}

/** There are none on a first run, or if the key has changed. */
export async function sinceLastRun(open: OpenResult): Promise<Changes | undefined> {
  const [kept, before] = await Promise.all([readChanges(open.folder), open.shared(comparable)]);
  if (kept) return { ...kept, layout: before?.layout };
  if (!before || !open.earlier) return undefined;
  const { folder, ...previousRun } = open.earlier;
  const persisting = await open.session.count(await open.shared(persistingRecords));
  return { ...changeCounts(open.evidence.layout, before.layout, persisting), ...previousRun, layout: before.layout };
}
