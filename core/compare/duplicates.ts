// Counts the keys that more than one row of a side has.

import type { Session } from '../base/session.ts';
import { type Both, both, SIDES } from '../base/sides.ts';
import { ident, list, type Sql, sql } from '../base/sql.ts';
import type { DuplicateCounts } from './comparison.ts';

export const NO_DUPLICATES: Both<DuplicateCounts> = both(() => ({ keys: 0, rows: 0 }));

/** `keys` is a query with a row for each key, whose `master` and `compared` count the rows that have it. */
export async function countDuplicates(session: Session, keys: Sql): Promise<Both<DuplicateCounts>> {
  const counts = SIDES.map((side) => {
    const rows = ident(side);
    return sql`[count(*) filter (${rows} > 1), coalesce(sum(${rows}) filter (${rows} > 1), 0)] as ${rows}`;
  });
  const found = await session.one<Both<string[]>>(
    sql`select ${list(counts)} from (${keys}) where greatest(master, compared) > 1`,
  );
  return both((side) => ({ keys: Number(found[side][0]), rows: Number(found[side][1]) }));
}
