// Draws a small grid that nobody sees, since the first one in a window takes twice as long as the next.
import { createRoot } from 'react-dom/client';
import { Grid } from '../../ui/data/grid.tsx';

const COLUMNS = [{ colId: 'key', pinned: 'left' } as const, { children: [{ cellRenderer: () => <span /> }] }];

let isWarm = false;

export function warmUpGrid(): void {
  if (isWarm) return;
  isWarm = true;
  const root = createRoot(document.createElement('div'));
  root.render(
    <Grid
      rowModelType="infinite"
      datasource={{ getRows: ({ successCallback }) => successCallback([{}], 1) }}
      columnDefs={COLUMNS}
      onFirstDataRendered={() => root.unmount()}
    />,
  );
}
