import { type Sql, trusted } from '../../base/sql.ts';
import { type Node, operandsOf } from '../syntax-tree.ts';
import { scaleOf } from './quotient.ts';

// Values that share a place, as the branches of a CASE do, get one type. If that would be wider than 38 digits, DuckDB
// gives up places without a word: beside a DECIMAL(38, 0), 0.011 becomes 0. Sums, products and quotients are that wide.

const WIDEST = 38;
const INTEGER_DIGITS = 20;

/** The values of which an expression gives one, or a list. */
export function alternativesOf(node: Node): Node[] {
  if (node.class === 'CASE')
    return [...(node.case_checks ?? []).map((check) => check.then_expr), node.else_expr ?? []].flat();
  if (node.function_name?.toLowerCase() === 'if') return operandsOf(node).slice(1);
  const chooses =
    node.type === 'OPERATOR_COALESCE' || /^(ifnull|greatest|least|list_value)$/i.test(node.function_name ?? '');
  return chooses ? operandsOf(node) : [];
}

/** The values of each SELECT that a set operation stacks, unless a star or BY NAME hides which go together. */
export function stackedSelects(node: Node): Node[][] | undefined {
  if (node.select_list)
    return node.select_list.some((value) => value.class === 'STAR') ? undefined : [node.select_list];
  const parts = node.children?.map(stackedSelects);
  return node.setop_type !== 'UNION_BY_NAME' && parts?.every((part) => part !== undefined) ? parts.flat() : undefined;
}

/** The type that keeps every place of some exact types, if the one that DuckDB would choose may not. */
export function commonType(types: readonly string[]): Sql | undefined {
  const known = types.filter((type) => !/^"?NULL"?$/.test(type));
  const scales = known.flatMap((type) => scaleOf(type) ?? []);
  if (scales.length < known.length) return undefined;
  const places = Math.max(0, ...scales);
  const tooWide = known.some((type) => {
    const [, width, scale] = /(\d+), ?(\d+)/.exec(type) ?? [];
    return (width ? Number(width) - Number(scale) : INTEGER_DIGITS) + places > WIDEST;
  });
  return tooWide ? trusted(`decimal(${WIDEST}, ${places})`) : undefined;
}
