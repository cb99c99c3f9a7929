import { columnNameOf, descendants, holds, type Node, spelling } from '../syntax-tree.ts';
import type { Twins } from './draft.ts';

/** The innermost SELECT or lambda around each node that has one. */
export function scopesIn(tree: Node): Map<Node, Node> {
  const scopes = descendants(tree).filter((node) => node.type === 'SELECT_NODE' || node.class === 'LAMBDA');
  return new Map(scopes.toReversed().flatMap((scope) => descendants(scope).map((node) => [node, scope] as const)));
}

/** The expressions that repeat what a SELECT groups by, which it may give by position or by alias. */
export function groupKeys(tree: Node): Set<Node> {
  const repeats = (select: Node, key: Node): Node[] => {
    const isMeant = ({ alias }: Node, at: number): boolean =>
      key.literal?.text === String(at + 1) || alias?.toLowerCase() === columnNameOf(key);
    const meant = select.select_list?.find(isMeant) ?? key;
    const spelled = spelling(meant);
    return descendants(select).filter((node) => node.class === meant.class && spelling(node) === spelled);
  };
  return new Set(
    descendants(tree).flatMap((node) => node.group_expressions?.flatMap((key) => repeats(node, key)) ?? []),
  );
}

/** The expressions of a HAVING in which a name may mean an alias, while elsewhere, even in GROUP BY, it means a column. */
function onAliases(tree: Node): Set<Node> {
  return new Set(
    descendants(tree).flatMap(({ having, select_list: values = [] }) => {
      const isAlias = (node: Node): boolean =>
        node.column_names?.length === 1 && values.some(({ alias }) => alias?.toLowerCase() === columnNameOf(node));
      const keys = descendants(descendants(having).filter(({ type }) => type === 'GROUPING_FUNCTION'));
      return descendants(having).filter((node) => !keys.includes(node) && holds(node, isAlias));
    }),
  );
}

/** Sorts some nodes of a tree into those that are sure to mean the same, in the order of the first of each. */
export function twinsAmong(nodes: readonly Node[], tree: Node, scopes: Map<Node, Node>): Set<Twins> {
  const alone = onAliases(tree);
  const ids = new Map([...new Set(scopes.values())].map((scope, id) => [scope as Node | undefined, id]));
  const twins = Map.groupBy(nodes, (node) =>
    alone.has(node) ? node : `${ids.get(scopes.get(node))} ${spelling(node)}`,
  );
  return new Set(twins.values() as Iterable<Twins>);
}
