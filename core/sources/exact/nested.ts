import { functionOf, isComparison, isNull, type Node, operandsOf } from '../syntax-tree.ts';
import { type Draft, keepPlaces, type Twins, typesAt } from './draft.ts';
import { isNested } from './type-words.ts';

// DuckDB compares two numbers at all their places, but rounds them to one type if they are in lists, rows or structs.

const OF_LISTS =
  /^((list|array)_(contains|has|has_any|has_all|position|indexof|intersect|cat|concat|append|prepend|push_back|push_front))$/;
const OF_MAPS = /^(map_(contains|extract|extract_value|concat)|element_at)$/;
const OF_ANY = /^(concat|nullif|\|\||&&|@>|<@)$/;

/** The values of a comparison, a search or a concatenation that may be of lists, structs or maps. */
export function mayNest(node: Node): Node[] {
  const [name, operands] = [functionOf(node), node.class ? operandsOf(node) : []];
  if (/^(list|array)_resize$/.test(name)) return operands.filter((_, at) => at !== 1);
  if (OF_LISTS.test(name) || OF_MAPS.test(name) || name === 'contains' || node.type === 'ARRAY_EXTRACT')
    return operands;
  const meet = OF_ANY.test(name) || isComparison(node);
  return meet && !operands.some((operand) => operand.literal && !isNull(operand)) ? operands : [];
}

export async function mendNested(draft: Draft, twins: Twins): Promise<void> {
  const types = await typesAt(draft, twins, mayNest(twins[0]));
  // In the brackets after anything but a map is a position.
  const meet =
    twins[0].type === 'ARRAY_EXTRACT' ? types[0]?.startsWith('MAP') && !types[0].endsWith(']') : types.some(isNested);
  if (meet) await keepPlaces(draft, twins, mayNest, types);
}
