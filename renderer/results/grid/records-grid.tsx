// The grid of records, which fetches its pages from the core as it scrolls.
import type { GridApi, GridOptions } from 'ag-grid-community';
import { type MouseEvent, type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { ColumnShape } from '../../../core/results/browse/column-shapes.ts';
import type { PageRecord, PageRequest } from '../../../core/results/browse/pages.ts';
import type { Sort } from '../../../core/results/browse/view.ts';
import { useEvent } from '../../app/use-event.ts';
import { reportDrawn } from '../../running/report-drawn.ts';
import { Grid } from '../../ui/data/grid.tsx';
import { useExploration } from '../exploration.ts';
import { type Choice, choiceIn } from './choice.ts';
import {
  columnId,
  columnPartOf,
  type GridLayout,
  gridColumns,
  NOTE_COLUMN,
  PERCENT_COLUMN,
  STATUS_COLUMN,
} from './grid-columns.ts';
import { type Paging, pageSource } from './page-source.ts';
import { ReadAhead, ROW_BUFFER, rowsInScreen } from './read-ahead.ts';
import { isIn, type RowSelection } from './row-selection.ts';
import { cellUnder, reserveKey, selectByClick, selectByKey } from './selection-input.ts';

interface Props {
  layout: GridLayout;
  shapes: ColumnShape[];
  selection: RowSelection;
  total?: number;
  onReady(grid: GridApi<PageRecord>): void;
  onPaging(paging: Paging): void;
  onChoice(choice: Choice): void;
  onOpen(toggle: boolean): void;
  onNote(): void;
}

const LONGEST_SHOWN = 300;

export const GRID_SETTINGS: GridOptions<PageRecord> = {
  rowModelType: 'infinite',
  defaultColDef: {
    sortable: true,
    resizable: true,
    suppressMovable: true,
    cellDataType: false,
    cellClass: 'results-grid-cell',
    suppressKeyboardEvent: ({ event }) => reserveKey(event),
  },
  maxBlocksInCache: 80,
  rowBuffer: ROW_BUFFER,
  suppressAnimationFrame: true,
  rowSelection: { mode: 'multiRow', checkboxes: false, headerCheckbox: false, enableClickSelection: false },
  suppressMultiSort: true,
  suppressNoRowsOverlay: true,
  groupHeaderHeight: 26,
  headerHeight: 26,
  tooltipShowMode: 'whenTruncated',
};

function sortInHeaders(grid: GridApi<PageRecord>): Sort | undefined {
  const sorted = grid.getColumnState().find(({ sort }) => sort);
  return sorted && { part: 'either', ...columnPartOf(sorted.colId), descending: sorted.sort === 'desc' };
}

/** The view alone holds the order. The headers only show it, and ask for another. */
function showInHeaders(grid: GridApi<PageRecord>, sort: Sort | undefined): void {
  const state = [];
  if (sort && !sort.rank) {
    const colId = sort.column === undefined ? STATUS_COLUMN : columnId({ column: sort.column, part: sort.part });
    state.push({ colId, sort: sort.descending ? 'desc' : 'asc' } as const);
  }
  grid.applyColumnState({ state, defaultState: { sort: null } });
}

/** Pages of the current view from the core. It holds no rows but those around the ones in sight. */
export function RecordsGrid(props: Props): ReactNode {
  const { layout, shapes, selection, total, onReady, onPaging, onChoice, onOpen, onNote } = props;
  const { address, view, refine, result, notes } = useExploration();
  const [grid, setGrid] = useState<GridApi<PageRecord>>();
  const [ahead] = useState(() => new ReadAhead());
  const [blockSize] = useState(rowsInScreen);
  const columnDefs = useMemo(() => gridColumns(layout, shapes), [layout, shapes]);
  const source = JSON.stringify({ ...address, view });

  // Other columns and edited notes are fetched in place, which keeps the scroll and the chosen rows.
  const wanted = useRef<Pick<PageRequest, 'columns' | 'notes'>>({});
  const hadNotes = useRef(false);
  const fetched = JSON.stringify(layout.columns.map(({ index }) => index));
  const notesCounted = notes.loading ? undefined : notes.data;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a grid that has just become ready has nothing to fetch again
  useLayoutEffect(() => {
    const columnsChanged = JSON.stringify(wanted.current.columns) !== fetched;
    // Pages never wait for notes that are still being joined to the records.
    wanted.current = { columns: JSON.parse(fetched), notes: !!notesCounted?.records };
    const notesChanged = notesCounted && (notesCounted.records > 0 || hadNotes.current);
    if (notesCounted) hadNotes.current = notesCounted.records > 0;
    if (columnsChanged || notesChanged) grid?.refreshInfiniteCache();
  }, [fetched, notesCounted]);

  const datasource = useMemo(() => {
    const request = () => ({ ...JSON.parse(source), ...wanted.current, longest: LONGEST_SHOWN });
    return pageSource(request, (paging) => {
      ahead.onPage();
      onPaging(paging);
    });
  }, [source, onPaging, ahead]);
  useLayoutEffect(() => datasource.expectFirst(blockSize), [datasource, blockSize]);

  const showChoice = ({ api }: { api: GridApi<PageRecord> }): void => {
    api.forEachNode((node) => {
      const chosen = isIn(selection.ranges, node.rowIndex ?? -1);
      if (node.data && chosen !== node.isSelected()) node.setSelected(chosen);
    });
    onChoice(choiceIn(api, selection));
  };
  const lastTotal = useRef(total);
  // biome-ignore lint/correctness/useExhaustiveDependencies: places belong to the rows that they were chosen among
  useEffect(() => {
    // A view's first total comes just after its first rows, which may have been clicked by then.
    if (lastTotal.current !== undefined) selection.clear();
    lastTotal.current = total;
    if (grid) showChoice({ api: grid });
  }, [total]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the same holds in another view, and for the focus
  useEffect(() => {
    selection.clear();
    if (grid?.getFocusedCell()) grid.clearFocusedCell();
    if (grid) showChoice({ api: grid });
  }, [datasource]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: new columns come without the order
  useEffect(() => grid && showInHeaders(grid, view.sort), [grid, view.sort, columnDefs]);
  const leading = layout.columns.find(({ key, shown }) => !key && !shown)?.index;
  useEffect(() => {
    const first = grid?.getDisplayedCenterColumns()[0];
    if (first && leading !== undefined) grid?.ensureColumnVisible(first);
  }, [grid, leading]);
  useEffect(() => {
    if (layout.percentOf !== undefined && grid?.getColumn(PERCENT_COLUMN)) grid.ensureColumnVisible(PERCENT_COLUMN);
  }, [grid, layout.percentOf]);
  useEvent('runs.changed', ({ id }) => id === address.runId && grid?.refreshInfiniteCache());

  // The grid replaces a row when its page arrives, and ignores a press on the old one while that is still on screen.
  const onPress = ({ nativeEvent: event }: MouseEvent): void => {
    const cell = cellUnder(event);
    if (!grid || !cell) return;
    selectByClick(selection, cell.place, event);
    const focused = grid.getFocusedCell();
    if (focused?.rowIndex !== cell.place) grid.setFocusedCell(cell.place, cell.columnId);
    showChoice({ api: grid });
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the grid within has the role, and the keys
    <div className="results-grid" onMouseDown={onPress} onScrollCapture={ahead.onScroll}>
      <Grid<PageRecord>
        {...GRID_SETTINGS}
        datasource={datasource}
        columnDefs={columnDefs}
        cacheBlockSize={blockSize}
        onGridReady={({ api }) => {
          setGrid(api);
          ahead.grid = api;
          api.setGridAriaProperty('label', `Records of ${result.pair}`);
          onReady(api);
        }}
        onFirstDataRendered={() => reportDrawn(address.runId)}
        onSortChanged={({ api, source }) => source === 'uiColumnSorted' && refine({ sort: sortInHeaders(api) })}
        onViewportChanged={ahead.onMove}
        onCellFocused={showChoice}
        onModelUpdated={showChoice}
        onCellDoubleClicked={({ column }) => (column.getColId() === NOTE_COLUMN ? onNote() : onOpen(false))}
        onCellKeyDown={(cell) => {
          const event = cell.event as KeyboardEvent;
          if (event.key === 'Enter' && !event.ctrlKey && !event.metaKey) onOpen(true);
          if (selectByKey(selection, cell.rowIndex ?? 0, total ?? 0, event)) showChoice(cell);
        }}
      />
    </div>
  );
}
