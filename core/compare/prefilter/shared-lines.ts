// A prefilter: drops the lines that two delimited files share, without splitting them into cells.

import { must } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { type Both, both, bothAsync } from '../../base/sides.ts';
import { ident, type Sql, sql } from '../../base/sql.ts';
import type { Lines } from '../../sources/lines.ts';
import { cell } from '../../sources/source.ts';
import { keyFields } from '../field.ts';
import { SAMPLE_ROWS } from '../input.ts';
import type { Plan } from '../plan.ts';
import { isAmong, joinLimit, MATCHING } from '../sql-parts.ts';
import type { Prefilter, Prefiltered } from './prefilter.ts';
import { scanKeys } from './scan-keys.ts';

/** With fewer rows, the extra queries take longer than splitting every line into cells. */
const FEWEST_ROWS = 20_000;
/** Below this share of common lines, taking them out costs more than it saves. */
const WORTHWHILE_SHARE = 0.6;

export const sharedLines: Prefilter = {
  name: 'shared-lines',

  async appliesTo(plan) {
    const sameTextIsEqual = plan.fields.every(
      ({ column: { index }, trustsText }) => trustsText && index.master === index.compared,
    );
    return sameTextIsEqual && (await linesOfBoth(plan)) !== undefined;
  },

  async isWorthwhile(plan) {
    const { size, reformatted, joinMethod } = await plan.input();
    // With no key, rows that repeat are lines that repeat, which the join of lines would multiply.
    const linesRepeat = keyFields(plan.fields).length === 0 && joinMethod === 'group';
    if (size.master < FEWEST_ROWS || reformatted.size > 0 || linesRepeat) return false;
    return shareMostLines(plan.session, must(await linesOfBoth(plan)), size.master).catch(() => false);
  },

  // If a file is at fault, the ordinary reader will say where.
  run: (plan) => dropSharedLines(plan).catch(() => undefined),
};

async function linesOfBoth(plan: Plan): Promise<Both<Lines> | undefined> {
  const { rows } = await plan.input();
  const { master, compared } = both((side) => plan.sources[side].lines?.(rows[side]));
  return master && master.dialect === compared?.dialect ? { master, compared } : undefined;
}

/** Looks for the compared file's first lines in the master's first hundredth and, if too few are there, in all of it. */
async function shareMostLines(session: Session, lines: Both<Lines>, masterRows: number): Promise<boolean> {
  const isShared = isAmong(sql`line`, sql`(from ${lines.compared.relation} limit ${SAMPLE_ROWS})`);
  const finds = async (searched: Sql, expected: number): Promise<boolean> =>
    (await session.count(sql`(from ${searched} where ${isShared})`)) >= WORTHWHILE_SHARE * expected;
  const { relation } = lines.master;
  const start = sql`(from ${relation} limit ${Math.ceil(masterRows / 100)})`;
  return (await finds(start, SAMPLE_ROWS / 100)) || finds(relation, SAMPLE_ROWS);
}

/**
 * Gives a result only if each line is one row. A row has at least one line, so that is so if the master has as many
 * rows as lines. It then holds for the compared file too: its lines are the master's, or were parsed.
 */
async function dropSharedLines(plan: Plan): Promise<Prefiltered | undefined> {
  const { session } = plan;
  const input = await plan.input();
  const lines = must(await linesOfBoth(plan));
  // One cell is quicker to test than all of them, and mostly enough to show that a row is not blank.
  const oneCell = cell(keyFields(plan.fields)[0]?.column.index.master ?? 0);
  const work = [
    joinLines(session, lines, joinLimit(input.size)),
    scanKeys(plan, sql`(from ${lines.master.records} where ${oneCell} is not null)`),
  ] as const;
  await Promise.allSettled(work);
  const [joined, quickKeys] = await Promise.all(work);
  if (!joined) return undefined;

  const { equalPairs, rows, size } = joined;
  const masterLines = equalPairs + size.master;
  const masterKeys = quickKeys.rows === masterLines ? quickKeys : await scanKeys(plan, input.rows.master);
  if (masterKeys.rows !== masterLines) return undefined;
  return { remaining: { ...input, rows, size }, equalPairs, masterKeys };
}

/** Counts the lines that each file has once, and parses the rest. Gives up if repeats take the join to `limit` rows. */
async function joinLines(session: Session, lines: Both<Lines>, limit: number) {
  const joined = await session.table(
    'lines',
    sql`select case when master.line is not null and compared.line is not null then hash(master.line) end as shared,
          case when compared.line is null then master.line end as master,
          case when master.line is null then compared.line end as compared
        from ${lines.master.relation} as master full join ${lines.compared.relation} as compared on master.line = compared.line
        limit ${limit}`,
    MATCHING,
  );
  try {
    if ((await session.count(joined)) >= limit) return undefined;
    const repeated = await session.table(
      'repeated',
      sql`select shared, count(*) as copies from ${joined} where shared is not null group by shared having copies > 1`,
    );
    const counts = await session.one<{ pairs: string; multiplied: string | null }>(
      sql`select count(shared) as pairs, (select sum(copies) from ${repeated}) as multiplied from ${joined}`,
    );
    const rows = await bothAsync((side) => {
      const alone = sql`select ${ident(side)} as line from ${joined} where ${ident(side)} is not null`;
      if (!counts.multiplied) return lines[side].parse(alone);
      // The join multiplied the lines that repeat, so all that have their hashes are fetched again.
      const mayRepeat = isAmong(sql`hash(line)`, sql`(select shared from ${repeated})`);
      const again = sql`from ${lines[side].relation} where ${mayRepeat}`;
      return lines[side].parse(sql`from (${alone}) where not ${mayRepeat} union all ${again}`);
    });
    const size = await bothAsync((side) => session.count(rows[side]));
    const equalPairs = Number(counts.pairs) - Number(counts.multiplied);
    const addsUp = !counts.multiplied || (await session.count(lines.compared.relation)) === equalPairs + size.compared;
    return addsUp ? { equalPairs, rows, size } : undefined;
  } finally {
    await session.run(sql`drop table ${joined}`);
  }
}
