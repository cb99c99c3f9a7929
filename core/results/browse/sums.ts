// Adds up one column over the records of a view.
import { Decimal } from '../../base/decimal.ts';
import { type Both, both } from '../../base/sides.ts';
import { sql } from '../../base/sql.ts';
import { sidesOf } from '../../evidence/records.ts';
import { addendOf } from '../../evidence/totals.ts';
import { addUp, NO_TOTAL, type Total } from '../../values/sum.ts';
import type { OpenResult } from '../open-result.ts';
import { mixedCurrencies } from './mixed-currencies.ts';
import { columnAt, select } from './selection.ts';
import type { View } from './view.ts';

export interface ViewSum {
  totals: Both<Total>;
  /** The compared total less the master's, so that a one-sided row counts at its whole amount. */
  difference: string;
  /** Present if the totals add up several. */
  currencies?: string[];
}

export async function sumOfView(open: OpenResult, view: View, index: number): Promise<ViewSum> {
  const { evidence, where } = await select(open, view);
  const column = columnAt(evidence, index);
  const addends = sidesOf(column).map((side) => addendOf(column, side, sql`${side}`));
  const records = sql`(from ${evidence.records} where ${where})`;
  const sums = await addUp(open.session, records, addends);
  const currencies = await mixedCurrencies(open.session, { ...evidence, records }, [column]);
  const totals = both((side) => sums.get(side) ?? NO_TOTAL);
  return { totals, difference: Decimal(totals.compared.sum).minus(totals.master.sum).toFixed(), currencies };
}
