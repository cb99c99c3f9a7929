// Gives stored cells back to the comparison's own stages.
import type { Session } from '../../base/session.ts';
import { type Both, both } from '../../base/sides.ts';
import { type Sql, sql } from '../../base/sql.ts';
import type { Field } from '../../compare/field.ts';
import { judgeCells } from '../../compare/judge/cells.ts';
import { verdictOnEqual } from '../../compare/plan.ts';
import { differenceColumn, type Evidence, statusColumn, valueColumn } from '../../evidence/layout.ts';
import { IS_ONE_SIDED, type PlacedColumn } from '../../evidence/records.ts';
import { type Bands, EXACT, resolveThreshold } from '../../project/threshold.ts';
import type { CellFormat } from '../../values/cell-format.ts';
import { formatOf } from '../browse/cell-values.ts';

export function formatsOf(column: PlacedColumn): Both<CellFormat> {
  return both((side) => formatOf(column, side));
}

/** The bands that the run had for a column. */
export function bandsAsRun({ name, threshold = EXACT }: PlacedColumn): Bands {
  return resolveThreshold(threshold, {}, name);
}

/** A stored column as pairing and judging take it. Its format stands for what its sources and its settings were. */
export function fieldOf({ name, key, index }: PlacedColumn, format: Both<CellFormat>, bands: Bands): Field {
  return {
    position: index,
    column: { ...format.master, name, key, index: both(() => index), typeIsSet: false },
    source: both(() => ({ name, type: 'untyped' })),
    format,
    bands,
    whenEqual: verdictOnEqual(bands),
    ambiguities: [],
    assumedAlike: [],
    trustsText: false,
    isGuessed: false,
  };
}

/** The column's cells in the kept pairs that meet a condition, as rows of `id`, `position`, `master` and `compared`. */
export function cellsOf({ records }: Evidence, { index }: PlacedColumn, condition = sql`true`): Sql {
  return sql`(select sort_key as id, ${index} as position, ${valueColumn('master', index)} as master,
      ${valueColumn('compared', index)} as compared
    from ${records} where not ${IS_ONE_SIDED} and ${condition})`;
}

/** A run keeps no difference for cells that cannot be subtracted, nor for those whose format it had to guess. */
export function lacksDifference({ judged, index }: PlacedColumn): Sql {
  return judged ? sql`${statusColumn(index)} is not null and ${differenceColumn(index)} is null` : sql`false`;
}

/** A table of `id`, `status` and `difference` for some {@link cellsOf}. Equal cells have no status. */
export function judgeField(session: Session, cells: Sql, field: Field): Promise<Sql> {
  return judgeCells(session, { table: cells, positions: new Set([field.position]) }, [field]);
}
