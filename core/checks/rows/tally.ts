import { must, TieoutError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import type { Both } from '../../base/sides.ts';
import { any, list, type Sql, sql } from '../../base/sql.ts';
import { grouped } from '../../base/words.ts';
import { type EvidenceLayout, RECORD_STATUSES, statusColumn } from '../../evidence/layout.ts';
import type { ColumnCounts, RowCounts } from '../outcome.ts';
import type { Field } from './field.ts';
import type { Sifted } from './join-job.ts';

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

/** The counts, checked against the rows that were read. */
export function rowCounts({ read, setAside }: Sifted, { records }: Tally): RowCounts {
  const { equal = 0, tolerated = 0, warned = 0, failed = 0 } = records;
  const [onlyInMaster, onlyInCompared] = [records['only-master'] ?? 0, records['only-compared'] ?? 0];
  const passed = setAside + equal + tolerated;
  const pairs = passed + warned + failed;
  if (pairs + onlyInMaster !== read.master || pairs + onlyInCompared !== read.compared) {
    const sums = `${grouped(read.master)} and ${grouped(read.compared)} rows were read, and ${grouped(pairs + onlyInMaster)} and ${grouped(pairs + onlyInCompared)} accounted for`;
    throw new TieoutError('internal', `The counts do not add up: ${sums}. No verdict can be given.`);
  }
  return { ...read, passed, tolerated, warned, failed, onlyInMaster, onlyInCompared };
}

interface Respelled extends Both<string> {
  position: number;
  count: string;
}

/** Equal cells that are written differently matter only where the user has not said what the column holds. */
export async function columnCounts(
  session: Session,
  fields: readonly Field[],
  { cells }: Tally,
  judged: Sql,
  setAside: Sifted['respelled'],
): Promise<ColumnCounts[]> {
  const found = await session.rows<Respelled>(sql`
    select position, count, example[1] as master, example[2] as compared
    from (select position, count(*) as count, min([master, compared]) as example
          from ${judged} where master <> compared group by position)`);
  return fields.map(({ position, column }) => {
    const counts = { name: column.name, failed: 0, warned: 0, tolerated: 0, ...cells.get(position) };
    const seen = column.type === 'auto' ? found.find((row) => row.position === position) : undefined;
    if (!seen) return counts;
    const count = Number(seen.count) + (setAside.get(position) ?? 0);
    return { ...counts, respelled: { count, example: { master: seen.master, compared: seen.compared } } };
  });
}
