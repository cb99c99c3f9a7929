import type { GridApi } from 'ag-grid-community';
import type { PageRecord } from '../../../core/results/browse/pages.ts';
import { type ColumnPart, columnPartOf } from './grid-columns.tsx';

/** What the user points at in the grid. */
export interface Choice {
  /** The record and the cell that have the focus. */
  record?: PageRecord;
  columnPart?: ColumnPart;
  selected: PageRecord[];
  /** What a command acts on: the selected records, unless the focus has left them. */
  records: PageRecord[];
}

/** The grid reports a change only a moment after making it, so a command must ask when it runs. */
export function choiceIn(grid?: GridApi<PageRecord>): Choice {
  const cell = grid?.getFocusedCell();
  const record = cell ? grid?.getDisplayedRowAtIndex(cell.rowIndex)?.data : undefined;
  const selected = grid?.getSelectedRows() ?? [];
  const records = !record || selected.some(({ id }) => id === record.id) ? selected : [record];
  return { record, columnPart: columnPartOf(cell?.column.getColId()), selected, records };
}
