import type { IDatasource } from 'ag-grid-community';
import { createRoot } from 'react-dom/client';
import type { PlacedColumn } from '../../core/evidence/records.ts';
import type { Cell } from '../../core/results/records.ts';
import { plainReading } from '../../core/values/reading.ts';
import { gridColumns } from '../results/grid-columns.tsx';
import { EvidenceView } from '../results/results-screen.tsx';
import { Grid } from '../ui/grid.tsx';
import './pair-results.tsx';

const side = { name: '', reading: plainReading('auto') };
const COLUMNS: PlacedColumn[] = [0, 1].map((index) => ({
  ...{ index, name: '', key: index === 0, judged: index > 0 },
  sides: { master: side, compared: side },
}));
const CELL: Cell = { master: '1', compared: '2', difference: '1', status: 'failed' };
const ONE_RECORD: IDatasource = {
  getRows: ({ successCallback }) => successCallback([{ id: 0, status: 'failed', cells: [CELL, CELL] }], 1),
};

/** Draws a grid out of sight and throws it away. The first one that a page draws takes far longer than the next. */
export function rehearse(): void {
  EvidenceView.preload();
  const stage = document.body.appendChild(document.createElement('div'));
  stage.className = 'rehearsal';
  const root = createRoot(stage);
  const end = (): void => {
    root.unmount();
    stage.remove();
  };
  root.render(
    <Grid
      rowModelType="infinite"
      datasource={ONE_RECORD}
      columnDefs={gridColumns(COLUMNS, [])}
      onFirstDataRendered={() => requestIdleCallback(end)}
    />,
  );
}
