// Gives a column's stored cells to the comparison's own judge.
import type { Session } from '../../base/session.ts';
import { type Both, both } from '../../base/sides.ts';
import { type Sql, sql } from '../../base/sql.ts';
import type { Field } from '../../compare/field.ts';
import { judgeCells } from '../../compare/judge/cells.ts';
import { differenceColumn, type Evidence, statusColumn, valueColumn } from '../../evidence/layout.ts';
import { IS_ONE_SIDED, type PlacedColumn } from '../../evidence/records.ts';
import type { Bands } from '../../project/threshold.ts';
import type { CellFormat } from '../../values/cell-format.ts';
import { formatOf } from '../browse/cell-values.ts';

export function formatsOf(column: PlacedColumn): Both<CellFormat> {
  return both((side) => formatOf(column, side));
}

/** The column's cells in the kept pairs that meet a condition, as rows of `id`, `position`, `master` and `compared`. */
export function cellsOf({ records }: Evidence, { index }: PlacedColumn, condition = sql`true`): Sql {
  return sql`(select sort_key as id, 0 as position, ${valueColumn('master', index)} as master,
      ${valueColumn('compared', index)} as compared
    from ${records} where not ${IS_ONE_SIDED} and ${condition})`;
}

/** A run keeps no difference for cells that cannot be subtracted, nor for those whose format it had to guess. */
export function lacksDifference({ judged, index }: PlacedColumn): Sql {
  return judged ? sql`${statusColumn(index)} is not null and ${differenceColumn(index)} is null` : sql`false`;
}

/** A table of `id`, `status` and `difference` for some {@link cellsOf}. Equal cells have no status. */
export function judgeUnder(session: Session, cells: Sql, format: Both<CellFormat>, bands: Bands): Promise<Sql> {
  // The judge reads nothing of a field's sources, which a stored result does not have.
  const field = { position: 0, column: { key: false }, format, bands, trustsText: false, isGuessed: false } as Field;
  return judgeCells(session, { table: cells, positions: new Set([0]) }, [field]);
}
