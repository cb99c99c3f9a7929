// Describes the cells of the chosen sheet that are above its table, or outside the range that was set.
import type { LeftOut } from '../../sources/left-out.ts';
import { HEAD_ROWS } from '../layout/header.ts';
import { AS_LINES, type Region, sampleOf, spanOf } from '../layout/left-out-rows.ts';
import { describeTitles } from '../layout/titles.ts';
import type { Cells } from '../stage.ts';
import type { FileRequest } from '../table.ts';
import { parseRange } from './range.ts';
import { type Area, readRows, type SheetRow } from './sheet.ts';

const ROWS_SHOWN = 5;

/** `table` is the header and the first rows under it. */
export function describeAbove(
  { sheet }: Area,
  rows: { above: readonly SheetRow[]; table: readonly SheetRow[] },
  by: LeftOut['by'],
): LeftOut[] {
  const compare: Region['compare'] = (headerRow, lastRow, kind) => ({
    as: 'pair',
    settings: { sheet: sheet.name, headerRow, lastRow, footerRows: 0, ...(kind === 'data' ? {} : AS_LINES) },
  });
  return describeTitles(rows.above, rows.table, { by, where: spanOf('row'), compare });
}

/** A setting left these cells out, so the first few are enough. */
export async function describeOutsideRange(area: Area, { dataset, sample }: FileRequest): Promise<LeftOut[]> {
  if (!dataset.range) return [];
  const { top, bottom, left, right } = area.range;
  const found: Cells[] = [];
  await readRows({ ...area, range: parseRange('', area.label) }, ({ number, cells }) => {
    const isOutside = (column: number): boolean => number < top || number > bottom || column < left || column > right;
    const outside = cells.filter((_, column) => isOutside(column));
    if (outside.length > 0) found.push(outside);
    return found.length === ROWS_SHOWN || (sample !== undefined && number > HEAD_ROWS);
  });
  if (found.length === 0) return [];
  const where = `outside ${dataset.range}`;
  return [
    {
      kind: 'data',
      part: 'range',
      where,
      why: 'cells outside the range',
      by: 'setting',
      sample: sampleOf(found),
      digest: '',
    },
  ];
}
