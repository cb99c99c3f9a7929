// The third stage: joins the remaining rows, pairs those that share a key, and lists the cells whose text differs.

import { both } from '../../base/sides.ts';
import { type Sql, sql, unionAll } from '../../base/sql.ts';
import { widerForms } from '../../values/forms.ts';
import type { Route } from '../comparison.ts';
import type { Field } from '../field.ts';
import { hintScans } from '../hints.ts';
import type { Input } from '../input.ts';
import { type Cells, cellsToJudge } from '../judge/cells.ts';
import type { Plan } from '../plan.ts';
import type { FoundPairs, PrefilterResult } from '../prefilter/prefilter.ts';
import { recordColumns } from '../sql-parts.ts';
import { joinRows } from './join.ts';
import type { Fallback, Joined } from './join-job.ts';
import { asOneSided } from './one-sided.ts';
import { pairSharedKeys } from './unpaired.ts';

export interface Paired {
  /** The formats under which the rows were paired. */
  readonly fields: readonly Field[];
  /** The rows that were joined. */
  readonly remaining: Input;
  /** What the prefilter and the join found, together. */
  readonly joined: Joined;
  readonly records: Records;
  readonly cells: Cells;
  readonly route: Omit<Route, 'retried'>;
}

/** The records that were not set aside. Each relation has `id`, `in_master`, `in_compared`, `m{i}` and `c{i}`. */
export interface Records {
  /** Those that a prefilter has paired. */
  found?: FoundPairs;
  /** Those whose key is theirs alone. */
  unique?: Sql;
  /** Those that may share a key. Their ids are negative. With no key, `place` orders and identifies them. */
  shared?: Sql;
}

/** `fallbacks` are those that an earlier join of the same rows had to take. */
export async function pair(
  plan: Plan,
  prefiltered: PrefilterResult,
  fallbacks: readonly Fallback[] = [],
): Promise<Paired> {
  const { remaining, equalPairs, pairs, masterKeys, keyForms, hints, duplicates, prefilter, method, note } =
    prefiltered;
  const scans = hints ? [] : hintScans(plan.hints, plan.toScan);
  const { route, ...own } = prefiltered.areOneSided
    ? { ...(await asOneSided(plan, remaining)), route: { fallbacks } }
    : await joinRows(plan, remaining, scans, fallbacks);
  const joined: Joined = {
    ...own,
    read: both((side) => own.read[side] + equalPairs + (pairs?.count ?? 0)),
    setAside: own.setAside + equalPairs,
    reformatted: new Map(
      plan.fields.map(({ position }) => [
        position,
        (own.reformatted.get(position) ?? 0) + (prefiltered.reformatted?.get(position) ?? 0),
      ]),
    ),
    keyForms: widerForms(own.keyForms, masterKeys?.forms ?? keyForms ?? 'common'),
    duplicates: duplicates ?? own.duplicates,
    hints: hints ?? own.hints,
  };
  const found = await recordsOf(plan, joined, pairs);
  return { ...found, remaining, joined, route: { ...route, prefilter, method, note } };
}

async function recordsOf({ session, fields }: Plan, joined: Joined, found?: FoundPairs) {
  const shared = joined.unpaired && (await pairSharedKeys(session, fields, joined.unpaired, joined.equalRows));
  const records = { found, unique: joined.unique, shared };
  const pairs = sql`(from ${joinedRecords(records, fields)} where in_master and in_compared)`;
  return { fields, records, cells: await cellsToJudge(session, pairs, fields, found?.cells) };
}

/** The records that came through the join. All the one-sided ones are among them. */
export function joinedRecords({ unique, shared }: Records, fields: readonly Field[]): Sql {
  return inOne(fields, [unique, shared]);
}

/** The records of those relations that there are, with the cells of these fields. */
export function inOne(fields: readonly Field[], parts: readonly (Sql | undefined)[]): Sql {
  return sql`(${unionAll(parts.flatMap((part) => (part ? [sql`select ${recordColumns(fields)} from ${part}`] : [])))})`;
}

/** Whether a key can change with the decimal mark or date order. Under `auto`, one in a common form cannot. */
export function keyDependsOnFormat({ column }: Field, { keyForms }: Joined): boolean {
  return column.key && !(keyForms === 'common' && column.type === 'auto');
}

/** Whether the prefilter and the join would do the same under this plan. They parse only some of the fields. */
export function joinHolds({ fields, remaining, joined }: Paired, plan: Plan): boolean {
  const reliedOn = (field: Field): unknown => {
    const isParsed =
      !field.trustsText || remaining.reformatted.has(field.position) || keyDependsOnFormat(field, joined);
    return isParsed && [field.trustsText, field.format];
  };
  return JSON.stringify(fields.map(reliedOn)) === JSON.stringify(plan.fields.map(reliedOn));
}

/** The same join under another plan. Rows that share a key pair by their values, so a new format pairs them anew. */
export async function pairAgain(plan: Plan, paired: Paired): Promise<Paired> {
  const formats = (fields: readonly Field[]): string => JSON.stringify(fields.map(({ format }) => format));
  if (!paired.joined.unpaired || formats(paired.fields) === formats(plan.fields)) return paired;
  return { ...paired, ...(await recordsOf(plan, paired.joined, paired.records.found)) };
}
