// Draws a small grid that nobody sees, since the first one in a window takes twice as long as the next.
import { createRoot } from 'react-dom/client';
import type { PageRecord } from '../../../core/results/browse/pages.ts';
import { Grid } from '../../ui/data/grid.tsx';
import { gridColumns } from './grid-columns.ts';
import { GRID_SETTINGS } from './records-grid.tsx';
import type { GridColumn } from './visible-columns.ts';

// Made up, with just enough to draw a status, a key and a changed amount.
const side = { name: '', reading: {} };
const column = (index: number, key: boolean) =>
  ({ index, name: '', key, judged: !key, sides: { master: side, compared: side } }) as GridColumn;

const COLUMNS = gridColumns(
  {
    columns: [column(0, true), column(1, false)],
    sideNames: {},
    paired: true,
    compact: false,
    notes: false,
    oneSided: [],
  },
  [],
);

const CELL = { master: '1.5', compared: '1.6', status: 'failed', difference: '0.1' } as const;
const RECORD: PageRecord = { id: 0, status: 'failed', cells: [CELL, CELL], sourceRows: { master: '1', compared: '1' } };
const ROWS = 10;

let isWarm = false;

/** It is never removed, since the library takes its style sheets away with its last grid. */
export function warmUpGrid(): void {
  if (isWarm) return;
  isWarm = true;
  createRoot(document.createElement('div')).render(
    <Grid<PageRecord>
      {...GRID_SETTINGS}
      datasource={{ getRows: ({ successCallback }) => successCallback(Array(ROWS).fill(RECORD), ROWS) }}
      columnDefs={COLUMNS}
      suppressColumnVirtualisation
    />,
  );
}
