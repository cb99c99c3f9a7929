// Counts records and cells by their status.

import { must } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { any, list, type Sql, sql } from '../../base/sql.ts';
import { type EvidenceLayout, RECORD_STATUSES, statusColumn } from '../../evidence/layout.ts';
import type { ColumnCounts } from '../comparison.ts';

type CellCounts = Pick<ColumnCounts, 'failed' | 'warned' | 'tolerated'>;

export interface Tally {
  records: EvidenceLayout['records'];
  /** By column position. */
  cells: ReadonlyMap<number, CellCounts>;
}

/** A branch that gives a record `status` if one of these cells has it. */
export function someCell(columns: readonly { position: number }[], status: string): [Sql, string] {
  return [any(columns.map(({ position }) => sql`${statusColumn(position)} = ${status}`)), status];
}

/** Counts a relation that has `status`, and `s{i}` for the given positions. */
export async function tally(session: Session, records: Sql, positions: readonly number[]): Promise<Tally> {
  const count = (column: Sql, status: string): Sql => sql`count(case when ${column} = ${status} then 1 end)`;
  const cells = positions.map(
    (i) => sql`[${list(['failed', 'warned', 'tolerated'].map((s) => count(statusColumn(i), s)))}]`,
  );
  const found = await session.one<{ records: string[]; cells: string[][] }>(sql`
    select [${list(RECORD_STATUSES.map((status) => count(sql`status`, status)))}] as records, [${list(cells)}] as cells
    from ${records}`);
  return {
    records: Object.fromEntries(RECORD_STATUSES.map((status, i) => [status, Number(found.records[i])])),
    cells: new Map(
      positions.map((position, i) => {
        const [failed = 0, warned = 0, tolerated = 0] = must(found.cells[i]).map(Number);
        return [position, { failed, warned, tolerated }];
      }),
    ),
  };
}
