import { type Both, both, SIDES, type Side } from '../../base/sides.ts';
import { all, cases, list, type Sql, sql, unionAll } from '../../base/sql.ts';
import { cellValue, equalByValue } from '../../values/equality.ts';
import { countDuplicates, NO_DUPLICATES } from './duplicates.ts';
import { keyText } from './field.ts';
import { cluesFrom, gatheredClues, watchesOf, watchItem } from './hints.ts';
import { hasLeanKeys, rowValue, type Setback, SIFTING, type Sifted, type SiftJob } from './join-job.ts';
import { isBroken, lane, laneNames, loadLanes, PACK, sourceText, spoilsPack, unloadLanes } from './join-layout.ts';

interface Totals extends Both<string> {
  twins: string;
  spoiled: boolean | null;
  clues: number[];
}

/** Cancels identical rows against each other. It suits any key, or none, since it never pairs rows that differ. */
export async function siftByRow(job: SiftJob): Promise<Sifted | Setback> {
  const { session, fields, lanes, keepEqual } = job;
  const keys = fields.filter(({ column }) => column.key);
  const watches = watchesOf(job, SIDES);
  const names = laneNames(lanes);

  const rowsOf = (side: Side): Sql => {
    const key = keyText(keys.map((field) => cellValue(field, side, sourceText(field, side))));
    const clues = watches.map((watch) => (watch.side === side ? watchItem(watch) : sql`0::usmallint as ${watch.name}`));
    const marks = [sql`${side === 'master'} as is_master`, sql`${spoilsPack(lanes, side)} as spoiled`];
    return sql`select ${list([sql`${key} as key`, ...marks, ...loadLanes(lanes, side), ...clues])} from ${job.rows[side]}`;
  };
  const grouped = sql`
    select ${list([sql`key`, ...names, ...watches.map(({ name }) => sql`bit_or(${name}) as ${name}`)])},
      count(*) as total, count(case when is_master then 1 end) as masters, bool_or(spoiled) or ${isBroken(lanes, PACK)} as spoiled
    from (${unionAll(SIDES.map(rowsOf))}) group by ${list([sql`key`, ...names])}`;
  const sameValues = all(
    lanes.valued
      .filter(({ trustsText }) => !trustsText)
      .map((field) =>
        equalByValue(
          field,
          both(() => lane(field)),
        ),
      ),
  );
  const twins = cases(
    [
      [sql`masters in (0, total)`, 0],
      [sameValues, sql`least(masters, total - masters)`],
    ],
    0,
  );
  const kept = names.map((name) => sql`${keepEqual ? name : cases([[sql`total > 2 * twins`, name]])} as ${name}`);
  const groups = await session.table(
    'groups',
    sql`select ${list([...kept, ...watches.map(({ name }) => name)])}, key, masters, total - masters as compareds, twins, spoiled
        from (select *, ${twins} as twins from (${grouped}))`,
    SIFTING,
  );

  const totals = await session.one<Totals>(sql`
    select coalesce(sum(masters), 0) as master, coalesce(sum(compareds), 0) as compared, coalesce(sum(twins), 0) as twins,
      bool_or(spoiled) as spoiled, ${gatheredClues(watches)} as clues
    from ${groups}`);
  if (totals.spoiled) return 'pack-spoiled';

  const copies = (side: Side, count: Sql): Sql => {
    const unloaded = unloadLanes(lanes, sql`(from ${groups} where ${count} > 0)`, {
      [side]: { stored: (name: Sql) => name, as: rowValue },
    });
    return sql`select ${side === 'master'} as is_master, key, ${list(fields.map(rowValue))}
               from (select *, unnest(range(${count})) from ${unloaded})`;
  };
  const byKey = sql`select sum(masters) as master, sum(compareds) as compared from ${groups} group by key`;
  return {
    read: both((side) => Number(totals[side])),
    leanKeys: hasLeanKeys(job),
    setAside: keepEqual ? 0 : Number(totals.twins),
    respelled: new Map(),
    duplicates: keys.length > 0 ? await countDuplicates(session, byKey) : NO_DUPLICATES,
    clues: cluesFrom(watches, totals.clues),
    loose: sql`(${unionAll([copies('master', sql`masters - twins`), copies('compared', sql`compareds - twins`)])})`,
    twins: keepEqual ? sql`(${copies('master', sql`twins`)})` : undefined,
  };
}
