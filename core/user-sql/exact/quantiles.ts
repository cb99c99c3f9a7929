// DuckDB cuts a median or a percentile to the places of its values, so that of 1.5 and 2.0 is not that of 1.50 and 2.00.
import { must } from '../../base/errors.ts';
import { type Sql, sql } from '../../base/sql.ts';
import { digitsOf } from '../../values/exact-types.ts';
import { expressionSql, functionOf, type Node, operandsOf } from '../syntax-tree.ts';
import { aggregateLike, castAll, type Occurrences, type Rewrite, replace } from './rewrite.ts';
import { typesAt } from './types.ts';

interface Interpolation {
  value: Node;
  /** How many more places than its values' it can take. Unknown where a share is worked out. */
  places?: number;
  /** The values are the items of a list. */
  ofList?: boolean;
  /** There is a list of shares, and so of results. */
  several?: boolean;
}

const MORE_PLACES = new Map([
  ['median', 1],
  ['mad', 2],
]);

function quantile(node: Node): Interpolation | undefined {
  // WITHIN GROUP leaves the share as the only argument.
  const within = node.arguments?.length === 1 ? (node.order_bys?.orders ?? []) : [];
  const [value, share] = [...within.map(({ expression }) => expression), ...operandsOf(node)];
  if (!value || !share) return undefined;
  const several = functionOf(share) === 'list_value' || share.type === 'ARRAY_CONSTRUCTOR';
  const texts = (several ? operandsOf(share) : [share]).map(({ literal }) => literal?.text);
  const places = texts.map((text) => (text === undefined ? Number.NaN : (text.split('.')[1]?.length ?? 0)));
  return { value, several, places: places.some(Number.isNaN) ? undefined : Math.max(0, ...places) };
}

export function interpolated(node: Node): Interpolation | undefined {
  const name = functionOf(node);
  if (name === 'quantile_cont') return quantile(node);
  const [value, method] = name ? operandsOf(node) : [];
  const statistic = /^((list|array)_)?aggr(egate)?$/.test(name)
    ? method?.literal?.text.toLowerCase()
    : name.replace(/^list_/, '');
  const places = MORE_PLACES.get(statistic ?? '');
  return value && places ? { value, places, ofList: statistic !== name } : undefined;
}

export async function rewriteInterpolation(rewrite: Rewrite, occurrences: Occurrences): Promise<void> {
  const { value, places, ofList, several } = must(interpolated(occurrences[0]));
  const least = aggregateLike(occurrences[0], ofList ? 'list_min' : 'min', { arguments: [{ expression: value }] });
  const digits = digitsOf((await typesAt(rewrite, occurrences, [least]))[0] ?? '');
  if (!digits) return;
  // It weighs the two values in floats, which may leave the last place one short.
  const type = places === undefined ? sql`double` : sql`decimal(38, ${digits.scale + places + 1})`;
  await castAll(rewrite, [value], ofList ? sql`${type}[]` : type);
  const rounded = (result: Sql): Sql =>
    places === undefined ? result : sql`round(${result}, ${digits.scale + places})`;
  const result = await expressionSql(rewrite.session, occurrences[0]);
  await replace(
    rewrite,
    occurrences,
    several ? sql`list_transform(${result}, lambda one: ${rounded(sql`one`)})` : rounded(result),
  );
}
