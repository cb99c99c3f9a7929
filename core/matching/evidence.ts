// Lays a match out as evidence: every row of both sides once, with its group, its reason and its own cells.
import { escapeGlob } from '../base/path-pattern.ts';
import type { Session } from '../base/session.ts';
import { type Both, both, SIDES, type Side } from '../base/sides.ts';
import { list, type Sql, sql, unionAll } from '../base/sql.ts';
import {
  type Evidence,
  type EvidenceColumn,
  type EvidenceLayout,
  sourceFileColumn,
  sourceRowColumn,
  valueColumn,
} from '../evidence/layout.ts';
import type { MatchRoles } from '../evidence/match-layout.ts';
import { cell } from '../sources/source.ts';
import { SOURCE_FILE, SOURCE_ROW } from '../sources/source-row.ts';
import { plainFormat } from '../values/cell-format.ts';
import type { Matching } from './engine.ts';
import { ROWS_AT_ONCE } from './read/load.ts';
import type { ReadSides } from './read/read-sides.ts';
import type { Span } from './rows.ts';
import { OutcomeStage } from './stage-outcomes.ts';
import type { SideCounts } from './summary.ts';

/** Whatever writes the records out in order holds a few such groups for each thread. */
const RECORDS_IN_GROUP = 8192;

/** The master's columns come first in the layout. */
function firstColumn({ sides }: ReadSides, side: Side): number {
  return side === 'master' ? 0 : sides.master.source.columns.length;
}

/** Puts the staged rows of some of a side's ids beside their own cells. */
function selectRows(read: ReadSides, side: Side, { from, to }: Span, stage: OutcomeStage): Sql {
  const own = sql`(from ${read.sides[side].rows.table} where id >= ${from} and id < ${to}) own`;
  const ofSide = (owner: Side, value: Sql, type: Sql): Sql => (owner === side ? value : sql`null::${type}`);
  const cells = SIDES.flatMap((owner) => [
    ...read.sides[owner].source.columns.map(
      (_, index) =>
        sql`${ofSide(owner, cell(index), sql`varchar`)} as ${valueColumn(owner, firstColumn(read, owner) + index)}`,
    ),
    sql`${ofSide(owner, SOURCE_ROW, sql`bigint`)} as ${sourceRowColumn(owner)}`,
    sql`${ofSide(owner, SOURCE_FILE, sql`varchar`)} as ${sourceFileColumn(owner)}`,
  ]);
  const rowsBefore = side === 'master' ? 0 : read.sides.master.rows.amounts.length;
  return sql`
    select own.id + ${rowsBefore} as sort_key, ${side} as side, nth, match_group, staged.amount, day, text, carried_from,
      ${list(cells)}
    from ${own} join ${stage.rows(side, { from, to })} staged on own.id = staged.id`;
}

/** Adds their groups to those rows. */
function selectRecords({ hasDates }: ReadSides, rows: Sql, stage: OutcomeStage): Sql {
  const unread = sql`concat_ws(' and ', if(amount is null, 'amount', null), if(day is null, 'date', null))`;
  return sql`
    select case when match_status = 'matched' then if(difference glob '*[1-9]*', 'tolerated', 'equal') else 'only-' || side end as status,
      md5(concat_ws(' ', side, day, amount, text)) as key, coalesce(match_status, 'open') as match_status, rule,
      if(amount is null or day is null, 'Its ' || ${unread} || ' cannot be read.', reason) as reason, pass, decision,
      difference, ${hasDates ? sql`date '1970-01-01' + day` : sql`null::date`} as date, r.* exclude (day)
    from (${rows}) r left join ${stage.groups()} g on r.match_group = g.match_group`;
}

function countRecords({ groups }: Matching, { master, compared }: Both<SideCounts>): EvidenceLayout['records'] {
  const leavesOver = groups.filter(({ status, difference }) => status === 'matched' && difference !== 0n);
  const tolerated = leavesOver.reduce((count, { rows }) => count + rows.length, 0);
  const counts = {
    equal: master.matched + compared.matched - tolerated,
    tolerated,
    'only-master': master.rows - master.matched,
    'only-compared': compared.rows - compared.matched,
  };
  return Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));
}

function layoutOf(read: ReadSides, records: EvidenceLayout['records']): EvidenceLayout {
  const { sides, roles, scale, oppositeSign } = read;
  const columnsOf = (side: Side): EvidenceColumn[] =>
    sides[side].source.columns.map(({ name }, index) => {
      const reading = sides[side].parsed.find((column) => column.index === index)?.format ?? plainFormat('text');
      return { name, key: false, judged: false, sides: { [side]: { name, reading } } };
    });
  const placedRoles = (side: Side): MatchRoles => {
    const { amount, date, text } = roles[side];
    const place = (index: number): number => firstColumn(read, side) + index;
    return { amount: amount.map(place), date: date === undefined ? undefined : place(date), text: text.map(place) };
  };
  return {
    version: 1,
    columns: SIDES.flatMap(columnsOf),
    records,
    sourceRows: both((side) => sides[side].sourceRows),
    match: { roles: both(placedRoles), scale, oppositeSign },
  };
}

export async function matchEvidence(
  session: Session,
  read: ReadSides,
  matching: Matching,
  counts: Both<SideCounts>,
): Promise<Evidence> {
  const layout = layoutOf(read, countRecords(matching, counts));
  const stage = new OutcomeStage(session, read, matching);
  const sizes = both((side) => read.sides[side].rows.amounts.length);
  // Few records are left as a query, so that an export works out only the columns that it needs.
  if (SIDES.every((side) => sizes[side] <= ROWS_AT_ONCE)) {
    const rows = unionAll(SIDES.map((side) => selectRows(read, side, { from: 0, to: sizes[side] }, stage)));
    return { layout, records: sql`(${selectRecords(read, rows, stage)})` };
  }
  const files: string[] = [];
  for (const side of SIDES) {
    for (let from = 0; from < sizes[side]; from += ROWS_AT_ONCE) {
      const rows = selectRows(read, side, { from, to: Math.min(from + ROWS_AT_ONCE, sizes[side]) }, stage);
      const path = session.scratchFile('parquet');
      await session.run(sql`copy (${selectRecords(read, rows, stage)} order by sort_key)
        to ${path} (format parquet, row_group_size ${RECORDS_IN_GROUP})`);
      await stage.clear();
      files.push(path);
    }
  }
  const records = sql`read_parquet(${files.map(escapeGlob)}, hive_partitioning = false)`;
  return { layout, records: sql`(from ${records})`, inOrder: true };
}
