import { must } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { ident, list, type Sql, sql } from '../../base/sql.ts';
import { descendants, expressionSql, expressionTree, type Node, overwrite } from '../syntax-tree.ts';
import { overflows, type Setting } from '../user-sql.ts';
import { keepingPlaces } from './alternatives.ts';
import { listedTypes } from './type-words.ts';

/** A user's SQL while it is rewritten in place. */
export interface Draft extends Setting {
  session: Session;
  tree: Node;
  /** How wide its working is: DuckDB's own types, 38 digits throughout, or any number of them. Each is slower. */
  width: 'own' | 'full' | 'any';
}

/** Expressions that are written alike in one SELECT. One that is repeated in GROUP BY must stay the same there. */
export type Twins = [Node, ...Node[]];

export const isRefusal = ({ message }: Error): boolean =>
  /^(Parser|Binder|Catalog|Conversion|Out of Range|Invalid Input) Error/.test(message);

export function unlessRefused<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => (isRefusal(error) ? undefined : Promise.reject(error)));
}

export async function rewrite({ session }: Draft, nodes: readonly Node[], expression: Sql): Promise<void> {
  const tree = await expressionTree(session, expression);
  for (const node of nodes) overwrite(node, structuredClone(tree));
}

export function sqlOf({ session }: Draft, nodes: readonly Node[]): Promise<Sql[]> {
  return Promise.all(nodes.map((node) => expressionSql(session, node)));
}

/** Why DuckDB cannot plan the draft as it stands, or the empty string. */
export async function faultOf({ session, tree, statement }: Draft): Promise<string> {
  return session.run(sql`describe ${statement(await expressionSql(session, tree))}`).then(
    () => '',
    (error) => (isRefusal(error) ? error.message : Promise.reject(error)),
  );
}

/**
 * The types, as DuckDB lists them, that it refuses to call `chr(…, null)` with while `stand` has put that call in the
 * place of `nodes`. Throws if it first comes upon a product of too many places.
 */
async function refusedTypes(draft: Draft, nodes: readonly Node[], stand: () => Promise<void>): Promise<string> {
  const written = nodes.map((node) => ({ ...node }));
  await stand();
  const fault = new Error(await faultOf(draft));
  for (const [at, node] of nodes.entries()) overwrite(node, must(written[at]));
  if (overflows(fault)) throw fault;
  return /argument types 'chr\((.*), "?NULL"?\)'/s.exec(fault.message)?.[1] ?? '';
}

/** The types that `parts` have in the place of `twins`. */
export async function typesAt(draft: Draft, twins: Twins, parts: readonly Node[]): Promise<string[]> {
  const call = sql`chr(${list(await sqlOf(draft, parts))}, null)`;
  return listedTypes(await refusedTypes(draft, twins, () => rewrite(draft, twins, call)));
}

/** A SELECT of `values` from a query. */
export async function selecting({ session }: Draft, values: Sql, query: Node): Promise<Node> {
  const { node } = must((await expressionTree(session, sql`(select ${values} from (select 1))`)).subquery);
  must(node.from_table?.subquery).node = { ...query };
  return node;
}

export interface Column {
  name: string;
  type: string;
}

async function fieldsOf({ session }: Draft, struct: string): Promise<Column[]> {
  if (!struct) return [];
  return session.rows<Column>(sql`
    select column_name as name, column_type as type
    from (describe select unnest(from_json('null', ${JSON.stringify(struct)})))`);
}

/** The columns of a query where it stands, or none if DuckDB does not plan it. */
export async function columnsAt(draft: Draft, query: Node): Promise<Column[]> {
  const call = await selecting(draft, sql`chr(struct_pack(*columns(*)), null)`, query);
  return fieldsOf(draft, await refusedTypes(draft, [query], async () => overwrite(query, call)));
}

/** The columns that a `columns(…)` gives in some places, or none if two have one name. */
export async function columnsIn(draft: Draft, places: readonly Node[], star: Node): Promise<Column[]> {
  const call = await expressionTree(draft.session, sql`chr(struct_pack(*columns(*)), null)`);
  overwrite(must(descendants(call).find((node) => node.columns)), star);
  const stand = async (): Promise<void> => {
    for (const place of places) overwrite(place, call);
  };
  return fieldsOf(draft, await refusedTypes(draft, places, stand));
}

export async function castAll(draft: Draft, nodes: readonly Node[], type: Sql): Promise<void> {
  for (const node of nodes)
    await rewrite(draft, [node], sql`cast(${await expressionSql(draft.session, node)} as ${type})`);
}

/** Casts the values that `meet` in each twin, which have these types, so that none loses a place. */
export async function keepPlaces(
  draft: Draft,
  twins: Twins,
  meet: (twin: Node) => Node[],
  types: readonly string[],
): Promise<void> {
  const values = twins.map(meet);
  for (const [at, type] of keepingPlaces(types).entries())
    if (type)
      await castAll(
        draft,
        values.map((own) => must(own[at])),
        type,
      );
}

/** All the columns of a table, with some cast. */
export function recast(casts: readonly { name: string; type: Sql }[]): Sql {
  return sql`* replace (${list(casts.map(({ name, type }) => sql`cast(${ident(name)} as ${type}) as ${ident(name)}`))})`;
}

/** Another aggregate over the same rows: it keeps the DISTINCT, the FILTER and the window. */
export function aggregateLike(node: Node, name: string, changes?: Node): Node {
  const path = must(node.qualified_name).path.with(-1, name);
  return { ...node, function_name: name, qualified_name: { path }, ...changes };
}
