import { must, TieoutError } from '../../base/errors.ts';
import { digitsOf, isFloat } from '../../values/exact-types.ts';
import { descendants, functionOf, holds, type Node, spelling } from '../syntax-tree.ts';
import { columnsAt, type Draft, typesAt } from './draft.ts';

// A value that is fed back into its own formula has one type, so its places cannot grow with each step.

const reductionsIn = (tree: Node): Node[] =>
  descendants(tree).filter((node) => /^(list_|array_)?reduce$/.test(functionOf(node)));
const stepOf = (reduction: Node): Node => reduction.arguments?.[1]?.expression ?? {};

/** DuckDB plans the step again with the type of its result, so a step that was rewritten for one type would be wrong. */
async function refuseReductions(draft: Draft, written: Node): Promise<void> {
  const steps = new Set(reductionsIn(written).map((reduction) => spelling(stepOf(reduction))));
  for (const reduction of reductionsIn(draft.tree)) {
    const step = stepOf(reduction);
    const [type = ''] = await typesAt(draft, [reduction], [reduction]);
    const multiplies = type.startsWith('DECIMAL') && holds(step, (node) => functionOf(node) === '*');
    // Integers that were only made wider are still integers.
    if (multiplies || (type !== 'HUGEINT' && !steps.has(spelling(step))))
      throw new TieoutError(
        'definition',
        'list_reduce cannot multiply or divide these numbers exactly. Cast the list to double[] to accept floating point.',
      );
  }
}

async function refuseRecursions(draft: Draft): Promise<void> {
  for (const { left, right } of descendants(draft.tree).filter(({ type }) => type === 'RECURSIVE_CTE_NODE')) {
    const later = await columnsAt(draft, must(right));
    for (const [at, { type }] of (await columnsAt(draft, must(left))).entries()) {
      const next = later[at]?.type ?? '';
      const needed = isFloat(next) ? Infinity : (digitsOf(next)?.scale ?? 0);
      if (needed > (digitsOf(type)?.scale ?? Infinity))
        throw new TieoutError(
          'definition',
          `Column ${at + 1} of a recursive query would be rounded to ${type}, the type of its first row. Cast it to one type in both parts, such as decimal(38, 6).`,
        );
    }
  }
}

/** Refuses a mended draft in which a recursion or a `list_reduce` would round its steps. */
export async function refuseRoundedLoops(draft: Draft, written: Node): Promise<void> {
  await refuseReductions(draft, written);
  await refuseRecursions(draft);
}
