// Measures a dataset for a monitor where it lives: on its server, or for a file in the session.

import { must, TieoutError } from '../../base/errors.ts';
import { ident, list, type Sql, sql, trusted } from '../../base/sql.ts';
import { checkedSide } from '../../catalogue/checked-side.ts';
import type { MonitorTest } from '../../catalogue/monitors/options.ts';
import type { MonitoredColumn, MonitorSql } from '../../connectors/connector.ts';
import { findNamed, noSuchColumn } from '../../mapping/map-columns.ts';
import { alreadyLoaded, cell, loadSource, readWhole, type Server, type Source } from '../../sources/source.ts';
import type { TypedColumn, TypedTable } from '../../table/typed-table.ts';
import { isClockReading } from '../../values/clock.ts';
import { plainTable } from '../tables/fields.ts';
import type { PairContext } from '../test-kind.ts';

/** A relation, and the engine that holds it. Only names and whole numbers may be put into a server's SQL. */
export interface MonitoredTable {
  context: PairContext;
  source: Source;
  dialect: MonitorSql;
  from: Sql;
  columns: MonitoredColumn[];
  /** The model of a file whose cells have been typed. */
  typed?: TypedTable;
  query(select: Sql): Promise<(string | null)[][]>;
}

/** The SQL that measures a file. A server's is in its connector. */
const DUCKDB_SQL: MonitorSql = {
  countRows: 'count(*)',
  seconds: (column) => `epoch(${column})`,
  rowHash: (columns) =>
    `md5_number_lower(to_json([${columns.map(({ sql }) => `cast(${sql} as varchar)`).join(', ')}])::varchar)`,
};

export function sourceOf(test: MonitorTest, context: PairContext): Promise<Source> {
  return context.source(checkedSide(context.pair, test.on));
}

function onServer(context: PairContext, source: Source, server: Server): MonitoredTable {
  return {
    context,
    source,
    dialect: server.remote.database.connector.monitors,
    from: trusted(server.from),
    columns: source.columns.map((column, index) => ({ ...column, sql: server.column(index) })),
    query: (select) => server.query(select.text),
  };
}

function inSession(context: PairContext, source: Source, from: Sql, columns: MonitoredColumn[]): MonitoredTable {
  const query: MonitoredTable['query'] = (select) =>
    context.session.arrays(sql`select cast(columns(*) as varchar) from (${select})`);
  return { context, source, dialect: DUCKDB_SQL, from, columns, query };
}

/** A dataset with its cells as they are stored. */
export async function storedTable(source: Source, context: PairContext): Promise<MonitoredTable> {
  if (source.server) return onServer(context, source, source.server);
  const columns = source.columns.map((column, index) => ({ ...column, sql: cell(index).text }));
  return inSession(context, source, await (await loadSource(context.session, source)).rows(), columns);
}

/** A stored timestamp goes by its own clock, as on a server. Under its own name it shows that clock. */
function measured({ column, value, origin }: TypedColumn): MonitoredColumn {
  return { ...column, sql: (isClockReading(origin.declared.storage) ? ident(column.name) : value).text };
}

/** A dataset with its cells as numbers and dates. */
export async function typedTable(source: Source, context: PairContext): Promise<MonitoredTable> {
  if (source.server) return onServer(context, source, source.server);
  const typed = await plainTable(context, source).typed();
  return { ...inSession(context, source, typed.rows, typed.columns.map(measured)), typed };
}

/** Tests name a column as the master does, and the compared side may call it something else. */
export function columnOf({ context: { pair }, source, columns }: MonitoredTable, name: string): MonitoredColumn {
  const isOwn = columns.some((column) => column.name === name);
  const renamed = isOwn ? undefined : pair.columns?.find(({ master }) => master === name)?.compared;
  const column = findNamed(columns, renamed ?? name);
  if (!column) throw new TieoutError('definition', noSuchColumn(source, name));
  return column;
}

/** The one row of some aggregates. */
export async function aggregates(table: MonitoredTable, selected: readonly Sql[]): Promise<(string | null)[]> {
  const named = selected.map((aggregate, i) => sql`${aggregate} as a${i}`);
  return must((await table.query(sql`select ${list(named)} from ${table.from}`))[0]);
}

/** The aggregate that counts rows. */
export function rowCount({ dialect }: MonitoredTable): Sql {
  return trusted(dialect.countRows);
}

/** A file that no other test needs is counted as it is read, and none of its rows is held. */
export async function countRows(source: Source, context: PairContext): Promise<number> {
  if (!source.server && !alreadyLoaded(source) && context.pair.tests.length === 1) {
    return readWhole([source], async () => context.session.count(await source.rows()));
  }
  const table = await storedTable(source, context);
  return Number((await aggregates(table, [rowCount(table)]))[0]);
}
