// Finds the format hints that the plan wants from every row, among the few cells that the scan could not pass over.

import { must } from '../../../base/errors.ts';
import { type Both, bothAsync, SIDES, type Side } from '../../../base/sides.ts';
import { sql, unionAll } from '../../../base/sql.ts';
import { type ColumnHints, gatherHints } from '../../../table/scan-hints.ts';
import { withoutNewHints } from '../../../values/no-hints.ts';
import type { Plan } from '../../plan.ts';
import { readWritten } from './remaining.ts';
import type { LoggedColumn, Scanned } from './scan/job.ts';

/** Each column has its own pattern and its own files, so more are left to a pass over the sources. */
const MOST_COLUMNS = 64;

const areFew = ({ toScan }: Plan): boolean => SIDES.every((side) => toScan[side].length <= MOST_COLUMNS);

export function columnsWithHints(plan: Plan, side: Side): LoggedColumn[] {
  const known = plan.hints.found[side];
  return areFew(plan)
    ? plan.toScan[side].map((column) => ({ column, plain: withoutNewHints(known[column] ?? 0) }))
    : [];
}

/** Nothing, if the scan was not asked to look for them. */
export async function loggedHints(plan: Plan, { hinting }: Scanned): Promise<Both<ColumnHints> | undefined> {
  if (!areFew(plan)) return undefined;
  return bothAsync(async (side) => {
    const logs = plan.toScan[side].map((column, i) => ({ column, written: must(hinting[side][i]) }));
    const byKnown = Map.groupBy(
      logs.filter(({ written }) => written.rows > 0),
      ({ column }) => plan.hints.found[side][column] ?? 0,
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
