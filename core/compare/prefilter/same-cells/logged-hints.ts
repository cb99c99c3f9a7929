// Finds the format hints that the plan wants from every row, among the few cells that the scan could not pass over.

import { must } from '../../../base/errors.ts';
import { type Both, bothAsync, SIDES, type Side } from '../../../base/sides.ts';
import { sql, unionAll } from '../../../base/sql.ts';
import { type ColumnHints, gatherHints } from '../../../table/scan-hints.ts';
import { withoutNewHints } from '../../../values/no-hints.ts';
import type { Field } from '../../field.ts';
import type { Plan } from '../../plan.ts';
import { readWritten } from './remaining.ts';
import type { HintingColumn, Scanned } from './scan/job.ts';

/** Each column has its own pattern and its own files, so more are left to a pass over the sources. */
const MOST_COLUMNS = 64;

const areFew = ({ toScan }: Plan): boolean => SIDES.every((side) => toScan[side].length <= MOST_COLUMNS);

/** The fields whose cells are wanted on both sides. Where those have the same bytes, one test serves both. */
function sharedFields(plan: Plan): Field[] {
  const isWanted = ({ column }: Field): boolean =>
    SIDES.every((side) => plan.toScan[side].includes(column.index[side]));
  return areFew(plan) ? plan.fields.filter(isWanted) : [];
}

const knownIn = ({ hints }: Plan, side: Side, column: number): number => hints.found[side][column] ?? 0;

function knownInBoth(plan: Plan, { column: { index } }: Field): number {
  return knownIn(plan, 'master', index.master) & knownIn(plan, 'compared', index.compared);
}

export function columnsWithHints(plan: Plan, side: Side): HintingColumn[] {
  const shared = sharedFields(plan);
  return (areFew(plan) ? plan.toScan[side] : []).map((column) => ({
    column,
    plain: withoutNewHints(knownIn(plan, side, column)),
    place: shared.find((field) => field.column.index[side] === column)?.position,
  }));
}

export function sharedColumnsWithHints(plan: Plan): HintingColumn[] {
  return sharedFields(plan).map((field) => ({
    column: field.column.index.master,
    plain: withoutNewHints(knownInBoth(plan, field)),
    place: field.position,
  }));
}

/** Nothing, if the scan was not asked to look for them. */
export async function loggedHints(plan: Plan, scanned: Scanned): Promise<Both<ColumnHints> | undefined> {
  if (!areFew(plan)) return undefined;
  return bothAsync(async (side) => {
    const logs = [
      ...plan.toScan[side].map((column, i) => ({ column, written: must(scanned.hinting[side][i]) })),
      ...sharedFields(plan).map(({ column }, i) => ({
        column: column.index[side],
        written: must(scanned.sharedHinting[i]),
      })),
    ];
    const byKnown = Map.groupBy(
      logs.filter(({ written }) => written.rows > 0),
      ({ column }) => knownIn(plan, side, column),
    );
    const found: ColumnHints = [];
    for (const [known, alike] of byKnown) {
      const cells = alike.map(
        ({ column, written }) => sql`select ${column} as position, text from ${readWritten(written, [sql`text`])}`,
      );
      await gatherHints(plan.session, found, sql`(${unionAll(cells)})`, known);
    }
    return found;
  });
}
