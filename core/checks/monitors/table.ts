import { must, TieoutError } from '../../base/errors.ts';
import { ident, list, type Sql, sql, trusted } from '../../base/sql.ts';
import { checkedSide } from '../../catalogue/checked-side.ts';
import type { MonitorTest } from '../../catalogue/monitors/options.ts';
import type { MonitoredColumn, MonitorSql } from '../../connectors/connector.ts';
import { findName, noSuchColumn } from '../../mapping/map-columns.ts';
import { alreadyLoaded, cell, loadSource, readWhole, type Source } from '../../sources/source.ts';
import { seenValue } from '../../table/inferred-types.ts';
import { blankColumns, strayCell } from '../../table/loose-columns.ts';
import { zoneOf } from '../../table/scan-hints.ts';
import { typeSource } from '../../table/typed.ts';
import { userExpression } from '../../user-sql/parse.ts';
import { refuseTextOrder } from '../../user-sql/text-order.ts';
import { isClockReading, toClock } from '../../values/clock.ts';
import { madeExact } from '../tables/user-text.ts';
import type { PairContext } from '../test-kind.ts';
import { DUCKDB_SQL } from './dialects.ts';

/** A dataset that answers questions where it lives: on its server, or for a file in the session. */
export interface WatchedTable {
  label: string;
  dialect: MonitorSql;
  from: string;
  columns: MonitoredColumn[];
  /** Tests name a column as the master does, and the compared side may call it something else. */
  ownName(name: string): string;
  /** Checks a user's expression, and fills in its variables. */
  expression(text: string, place: string): Promise<string>;
  /** Why a column of a file that an expression names is text, though it holds numbers or dates. */
  strayCell?(expression: string): Promise<string | undefined>;
  query(select: string): Promise<(string | null)[][]>;
}

export function sourceOf(test: MonitorTest, context: PairContext): Promise<Source> {
  return context.source(checkedSide(context.pair, test.on));
}

/** A file's cells are as it wrote them, or `typed`, as numbers and dates. `formula` is the user's SQL that will read them. */
export async function watchedTable(
  source: Source,
  context: PairContext,
  cells: 'written' | 'typed',
  formula = '',
): Promise<WatchedTable> {
  const { session, scope, pair } = context;
  const { server, label } = source;
  const ownName = (name: string): string => {
    const renamed = pair.columns?.find(({ master }) => master === name)?.compared;
    return renamed !== undefined && !source.columns.some((column) => column.name === name) ? renamed : name;
  };
  if (server) {
    const { serverExpression } = await import('../../databases/remote.ts');
    return {
      label,
      ownName,
      dialect: server.remote.database.connector.monitors,
      from: server.from,
      columns: source.columns.map((column, index) => ({ ...column, sql: server.column(index) })),
      expression: async (text, place) => `(${serverExpression(source, text, scope.variables, place)}\n)`,
      query: (select) => server.query(select),
    };
  }
  const local = await (cells === 'typed' ? typeSource(session, source) : loadSource(session, source));
  const blank = await blankColumns(session, source, local);
  const namedIn = (text: string): number[] =>
    local.columns.flatMap(({ name }, index) => (text.toLowerCase().includes(name.toLowerCase()) ? [index] : []));
  const zone = zoneOf(source);
  // A formula sees the dataset's clock, which stored timestamps show already. Arrivals go by the cells as they are typed.
  const seen = local.columns.map((_, index) => cell(index));
  for (const index of namedIn(formula)) {
    const typedAs = isClockReading(source.columns[index]?.storage) ? undefined : local.columns[index]?.storage;
    seen[index] = toClock(await seenValue(session, source, local, index, cell(index)), typedAs, zone);
  }
  const ownOf = (index: number): Sql => {
    const { type, name } = must(local.columns[index]);
    return ident(type === 'timestamp' && zone !== 'UTC' ? `tieout typed ${index}` : name);
  };
  const values = local.columns.flatMap(({ name }, index) => [
    sql`${blank.has(index) ? null : must(seen[index])} as ${ident(name)}`,
    ...(ownOf(index).text === ident(name).text ? [] : [sql`${cell(index)} as ${ownOf(index)}`]),
  ]);
  const from = sql`(select ${list(values)} from ${await local.rows()})`;
  return {
    label,
    ownName,
    dialect: DUCKDB_SQL,
    from: from.text,
    columns: local.columns.map((column, index) => ({
      ...column,
      type: blank.has(index) ? 'number' : column.type,
      sql: ownOf(index).text,
    })),
    strayCell: (text) => strayCell(session, source, local, namedIn(text)),
    async expression(text, place) {
      const expression = await userExpression(session, text, scope.variables, place);
      await refuseTextOrder(session, source, local, expression, place);
      const statement = (total: Sql): Sql => sql`select ${total} from ${from}`;
      return (await madeExact(context, expression, { statement, zone })).text;
    },
    query: (select) => session.arrays(trusted(`select cast(columns(*) as varchar) from (${select})`)),
  };
}

export function columnOf(table: WatchedTable, name: string): MonitoredColumn {
  const found = findName(
    table.columns.map((column) => column.name),
    table.ownName(name),
  );
  const column = table.columns.find((each) => each.name === found);
  if (!column) throw new TieoutError('definition', noSuchColumn(table, name));
  return column;
}

/** The one row of some aggregates. */
export async function aggregates(table: WatchedTable, selected: readonly string[]): Promise<(string | null)[]> {
  const named = selected.map((expression, i) => `${expression} as a${i}`);
  return must((await table.query(`select ${named.join(', ')} from ${table.from}`))[0]);
}

/** A file that no other test needs is counted as it is read, and none of its rows is held. */
export async function countRows(source: Source, context: PairContext): Promise<number> {
  if (!source.server && !alreadyLoaded(source) && context.pair.tests.length === 1) {
    return readWhole([source], async () => context.session.count(await source.rows()));
  }
  const table = await watchedTable(source, context, 'written');
  return Number((await aggregates(table, [table.dialect.countRows]))[0]);
}
