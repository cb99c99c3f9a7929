// Under its name, a column of instants shows the zone's clock, which repeats an hour each year and skips another.

import { must } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { cases, type Sql, sql } from '../base/sql.ts';
import type { TypedColumn } from '../table/typed-table.ts';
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
import { isClockReading, toClock } from '../values/clock.ts';
import { hasOffset } from '../values/dates.ts';

/**
 * A column as the zone's clock shows it. Typing turns a timestamp that has an offset into UTC. If all have one they are
 * also instants, and otherwise they join the rest on the clock.
 */
export async function onClock(typed: TypedColumn, zone: string): Promise<{ shown: Sql; instant?: Sql }> {
  const { session, origin, value } = typed;
  const { storage } = typed.column;
  if (zone === 'UTC' || !storage?.startsWith('TIMESTAMP')) return { shown: value };
  const asInstant = (instant: Sql) => ({ shown: toClock(instant, 'TIMESTAMPTZ', zone), instant });
  if (origin.declared.storage) return isClockReading(storage) ? { shown: value } : asInstant(value);
  const { some, all } = await session.one<{ some: boolean; all: boolean }>(sql`
    select bool_or(zoned) as "some", bool_and(zoned) as "all"
    from (select ${hasOffset(origin.raw)} as zoned from ${await origin.table.rows()} where trim(${origin.raw}) <> '')`);
  if (all && storage === 'TIMESTAMP') return asInstant(sql`cast(${value} as timestamptz)`);
  return { shown: some ? cases([[hasOffset(origin.raw), toClock(value, storage, zone)]], value) : value };
}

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
  const clockless = descendants(tree).filter((node) => needsNoClock(node) && !inner.has(node));
  for (const values of [[tree], ...clockless.map(operandsOf)]) {
    const ends = values.flatMap(endsOf).map((node) => ({ node, instant: instants.get(columnNameOf(node) ?? '') }));
    if (!ends.every(({ instant }) => instant)) continue;
    for (const { node, instant } of ends) overwrite(node, await expressionTree(session, must(instant)));
  }
  return expressionSql(session, tree);
}
