import { must } from '../../base/errors.ts';
import { remember } from '../../base/remember.ts';
import { type Sql, trusted } from '../../base/sql.ts';
import { digitsOf, isBareNull, WIDEST } from '../../values/exact-types.ts';
import { functionOf, type Node, operandsOf } from '../syntax-tree.ts';
import { leavesOf, typeWords } from './type-words.ts';

// Values that share a place, as the branches of a CASE do, get one type. If that would be wider than 38 digits, DuckDB
// gives up places without a word: beside a DECIMAL(38, 0), 0.011 becomes 0. Sums, products and quotients are that wide.

/** The values of which an expression gives one, or a list. */
export function alternativesOf(node: Node): Node[] {
  if (node.class === 'CASE')
    return [...(node.case_checks ?? []).map((check) => check.then_expr), node.else_expr ?? []].flat();
  if (functionOf(node) === 'if') return operandsOf(node).slice(1);
  const chooses =
    node.type === 'OPERATOR_COALESCE' ||
    /^(ifnull|greatest|least|(list|array)_value|list_pack)$/.test(functionOf(node));
  return chooses ? operandsOf(node) : [];
}

/** The type that keeps every place of some plain types, if they are exact and the one that DuckDB would choose may not. */
function commonWord(words: readonly string[]): string | undefined {
  const digits = words.flatMap((word) => digitsOf(word) ?? []);
  const places = Math.max(...digits.map(({ scale }) => scale));
  const rounds = digits.length === words.length && places > 0 && digits.some(({ whole }) => whole + places > WIDEST);
  return rounds ? `decimal(${WIDEST}, ${places})` : undefined;
}

/** What each of some types that meet must be cast to, if anything, so that no number in any of them loses a place. */
export function keepingPlaces(types: readonly string[]): (Sql | undefined)[] {
  const all = types.map(typeWords);
  // Structs meet by the names of their fields, unless one has none.
  const byPosition = all.some((words) => words.includes('TUPLE'));
  const leaves = all.map((words) => leavesOf(words, byPosition));
  const met = new Map<string, string[]>();
  for (const [index, words] of all.entries())
    for (const { at, path } of must(leaves[index])) remember(met, path, () => []).push(must(words[at]));
  return all.map((words, index) => {
    const kept = [...words];
    for (const { at, path } of must(leaves[index]))
      if (!isBareNull(must(words[at]))) kept[at] = commonWord(must(met.get(path))) ?? must(words[at]);
    return kept.some((word, at) => word !== words[at]) ? trusted(kept.join(' ')) : undefined;
  });
}
