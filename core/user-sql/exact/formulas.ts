// A formula is worked out as one fraction and cut once, so that 100 / 3 * 3 is 100.
import { must } from '../../base/errors.ts';
import { type Sql, sql } from '../../base/sql.ts';
import { digitsOf } from '../../values/exact-types.ts';
import { functionOf, isCondition, type Node, operandsOf, scopesIn } from '../syntax-tree.ts';
import { bigUnits } from './big-arithmetic.ts';
import { asDecimal, combined, type Fraction, fractionOf, PLACES, placesNeeded, tenTo, unitsOf } from './fraction.ts';
import { aggregateLike, type Occurrences, type Rewrite, replace, sqlOf, unlessSqlError } from './rewrite.ts';
import { typesAt } from './types.ts';

/** A fraction's SQL repeats its values, so formulas within functions within formulas would grow without bound. */
const LONGEST_SQL = 8000;

export const isArithmetic = (node: Node): boolean => /^[-+*/]$/.test(functionOf(node));
const isAverage = (node: Node): boolean => /^(avg|mean)$/.test(functionOf(node));

/** Whether it is a quotient, an average or, with `products`, a product; or arithmetic on one. */
export function isFormula(node: Node, products = false): boolean {
  if (functionOf(node) === '/' || isAverage(node) || (products && functionOf(node) === '*')) return true;
  return isArithmetic(node) && operandsOf(node).some((operand) => isFormula(operand, products));
}

const ZERO = '0';

/** The values and the operators of a formula, which goes on into the operands that it `opens`. */
function postfixOf(node: Node, opens: (operand: Node) => boolean, total: 'sum' | 'min'): (Node | string)[] {
  if (isAverage(node)) return [aggregateLike(node, total), aggregateLike(node, 'count'), '/'];
  const operands = operandsOf(node);
  const parts = operands.flatMap((operand) => (opens(operand) ? postfixOf(operand, opens, total) : [operand]));
  return [...(operands.length === 1 ? [ZERO] : []), ...parts, functionOf(node).charAt(0)];
}

function fractionFrom(postfix: (Sql | string)[], scales: number[]): Fraction {
  const stack: Fraction[] = [];
  for (const step of postfix) {
    if (typeof step !== 'string') stack.push(fractionOf(step, must(scales.shift())));
    else if (step === ZERO) stack.push(fractionOf(sql`0`, 0));
    else stack.push(combined(step, ...(stack.splice(-2) as [Fraction, Fraction])));
  }
  return must(stack[0]);
}

/**
 * Makes exact a formula, a product of too many places, or a `//` of decimals, which DuckDB takes for `/`. Over `rows` it
 * has only the places that they need, if they can all be worked out. The `keys` of a grouping can only be used whole.
 */
export async function rewriteFormula(rewrite: Rewrite, occurrences: Occurrences, keys: Set<Node>): Promise<void> {
  const { session, tree, width } = rewrite;
  const opens = (node: Node): boolean =>
    !keys.has(node) && (functionOf(node) === '*' || isFormula(node, width === 'any'));
  const isValue = (step: Node | string): step is Node => typeof step !== 'string';
  const steps = postfixOf(occurrences[0], opens, 'sum');
  const values = steps.filter(isValue);
  // Dates have an average but no sum. A minimum has the places of the sum, and exists for every type.
  const types = await typesAt(rewrite, occurrences, postfixOf(occurrences[0], opens, 'min').filter(isValue));
  const scales = types.flatMap((type) => digitsOf(type)?.scale ?? []);
  const whole = functionOf(occurrences[0]) === '//';
  if (scales.length < values.length || (whole && !types.some((type) => type.startsWith('DECIMAL')))) return;
  const texts = await sqlOf(rewrite, values);
  const postfix = steps.map((step) => (typeof step === 'string' ? step : must(texts.shift())));
  const fraction = fractionFrom(postfix, scales);
  if (!steps.includes('/') && fraction.scale <= PLACES) return;
  const isLong = width === 'any' || unitsOf(fraction, PLACES).text.length > LONGEST_SQL;
  const long = isLong && (await bigUnits(session, postfix));
  const units = (places: number): Sql =>
    long ? sql`(${long} // ${tenTo(PLACES - places) ?? 1})` : unitsOf(fraction, places);
  // A condition shows no places, so its rows are first spared the scan that counts them.
  const countsPlaces = !whole && !scopesIn(tree).has(occurrences[0]) && !(isCondition(tree) && width === 'own');
  const rows = countsPlaces ? rewrite.rows : undefined;
  const needed = rows && (await unlessSqlError(placesNeeded(session, units(PLACES), rows)));
  const places = whole ? 0 : (needed ?? PLACES);
  await replace(rewrite, occurrences, asDecimal(units(places), places));
}
