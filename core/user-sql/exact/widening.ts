// DuckDB keeps a product of short decimals to 18 digits, and arithmetic on integers to their own width.
import { sql } from '../../base/sql.ts';
import { digitsOf } from '../../values/exact-types.ts';
import { functionOf, type Node, operandsOf, overwrite } from '../syntax-tree.ts';
import { isFormula } from './formulas.ts';
import { castAll, type Occurrences, planningError, type Rewrite } from './rewrite.ts';
import { typesAt } from './types.ts';

export const mayOverflow = (node: Node): boolean => /^[-+*]$/.test(functionOf(node)) && operandsOf(node).length === 2;

export async function widen(rewrite: Rewrite, occurrences: Occurrences): Promise<void> {
  // A product within it is wide already, and a cast would hide it from its formula.
  if (operandsOf(occurrences[0]).some((operand) => isFormula(operand, true))) return;
  const types = await typesAt(rewrite, occurrences, operandsOf(occurrences[0]));
  const [first, last] = types.map(digitsOf);
  const whole = !types.some((type) => type.startsWith('DECIMAL'));
  if (!first || !last || (!whole && functionOf(occurrences[0]) !== '*')) return;
  const written = occurrences
    .flatMap((occurrence) => operandsOf(occurrence).slice(0, 1))
    .map((node) => [node, { ...node }] as const);
  const nodes = written.map(([node]) => node);
  await castAll(rewrite, nodes, whole ? sql`hugeint` : sql`decimal(38, ${first.scale})`);
  // A count of days or a position in a text must stay a short integer.
  if (whole && (await planningError(rewrite)).startsWith('Binder'))
    for (const [node, was] of written) overwrite(node, was);
}
