import type { GridApi } from 'ag-grid-community';
import { CircleCheck, PanelRight, SearchX } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { counted, grouped } from '../../core/base/words.ts';
import type { ColumnCounts } from '../../core/checks/outcome.ts';
import { type EvidenceLayout, RECORD_STATUSES } from '../../core/evidence/layout.ts';
import { countRecords, type PlacedColumn, placedColumns } from '../../core/evidence/records.ts';
import type { ColumnShape } from '../../core/results/column-shapes.ts';
import type { PageRecord } from '../../core/results/pages.ts';
import type { View } from '../../core/results/view.ts';
import { attempt } from '../app/attempt.ts';
import { useCommands } from '../app/commands.ts';
import { Button, Checkbox, ContextMenu, EmptyState, formatMoment, Notice, Spinner } from '../ui/index.ts';
import { isShortcut } from '../ui/shortcut.tsx';
import { useExploration } from './exploration.ts';
import { copyRecords } from './record-actions.ts';
import { acceptRecords, isAcceptable, recordCommands } from './record-commands.ts';
import { RecordDetail } from './record-detail.tsx';
import { type Focus, type Paging, RecordsGrid } from './records-grid.tsx';
import { menuEntry, RecordsToolbar } from './records-toolbar.tsx';
import { SidePanel } from './side-panel.tsx';

const NO_SHAPES: ColumnShape[] = [];

/** Columns without differences are hidden, unless the view has no differing cells to look at, or searches them all. */
function wantsEveryColumn({ statuses, nearMiss, search }: View, { columns }: EvidenceLayout): boolean {
  const cellless = statuses?.every((status) => status === 'equal' || status.startsWith('only'));
  return !!(cellless || nearMiss || search) || !columns.some(({ key }) => key) || !columns.some(({ judged }) => judged);
}

/** Keys, the column that the view is about, then the others: in their own order if all are shown, or else the worst first. */
function columnOrder(layout: EvidenceLayout, view: View, every: boolean, counts: ColumnCounts[] = []): PlacedColumn[] {
  const filtered = new Set(view.filters?.map(({ column }) => column));
  const weight = ({ key, index }: PlacedColumn): number => {
    if (key) return Number.MAX_SAFE_INTEGER;
    if (index === (view.cause?.column ?? view.differsIn)) return Number.MAX_SAFE_INTEGER - 1;
    return every ? 0 : (counts[index]?.failed ?? 0) + (counts[index]?.warned ?? 0);
  };
  return placedColumns(layout)
    .filter(({ key, judged, index }) => every || key || judged || filtered.has(index))
    .sort((a, b) => weight(b) - weight(a));
}

function NoRecords(): ReactNode {
  const { layout, result, show } = useExploration();
  if (countRecords(layout, RECORD_STATUSES) === 0) {
    return (
      <EmptyState icon={CircleCheck} title="No mismatches">
        {counted(result.rows?.passed ?? 0, 'pair of rows is', 'pairs of rows are')} equal.
      </EmptyState>
    );
  }
  const everything = countRecords(layout) > 0 ? {} : { statuses: [...RECORD_STATUSES] };
  return (
    <EmptyState
      icon={SearchX}
      title="No row fits"
      action={<Button onClick={() => show(everything)}>Clear filters</Button>}
    />
  );
}

