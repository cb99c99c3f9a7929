// How a step makes its result. One that works row by row is only a query over the table before it, so a large source
// passes through without being stored. Either way each row keeps its source row.

import { list, type Sql, sql } from '../base/sql.ts';
import type { ColumnValue } from '../sources/native.ts';
import {
  alreadyLoaded,
  cell,
  derivedSource,
  markLoaded,
  readWhole,
  type Source,
  type SourceColumn,
} from '../sources/source.ts';
import { SOURCE_FILE, SOURCE_ROW, SOURCE_ROW_COLUMNS, sourceRowItems, type WantedRows } from '../sources/source-row.ts';
import { type Column, Table } from '../table/table.ts';

/** The DuckDB tables that each table of a dataset's steps reads, to be dropped once a later one is stored. */
const storedBehind = new WeakMap<Table, readonly Sql[]>();

/** The tables whose rows a join may have taken out of their order. */
const outOfOrder = new WeakSet<Table>();

/** A column whose cells stay as they were written. */
export const kept = ({ declared, stored }: Column): ColumnValue => ({ column: declared, value: stored });

const cellItems = (parts: readonly ColumnValue[]): Sql =>
  list(parts.map(({ value }, index) => sql`${value} as ${cell(index)}`));

const cellNames = (columns: readonly unknown[]): Sql => list(columns.map((_, index) => cell(index)));

async function numberedRows(source: Source, wanted?: WantedRows): Promise<Sql> {
  return (
    source.numberedRows?.(undefined, wanted) ??
    sql`(select *, ${sourceRowItems(sql`null`)} from ${await source.rows()})`
  );
}

/** The select items that give a relation of the source's cells each column's `stored` and `raw`. */
const storedAndRaw = ({ columns }: Table): Sql =>
  list(columns.flatMap((column) => column.selectFrom(cell(column.index))));

/** Like the table's `rows`, with the source rows. */
export async function numberedCells(table: Table): Promise<Sql> {
  return sql`(select ${storedAndRaw(table)}, ${SOURCE_ROW_COLUMNS} from ${await numberedRows(table.source)})`;
}

/** A relation that has a loaded table's rows in their order, with their source rows added. */
export async function withSourceRows({ source }: Table, relation: Sql): Promise<Sql> {
  return sql`(from ${relation} positional join (select ${SOURCE_ROW_COLUMNS} from ${await numberedRows(source)}))`;
}

/** A table over a relation of cells and source rows. */
function over(before: Table, columns: SourceColumn[], numbered: Sql, stored: readonly Sql[]): Table {
  const source = derivedSource(before.source, columns, sql`(select ${cellNames(columns)} from ${numbered})`);
  source.numberedRows = async () => numbered;
  const table = new Table(before.session, source);
  storedBehind.set(table, stored);
  return table;
}

async function store(before: Table, columns: SourceColumn[], query: Sql): Promise<Table> {
  const { session, source } = before;
  const name = await session.table('rows', query, `Reading ${source.label}`);
  const table = over(before, columns, name, [name]);
  table.source.estimatedRows = await session.count(name);
  markLoaded(table.source);
  return table;
}

export async function isLoaded({ source }: Table): Promise<boolean> {
  return (await alreadyLoaded(source)) === source;
}

/** The same rows, stored in the order of their source. Typing a column needs that. */
export async function loaded(table: Table): Promise<Table> {
  const { source } = table;
  if (await isLoaded(table)) return table;
  return readWhole([source], async () => {
    const cells = sql`select ${cellNames(source.columns)}, ${SOURCE_ROW_COLUMNS} from ${await numberedRows(source)}`;
    return store(
      table,
      source.columns,
      outOfOrder.has(table) ? sql`${cells} order by ${SOURCE_FILE}, ${SOURCE_ROW}` : cells,
    );
  });
}

/** A result that is stored. `sourceRows` are the select items that give the source rows, if `from` does not have them. */
export function reshaped(table: Table, parts: readonly ColumnValue[], from: Sql, sourceRows = SOURCE_ROW_COLUMNS) {
  const columns = parts.map(({ column }) => column);
  return store(table, columns, sql`select ${cellItems(parts)}, ${sourceRows} from ${from}`);
}

