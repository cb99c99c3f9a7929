// Makes a new plan from format hints that the sample did not have.

import { type Both, both, bothAsync, type Side } from '../base/sides.ts';
import { ident, sql, unionAll } from '../base/sql.ts';
import { valueColumn } from '../evidence/layout.ts';
import type { FormatHints } from '../table/formats.ts';
import { formatsMustAgree } from '../table/formats-agree.ts';
import { type ColumnHints, gatherHints } from '../table/scan-hints.ts';
import { ALL_HINTS, unpivot } from '../values/hints.ts';
import { addHints, scanColumns } from './hints.ts';
import { keyDependsOnFormat, type Paired } from './pair/pair.ts';
import { isFullyScanned, type Plan, withHints } from './plan.ts';

/** The plan with the hints that were met while pairing, and those in the rows that were not set aside. */
export async function withRemainingHints(plan: Plan, paired: Paired): Promise<Plan> {
  if (isFullyScanned(plan)) return plan;
  // Rows that were set aside still count among the duplicates, so such keys need all their hints.
  const keys = plan.fields.filter((field) => keyDependsOnFormat(field, paired.joined));
  const keyColumns = both((side) => keys.map(({ column }) => column.index[side]));
  const hints = await withColumns(plan, addHints(plan.hints, paired.joined.hints, plan.toScan), keyColumns);
  return withHints(plan, addHints(hints, await bothAsync((side) => scanRemaining(plan, hints, paired, side))));
}

/** Whether a hint among the rows that were set aside could still change a status or a difference. */
export function needsFullScan(plan: Plan, { cells }: Paired): boolean {
  if (isFullyScanned(plan)) return false;
  const guessShows = plan.fields.some(({ isGuessed, position }) => isGuessed && cells.positions.has(position));
  return guessShows || !formatsMustAgree(plan.columns, plan.sources, plan.hints);
}

/** The plan with the hints of every cell. */
export async function withEveryHint(plan: Plan): Promise<Plan> {
  const unscanned = both((side) => [...plan.hints.unscanned[side]]);
  return withHints(plan, await withColumns(plan, plan.hints, unscanned));
}

/** Adds the hints of those of the columns that have not been scanned. */
async function withColumns(plan: Plan, hints: FormatHints, columns: Both<number[]>): Promise<FormatHints> {
  const unscanned = both((side) => columns[side].filter((index) => hints.unscanned[side].has(index)));
  return addHints(hints, await scanColumns(plan, unscanned), columns);
}

/** The hints in a side's cells whose text the other side may not have. */
async function scanRemaining(
  plan: Plan,
  hints: FormatHints,
  { records, cells }: Paired,
  side: Side,
): Promise<ColumnHints> {
  const found: ColumnHints = [];
  const wanted = plan.fields.filter(({ column }) => hints.unscanned[side].has(column.index[side]));
  if (wanted.length === 0) return found;

  const indexes = plan.columns.map(({ index }) => (hints.unscanned[side].has(index[side]) ? index[side] : null));
  const differing = sql`select ${indexes}[position + 1] as position, ${ident(side)} as text from ${cells.table}`;
  const known = wanted
    .filter(({ position }) => cells.positions.has(position))
    .reduce((common, { column }) => common & (hints.found[side][column.index[side]] ?? 0), ALL_HINTS);

  const oneSided = records.unique && sql`(from ${records.unique} where in_master <> in_compared)`;
  const texts = wanted.map(({ column, position }) => [column.index[side], valueColumn(side, position)] as const);
  const whole = [oneSided, records.shared].flatMap((rows) => (rows ? [sql`from ${unpivot(rows, texts)}`] : []));
  await Promise.all([
    gatherHints(plan.session, found, sql`(from (${differing}) where position is not null)`, known),
    gatherHints(plan.session, found, sql`(${unionAll(whole)})`),
  ]);
  return found;
}
