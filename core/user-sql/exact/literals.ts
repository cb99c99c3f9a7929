// Text in quotes takes the type of the values beside it, and loses what that cannot hold: beside integers '7.4' is 7,
// beside dates a time of day is dropped, and beside timestamps an offset.
import { parseDecimal } from '../../base/decimal.ts';
import { must } from '../../base/errors.ts';
import { type Sql, sql, trusted } from '../../base/sql.ts';
import { digitsOf } from '../../values/exact-types.ts';
import { functionOf, isComparison, type Node, operandsOf } from '../syntax-tree.ts';
import { valuesOfOneType } from './common-type.ts';
import { isArithmetic } from './formulas.ts';
import { PLACES } from './fraction.ts';
import { type Occurrences, type Rewrite, replace } from './rewrite.ts';
import { typesAt } from './types.ts';

const NUMBER = /^-?\d*\.?\d+$/;
const MOMENT = /^\d{4}-\d\d-\d\d[ T]\d\d:[\d:.]+(?<offset> ?(Z|[-+]\d\d(:?\d\d)?))?$/;

const quotedIn = ({ literal }: Node): string => (literal?.kind === 'STRING' ? literal.text : '');

/** The operands of a node, if one of them is in quotes and could lose something. */
export function besideQuoted(node: Node): Node[] {
  const combines = isComparison(node) || isArithmetic(node) || functionOf(node) === 'nullif';
  const values = combines ? operandsOf(node) : valuesOfOneType(node);
  const mayLose = (text: string): boolean =>
    MOMENT.test(text) || (NUMBER.test(text) && (text.includes('.') || isArithmetic(node)));
  return values.map(quotedIn).some(mayLose) ? values : [];
}

function typed(text: string, beside: string[], zone = 'UTC'): Sql | undefined {
  if (NUMBER.test(text))
    return beside.some((type) => type === 'DOUBLE' || digitsOf(type)?.whole) ? trusted(text) : undefined;
  const moment = MOMENT.exec(text);
  if (moment?.groups?.offset && beside.some((type) => /^(DATE|TIMESTAMP(_\w+)?)$/.test(type)))
    return sql`timezone(${zone}, cast(${text} as timestamptz))`;
  return moment && beside.includes('DATE') ? sql`cast(${text} as timestamp)` : undefined;
}

export async function rewriteQuoted(rewrite: Rewrite, occurrences: Occurrences): Promise<void> {
  const types = await typesAt(rewrite, occurrences, besideQuoted(occurrences[0]));
  for (const node of occurrences.flatMap(besideQuoted)) {
    const value = typed(quotedIn(node), types, rewrite.zone);
    if (value) await replace(rewrite, [node], value);
  }
}

/** A number with an exponent, which DuckDB takes for a float: 1.1 * 1e2 is 110.00000000000001. */
export function plainExponent({ literal }: Node): string | undefined {
  const plain =
    literal?.kind === 'NUMERIC' && /e/i.test(literal.text) ? parseDecimal(literal.text)?.toFixed() : undefined;
  return plain && plain.length <= PLACES ? plain : undefined;
}

export function rewriteExponent(rewrite: Rewrite, occurrences: Occurrences): Promise<void> {
  return replace(rewrite, occurrences, trusted(must(plainExponent(occurrences[0]))));
}
