import { must } from '../../base/errors.ts';
import { type Sql, trusted } from '../../base/sql.ts';
import { digitsOf, isBareNull } from '../../values/exact-types.ts';
import { functionOf, type Node, operandsOf } from '../syntax-tree.ts';
import { typeWords } from './type-words.ts';

// Values that share a place, as the branches of a CASE do, get one type. If that would be wider than 38 digits, DuckDB
// gives up places without a word: beside a DECIMAL(38, 0), 0.011 becomes 0. Sums, products and quotients are that wide.

const WIDEST = 38;

/** The values of which an expression gives one, or a list. */
export function alternativesOf(node: Node): Node[] {
  if (node.class === 'CASE')
    return [...(node.case_checks ?? []).map((check) => check.then_expr), node.else_expr ?? []].flat();
  if (functionOf(node) === 'if') return operandsOf(node).slice(1);
  const chooses = node.type === 'OPERATOR_COALESCE' || /^(ifnull|greatest|least|list_value)$/.test(functionOf(node));
  return chooses ? operandsOf(node) : [];
}

/** The word that a common type has where several types have these, and whether DuckDB's own choice may round. */
function commonWord(words: readonly string[]): { word?: string; rounds?: boolean } {
  const digits = words.flatMap((word) => digitsOf(word) ?? []);
  const same = new Set(words).size === 1 ? words[0] : undefined;
  if (digits.length < words.length) return { word: same };
  const places = Math.max(...digits.map(({ scale }) => scale));
  const rounds = places > 0 && digits.some(({ whole }) => whole + places > WIDEST);
  return { word: same ?? `decimal(${WIDEST}, ${places})`, rounds };
}

/**
 * The type that keeps every place of some exact types, or of lists and structs of one shape that hold them, if the one
 * that DuckDB would choose may not.
 */
export function commonType(types: readonly string[]): Sql | undefined {
  const all = types.filter((type) => !isBareNull(type)).map(typeWords);
  const [first = []] = all;
  if (all.some((words) => words.length !== first.length)) return undefined;
  const common = first.map((_, at) => commonWord(all.map((words) => must(words[at]))));
  if (!common.some(({ rounds }) => rounds) || !common.every(({ word }) => word)) return undefined;
  return trusted(common.map(({ word }) => word).join(' '));
}
