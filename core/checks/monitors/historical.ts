// A monitor's bounds as expressions of its latest values.
import { Decimal, parseDecimal } from '../../base/decimal.ts';
import { must, TieoutError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { ident, list, type Sql, sql, trusted } from '../../base/sql.ts';
import { HISTORY_DEFAULTS, type HISTORY_TERMS, type SeriesTest } from '../../catalogue/monitors/options.ts';
import { withExactArithmetic } from '../../user-sql/exact/arithmetic.ts';
import { eachOf, userExpression, userSqlError } from '../../user-sql/parse.ts';
import { columnNameOf, descendants, expressionSql, expressionTree, overwrite } from '../../user-sql/syntax-tree.ts';
import { WIDEST } from '../../values/exact-types.ts';
import type { PairContext } from '../test-kind.ts';
import { type Bounds, floatSlack, mostPlaces } from './bounds.ts';

type Terms = Record<(typeof HISTORY_TERMS)[number], Decimal>;

/** The expression with the average written as the quotient that it is, so that it is not cut before it is used. */
async function withQuotient(session: Session, expression: Sql, runs: number): Promise<Sql> {
  const tree = await expressionTree(session, expression);
  const quotient = await expressionTree(session, sql`"sum" / ${runs}`);
  for (const node of descendants(tree)) if (columnNameOf(node) === 'average') overwrite(node, quotient);
  return expressionSql(session, tree);
}

async function evaluate(
  text: string,
  terms: Terms,
  runs: number,
  where: string,
  context: PairContext,
): Promise<Decimal> {
  const { session, scope } = context;
  const named = Object.entries(terms).find(([name]) => name === text.trim().toLowerCase());
  if (named) return named[1];
  const parsed = await withQuotient(session, await userExpression(session, text, scope.variables, where), runs);
  const columns = Object.entries(terms).map(([name, value]) => {
    // Only the average, which no expression reads, and the smallest floats have more places than fit.
    const digits = value.round(Math.max(WIDEST - 1 - Math.max(value.e, 0), 0)).toFixed();
    const type = trusted(`decimal(${WIDEST}, ${digits.split('.')[1]?.length ?? 0})`);
    return sql`cast(${digits} as ${type}) as ${ident(name)}`;
  });
  const rows = sql`(select ${list(columns)})`;
  const expression = await withExactArithmetic(session, parsed, eachOf(rows));
  const { bound } = await session
    .one<{ bound: string | null }>(sql`select cast(${expression} as varchar) as bound from ${rows}`)
    .catch((error) => Promise.reject(userSqlError(error, where)));
  const value = parseDecimal(bound ?? '');
  if (!value) throw new TieoutError('definition', `${where} must give a number, and gave ${bound}.`);
  return value;
}

/** Bounds worked out from the latest values, and how far a sum of floats may stray past them. */
export async function historicalBounds(
  test: SeriesTest,
  latest: readonly string[],
  now: string,
  context: PairContext,
): Promise<Bounds & { slack: Decimal }> {
  const { lower = HISTORY_DEFAULTS.lower, upper = HISTORY_DEFAULTS.upper } = test.history ?? {};
  const values = latest.map((value) => Decimal(value));
  const sorted = values.toSorted((a, b) => a.cmp(b));
  const sum = values.reduce((total, value) => total.plus(value));
  const places = mostPlaces(latest);
  const terms = {
    value: must(values.at(-1)),
    minimum: must(sorted[0]),
    maximum: must(sorted.at(-1)),
    sum,
    average: sum.div(values.length),
  };
  // A bound is shown short, unless that would put it on the value that it judges.
  const bound = async (text: string, where: string): Promise<Decimal> => {
    const exact = await evaluate(text, terms, values.length, where, context);
    const short = exact.round(mostPlaces([...latest, now]) + 4);
    return short.eq(now) ? exact : short;
  };
  const [first, second] = [await bound(lower, 'The lower bound'), await bound(upper, 'The upper bound')];
  // A share of a negative value, as in 0.9 * average, lies on its other side.
  const [low, high] = first.lte(second) ? [first, second] : [second, first];
  return { low: low.toFixed(), high: high.toFixed(), slack: floatSlack(terms.value, places) };
}
