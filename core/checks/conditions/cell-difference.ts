import { type Both, both, SIDES } from '../../base/sides.ts';
import { all, bind, cases, type Sql, sql } from '../../base/sql.ts';
import { canonical, isQuantity } from '../../values/canonical.ts';
import type { CellFormat } from '../../values/cell-format.ts';
import { signsDiffer } from '../../values/equality.ts';
import { scaleOf, wholeLength } from '../../values/numbers.ts';

/** The digits on either side of the point that a DECIMAL subtracts exactly. */
const DIGITS = 18;

/** Compared minus master, for two cells that are numbers, dates or times. No verdict rests on it, so longer ones give null. */
export function cellDifference(text: Both<Sql>, format: Both<CellFormat>): Sql {
  const values = sql`{'master': ${canonical(text.master, format.master)}, 'compared': ${canonical(text.compared, format.compared)}}`;
  return bind('cells', values, (cells) => {
    const value = both((side) => sql`${cells}[${side}]`);
    const plain = both((side) => sql`substr(${value[side]}, 2)`);
    const subtractable = all([
      sql`${isQuantity(value.master)} and left(${value.master}, 1) = left(${value.compared}, 1) and not ${signsDiffer(text)}`,
      ...SIDES.map((side) => sql`greatest(${wholeLength(plain[side])}, ${scaleOf(plain[side])}) <= ${DIGITS}`),
    ]);
    const exact = both((side) => sql`cast(${plain[side]} as decimal(38, ${DIGITS}))`);
    return cases([[subtractable, sql`${exact.compared} - ${exact.master}`]]);
  });
}
