// Beside an instant, such as `now()`, DuckDB takes a clock reading to be in UTC. The instant is put on that clock instead.
import { isClockReading, toClock } from '../../values/clock.ts';
import { alternativesOf, expressionSql, functionOf, isComparison, type Node, operandsOf } from '../syntax-tree.ts';
import { type Occurrences, type Rewrite, replace } from './rewrite.ts';
import { typesAt } from './types.ts';

/** Values that are compared, subtracted or chosen from. */
export function timeOperands(node: Node): Node[] {
  const combines = isComparison(node) || /^(-|age|date_?(diff|sub))$/.test(functionOf(node));
  return combines ? operandsOf(node) : alternativesOf(node);
}

export async function rewriteInstants(rewrite: Rewrite, occurrences: Occurrences): Promise<void> {
  const types = await typesAt(rewrite, occurrences, timeOperands(occurrences[0]));
  if (!types.some((type) => type === 'DATE' || isClockReading(type))) return;
  for (const node of occurrences.flatMap((occurrence) =>
    timeOperands(occurrence).filter((_, at) => types[at] === 'TIMESTAMP WITH TIME ZONE'),
  ))
    await replace(rewrite, [node], toClock(await expressionSql(rewrite.session, node), 'TIMESTAMPTZ', rewrite.zone));
}