/** A loaded table with more columns, which are read from `relation`: its own rows, in their order, typed. */
export async function extended(table: Table, added: readonly ColumnValue[], relation: Sql): Promise<Table> {
  const parts = [...table.columns.map(kept), ...added];
  const numbered = sql`(select ${cellItems(parts)}, ${SOURCE_ROW_COLUMNS} from ${await withSourceRows(table, relation)})`;
  const columns = parts.map(({ column }) => column);
  const result = over(table, columns, numbered, storedBehind.get(table) ?? []);
  result.source.estimatedRows = table.source.estimatedRows;
  return result;
}

/** The rows that are sought in a result, in the terms of the table before it, if some of their columns come from there unchanged. */
function wantedBefore(table: Table, parts: readonly ColumnValue[], wanted: WantedRows): WantedRows | undefined {
  const before = (after: number): number[] => {
    const unchanged = table.columns.find(({ stored }) => stored.text === parts[after]?.value.text);
    return unchanged ? [unchanged.index] : [];
  };
  const every = [...wanted.columns, ...(wanted.otherColumns ?? [])];
  const afterOf = new Map(every.flatMap((after) => before(after).map((index) => [index, after])));
  if (afterOf.size === 0) return undefined;
  const items = [...afterOf].map(([index, after]) => sql`${cell(after)} as ${cell(index)}`);
  const columns = [...new Set(wanted.columns.flatMap(before))];
  const otherColumns = [...afterOf.keys()];
  return {
    columns: columns.length > 0 ? columns : otherColumns,
    otherColumns,
    rows: sql`(select ${list(items)} from ${wanted.rows})`,
  };
}

interface RowWise {
  /** Joins something to the rows. It must give each of them once. */
  join?: Sql;
  /** How many rows each one becomes, if the values are lists that are unnested. */
  times?: number;
  /** A condition that is true of every row, or fails the query. */
  check?: Sql;
}

/** A result that is worked out from each row when it is read. */
export function mapped(table: Table, parts: readonly ColumnValue[], { join, times = 1, check }: RowWise = {}): Table {
  const { session, source } = table;
  const query = (rows: Sql, passed: readonly Sql[] = []): Sql => {
    const cells = sql`(select ${list([storedAndRaw(table), ...passed])} from ${rows})`;
    const where = check ? sql`where ${check}` : sql``;
    return sql`(select ${list([cellItems(parts), ...passed])} from ${cells} ${join ?? sql``} ${where})`;
  };
  const columns = parts.map(({ column }) => column);
  const result = new Table(session, {
    ...derivedSource(source, columns, sql``),
    estimatedRows: source.estimatedRows === undefined ? undefined : source.estimatedRows * times,
    rows: async () => query(await source.rows()),
    numberedRows: async (_, wanted) =>
      query(await numberedRows(source, wanted && wantedBefore(table, parts, wanted)), [SOURCE_ROW_COLUMNS]),
    head: async (limit) => sql`(from ${query(await source.head(limit))} limit ${limit})`,
    recover: (error) => source.recover(error),
    confirm: () => source.confirm(),
  });
  storedBehind.set(result, storedBehind.get(table) ?? []);
  if (join || outOfOrder.has(table)) outOfOrder.add(result);
  return result;
}

/** The table with more columns at its end, and those columns. */
export function appended(
  table: Table,
  added: readonly ColumnValue[],
  check?: Sql,
): { table: Table; columns: Column[] } {
  const result = mapped(table, [...table.columns.map(kept), ...added], { check });
  return { table: result, columns: result.columns.slice(table.columns.length) };
}

/** Frees what an earlier table read and a later one does not. */
export async function release(earlier: Table, later: Table): Promise<void> {
  const needed = storedBehind.get(later) ?? [];
  const unneeded = (storedBehind.get(earlier) ?? []).filter((name) => !needed.includes(name));
  for (const name of unneeded) await earlier.session.run(sql`drop table if exists ${name}`);
}
