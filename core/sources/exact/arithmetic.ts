import { must } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { list, type Sql, sql } from '../../base/sql.ts';
import { descendants, expressionSql, expressionTree, type Node, operandsOf } from '../syntax-tree.ts';
import type { Setting } from '../user-sql.ts';
import { alternativesOf, commonType, stackedSelects } from './alternatives.ts';
import { quotient } from './quotient.ts';

const MAY_ROUND = /[/[]|\b(case|if|ifnull|coalesce|greatest|least|list_value|union|except|intersect)\b/i;

const isRefusal = ({ message }: Error): boolean =>
  /^(Parser|Binder|Catalog|Conversion|Out of Range|Invalid Input) Error/.test(message);

function unlessRefused<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => (isRefusal(error) ? undefined : Promise.reject(error)));
}

function overwrite(nodes: readonly Node[], replacement: Node): void {
  for (const node of nodes) {
    const copy = { ...structuredClone(replacement), alias: node.alias };
    for (const key of Object.keys(node)) Reflect.deleteProperty(node, key);
    Object.assign(node, copy);
  }
}

/** The innermost SELECT or lambda around each node that has one. A name means one thing throughout it. */
function scopesIn(tree: Node): Map<Node, Node> {
  const scopes = [...descendants(tree)].filter((node) => node.type === 'SELECT_NODE' || node.class === 'LAMBDA');
  return new Map(scopes.toReversed().flatMap((scope) => [...descendants(scope)].map((node) => [node, scope] as const)));
}

const isDivision = (node: Node): boolean => node.function_name === '/';
const holds = (tree: unknown, wanted: (node: Node) => boolean): boolean => [...descendants(tree)].some(wanted);
const spelling = ({ alias: _, ...node }: Node): string => JSON.stringify(node);

/** A user's SQL while it is rewritten in place. */
interface Draft {
  session: Session;
  tree: Node;
  setting: Setting;
}

/** The types that `values` have in the place of `nodes`, which DuckDB names when it refuses to call a function there. */
async function typesAt({ session, tree, setting }: Draft, nodes: Node[], values: Sql[]): Promise<string[]> {
  const written = structuredClone(must(nodes[0]));
  overwrite(nodes, await expressionTree(session, sql`chr(${list(values)}, null)`));
  const fault = await session.run(sql`describe ${setting.statement(await expressionSql(session, tree))}`).then(
    () => '',
    (error) => (isRefusal(error) ? error.message : Promise.reject(error)),
  );
  overwrite(nodes, written);
  return /argument types 'chr\((.*), "?NULL"?\)'/.exec(fault)?.[1]?.split(/, (?!\d)/) ?? [];
}

async function castAll({ session }: Draft, nodes: Node[], type: Sql): Promise<void> {
  for (const node of nodes) {
    overwrite([node], await expressionTree(session, sql`cast(${await expressionSql(session, node)} as ${type})`));
  }
}

/** Makes exact a division or a choice between values, which is written alike in all the `twins`. */
async function mendExpression(draft: Draft, twins: Node[], rows?: Sql): Promise<void> {
  const { session } = draft;
  const node = must(twins[0]);
  const parts = isDivision(node) ? operandsOf(node) : alternativesOf(node);
  const values = await Promise.all(parts.map((part) => expressionSql(session, part)));
  const types = await typesAt(draft, twins, values);
  if (isDivision(node)) {
    const exact = await unlessRefused(quotient(session, values, types, rows));
    if (exact) overwrite(twins, await expressionTree(session, exact));
  } else {
    const type = commonType(types);
    if (type) await castAll(draft, twins.flatMap(alternativesOf), type);
  }
}

/** Gives each column of a UNION, EXCEPT or INTERSECT the places of all its parts. */
async function mendStack(draft: Draft, selects: Node[][]): Promise<void> {
  for (const position of must(selects[0]).keys()) {
    const column = selects.flatMap((values) => values[position] ?? []);
    const types: string[] = [];
    for (const node of column)
      types.push(...(await typesAt(draft, [node], [await expressionSql(draft.session, node)])));
    const type = types.length === column.length && commonType(types);
    if (!type) continue;
    for (const node of column) node.alias ||= node.column_names?.at(-1) ?? '';
    await castAll(draft, column, type);
  }
}

/**
 * A user's expression or bracketed query, in which `/` between exact numbers is exact, cut after 18 places, and null
 * for a divisor of zero, and a choice between decimals rounds none of them. Where that takes more than 38 digits, it is
 * left as it was written.
 */
export async function withExactArithmetic(session: Session, expression: Sql, setting: Setting): Promise<Sql> {
  if (!MAY_ROUND.test(expression.text)) return expression;
  const tree = await expressionTree(session, expression);
  const [draft, written, scopes] = [{ session, tree, setting }, spelling(tree), scopesIn(tree)];
  const nodes = [...descendants(tree)];
  // A quotient might come through a star into a column whose places cannot be widened.
  const stacksBlindly = nodes.some((node) => node.type === 'SET_OPERATION_NODE' && !stackedSelects(node));
  if (stacksBlindly && nodes.some((node) => holds(node.select_list, isDivision))) return expression;

  // `columns(*)` stands for columns of any types.
  const left = nodes.filter(
    (node) => (isDivision(node) || alternativesOf(node).length > 1) && !holds(node, (part) => part.columns === true),
  );
  const done = new Set<Node>();
  for (const node of left) {
    if (done.has(node)) continue;
    // One that is repeated in GROUP BY must stay the same there.
    const twins = left.filter((one) => scopes.get(one) === scopes.get(node) && spelling(one) === spelling(node));
    for (const twin of twins) done.add(twin);
    await mendExpression(draft, twins, scopes.has(node) ? undefined : setting.rows);
  }
  for (const node of [...descendants(tree)]) {
    const selects = node.type === 'SET_OPERATION_NODE' && stackedSelects(node);
    if (selects) await mendStack(draft, selects);
  }
  if (spelling(tree) === written) return expression;
  const exact = await expressionSql(session, tree);
  const fits = await unlessRefused(
    session.arrays(sql`select max(hash(columns(*))) from (${setting.statement(exact)})`),
  );
  return fits ? exact : expression;
}
