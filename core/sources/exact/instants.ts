import { isClockReading, toClock } from '../../values/clock.ts';
import { expressionSql, functionOf, isComparison, type Node, operandsOf } from '../syntax-tree.ts';
import { alternativesOf } from './alternatives.ts';
import { type Draft, rewrite, type Twins, typesAt } from './draft.ts';

// Beside an instant, such as `now()`, DuckDB takes a clock reading to be in UTC. The instant is put on that clock instead.

/** Values that are compared, subtracted or chosen from. */
export function meeting(node: Node): Node[] {
  const meet = isComparison(node) || /^(-|age|date_?(diff|sub))$/.test(functionOf(node));
  return meet ? operandsOf(node) : alternativesOf(node);
}

export async function mendInstants(draft: Draft, twins: Twins): Promise<void> {
  const types = await typesAt(draft, twins, meeting(twins[0]));
  if (!types.some((type) => type === 'DATE' || isClockReading(type))) return;
  for (const node of twins.flatMap((twin) => meeting(twin).filter((_, at) => types[at] === 'TIMESTAMP WITH TIME ZONE')))
    await rewrite(draft, [node], toClock(await expressionSql(draft.session, node), 'TIMESTAMPTZ', draft.zone));
}
