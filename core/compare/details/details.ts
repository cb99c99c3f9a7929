// The last stage: adds to the evidence what no verdict depends on. That is each record's source rows and shown columns,
// and whether it was loaded twice. They are looked up for the kept records alone, so the join never carries them.

import { type Both, both, bothAsync, SIDES } from '../../base/sides.ts';
import { ident, list, type Sql, sql } from '../../base/sql.ts';
import {
  type EvidenceLayout,
  LOADED_TWICE,
  sourceFileColumn,
  sourceRowColumn,
  valueColumn,
} from '../../evidence/layout.ts';
import { shownIndexes } from '../../mapping/mapping.ts';
import { cell } from '../../sources/source.ts';
import { SOURCE_FILE, SOURCE_ROW } from '../../sources/source-row.ts';
import type { Comparison } from '../comparison.ts';
import type { Paired } from '../pair/pair.ts';
import type { Plan } from '../plan.ts';
import { carried } from '../sql-parts.ts';
import { type FoundRows, findRows } from './find-rows.ts';
import { findLoadedTwice } from './loaded-twice.ts';
import { describeShown } from './shown-columns.ts';

/** The evidence of `comparison` has `record_id`, which this uses up. */
export async function withDetails(plan: Plan, paired: Paired, comparison: Comparison): Promise<Comparison> {
  const { layout, records } = comparison.evidence;
  const found = await bothAsync((side) => findRows(plan, paired, side));
  const twice = await findLoadedTwice(plan, paired);

  const items = [
    sql`record.* exclude (${list([sql`record_id`, ...carriedDetails(plan, paired)])})`,
    ...foundItems(plan, paired, found),
  ];
  if (twice) items.push(sql`twice.id is not null as ${LOADED_TWICE}`);
  const tables = { master: found.master?.table, compared: found.compared?.table, twice: twice?.table };
  const joins = Object.entries(tables).flatMap(([name, table]) =>
    table ? [sql`left join ${table} as ${ident(name)} on ${ident(name)}.id = record_id`] : [],
  );
  const columns = [...layout.columns, ...(await describeShown(plan, paired, found))];
  return {
    ...comparison,
    loadedTwice: twice?.counts,
    evidence: {
      layout: { ...layout, columns, sourceRows: sourceRowsOf(found), loadedTwice: twice?.counts },
      records: sql`(select ${list(items)} from ${records} as record ${list(joins, sql` `)})`,
    },
  };
}

/** The columns in which a prefilter's pairs bring their details with them. */
export function carriedDetails({ shown }: Plan, { records }: Paired): Sql[] {
  if (!records.found) return [];
  return SIDES.flatMap((side) =>
    [SOURCE_ROW, ...shownIndexes(shown, side).map(cell)].map((name) => carried(side, name)),
  );
}

/** What was found on each side, under its names in the evidence. */
function foundItems(
  { columns, shown = [] }: Plan,
  { records, remaining }: Paired,
  found: Both<FoundRows | undefined>,
): Sql[] {
  return SIDES.flatMap((side) => {
    const isCarried = records.found && remaining.withEveryColumn?.includes(side);
    const item = (column: Sql, name: Sql): Sql => {
      const lookedUp = sql`${ident(side)}.${column}`;
      const value = isCarried ? sql`coalesce(record.${carried(side, column)}, ${lookedUp})` : lookedUp;
      return sql`${value} as ${name}`;
    };
    const items = shown.flatMap(({ index: { [side]: index } }, i) =>
      index === undefined ? [] : [item(cell(index), valueColumn(side, columns.length + i))],
    );
    if (found[side]?.isNumbered) items.push(item(SOURCE_ROW, sourceRowColumn(side)));
    if (found[side]?.severalFiles) items.push(item(SOURCE_FILE, sourceFileColumn(side)));
    return items;
  });
}

function sourceRowsOf(found: Both<FoundRows | undefined>): EvidenceLayout['sourceRows'] {
  const known = both((side) => (found[side]?.isNumbered ? { severalFiles: found[side].severalFiles } : undefined));
  return known.master || known.compared ? known : undefined;
}
