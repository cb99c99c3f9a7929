import type { Session } from '../../base/session.ts';
import { sql } from '../../base/sql.ts';
import { columnNameOf, descendants, expressionTree, isMany, type Node, overwrite } from '../syntax-tree.ts';

// A set operation can be ordered by an expression only while one of its SELECTs spells it so, as it may not once mended.

const selectsOf = (node: Node): Node[][] =>
  node.select_list ? [node.select_list] : (node.children?.flatMap(selectsOf) ?? []);

/** The SELECTs whose values keep their positions. */
function alignedIn(node: Node): Node[][] {
  const kept = node.setop_type === 'UNION_BY_NAME' ? node.children?.slice(0, 1) : node.children;
  return kept?.flatMap(alignedIn) ?? selectsOf(node);
}

const hasStar = (values: Node[]): boolean => values.some((value) => value.class === 'STAR' || isMany(value));

/** Whether two expressions differ only in the case of their names, or in that just one names its tables. */
function isAlike(one: Node, other: Node): boolean {
  const spelled = (node: Node, from: number): string =>
    JSON.stringify({ ...node, alias: '' }, (field, value) =>
      /^(column_names|path|function_name)$/.test(field) ? [value].flat().slice(from).join('.').toLowerCase() : value,
    );
  return (
    spelled(one, -1) === spelled(other, 0) ||
    spelled(one, 0) === spelled(other, -1) ||
    spelled(one, 0) === spelled(other, 0)
  );
}

/** The position of the value that a key repeats, if that is certain. The name of a column of the result comes first. */
function positionOf(key: Node, stack: Node): number | undefined {
  const selects = selectsOf(stack);
  const names = selects.flat().map((value) => value.alias?.toLowerCase() || columnNameOf(value));
  const isName = key.column_names?.length === 1 && names.includes(columnNameOf(key));
  if (key.literal || isName || (key.column_names && selects.some(hasStar))) return undefined;
  const found = alignedIn(stack)
    .filter((values) => !hasStar(values))
    .map((values) => values.findIndex((value) => isAlike(value, key)) + 1)
    .filter(Boolean);
  return new Set(found).size === 1 ? found[0] : undefined;
}

export async function orderByPosition(session: Session, tree: Node): Promise<void> {
  for (const stack of descendants(tree).filter(({ setop_type: kind }) => kind))
    for (const { expression: key } of stack.modifiers?.flatMap(({ orders }) => orders ?? []) ?? []) {
      const position = positionOf(key, stack);
      if (position) overwrite(key, await expressionTree(session, sql`${position}`));
    }
}
