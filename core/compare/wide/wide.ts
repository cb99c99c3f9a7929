// Compares tables of very many columns with no working table as wide as they are. The usual stages pair the rows by
// their keys alone, and the other cells travel in one list for each side.

import { SIDES, type Side } from '../../base/sides.ts';
import { cases, ident, list, type Sql, sql } from '../../base/sql.ts';
import { type EvidenceLayout, valueColumn } from '../../evidence/layout.ts';
import { CELL_LISTS, packedEvidence } from '../../evidence/packed.ts';
import { allColumns, shownColumns, sidesOf } from '../../evidence/records.ts';
import { askToChoose } from '../../table/infer-formats.ts';
import type { Comparison } from '../comparison.ts';
import { asKept } from '../details/copies.ts';
import { keyFields } from '../field.ts';
import { SMALL_ROWS } from '../input.ts';
import { equalRowsPass, type Plan, type Settings, withHints } from '../plan.ts';
import { MATCHING } from '../sql-parts.ts';
import { columnCounts, evidenceColumns } from '../summarise.ts';
import { ambiguityInLists, otherReadings } from './ambiguity.ts';
import { cellCountsOf, judgeLists, verdictLists } from './judge-lists.ts';
import { type Loaded, load } from './load.ts';

/** Up to this many columns, the usual stages are quicker. */
const WIDEST_USUAL = 1000;

/** With no key, or where rows can pass or vanish by their other cells, those cells decide what is paired and kept. */
export function isWide({ columns, bands, tuning }: Settings): boolean {
  return (
    columns.length > (tuning.widestUsual ?? WIDEST_USUAL) &&
    columns.some(({ key }) => key) &&
    columns.some(({ key, missingIsZero }) => !key && !missingIsZero) &&
    equalRowsPass(bands)
  );
}

/** The key's columns come first, so they keep their positions. */
function keysOnly(plan: Plan): Plan {
  return withHints({ ...plan, columns: plan.columns.filter(({ key }) => key), keepEqual: 'always' }, plan.hints);
}

/** A side's rows as the text of their `key` and the list of their compared `cells`. */
function listedRows({ plan, rows }: Loaded, side: Side): Sql {
  const key = keyFields(plan.fields).map(({ position }) => asKept(plan, side, sql`cells[${position + 1}]`));
  return sql`(select [${list(key)}] as key, cells[:${plan.fields.length}] as cells from ${rows[side]})`;
}

/**
 * A table of the key's records with the lists of their cells, but for the pairs that are plainly equal and need not be
 * kept. The shown columns are the last in each list.
 */
async function withCells(loaded: Loaded, keys: Comparison): Promise<Sql> {
  const { plan } = loaded;
  const { layout, records } = keys.evidence;
  const isSmall = SIDES.every((side) => keys.rows[side] < SMALL_ROWS);
  const keepEqual = plan.keepEqual === 'always' || (plan.keepEqual === 'small' && isSmall);
  const joins = SIDES.map((side) => {
    const key = keyFields(plan.fields).map(({ position }) =>
      asKept(plan, side, sql`record.${valueColumn(side, position)}`),
    );
    const isOwn = sql`status <> ${side === 'master' ? 'only-compared' : 'only-master'}`;
    return sql`left join ${listedRows(loaded, side)} as ${ident(side)}
      on ${ident(side)}.key = case when ${isOwn} then [${list(key)}] end`;
  });
  const lists = SIDES.map((side) => {
    const shown = shownColumns(layout).map(({ sides, index }) => (sides[side] ? valueColumn(side, index) : null));
    const cells = sql`${ident(side)}.cells`;
    return sql`case when ${cells} is not null then ${cells} || [${list(shown)}]::varchar[] end as ${CELL_LISTS[side]}`;
  });
  const keysOwn = sql`columns(lambda name: not regexp_full_match(name, '[mcsd]\\d+'))`;
  const raw = allColumns(layout).flatMap((column) => sidesOf(column).map((side) => valueColumn(side, column.index)));
  const keepsAll =
    keepEqual || [plan, ...otherReadings(plan)].some(({ fields }) => fields.some(({ trustsText }) => !trustsText));
  return plan.session.table(
    'listed',
    sql`select record.* exclude (${list(raw)}), ${list(lists)}
      from (select ${keysOwn}, ${list(raw)} from ${records}) as record ${list(joins, sql` `)}
      where ${keepsAll} or master.cells is distinct from compared.cells`,
    MATCHING,
  );
}

async function countRecordsOf({ session }: Plan, packed: Sql): Promise<EvidenceLayout['records']> {
  return Object.fromEntries(await session.arrays(sql`select status, count(*)::integer from ${packed} group by all`));
}

/**
 * `compare` runs the usual stages. There is no answer if a key occurs twice, since the rows that share it are paired by
 * their other cells.
 */
export async function compareWide<Compared extends Comparison>(
  settings: Settings,
  compare: (plan: Plan) => Promise<Compared>,
): Promise<Compared | undefined> {
  const loaded = await load(settings);
  const { plan } = loaded;
  const { session } = plan;
  const keys = await compare(keysOnly(plan));
  const hasDuplicates = SIDES.some((side) => keys.duplicates[side].keys > 0);
  const listed = hasDuplicates ? undefined : await withCells(loaded, keys);
  await session.run(sql`drop table ${loaded.rows.master}; drop table ${loaded.rows.compared}`);
  if (!listed) return undefined;

  const cells = await judgeLists(plan, listed);
  const counts = await cellCountsOf(session, cells);
  const { passed, warned, failed } = keys.rows;
  const pairs = passed + warned + failed;
  const ambiguity = await ambiguityInLists(plan, listed, cells, pairs);
  if (ambiguity) throw await askToChoose(session, settings.sources, ambiguity);

  const isOneSided = sql`prefix(record.status, 'only-')`;
  const status = cases([[isOneSided, sql`record.status`]], sql`coalesce(verdict.worst, 'equal')`);
  const packed = sql`(select record.* replace (${status} as status), verdict.* exclude (id, worst)
    from ${listed} as record left join ${await verdictLists(plan, cells)} as verdict on verdict.id = record.rowid)`;
  const records = await countRecordsOf(plan, packed);
  const judged = { cells, fields: plan.fields.filter(({ position }) => counts.has(position)) };
  const columns = [...evidenceColumns(plan, judged), ...keys.evidence.layout.columns.filter(({ shown }) => shown)];
  const unequal = { tolerated: records.tolerated ?? 0, warned: records.warned ?? 0, failed: records.failed ?? 0 };
  return {
    ...keys,
    rows: { ...keys.rows, ...unequal, passed: pairs - unequal.warned - unequal.failed },
    columns: await columnCounts(plan, { reformatted: new Map() }, judged, { cells: counts }),
    evidence: packedEvidence({ ...keys.evidence.layout, version: 2, columns, records }, packed),
  };
}
