// Asks DuckDB for the types of the parts of a user's SQL. A type that cannot be learnt is an error, never a guess.
import { must } from '../../base/errors.ts';
import { list, sql } from '../../base/sql.ts';
import { overflows } from '../parse.ts';
import { descendants, expressionTree, type Node, overwrite, scopesIn } from '../syntax-tree.ts';
import { planningError, type Rewrite, selectFrom, sqlOf } from './rewrite.ts';

export interface Column {
  name: string;
  type: string;
}

export class UnknownType extends Error {}

/** No `chr` takes these arguments, and DuckDB's complaint gives their types. */
const PROBE_OF_ALL_COLUMNS = sql`chr(struct_pack(*columns(*)), null)`;
const PROBED_STRUCT = /argument types 'chr\(((?:STRUCT|TUPLE)\(.*?\)), "?NULL"?\)'/s;

/**
 * DESCRIBE does not reach into subqueries, aggregates or lambdas. So this puts a `call` that cannot be planned in
 * `places`, and gives the fields of the struct or row that it names. Throws DuckDB's error for a product of too many places.
 */
async function probe(rewrite: Rewrite, places: readonly Node[], call: Node): Promise<Column[]> {
  const written = places.map((place) => ({ ...place }));
  for (const place of places) overwrite(place, call);
  const error = new Error(await planningError(rewrite));
  for (const [at, place] of places.entries()) overwrite(place, must(written[at]));
  // What DuckDB does not plan, such as an unused WITH, it does not run either.
  if (error.message === '') return [];
  if (overflows(error)) throw error;
  const struct = PROBED_STRUCT.exec(error.message)?.[1];
  if (!struct) throw new UnknownType();
  return rewrite.session.rows<Column>(sql`
    select column_name as name, column_type as type
    from (describe select unnest(from_json('null', ${JSON.stringify(struct)})))`);
}

/** The types that `parts` would have in `places`. */
export async function typesAt(rewrite: Rewrite, places: readonly Node[], parts: readonly Node[]): Promise<string[]> {
  const { session, tree, rows } = rewrite;
  const values = await sqlOf(rewrite, parts);
  if (rows && !scopesIn(tree).has(must(places[0]))) {
    const described = await session.arrays<string>(sql`describe select ${list(values)} from ${rows}`);
    if (described.length !== parts.length) throw new UnknownType();
    return described.map(([, type]) => must(type));
  }
  // Not a struct: in a named argument, DuckDB takes a lambda's parameter for the column of that name.
  const call = await expressionTree(session, sql`chr(row(${list(values)}), null)`);
  return (await probe(rewrite, places, call)).map(({ type }) => type);
}

/** The columns of a query where it stands. */
export async function columnsOfQuery(rewrite: Rewrite, query: Node): Promise<Column[]> {
  return probe(rewrite, [query], await selectFrom(rewrite, PROBE_OF_ALL_COLUMNS, query));
}

/** The columns of a table where it stands, or those that some `values` make of it. */
export async function columnsOfTable(rewrite: Rewrite, table: Node, values?: Node[]): Promise<Column[]> {
  const wrapper = await expressionTree(rewrite.session, sql`(from (select * from t))`);
  const derived = must(wrapper.subquery?.node.from_table);
  const { node: query } = must(derived.subquery);
  query.from_table = { ...table };
  query.select_list = values ?? query.select_list;
  overwrite(query, await selectFrom(rewrite, PROBE_OF_ALL_COLUMNS, query));
  return probe(rewrite, [table], derived);
}

/** The columns that a `columns(…)` stands for. */
export async function columnsOfStar(rewrite: Rewrite, places: readonly Node[], star: Node): Promise<Column[]> {
  const call = await expressionTree(rewrite.session, PROBE_OF_ALL_COLUMNS);
  overwrite(must(descendants(call).find((node) => node.columns)), star);
  return probe(rewrite, places, call);
}
