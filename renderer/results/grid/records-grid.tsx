// The grid of records, which fetches its pages from the core as it scrolls.
import type { GridApi, IDatasource, SortModelItem } from 'ag-grid-community';
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef } from 'react';
import { type Problem, problemOf } from '../../../core/base/errors.ts';
import type { ColumnShape } from '../../../core/results/browse/column-shapes.ts';
import type { PageRecord } from '../../../core/results/browse/pages.ts';
import type { View } from '../../../core/results/browse/view.ts';
import { call } from '../../api.ts';
import { useEvent } from '../../app/use-event.ts';
import { reportDrawn } from '../../running/report-drawn.ts';
import { Grid } from '../../ui/data/grid.tsx';
import { useExploration } from '../exploration.ts';
import { type Choice, choiceIn } from './choice.ts';
import { columnPartOf, gridColumns } from './grid-columns.tsx';
import type { ShownColumn } from './shown-columns.ts';

/** What is known of the current view. It is loading while it has neither. */
export interface Paging {
  total?: number;
  problem?: Problem;
}

interface Props {
  columns: ShownColumn[];
  shapes: ColumnShape[];
  onReady(grid: GridApi<PageRecord>): void;
  onPaging(paging: Paging): void;
  onChoice(choice: Choice): void;
  onOpen(toggle: boolean): void;
}

const PAGE = 50;
const LONGEST_SHOWN = 300;
const DEFAULT_COLUMN = {
  sortable: true,
  resizable: true,
  suppressMovable: true,
  cellDataType: false,
  cellClass: 'results-grid-cell',
};
const SELECTION = { mode: 'multiRow', checkboxes: false, headerCheckbox: false, enableClickSelection: true } as const;

function sortOf([first]: Pick<SortModelItem, 'colId' | 'sort'>[]): View['sort'] {
  return first && { part: 'either', ...columnPartOf(first.colId), descending: first.sort === 'desc' };
}

/** Pages of the current view from the core. It holds no rows but those around the ones in sight. */
export function RecordsGrid({ columns, shapes, onReady, onPaging, onChoice, onOpen }: Props): ReactNode {
  const { address, view, refine, result } = useExploration();
  const grid = useRef<GridApi<PageRecord>>(undefined);
  const columnDefs = useMemo(() => gridColumns(columns, shapes), [columns, shapes]);
  // The grid asks again by itself when it is sorted, so the order is no part of what makes a new source.
  const source = JSON.stringify({ ...address, view: { ...view, sort: undefined } });
  // Other columns are fetched in place, which keeps the scroll and the chosen rows.
  const wanted = useRef<number[]>([]);
  useLayoutEffect(() => {
    wanted.current = columns.map(({ index }) => index);
    grid.current?.refreshInfiniteCache();
  }, [columns]);

  const datasource = useMemo((): IDatasource => {
    const request = JSON.parse(source);
    const gone = new AbortController();
    let order: string | undefined;
    return {
      destroy: () => gone.abort(),
      async getRows({ startRow, sortModel, successCallback, failCallback }) {
        const sort = sortOf(sortModel);
        const asked = String(JSON.stringify(sort));
        if (order !== asked) onPaging({});
        order = asked;
        try {
          const input = {
            ...request,
            columns: wanted.current,
            view: { ...request.view, sort },
            start: startRow,
            count: PAGE,
            longest: LONGEST_SHOWN,
          };
          const { records, total } = await call('results.page', input, { signal: gone.signal });
          successCallback(records, total);
          if (!gone.signal.aborted && order === asked) onPaging({ total });
        } catch (error) {
          failCallback();
          if (!gone.signal.aborted) onPaging({ problem: problemOf(error) });
        }
      },
    };
  }, [source, onPaging]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: what was chosen belongs to the source that it was chosen from
  useEffect(() => {
    grid.current?.deselectAll();
    grid.current?.clearFocusedCell();
    onChoice(choiceIn());
  }, [datasource]);
  const leading = columns.find(({ key }) => !key)?.index;
  useEffect(() => {
    const first = grid.current?.getDisplayedCenterColumns()[0];
    if (first && leading !== undefined) grid.current?.ensureColumnVisible(first);
  }, [leading]);
  useEvent('runs.changed', ({ id }) => id === address.runId && grid.current?.refreshInfiniteCache());

  const reportChoice = ({ api }: { api: GridApi<PageRecord> }): void => onChoice(choiceIn(api));
  return (
    <Grid<PageRecord>
      className="results-grid"
      rowModelType="infinite"
      datasource={datasource}
      columnDefs={columnDefs}
      defaultColDef={DEFAULT_COLUMN}
      cacheBlockSize={PAGE}
      maxBlocksInCache={40}
      rowBuffer={4}
      rowSelection={SELECTION}
      suppressMultiSort
      suppressNoRowsOverlay
      groupHeaderHeight={26}
      headerHeight={26}
      tooltipShowMode="whenTruncated"
      onGridReady={({ api }) => {
        grid.current = api;
        api.setGridAriaProperty('label', `Records of ${result.pair}`);
        onReady(api);
      }}
      onFirstDataRendered={() => reportDrawn(address.runId)}
      onSortChanged={({ api }) => {
        api.deselectAll();
        refine({ sort: sortOf(api.getColumnState().flatMap(({ colId, sort }) => (sort ? [{ colId, sort }] : []))) });
      }}
      onCellFocused={reportChoice}
      onModelUpdated={reportChoice}
      onSelectionChanged={reportChoice}
      onCellContextMenu={({ node }) => {
        if (!node.isSelected()) node.setSelected(true, true);
      }}
      onCellDoubleClicked={() => onOpen(false)}
      onCellKeyDown={({ event }) => {
        const { key, ctrlKey, metaKey } = event as KeyboardEvent;
        if (key === 'Enter' && !ctrlKey && !metaKey) onOpen(true);
      }}
    />
  );
}
