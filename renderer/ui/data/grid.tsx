// AG Grid, themed for the window.
import {
  CellStyleModule,
  ClientSideRowModelModule,
  ColumnApiModule,
  ColumnAutoSizeModule,
  InfiniteRowModelModule,
  LocaleModule,
  ModuleRegistry,
  RenderApiModule,
  RowApiModule,
  RowSelectionModule,
  ScrollApiModule,
  TooltipModule,
  themeQuartz,
} from 'ag-grid-community';
import { AgGridReact, type AgGridReactProps } from 'ag-grid-react';
import type { ReactNode, Ref } from 'react';
import { styleNonce } from '../../api.ts';

// Only those in use, since many others add work to every cell. The grid logs an error if it needs one that is not here.
ModuleRegistry.registerModules([
  CellStyleModule,
  ClientSideRowModelModule,
  ColumnApiModule,
  ColumnAutoSizeModule,
  InfiniteRowModelModule,
  LocaleModule,
  RenderApiModule,
  RowApiModule,
  RowSelectionModule,
  ScrollApiModule,
  TooltipModule,
]);

export const ROW_HEIGHT = 28;

const theme = themeQuartz.withParams({
  accentColor: 'var(--accent)',
  backgroundColor: 'var(--bg)',
  foregroundColor: 'var(--text)',
  borderColor: 'var(--border)',
  chromeBackgroundColor: 'var(--bg-subtle)',
  menuBackgroundColor: 'var(--bg-raised)',
  headerTextColor: 'var(--text-muted)',
  rowHoverColor: 'var(--bg-hover)',
  browserColorScheme: 'inherit',
  fontFamily: 'inherit',
  fontSize: 12,
  dataFontSize: 12,
  headerFontSize: 12,
  headerFontWeight: 500,
  iconSize: 14,
  spacing: 5,
  cellHorizontalPadding: 10,
  rowHeight: ROW_HEIGHT,
  headerHeight: 30,
  columnBorder: true,
  headerColumnBorder: true,
  headerColumnResizeHandleColor: 'transparent',
  wrapperBorder: false,
  wrapperBorderRadius: 0,
});

/** Arrow keys move among the cells. Tab would otherwise visit each of a million rows before it reached the next control. */
const leaveGrid = (): false => false;

/** AG Grid in the window's colours. It fills its parent. The library is large, so import this only from lazy screens. */
export function Grid<Row>(props: AgGridReactProps<Row> & { ref?: Ref<AgGridReact<Row>> }): ReactNode {
  return (
    <AgGridReact<Row>
      theme={theme}
      styleNonce={styleNonce}
      animateRows={false}
      suppressFieldDotNotation
      tabToNextCell={leaveGrid}
      tabToNextHeader={leaveGrid}
      {...props}
    />
  );
}