/** The grid with its toolbar and footer, and beside it the analysis or one row's detail. */
export function Records({ shapes }: { shapes: ColumnShape[] }): ReactNode {
  const exploration = useExploration();
  const { view, shownLayout, result, changes, sources } = exploration;
  const [grid, setGrid] = useState<GridApi<PageRecord>>();
  const [paging, setPaging] = useState<Paging>({});
  const [focus, setFocus] = useState<Focus>();
  const [selected, setSelected] = useState<PageRecord[]>([]);
  const [asked, setAsked] = useState<boolean>();
  const [panelHidden, setPanelHidden] = useState(false);
  const [detailed, setDetailed] = useState(false);

  // The panel's queries wait for the first page, which they would otherwise delay.
  const [paged, setPaged] = useState(false);
  const loading = paging.total === undefined && !paging.problem;
  if (!paged && !loading) setPaged(true);
  const analysing = useDeferredValue(paged);

  const fixed = view.change === 'fixed';
  const everyColumn = asked ?? wantsEveryColumn(view, shownLayout);
  const order = columnOrder(shownLayout, view, everyColumn, fixed ? undefined : result.columns);
  // A run that is judged again sends an equal layout, which must not rebuild the columns.
  const described = JSON.stringify(order);
  const columns = useMemo((): PlacedColumn[] => JSON.parse(described), [described]);

  const commands = recordCommands(exploration, { grid, columns, focus, selected, total: paging.total });
  const { copyCell, copyRows, keepValue, dropValue, acceptRows } = commands;
  const detail = { id: 'row-detail', title: 'Row detail', icon: PanelRight, run: () => setDetailed(true) };
  useCommands(
    [...Object.values(commands), detail].map((command) => ({
      ...command,
      group: command.id.startsWith('export') ? 'Export' : 'Results',
    })),
  );
  const copy = (event: KeyboardEvent): void => {
    if (!isShortcut(event.nativeEvent, 'Mod+C')) return;
    event.preventDefault();
    void attempt((selected.length > 1 || !copyCell.enabled ? copyRows : copyCell).run);
  };
  const closeDetail = (): void => {
    setDetailed(false);
    const cell = grid?.getFocusedCell();
    if (cell) grid?.setFocusedCell(cell.rowIndex, cell.column);
  };
  const closeOnEscape = ({ key, defaultPrevented }: KeyboardEvent): void => {
    if (key === 'Escape' && detailed && !defaultPrevented) closeDetail();
  };
  const menu = [copyCell, copyRows, detail, keepValue, dropValue, ...(exploration.canAccept ? [acceptRows] : [])];
  const record = focus?.record;
  const unchanged = shownLayout.columns.filter(({ key, judged }) => !key && !judged).length;
  const panelShown = !!result.rows && !panelHidden;

  return (
    <div className="results-body grow">
      <div className="screen">
        <RecordsToolbar
          commands={commands}
          focused={focus?.place}
          panelShown={panelShown}
          onTogglePanel={result.rows && (() => setPanelHidden(!panelHidden))}
        />
        {fixed && changes && (
          <Notice tone="passed">
            These no longer mismatch. They are shown as they were on {formatMoment(changes.asOf)}.
          </Notice>
        )}
        {paging.problem && <Notice tone="error">{paging.problem.message}</Notice>}
        <ContextMenu items={menu.map(menuEntry)}>
          <div
            className="results-grid-frame grow"
            onKeyDownCapture={(event) => {
              copy(event);
              closeOnEscape(event);
            }}
          >
            <RecordsGrid
              key={String(fixed)}
              columns={columns}
              shapes={fixed ? NO_SHAPES : shapes}
              onReady={setGrid}
              onPaging={setPaging}
              onFocus={setFocus}
              onSelect={setSelected}
              onOpen={(toggle) => setDetailed(!toggle || !detailed)}
            />
            {paging.total === 0 && (
              <div className="results-none">
                <NoRecords />
              </div>
            )}
          </div>
        </ContextMenu>
        <div className="footer">
          <span className="row tight results-total" role="status">
            {loading ? (
              <>
                <Spinner /> Finding rows…
              </>
            ) : (
              counted(paging.total ?? 0, 'row')
            )}
            {selected.length > 1 && `, ${grouped(selected.length)} chosen`}
          </span>
          {unchanged > 0 && (
            <Checkbox
              checked={everyColumn}
              onChange={setAsked}
              label={
                result.rows
                  ? `Show ${counted(unchanged, 'column')} without differences`
                  : `Show ${counted(unchanged, 'other column')}`
              }
            />
          )}
          <span
            className="grow truncate num faint"
            title={sources.map(({ side, label }) => `${side ?? 'reference'}: ${label}`).join('\n')}
          >
            {result.rows &&
              `Master ${counted(result.rows.master, 'row')} · compared ${counted(result.rows.compared, 'row')}`}
          </span>
        </div>
      </div>
      <aside className="results-panel" aria-label="Analysis" hidden={!panelShown || detailed}>
        {result.rows && analysing && <SidePanel />}
      </aside>
      {detailed && (
        <div className="results-panel" onKeyDownCapture={closeOnEscape}>
          <RecordDetail
            id={record?.id}
            onCopy={() => record && attempt(() => copyRecords(exploration, [record.id], placedColumns(shownLayout)))}
            onAccept={
              record && acceptRows.enabled && isAcceptable(record)
                ? () => acceptRecords(exploration, [record])
                : undefined
            }
            onClose={closeDetail}
          />
        </div>
      )}
    </div>
  );
}
