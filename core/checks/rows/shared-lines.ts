import type { Session } from '../../base/session.ts';
import { type Both, both, bothAsync } from '../../base/sides.ts';
import { ident, type Sql, sql } from '../../base/sql.ts';
import { type Lines, linesOf } from '../../sources/lines.ts';
import { SAMPLE_ROWS } from './input.ts';
import { isAmong, SIFTING } from './join-job.ts';

/** Two files, less the lines that they share. */
export interface Cancelled {
  /** The number of lines that were taken from each. */
  pairs: number;
  /** The lines that are left, as tables of cells. */
  rest: Both<Sql>;
  left: Both<number>;
}

/** Below this share of common lines, taking them out costs more than it saves. */
const WORTHWHILE = 0.6;

/** Looks for the compared file's first lines in the master's first hundredth and, if too few are there, in all of it. */
async function shareMostLines(session: Session, lines: Both<Lines>, masterRows: number): Promise<boolean> {
  const isShared = isAmong(sql`line`, sql`(from ${lines.compared.relation} limit ${SAMPLE_ROWS})`);
  const finds = async (searched: Sql, expected: number): Promise<boolean> =>
    (await session.count(sql`(from ${searched} where ${isShared})`)) >= WORTHWHILE * expected;
  const { relation } = lines.master;
  const start = sql`(from ${relation} limit ${Math.ceil(masterRows / 100)})`;
  return (await finds(start, SAMPLE_ROWS / 100)) || finds(relation, SAMPLE_ROWS);
}

/** With fewer rows, the extra queries take longer than splitting every line into cells. */
const FEWEST_ROWS = 20_000;

/** The sides' lines, if they are delimited files of one layout that share most of them. */
export async function linesWorthCancelling(
  session: Session,
  rows: Both<Sql>,
  masterRows: number,
): Promise<Both<Lines> | undefined> {
  const { master, compared } = both((side) => linesOf(rows[side]));
  if (!master || master.dialect !== compared?.dialect || masterRows < FEWEST_ROWS) return undefined;
  const lines = { master, compared };
  return (await shareMostLines(session, lines, masterRows).catch(() => false)) ? lines : undefined;
}

/** Takes out the lines that each file has once. Gives nothing if lines repeat so often that the join reaches `mostRows`. */
export async function cancelLines(
  session: Session,
  lines: Both<Lines>,
  mostRows: number,
): Promise<Cancelled | undefined> {
  const joined = await session.table(
    'lines',
    sql`select case when master.line is not null and compared.line is not null then hash(master.line) end as shared,
          case when compared.line is null then master.line end as master,
          case when master.line is null then compared.line end as compared
        from ${lines.master.relation} as master full join ${lines.compared.relation} as compared on master.line = compared.line
        limit ${mostRows}`,
    SIFTING,
  );
  try {
    if ((await session.count(joined)) >= mostRows) return undefined;
    const repeated = await session.table(
      'repeated',
      sql`select shared, count(*) as copies from ${joined} where shared is not null group by shared having copies > 1`,
    );
    const counts = await session.one<{ pairs: string; multiplied: string | null }>(
      sql`select count(shared) as pairs, (select sum(copies) from ${repeated}) as multiplied from ${joined}`,
    );
    const rest = await bothAsync((side) => {
      const alone = sql`select ${ident(side)} as line from ${joined} where ${ident(side)} is not null`;
      if (!counts.multiplied) return lines[side].parse(alone);
      // The join multiplied the lines that repeat, so all that have their hashes are fetched again.
      const isSuspect = isAmong(sql`hash(line)`, sql`(select shared from ${repeated})`);
      const again = sql`from ${lines[side].relation} where ${isSuspect}`;
      return lines[side].parse(sql`from (${alone}) where not ${isSuspect} union all ${again}`);
    });
    const left = await bothAsync((side) => session.count(rest[side]));
    const pairs = Number(counts.pairs) - Number(counts.multiplied);
    const addsUp = !counts.multiplied || (await session.count(lines.compared.relation)) === pairs + left.compared;
    return addsUp ? { pairs, rest, left } : undefined;
  } finally {
    await session.run(sql`drop table ${joined}`);
  }
}
