// Has a server that holds both sides of a comparison set the equal pairs aside, and fetches the rest.

import { must } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { type Both, both, SIDES } from '../../base/sides.ts';
import { ident, list, type Sql, sql } from '../../base/sql.ts';
import { counted, grouped } from '../../base/words.ts';
import type { DbConnection, Pushdown } from '../../connectors/connector.ts';
import { allRows } from '../../connectors/connector.ts';
import { DATABASES } from '../../connectors/registry.ts';
import { accountOf } from '../../project/connection.ts';
import { digestOf } from '../../sources/digest.ts';
import { cell, derivedSource, type Source } from '../../sources/source.ts';
import { type Database, withConnection } from '../database.ts';
import { type Remote, unlessRefused } from '../remote.ts';
import { type Staged, type StagedField, stage, stagedRelation } from '../staging.ts';
import { type PrefilterSql, prefilterSql } from './sql.ts';
import { type ComparedColumn, canPrefilter, type ServerSide } from './terms.ts';

export interface Fetched {
  /** The rows that are left, with only the columns that are compared. Every repeated key is among them. */
  sources: Both<Source>;
  /** Pairs that were equal in every column, and stayed on the server. */
  equalPairs: number;
  /** The plan, as a sentence for the user. */
  note: string;
}

/** The way in from which both datasets mean what they mean alone, if there is one. */
function sharedDatabase({ master, compared }: Both<Remote>): Database | undefined {
  const [first, second] = [master.database.login.connection, compared.database.login.connection];
  if (first.type !== second.type || accountOf(first) !== accountOf(second) || first.tls !== second.tls)
    return undefined;
  if (first.database === second.database) return master.database;
  const namesItsCatalog = ({ definition: { table, filter } }: Remote): boolean =>
    table?.catalog !== undefined && !/\b(select|table)\b/i.test(filter);
  // Only where a server has catalogues can one statement read from two of them.
  if (!master.database.connector.catalogue.catalogs) return undefined;
  if (namesItsCatalog(compared)) return master.database;
  return namesItsCatalog(master) ? compared.database : undefined;
}

interface ServerPlan {
  database: Database;
  pushdown: Pushdown;
  sides: Both<ServerSide>;
  remotes: Both<Remote>;
}

/** Undefined unless both datasets are on one server and its answer is sure to be the same. It asks the server nothing. */
export function planOnServer(sources: Both<Source>, columns: readonly ComparedColumn[]): ServerPlan | undefined {
  const { master, compared } = both((side) => sources[side].server?.remote);
  const zones = both((side) => sources[side].sourceFormat.zone ?? 'UTC');
  if (!master || !compared || zones.master !== zones.compared) return undefined;
  const remotes = { master, compared };
  const database = sharedDatabase(remotes);
  const pushdown = database?.connector.pushdown;
  const sides = both((side) => ({
    ...remotes[side].selection,
    columns: remotes[side].columns,
    primaryKey: sources[side].columns.flatMap(({ primaryKey }, index) => (primaryKey ? [index] : [])),
  }));
  return database && pushdown && canPrefilter(columns, sides) ? { database, pushdown, sides, remotes } : undefined;
}

/** For each side whose keys were counted and found not to repeat, its number of rows. */
async function countUniqueSides(
  db: DbConnection,
  queries: PrefilterSql,
  worthCounting: Both<boolean>,
): Promise<Partial<Both<number>>> {
  const found: Partial<Both<number>> = {};
  for (const side of SIDES) {
    const query = worthCounting[side] && queries.countKeys(side);
    const [[rows, keys] = []] = query ? await allRows(db, query) : [];
    if (rows && rows === keys) found[side] = Number(rows);
  }
  return found;
}

/** The rows that are left on each side of the server's staged answer, and the number of pairs that it set aside. */
async function unpack(
  session: Session,
  staged: Staged,
  sources: Both<Source>,
  columns: readonly ComparedColumn[],
): Promise<Omit<Fetched, 'note'>> {
  const plain = (name: string): StagedField => ({ name: ident(name), column: { type: 'number' } });
  const fields = SIDES.flatMap((side) => [
    plain(side),
    ...columns.map(({ index }) => ({
      name: ident(side + index[side]),
      column: must(sources[side].columns[index[side]]),
    })),
  ]);
  const lines = stagedRelation(staged, [plain('times'), ...fields]);
  const total = (condition: Sql): Sql => sql`coalesce(sum(cast(times as bigint)) filter (${condition}), 0)`;
  const counts = await session.one<Both<string> & { equal: string }>(sql`
    select ${total(sql`master is null and compared is null`)} as equal,
      ${list(SIDES.map((side) => sql`${total(sql`${ident(side)} is not null`)} as ${ident(side)}`))}
    from ${lines}`);
  const left = both((side) => {
    const cells = columns.map(({ index }) => sql`${ident(side + index[side])} as ${cell(index[side])}`);
    const relation = sql`(select * exclude (copy) from (
      select ${list(cells)}, unnest(range(cast(times as bigint))) as copy from ${lines} where ${ident(side)} is not null))`;
    const origin = { ...sources[side], fingerprint: async () => `differences-${await digestOf([staged.path])}` };
    return { ...derivedSource(origin, sources[side].columns, relation), estimatedRows: Number(counts[side]) };
  });
  return { sources: left, equalPairs: Number(counts.equal) };
}

/**
 * Sets the equal pairs aside on the server, when both datasets are on one and the answer is sure to be the same.
 * Otherwise it gives undefined. The caller must know that equal rows pass, and that they need not be kept.
 */
export async function prefilterOnServer(
  session: Session,
  sources: Both<Source>,
  columns: readonly ComparedColumn[],
): Promise<Fetched | undefined> {
  const plan = planOnServer(sources, columns);
  if (!plan) return undefined;
  const { database, pushdown, sides, remotes } = plan;
  const server = DATABASES[database.login.connection.type].name;
  const queries = prefilterSql(columns, sides, pushdown);
  // Counting a table's keys is far quicker than sorting its rows. A query may be too costly to run twice.
  const countable = pushdown.holdsSnapshot && columns.some(({ key }) => key);
  const worthCounting = both((side) => countable && remotes[side].definition.table !== undefined);
  const names = [
    'count',
    ...SIDES.flatMap((side) => [side, ...columns.map(({ index }) => must(sources[side].columns[index[side]]).name)]),
  ];
  const onRows = (rows: number): void => session.report({ stage: `Reading the differences from ${server}`, rows });
  session.report({ stage: `Comparing in ${server}` });
  const answer = await unlessRefused(
    withConnection(database, 'The comparison', async (db) => {
      for (const statement of pushdown.prelude) await allRows(db, statement);
      const unique = await countUniqueSides(db, queries, worthCounting);
      const select = queries.remainingRows(both((side) => side in unique));
      return { unique, staged: await stage(session, db, { select, names, onRows }) };
    }),
  );
  if (!answer) return undefined;

  const remaining = await unpack(session, answer.staged, sources, columns);
  const { equalPairs } = remaining;
  const left = both((side) => must(remaining.sources[side].estimatedRows));
  // A view can give other rows each time that it is read. If a key then repeats, the join shows it in the counts.
  if (SIDES.some((side) => side in answer.unique && answer.unique[side] !== left[side] + equalPairs)) return undefined;
  const fetched = left.master + left.compared;
  const all = counted(fetched + 2 * equalPairs, 'row');
  return {
    ...remaining,
    note: `${server} found ${counted(equalPairs, 'equal pair')} itself, so ${grouped(fetched)} of ${all} were fetched and judged here.`,
  };
}
