import { parseDecimal } from '../../base/decimal.ts';
import { must } from '../../base/errors.ts';
import { type Sql, sql, trusted } from '../../base/sql.ts';
import { digitsOf } from '../../values/exact-types.ts';
import { functionOf, isComparison, type Node, operandsOf } from '../syntax-tree.ts';
import { type Draft, rewrite, type Twins, typesAt } from './draft.ts';
import { isArithmetic } from './formulas.ts';
import { PLACES } from './fraction.ts';
import { sharingType } from './roundings.ts';

// Text in quotes takes the type of the values beside it, and loses what that cannot hold: beside integers '7.4' is 7,
// beside dates a time of day is dropped, and beside timestamps an offset.

const NUMBER = /^-?\d*\.?\d+$/;
const MOMENT = /^\d{4}-\d\d-\d\d[ T]\d\d:[\d:.]+(?<offset> ?(Z|[-+]\d\d(:?\d\d)?))?$/;

const quotedIn = ({ literal }: Node): string => (literal?.kind === 'STRING' ? literal.text : '');

/** Values that meet, if one of them is in quotes and could lose something. */
export function besideQuoted(node: Node): Node[] {
  const meet = isComparison(node) || isArithmetic(node) || functionOf(node) === 'nullif';
  const values = meet ? operandsOf(node) : sharingType(node);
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

export async function mendQuoted(draft: Draft, twins: Twins): Promise<void> {
  const types = await typesAt(draft, twins, besideQuoted(twins[0]));
  for (const node of twins.flatMap(besideQuoted)) {
    const value = typed(quotedIn(node), types, draft.zone);
    if (value) await rewrite(draft, [node], value);
  }
}

/** A number with an exponent, which DuckDB takes for a float: 1.1 * 1e2 is 110.00000000000001. */
export function plainExponent({ literal }: Node): string | undefined {
  const plain =
    literal?.kind === 'NUMERIC' && /e/i.test(literal.text) ? parseDecimal(literal.text)?.toFixed() : undefined;
  return plain && plain.length <= PLACES ? plain : undefined;
}

export function mendExponent(draft: Draft, twins: Twins): Promise<void> {
  return rewrite(draft, twins, trusted(must(plainExponent(twins[0]))));
}
