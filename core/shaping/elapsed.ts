import { must } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import type { Sql } from '../base/sql.ts';
import {
  alternativesOf,
  columnNameOf,
  descendants,
  expressionSql,
  expressionTree,
  functionOf,
  isComparison,
  isNull,
  type Node,
  operandsOf,
  overwrite,
  scopesIn,
} from '../user-sql/syntax-tree.ts';

// Under its name, a column of instants shows the zone's clock, which repeats an hour each year and skips another.

const needsNoClock = (node: Node): boolean => isComparison(node) || /^(-|epoch(_[mun]s)?)$/.test(functionOf(node));

/** The values that a choice ends in. */
function endsOf(node: Node): Node[] {
  const alternatives = alternativesOf(node);
  return alternatives.length > 0 ? alternatives.flatMap(endsOf) : isNull(node) ? [] : [node];
}

/**
 * An expression that uses the instants themselves where they are its result, or are only compared with or subtracted
 * from each other. `instants` has them by the names of their columns, in lower case.
 */
export async function withInstants(session: Session, expression: Sql, instants: Map<string, Sql>): Promise<Sql> {
  if (instants.size === 0) return expression;
  const tree = await expressionTree(session, expression);
  const inner = scopesIn(tree);
  const meetings = descendants(tree).filter((node) => needsNoClock(node) && !inner.has(node));
  for (const values of [[tree], ...meetings.map(operandsOf)]) {
    const ends = values.flatMap(endsOf).map((node) => ({ node, instant: instants.get(columnNameOf(node) ?? '') }));
    if (!ends.every(({ instant }) => instant)) continue;
    for (const { node, instant } of ends) overwrite(node, await expressionTree(session, must(instant)));
  }
  return expressionSql(session, tree);
}
