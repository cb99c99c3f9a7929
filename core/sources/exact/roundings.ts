import { must } from '../../base/errors.ts';
import { sql } from '../../base/sql.ts';
import { digitsOf } from '../../values/exact-types.ts';
import { expressionSql, functionOf, type Node, operandsOf } from '../syntax-tree.ts';
import { alternativesOf, commonType } from './alternatives.ts';
import { aggregateLike, castAll, type Draft, rewrite, type Twins, typesAt } from './draft.ts';

// The places, other than division, where DuckDB rounds an exact number without a word.

/** The values that get one type: those of a choice, and those of `%`, which goes to floats if that is too wide. */
export function sharingType(node: Node): Node[] {
  return /^(%|mod)$/.test(functionOf(node)) ? operandsOf(node) : alternativesOf(node);
}

export async function mendSharing(draft: Draft, twins: Twins): Promise<void> {
  const type = commonType(await typesAt(draft, twins, sharingType(twins[0])));
  if (type) await castAll(draft, twins.flatMap(sharingType), type);
}

/** The values that a median or a percentile falls between, and how many more places than theirs it can take. */
export function interpolated(node: Node): { value: Node; places: number } | undefined {
  // WITHIN GROUP leaves the share as the only argument.
  const within = functionOf(node) === 'quantile_cont' && node.arguments?.length === 1 ? node.order_bys?.orders : [];
  const operands = [...(within ?? []).map(({ expression }) => expression), ...operandsOf(node)];
  const share = operands.at(-1)?.literal?.text.split('.')[1];
  const places = { median: 1, mad: 2, quantile_cont: share?.length }[functionOf(node)];
  return typeof places === 'number' && operands[0] ? { value: operands[0], places } : undefined;
}

/** DuckDB cuts such a result to the places of its values, so the median of 1.5 and 2.0 is not that of 1.50 and 2.00. */
export async function mendInterpolation(draft: Draft, twins: Twins): Promise<void> {
  const { value, places } = must(interpolated(twins[0]));
  const least = aggregateLike(twins[0], 'min', { arguments: [{ expression: value }] });
  const digits = digitsOf((await typesAt(draft, twins, [least]))[0] ?? '');
  if (!digits) return;
  // It weighs the two values in floats, which may leave the last place one short.
  await castAll(draft, [value], sql`decimal(38, ${digits.scale + places + 1})`);
  await rewrite(draft, twins, sql`round(${await expressionSql(draft.session, twins[0])}, ${digits.scale + places})`);
}
