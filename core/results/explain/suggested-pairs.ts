// Suggests which one-sided rows are one record. Like a match it goes in passes, strongest first: the keys that a
// setting would pair, and then the scoring of `matching` on the rows that those leave.
import { setImmediate } from 'node:timers/promises';
import { must } from '../../base/errors.ts';
import { type Both, both, bothAsync, type Side } from '../../base/sides.ts';
import { list, type Sql, sql, unionAll } from '../../base/sql.ts';
import { sourceRowText, valueColumn } from '../../evidence/layout.ts';
import { type PlacedColumn, placedColumns, sidesOf } from '../../evidence/records.ts';
import { type Leftover, pairLeftovers } from '../../matching/leftovers.ts';
import { cellValue } from '../../values/equality.ts';
import { commonFormsFirst } from '../../values/forms.ts';
import { formatOf } from '../browse/cell-values.ts';
import type { OpenResult } from '../open-result.ts';
import { findNearMisses, pairsOfNearMiss } from './near-misses.ts';

/** Beyond these the rows are not scored, since it would hold up the result. */
const MOST_COLUMNS = 40;
const MOST_CELLS = 500_000;
const MOST_LISTED = 1000;

export interface SuggestedRow {
  /** Its record's number. */
  id: number;
  /** Its source row, if that is known. */
  row: string | null;
  /** Its key's cells by their columns' names. With no key, all of its cells. */
  key: Record<string, string | null>;
}

export interface SuggestedPair extends Both<SuggestedRow> {
  differences: (Both<string | null> & { column: string })[];
  /** A setting would pair it, which one of the near misses offers. */
  hasFix: boolean;
}

export interface SuggestedPairs {
  count: number;
  /** How many of them no setting would pair. */
  scored: number;
  /** The first of them, those with no fix first. */
  pairs: SuggestedPair[];
}

interface Row extends Leftover, Omit<SuggestedRow, 'key'> {
  cells: (string | null)[];
}

async function readRows(
  { session, evidence }: OpenResult,
  columns: PlacedColumn[],
  side: Side,
  wanted: Sql,
): Promise<Row[]> {
  const raw = columns.map(({ index }) => valueColumn(side, index));
  const rows = await commonFormsFirst((forms) => {
    const values = columns.map((column, at) => {
      const format = both((one) => ({ ...formatOf(column, one), forms }));
      return cellValue({ column, format }, side, must(raw[at]));
    });
    return session.arrays(sql`
      select sort_key::varchar, ${sourceRowText(evidence.layout, side)}, ${list([...raw, ...values])}
      from ${evidence.records} where status = ${`only-${side}`} and ${wanted} order by sort_key`);
  });
  return rows.map(([id, row = null, ...rest]) => {
    const cells = rest.slice(0, columns.length);
    const keyText = cells.filter((_, at) => columns[at]?.key).join('\t');
    return { id: Number(id), row, cells, keyText, values: rest.slice(columns.length) };
  });
}

function describe(columns: PlacedColumn[], rowOf: (side: Side) => Row | undefined, hasFix: boolean): SuggestedPair {
  const rows = both((side) => must(rowOf(side)));
  const hasKey = columns.some(({ key }) => key);
  const sides = both((side) => {
    const { id, row, cells } = rows[side];
    const key = columns.flatMap(({ name, key: isKey }, at) =>
      isKey || !hasKey ? [[name, cells[at] ?? null] as const] : [],
    );
    return { id, row, key: Object.fromEntries(key) };
  });
  const differences = columns.flatMap(({ name }, at) =>
    rows.master.values[at] === rows.compared.values[at]
      ? []
      : { column: name, ...both((side) => rows[side].cells[at] ?? null) },
  );
  return { ...sides, differences, hasFix };
}

/** A table of the pairs that the near misses stand for, each record in one at most. */
async function pairsWithFix(open: OpenResult): Promise<Sql> {
  const queries = (await open.shared(findNearMisses)).map((miss) => pairsOfNearMiss(open.evidence, miss));
  const none = sql`select 0::bigint as master, 0::bigint as compared where false`;
  return open.session.table(
    'fixed',
    sql`from (${unionAll([none, ...queries])})
      qualify row_number() over (partition by master order by compared) = 1
        and row_number() over (partition by compared order by master) = 1`,
  );
}

export async function findSuggestedPairs(open: OpenResult): Promise<SuggestedPairs> {
  const { session, evidence } = open;
  const { 'only-master': masters = 0, 'only-compared': compared = 0 } = evidence.layout.records;
  const shared = placedColumns(evidence.layout).filter((column) => sidesOf(column).length === 2);
  const columns = shared.toSorted((a, b) => Number(b.key) - Number(a.key)).slice(0, MOST_COLUMNS);
  if (masters === 0 || compared === 0 || columns.length === 0 || !open.result.rows)
    return { count: 0, scored: 0, pairs: [] };

  const fixed = await pairsWithFix(open);
  const withFix = await session.count(fixed);
  const isScored = (masters + compared - 2 * withFix) * columns.length <= MOST_CELLS;
  const isLeft = isScored ? sql`sort_key not in (select unnest([master, compared]) from ${fixed})` : sql`false`;
  const left = await bothAsync((side) => readRows(open, columns, side, isLeft));
  const likely = await pairLeftovers(
    left,
    columns.map(({ key }) => key),
    async () => {
      await setImmediate();
      session.signal.throwIfAborted();
    },
  );
  const pairs = likely.slice(0, MOST_LISTED).map((pair) => describe(columns, (side) => left[side][pair[side]], false));

  const listed = await session.rows<Both<string>>(
    sql`from ${fixed} order by master limit ${MOST_LISTED - pairs.length}`,
  );
  if (listed.length > 0) {
    const rows = await bothAsync(async (side) => {
      const ids = listed.map((pair) => Number(pair[side]));
      const found = await readRows(open, columns, side, sql`sort_key in (${list(ids)})`);
      return new Map(found.map((row) => [row.id, row]));
    });
    for (const pair of listed) pairs.push(describe(columns, (side) => rows[side].get(Number(pair[side])), true));
  }
  return { count: likely.length + withFix, scored: likely.length, pairs };
}
