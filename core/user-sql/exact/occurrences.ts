// Finds the expressions of a query that must stay alike when they are rewritten.
import { columnNameOf, descendants, formOf, holds, type Node, scopesIn } from '../syntax-tree.ts';
import type { Occurrences } from './rewrite.ts';

/** The expressions that repeat what a SELECT groups by, which it may give by position or by alias. */
export function groupKeys(tree: Node): Set<Node> {
  const repeats = (select: Node, key: Node): Node[] => {
    const isMeant = ({ alias }: Node, at: number): boolean =>
      key.literal?.text === String(at + 1) || alias?.toLowerCase() === columnNameOf(key);
    const meant = select.select_list?.find(isMeant) ?? key;
    const form = formOf(meant);
    return descendants(select).filter((node) => node.class === meant.class && formOf(node) === form);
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
export function occurrencesAmong(nodes: readonly Node[], tree: Node): Set<Occurrences> {
  const scopes = scopesIn(tree);
  const alone = onAliases(tree);
  const ids = new Map([...new Set(scopes.values())].map((scope, id) => [scope as Node | undefined, id]));
  const occurrences = Map.groupBy(nodes, (node) =>
    alone.has(node) ? node : `${ids.get(scopes.get(node))} ${formOf(node)}`,
  );
  return new Set(occurrences.values() as Iterable<Occurrences>);
}
