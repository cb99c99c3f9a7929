// DuckDB's syntax tree of a user's SQL: parsing it, looking through it and writing it back.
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
  cte_map?: unknown;
  from_table?: Node;
  class?: string;
  column_names?: string[];
  identifier?: string;
  expression?: Node;
  /** The body of a lambda. */
  expr?: Node;
  function_name?: string;
  /** Of a star: it is `columns(…)`. */
  columns?: boolean;
  case_checks?: { then_expr: Node }[];
  else_expr?: Node;
  setop_type?: string;
  children?: Node[];
  literal?: { kind: string; text: string };
  arguments?: { name?: string; expression: Node }[];
  /** Of a window or an ORDER BY. */
  orders?: { expression: Node }[];
  /** Of an aggregate. */
  order_bys?: Node;
  modifiers?: Node[];
  group_expressions?: Node[];
  having?: Node;
  /** The rows of VALUES. */
  values?: Node[][];
  /** Of an UNPIVOT, the entries are the columns that it turns into rows. */
  pivots?: { entries: { star_expr?: Node }[] }[];
  unpivot_names?: string[];
  /** Of a PIVOT. */
  aggregates?: Node[];
  source?: Node;
  join_type?: string;
  ref_type?: string;
  using_columns?: string[];
  /** The sides of a join. Of a recursion: its first rows, and the step that makes the next. */
  left?: Node;
  right?: Node;
  subquery?: { node: Node };
  /** Of a subquery: what is looked for in it. */
  child?: Node;
}

interface Parsed {
  error_message?: string;
  statements?: { node: Node; named_param_map?: unknown[] }[];
}

/** Every object in a tree, each after those inside it, and a SELECT's values after the tables that they come from. */
export function descendants(tree: unknown, found: Node[] = []): Node[] {
  if (typeof tree !== 'object' || tree === null) return found;
  const { cte_map: named, from_table: from, ...rest } = tree as Node;
  for (const child of [named, from, ...Object.values(rest)]) descendants(child, found);
  found.push(tree as Node);
  return found;
}

export const holds = (tree: unknown, wanted: (node: Node) => boolean): boolean => descendants(tree).some(wanted);

/** The same for two nodes that are written alike, whatever their aliases. */
export const formOf = ({ alias: _, ...node }: Node): string => JSON.stringify(node);

/** Each `columns(…)` in an expression, but for those of its subqueries. */
export function starsIn(node: Node): Node[] {
  const all = descendants(node);
  const stars = all.filter(({ columns }) => columns === true);
  return stars.filter((star) => !all.some(({ subquery }) => holds(subquery, (part) => part === star)));
}

/** Whether it is an expression over `columns(…)`, which stands for columns of any types. */
export const isOverColumns = (node: Node): boolean => Boolean(node.class) && starsIn(node).length > 0;

/** The function or arithmetic operator that a node calls, in lower case, or the empty string. */
export const functionOf = (node: Node): string => node.function_name?.toLowerCase() ?? '';

/** The expressions that a comparison, an operator or a function is applied to, in order. */
export function operandsOf(node: Node): Node[] {
  return Object.values(node.arguments ?? node)
    .flat()
    .map((child) => child?.expression ?? child)
    .filter((child) => child?.class);
}

/** The values of which an expression gives one, or a list. */
export function alternativesOf(node: Node): Node[] {
  if (node.class === 'CASE')
    return [...(node.case_checks ?? []).map((check) => check.then_expr), node.else_expr ?? []].flat();
  if (functionOf(node) === 'if') return operandsOf(node).slice(1);
  const chooses =
    node.type === 'OPERATOR_COALESCE' ||
    /^(ifnull|greatest|least|(list|array)_value|list_pack)$/.test(functionOf(node));
  return chooses ? operandsOf(node) : [];
}

/** The innermost SELECT or lambda around each node that has one. */
export function scopesIn(tree: Node): Map<Node, Node> {
  const scopes = descendants(tree).filter((node) => node.type === 'SELECT_NODE' || node.class === 'LAMBDA');
  return new Map(scopes.toReversed().flatMap((scope) => descendants(scope).map((node) => [node, scope] as const)));
}

export const isComparison = ({ type = '' }: Node): boolean => type.startsWith('COMPARE_');

export const isCondition = ({ type = '' }: Node): boolean => /^(COMPARE|CONJUNCTION|OPERATOR_(NOT|IS_))/.test(type);

export const isNull = ({ literal }: Node): boolean => literal?.kind === 'NULL_LITERAL';

export const isRow = (node: Node): boolean => functionOf(node) === 'row';

/** The values of a row in brackets, or the one value that a node is. */
export const valuesOf = (node: Node): Node[] => (isRow(node) ? operandsOf(node) : [node]);

/** The column that a node names, if it is just that, in lower case as SQL compares names. */
export function columnNameOf(node: Node): string | undefined {
  return node.column_names?.at(-1)?.toLowerCase();
}

/** Makes a node into another in place. It keeps its alias. */
export function overwrite(node: Node, replacement: Node): void {
  const { alias } = node;
  for (const key of Object.keys(node)) Reflect.deleteProperty(node, key);
  Object.assign(node, replacement, { alias });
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
