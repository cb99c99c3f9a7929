// Finds whether a total of a result adds up amounts in several currencies.

import { lazy } from '../../base/lazy.ts';
import type { Session } from '../../base/session.ts';
import { list, type Sql, sql } from '../../base/sql.ts';
import { type Evidence, valueColumn } from '../../evidence/layout.ts';
import { allColumns, type PlacedColumn, sidesOf } from '../../evidence/records.ts';
import type { Totals } from '../../evidence/totals.ts';
import { areOneCurrency, CURRENCY_NAME, currenciesOfAmounts, currencyCodesIn } from '../../table/currencies.ts';

export function currencyColumn({ layout }: Evidence): PlacedColumn | undefined {
  return allColumns(layout).find(({ sides }) => Object.values(sides).some(({ name }) => CURRENCY_NAME.test(name)));
}

/**
 * The currencies of the first amount that has several: those that it is written with or, if it has none, that a column
 * such as Currency names. `sample` stands in for the rows that the evidence leaves out.
 */
export async function mixedCurrencies(
  session: Session,
  evidence: Evidence,
  amounts: readonly PlacedColumn[],
  sample: Totals['sample'] = [],
): Promise<string[] | undefined> {
  const cellsOf = (column: PlacedColumn): Sql => {
    const cells = list(sidesOf(column).map((side) => valueColumn(side, column.index)));
    return sql`(select unnest([${cells}]) as text from ${evidence.records}
      union all select unnest(${sample[column.index] ?? []}::varchar[]))`;
  };
  const named = currencyColumn(evidence);
  const codes = lazy(async () => (named ? currencyCodesIn(session, sql`text`, cellsOf(named)) : []));
  for (const amount of amounts) {
    const signs = await currenciesOfAmounts(session, sql`text`, cellsOf(amount));
    const found = signs.length > 0 ? signs : await codes();
    if (!areOneCurrency(found)) return found.sort();
  }
  return undefined;
}
