// Takes the place of the join for rows of which a prefilter knows that no two have one key.

import { both, otherSide, SIDES } from '../../base/sides.ts';
import { list, sql } from '../../base/sql.ts';
import { valueColumn } from '../../evidence/layout.ts';
import { cell } from '../../sources/source.ts';
import { NO_DUPLICATES } from '../duplicates.ts';
import type { Input } from '../input.ts';
import type { Plan } from '../plan.ts';
import type { Joined } from './join-job.ts';

/** The input's `size` must be exact, and its cells text. */
export async function asOneSided({ session, fields }: Plan, input: Input): Promise<Joined> {
  const rows = await input.rows();
  const records = SIDES.map((side) => {
    const cells = fields.flatMap(({ column, position }) => [
      sql`${cell(column.index[side])} as ${valueColumn(side, position)}`,
      sql`null::varchar as ${valueColumn(otherSide(side), position)}`,
    ]);
    return sql`select ${side === 'master'} as in_master, ${side === 'compared'} as in_compared, ${list(cells)} from ${rows[side]}`;
  });
  const numbered = sql`select row_number() over () as id, * from (${list(records, sql` union all by name `)})`;
  return {
    read: input.size,
    setAside: 0,
    reformatted: new Map(),
    keyForms: 'common',
    duplicates: NO_DUPLICATES,
    hints: both(() => []),
    unique: await session.table('kept', numbered),
  };
}
