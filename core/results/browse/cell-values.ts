import { must } from '../../base/errors.ts';
import type { Side } from '../../base/sides.ts';
import { type Sql, sql } from '../../base/sql.ts';
import { differenceColumn, valueColumn } from '../../evidence/layout.ts';
import { type PlacedColumn, sidesOf } from '../../evidence/records.ts';
import { canonical, isQuantity, KIND } from '../../values/canonical.ts';
import type { CellFormat } from '../../values/cell-format.ts';
import type { Part } from './view.ts';

/** How a side's cells were read. For a side that lacks the column, or for no side, it is the first that has it. */
export function formatOf(column: PlacedColumn, side?: Side): CellFormat {
  return must((side && column.sides[side]) ?? column.sides.master ?? column.sides.compared).reading;
}

function readPart(column: PlacedColumn, part: Part, read: (text: Sql, format: CellFormat) => Sql): Sql {
  const sides = sidesOf(column).filter((side) => part === 'either' || side === part);
  const [first, second] = sides.map((side) => read(valueColumn(side, column.index), formatOf(column, side)));
  if (!first || !second) return first ?? sql`null::varchar`;
  return sql`case when ${valueColumn('master', column.index)} is not null then ${first} else ${second} end`;
}

/** One part of a column, as it was written. */
export function partText(column: PlacedColumn, part: Part): Sql {
  return part === 'difference' && column.judged
    ? differenceColumn(column.index)
    : readPart(column, part, (text) => text);
}

/** One part of a column, as a canonical value. */
export function partValue(column: PlacedColumn, part: Part): Sql {
  return part === 'difference' ? sql`(${KIND.number} || ${partText(column, part)})` : readPart(column, part, canonical);
}

/** A canonical number, date or time as a DOUBLE. It is quick to compare, and never reverses an order, but may tie. */
export function roughSize(value: Sql): Sql {
  return sql`case when ${isQuantity(value)} then try_cast(substr(${value}, 2) as double) end`;
}
