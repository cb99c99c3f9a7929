// The fifth stage: counts the judged records, checks them against the rows that were read, and lays out the evidence.

import { TieoutError } from '../base/errors.ts';
import { type Both, both } from '../base/sides.ts';
import { type Sql, sql } from '../base/sql.ts';
import { grouped } from '../base/words.ts';
import type { ColumnCounts, Comparison, RowCounts } from './comparison.ts';
import { carriedDetails } from './details/details.ts';
import { withForms } from './field.ts';
import { type Judged, recordStatus, withStatus } from './judge/judge.ts';
import { evidenceRecords } from './judge/records.ts';
import { type Tally, tally } from './judge/tally.ts';
import { withoutZeroRows } from './judge/zero-rows.ts';
import type { Joined } from './pair/join-job.ts';
import { joinedRecords, type Paired, type Records } from './pair/pair.ts';
import type { Plan } from './plan.ts';

export async function summarise(plan: Plan, paired: Paired, judged: Judged): Promise<Comparison> {
  const { session } = plan;
  const { joined } = paired;
  const { records, zeroOnly } = await withoutZeroRows(session, plan.fields, paired.records);
  const positions = judged.fields.map(({ position }) => position);
  const counts = await tally(session, statuses(records, judged), positions);
  const columns = await columnCounts(plan, joined, judged, counts);
  await session.run(sql`drop table ${judged.cells}`);

  const fields = plan.fields.map((field) => withForms(field, field.column.key ? joined.keyForms : 'all'));
  return {
    rows: rowCounts(joined, counts, zeroOnly),
    columns,
    duplicates: await joined.duplicates,
    evidence: {
      layout: { version: 1, columns: evidenceColumns(plan, judged), records: counts.records },
      records: evidenceRecords(records, fields, judged, carriedDetails(plan, paired)),
    },
  };
}

/** Each record's `status` and those of its cells. A prefilter's pairs are known by their verdicts, so their rows are not read. */
function statuses(records: Records, judged: Judged): Sql {
  const ofJoined = withStatus(joinedRecords(records, []), judged);
  if (!records.found) return ofJoined;
  const pairs = sql`(select true as in_master, true as in_compared, * from ${judged.verdicts} where id >= ${records.found.firstId})`;
  const withoutVerdict = sql`select 'equal' as status from range(${records.found.count} - (select count(*) from ${pairs}))`;
  return sql`(from ${ofJoined} union all by name select *, ${recordStatus(judged.fields)} as status from ${pairs}
    union all by name ${withoutVerdict})`;
}

export function evidenceColumns({ fields, thresholds }: Plan, judged: Pick<Judged, 'fields'>) {
  return fields.map((field) => {
    const { name, key } = field.column;
    const sides = both((side) => ({ name: field.source[side].name, reading: field.format[side] }));
    const column = { name, key, sides, judged: judged.fields.includes(field) };
    const threshold = thresholds?.get(name);
    const bounds = field.bands.bounds.map((bound) => bound.toFixed());
    return threshold ? { ...column, threshold: { ...threshold, bounds } } : column;
  });
}

function rowCounts({ read, setAside }: Joined, { records }: Tally, zeroOnly?: Both<number>): RowCounts {
  const { equal = 0, tolerated = 0, warned = 0, failed = 0 } = records;
  const onlyInMaster = records['only-master'] ?? 0;
  const onlyInCompared = records['only-compared'] ?? 0;
  const passed = setAside + equal + tolerated;
  const pairs = passed + warned + failed;
  const counted = both((side) => pairs + (records[`only-${side}`] ?? 0) + (zeroOnly?.[side] ?? 0));
  if (counted.master !== read.master || counted.compared !== read.compared) {
    const sums = `${grouped(read.master)} and ${grouped(read.compared)} rows were read, and ${grouped(counted.master)} and ${grouped(counted.compared)} accounted for`;
    throw new TieoutError('internal', `The counts do not add up: ${sums}. No verdict can be given.`);
  }
  const zeros = zeroOnly && { zeroOnlyInMaster: zeroOnly.master, zeroOnlyInCompared: zeroOnly.compared };
  return { ...read, passed, tolerated, warned, failed, onlyInMaster, onlyInCompared, ...zeros };
}

export async function columnCounts(
  plan: Plan,
  joined: Pick<Joined, 'reformatted'>,
  judged: Pick<Judged, 'cells'>,
  { cells }: Pick<Tally, 'cells'>,
): Promise<ColumnCounts[]> {
  const reformatted = await plan.session.rows<Both<string> & { position: number; count: string }>(sql`
    select position, count, example[1] as master, example[2] as compared
    from (select position, count(*) as count, min([master, compared]) as example
          from ${judged.cells} where master <> compared group by position)`);
  return plan.fields.map(({ position, column }) => {
    const counts = { name: column.name, failed: 0, warned: 0, tolerated: 0, ...cells.get(position) };
    // Equal cells that are written differently matter only where the user has not said what the column holds.
    const seen = column.type === 'auto' && reformatted.find((row) => row.position === position);
    if (!seen) return counts;
    const count = Number(seen.count) + (joined.reformatted.get(position) ?? 0);
    return { ...counts, respelled: { count, example: { master: seen.master, compared: seen.compared } } };
  });
}
