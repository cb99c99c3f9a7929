// The branches of a UNION, EXCEPT, INTERSECT, IN or VALUES, and rows that are compared, get one type for each column.
// It may have too few places.
import { must } from '../../base/errors.ts';
import { ident, list, type Sql, sql } from '../../base/sql.ts';
import { holds, isComparison, isRow, type Node, operandsOf, overwrite, valuesOf } from '../syntax-tree.ts';
import { castsKeepingPlaces } from './common-type.ts';
import { castAll, type Occurrences, type Rewrite, selectFrom } from './rewrite.ts';
import { type Column, columnsOfQuery, typesAt } from './types.ts';

/** The values of one row, or a query. */
type Branch = Node[] | Node;

const isComputed = ({ subquery, function_name: name }: Node): boolean => Boolean(subquery ?? name);

export function branchesOf(node: Node): Branch[] | undefined {
  if (node.type === 'SET_OPERATION_NODE') return node.children;
  // A long table of constants is not worth a query for each.
  if (node.type === 'EXPRESSION_LIST') return holds(node.values, isComputed) ? node.values : undefined;
  if (isComparison(node) && operandsOf(node).every(isRow)) return operandsOf(node).map(valuesOf);
  if (!node.subquery || !node.child) return undefined;
  const query = node.subquery.node;
  return [valuesOf(node.child), query.select_list?.every(isRow) ? query.select_list.flatMap(operandsOf) : query];
}

async function columnsOf(rewrite: Rewrite, branch: Branch): Promise<Column[]> {
  if (!Array.isArray(branch)) return columnsOfQuery(rewrite, branch);
  return (await typesAt(rewrite, branch, branch)).map((type) => ({ name: '', type }));
}

async function castColumns(
  rewrite: Rewrite,
  branch: Branch,
  columns: Column[],
  types: (Sql | undefined)[],
): Promise<void> {
  const casts = types.flatMap((type, at) => (type ? [{ type, at, name: ident(must(columns[at]).name) }] : []));
  if (Array.isArray(branch)) {
    for (const { type, at } of casts) await castAll(rewrite, [must(branch[at])], type);
  } else if (casts.length > 0) {
    const replaced = list(casts.map(({ name, type }) => sql`cast(${name} as ${type}) as ${name}`));
    overwrite(branch, await selectFrom(rewrite, sql`* replace (${replaced})`, branch));
  }
}

export async function rewriteSetOperation(rewrite: Rewrite, occurrences: Occurrences): Promise<void> {
  const branches: Column[][] = [];
  for (const branch of must(branchesOf(occurrences[0]))) branches.push(await columnsOf(rewrite, branch));

  const byName = occurrences[0].setop_type === 'UNION_BY_NAME';
  const keyOf = ({ name }: Column, at: number): string | number => (byName ? name.toLowerCase() : at);
  const typesByKey = new Map<string | number, string[]>();
  for (const columns of branches)
    for (const [at, column] of columns.entries()) typesByKey.getOrInsert(keyOf(column, at), []).push(column.type);
  const castsByKey = new Map([...typesByKey].map(([key, types]) => [key, castsKeepingPlaces(types)]));

  for (const [index, columns] of branches.entries()) {
    const types = columns.map((column, at) => castsByKey.get(keyOf(column, at))?.shift());
    for (const node of occurrences) await castColumns(rewrite, must(branchesOf(node)?.[index]), columns, types);
  }
}
