import { must } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { type Sql, sql, trusted } from '../base/sql.ts';

/** The parts of DuckDB's syntax tree that are looked at. */
export interface Node {
  type?: string;
  alias?: string;
  qualified_name?: { path: string[] };
  function?: Node;
  select_list?: Node[];
  from_table?: Node;
  class?: string;
  column_names?: string[];
  identifier?: string;
  expression?: Node;
  function_name?: string;
  /** Of a star: it is `columns(…)`. */
  columns?: boolean;
  case_checks?: { then_expr: Node }[];
  else_expr?: Node;
  setop_type?: string;
  children?: Node[];
  literal?: { kind: string; text: string };
}

interface Parsed {
  error_message?: string;
  statements?: { node: Node; named_param_map?: unknown[] }[];
}

/** Every object in a tree, each after those inside it. */
export function* descendants(tree: unknown): Generator<Node> {
  if (typeof tree !== 'object' || tree === null) return;
  for (const child of Object.values(tree)) yield* descendants(child);
  yield tree as Node;
}

/** The expressions that a comparison, an operator or a function is applied to, in order. */
export function operandsOf(node: Node): Node[] {
  return Object.values(node)
    .flat()
    .map((child) => child?.expression ?? child)
    .filter((child) => child?.class);
}

/** The column that a node names, if it is just that, in lower case as SQL compares names. */
export function columnNameOf(node: Node): string | undefined {
  return node.column_names?.at(-1)?.toLowerCase();
}

/** Parses a SELECT without running it. */
export async function syntaxTree(session: Session, text: string): Promise<Parsed> {
  const { tree } = await session.one<{ tree: string }>(sql`select json_serialize_sql(${text}::varchar) as tree`);
  // A position may be 2^64 - 1, which would not survive being a JavaScript number.
  return JSON.parse(tree, (name, value) => (name.startsWith('query_location') ? undefined : value));
}

export async function expressionTree(session: Session, expression: Sql): Promise<Node> {
  const { statements } = await syntaxTree(session, `select ${expression.text}`);
  return must(statements?.[0]?.node.select_list?.[0]);
}

/** The SQL of an expression's tree. */
export async function expressionSql(session: Session, expression: Node): Promise<Sql> {
  const tree = await syntaxTree(session, 'select 1');
  must(tree.statements?.[0]).node.select_list = [{ ...expression, alias: '' }];
  const { text } = await session.one<{ text: string }>(
    sql`select json_deserialize_sql(${JSON.stringify(tree)}) as text`,
  );
  return trusted(`(${text.replace(/^SELECT /, '')})`);
}
