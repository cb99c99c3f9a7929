// AG Grid, themed for the window.
import {
  CellStyleModule,
  ClientSideRowModelModule,
  ColumnApiModule,
  ColumnAutoSizeModule,
  createGrid,
  type GridApi,
  type GridOptions,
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
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { must } from '../../../core/base/errors.ts';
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

const COMMON = {
  theme,
  styleNonce,
  animateRows: false,
  suppressFieldDotNotation: true,
  tabToNextCell: leaveGrid,
  tabToNextHeader: leaveGrid,
};

const FILLING = { height: '100%' };

/**
 * AG Grid in the window's colours. It fills its parent. The library is large, so import this only from lazy screens.
 * The grid draws itself, since through React it takes several passes to start, and a component for each cell.
 */
export function Grid<Row>(options: GridOptions<Row>): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const grid = useRef<{ api: GridApi<Row>; options: GridOptions<Row> }>(undefined);
  useLayoutEffect(() => {
    const { api, options: before } = grid.current ?? {
      api: createGrid(must(frame.current), { ...COMMON, ...options }),
      options,
    };
    grid.current = { api, options };
    const changed = Object.entries(options).filter(([name, value]) => value !== before[name as keyof typeof before]);
    if (changed.length > 0) api.updateGridOptions(Object.fromEntries(changed));
  });
  useLayoutEffect(
    () => () => {
      grid.current?.api.destroy();
      grid.current = undefined;
    },
    [],
  );
  return <div ref={frame} style={FILLING} />;
}
