// Finds the kept records among a side's rows again, for their source rows and their shown columns.

import { must } from '../../base/errors.ts';
import type { Side } from '../../base/sides.ts';
import { all, ident, list, type Sql, sql, unionAll } from '../../base/sql.ts';
import { valueColumn } from '../../evidence/layout.ts';
import { shownIndexes } from '../../mapping/mapping.ts';
import { cell, cellText } from '../../sources/source.ts';
import { SOURCE_FILE, SOURCE_ROW, type WantedRows } from '../../sources/source-row.ts';
import { type Field, keyFields } from '../field.ts';
import { inOne, joinedRecords, type Paired } from '../pair/pair.ts';
import type { Plan } from '../plan.ts';
import { carried, isAmong } from '../sql-parts.ts';
import { asKept, cellsOfOrigin, rankedCopies, textOfOrigin } from './copies.ts';

export interface FoundRows {
  /** A record's `id`, the text of each shown cell as `c{i}` by its place in the source, and the source row. */
  table: Sql;
  /** It has source rows. */
  isNumbered: boolean;
  severalFiles: boolean;
}

/** One side's rows, and what to take from them. */
interface Search {
  plan: Plan;
  side: Side;
  rows: Sql;
  /** Columns of the rows. Of the copies of a row, the first is the one that these put first. */
  taken: Sql[];
}

const FINDING = 'Finding the source rows';

/** Undefined if nothing is wanted of this side. */
export async function findRows(plan: Plan, paired: Paired, side: Side): Promise<FoundRows | undefined> {
  const { session, sources, fields } = plan;
  const source = sources[side];
  const shown = shownIndexes(plan.shown, side);
  const isNumbered = Boolean(plan.sourceRows && source.numberedRows);
  if (!isNumbered && shown.length === 0) return undefined;

  const { remaining, records, route } = paired;
  const hasEveryColumn = remaining.withEveryColumn?.includes(side) ?? false;
  // A prefilter's pairs have keys of their own. They bring their details with them, if its rows have them.
  const pairs = hasEveryColumn ? undefined : records.found?.records;
  const everyRecord = inOne(fields, [joinedRecords(records, fields), pairs]);
  const rows = hasEveryColumn ? (await remaining.rows())[side] : await readAgain(plan, side, everyRecord);
  const places = isNumbered ? [SOURCE_FILE, SOURCE_ROW] : [];
  const search: Search = { plan, side, rows, taken: [...places, ...shown.map(cell)] };
  // A key that the join found once may also be in a row that a prefilter set aside.
  const joinSawEveryKey = hasEveryColumn || route.prefilter === undefined || pairs !== undefined;
  const unique = pairs ? inOne(fields, [records.unique, pairs]) : records.unique;
  const findUnique = paired.joined.numbered?.includes(side) && shown.length === 0 ? asCarried : byKey;
  const queries = joinSawEveryKey
    ? [unique && findUnique(search, unique), records.shared && byCells(search, records.shared)]
    : [byCells(search, everyRecord)];
  const texts = shown.map((index) => sql`${cellText(cell(index), must(source.columns[index]))} as ${cell(index)}`);
  const matched = unionAll(queries.filter((query) => query !== undefined));
  const table = await session.table('found', sql`select id, ${list([...places, ...texts])} from (${matched})`, FINDING);
  const severalFiles =
    isNumbered && (await session.count(sql`(from ${table} where ${SOURCE_FILE} is not null limit 1)`)) > 0;
  return { table, isNumbered, severalFiles };
}

/** A side's rows, with their source rows if it has any. Those that are not among `records` may be missing. */
export async function readAgain(plan: Plan, side: Side, records: Sql): Promise<Sql> {
  const { sources, fields, shown } = plan;
  const keys = keyFields(fields);
  const identifying = keys.length > 0 ? keys : fields;
  const indexOf = ({ column }: Field): number => column.index[side];
  const cells = fields.map((field) => sql`${valueColumn(side, field.position)} as ${cell(indexOf(field))}`);
  const wanted: WantedRows = {
    columns: identifying.map(indexOf),
    otherColumns: fields.map(indexOf),
    rows: sql`(select ${list(cells)} from ${records} where ${ident(`in_${side}`)})`,
  };
  const needed = [...fields.map(indexOf), ...shownIndexes(shown, side)];
  return sources[side].numberedRows?.(needed, wanted) ?? (await (await plan.input()).rows())[side];
}

const takenFromOrigin = ({ taken }: Search): Sql => list(taken.map((column) => sql`origin.${column}`));

/** For records that have brought their source rows through the join. */
function asCarried({ side }: Search, records: Sql): Sql {
  const row = sql`cast(${carried(side, SOURCE_ROW)} as bigint) as ${SOURCE_ROW}`;
  return sql`select id, null::varchar as ${SOURCE_FILE}, ${row} from ${records} where ${ident(`in_${side}`)}`;
}

/** For records whose key is theirs alone. */
function byKey(search: Search, records: Sql): Sql {
  const { plan, side, rows } = search;
  const sameKey = keyFields(plan.fields).map((field) => {
    const kept = sql`record.${valueColumn(side, field.position)}`;
    return sql`${asKept(plan, side, kept)} is not distinct from ${asKept(plan, side, textOfOrigin(field, side))}`;
  });
  return sql`select record.id, ${takenFromOrigin(search)} from ${rows} as origin
    join (from ${records} where ${ident(`in_${side}`)}) as record on ${all(sameKey)}`;
}

/** For any records. */
function byCells(search: Search, records: Sql): Sql {
  const { plan, side, rows, taken } = search;
  const lastFirst = list(taken.map((column) => sql`${column} desc`));
  return sql`
    with record as materialized ${rankedCopies(plan, side, records)}
    select record.id, ${takenFromOrigin(search)} from record join (
      select *, row_number() over (partition by cells order by ${lastFirst}) as rank
      from (select ${cellsOfOrigin(plan, side)} as cells, ${takenFromOrigin(search)} from ${rows} as origin)
      where ${isAmong(sql`cells`, sql`(select cells from record)`)}) as origin using (cells, rank)`;
}
