// How the mismatching records of a test compare with those of its run before, by key.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeWhole } from '../base/deliver.ts';
import { must } from '../base/errors.ts';
import { list, type Sql, sql } from '../base/sql.ts';
import type { Evidence, EvidenceLayout } from './layout.ts';
import { countRecords, eitherValue, IS_MISMATCH, identifyingColumns } from './records.ts';

const FILE = 'changes.json';

export interface ChangeCounts {
  new: number;
  fixed: number;
  persisting: number;
}

/** The run that a result is compared with. */
export interface PreviousRun {
  /** The run that made the earlier result, which a sign-off may since have copied. */
  runId: string;
  asOf: string;
  /** The test or its variables were not the same, so a record that is gone need not have been corrected. */
  definitionChanged: boolean;
}

/** Kept beside the evidence, so that the counts outlast the earlier run and travel in a pack. */
export type KeptChanges = ChangeCounts & PreviousRun;

export function haveSameKey(a: EvidenceLayout, b: EvidenceLayout): boolean {
  const keyNames = (layout: EvidenceLayout): string =>
    JSON.stringify(identifyingColumns(layout).map(({ name }) => name));
  return keyNames(a) === keyNames(b);
}

/** The settings that decide which keys are the same. */
function keyRules(layout: EvidenceLayout): string {
  const formats = identifyingColumns(layout).map(({ sides }) => must(sides.master ?? sides.compared).reading);
  return JSON.stringify(
    formats.map(({ type, trim, ignoreCase, leadingZeros }) => [type, trim, ignoreCase, leadingZeros]),
  );
}

/** A query for the records that mismatch in both, as (`id`, `earlier_id`). */
export function persistingQuery(now: Evidence, before: Evidence): Sql {
  // Under other rules a key has another canonical text, so the records are then matched by their raw cells.
  const byRawKey = keyRules(before.layout) !== keyRules(now.layout);
  const mismatches = ({ layout, records }: Evidence): Sql => {
    const rawKey = sql`[${list(identifyingColumns(layout).map(eitherValue))}]`;
    const identity = byRawKey
      ? sql`${rawKey} as key, row_number() over (partition by ${rawKey} order by sort_key) as nth`
      : sql`key, nth`;
    return sql`(select ${identity}, sort_key from ${records} where ${IS_MISMATCH})`;
  };
  return sql`select a.sort_key as id, b.sort_key as earlier_id from ${mismatches(now)} a
    join ${mismatches(before)} b on a.key is not distinct from b.key and a.nth = b.nth`;
}

export function changeCounts(now: EvidenceLayout, before: EvidenceLayout, persisting: number): ChangeCounts {
  return { new: countRecords(now) - persisting, fixed: countRecords(before) - persisting, persisting };
}

export function writeChanges(folder: string, changes: KeptChanges): Promise<void> {
  return writeWhole(join(folder, FILE), (temporary) => writeFile(temporary, JSON.stringify(changes), { mode: 0o600 }));
}

/** There are none for a first run, for one that is still at work, or for one that Tieout 0.1.0 made. */
export function readChanges(folder: string): Promise<KeptChanges | undefined> {
  return readFile(join(folder, FILE), 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
}
