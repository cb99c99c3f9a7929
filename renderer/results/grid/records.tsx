// Puts the grid together with its toolbar, footer and panels.
import type { GridApi } from 'ag-grid-community';
import { CircleCheck, PanelRight, SearchX } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { counted } from '../../../core/base/words.ts';
import { RECORD_STATUSES } from '../../../core/evidence/layout.ts';
import { countRecords } from '../../../core/evidence/records.ts';
import type { ColumnShape } from '../../../core/results/browse/column-shapes.ts';
import type { PageRecord } from '../../../core/results/browse/pages.ts';
import { attempt } from '../../app/attempt.ts';
import { useCommands } from '../../app/commands.ts';
import { useCall } from '../../app/use-call.ts';
import { isShortcut } from '../../ui/controls/shortcut.tsx';
import { Button, ContextMenu, EmptyState, formatMoment, Notice } from '../../ui/index.ts';
import { useExploration } from '../exploration.ts';
import { SidePanel } from '../side-panel.tsx';
import { type Choice, choiceIn } from './choice.ts';
import { copyRecords } from './record-actions.ts';
import { acceptRecords, acceptsRows, isAcceptable, recordCommands } from './record-commands.ts';
import { RecordDetail } from './record-detail.tsx';
import { RecordsFooter } from './records-footer.tsx';
import { type Paging, RecordsGrid } from './records-grid.tsx';
import { menuEntry, RecordsToolbar } from './records-toolbar.tsx';
import { allColumns, type ShownColumn, shownColumns, wantsEveryColumn } from './shown-columns.ts';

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
  const { view, result, changes } = exploration;
  const [grid, setGrid] = useState<GridApi<PageRecord>>();
  const [paging, setPaging] = useState<Paging>({});
  const [choice, setChoice] = useState<Choice>(choiceIn);
  const [asked, setAsked] = useState<boolean>();
  const [panelHidden, setPanelHidden] = useState(false);
  const [detailed, setDetailed] = useState(false);

  // The panel's queries wait for the first page, which they would otherwise delay.
  const [paged, setPaged] = useState(false);
  if (!paged && (paging.total !== undefined || paging.problem)) setPaged(true);
  const analysing = useDeferredValue(paged);

  const fixed = view.change === 'fixed';
  const earlier = useCall('results.shapes', fixed ? { ...exploration.address, earlier: true } : null);
  const shownShapes = fixed ? earlier.data : shapes;
  const problem = earlier.problem ?? paging.problem;
  const everyColumn = asked ?? wantsEveryColumn(exploration);
  // A run that is judged again sends an equal layout, which must not rebuild the columns.
  const described = JSON.stringify(shownColumns(exploration, everyColumn));
  const columns = useMemo((): ShownColumn[] => JSON.parse(described), [described]);

  const commands = recordCommands(exploration, { grid, columns, choice, total: paging.total });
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
    const { record, columnPart, records } = choiceIn(grid);
    if (records.length > 0) void attempt((records.length === 1 && record && columnPart ? copyCell : copyRows).run);
  };
  const closeDetail = (): void => {
    setDetailed(false);
    const cell = grid?.getFocusedCell();
    if (cell) grid?.setFocusedCell(cell.rowIndex, cell.column);
  };
  const closeOnEscape = ({ key, defaultPrevented }: KeyboardEvent): void => {
    if (key === 'Escape' && detailed && !defaultPrevented) closeDetail();
  };
  const menu = [copyCell, copyRows, detail, keepValue, dropValue, ...(acceptsRows(exploration) ? [acceptRows] : [])];
  const { record } = choice;
  const panelShown = !!result.rows && !panelHidden;

  return (
    <div className="results-body grow">
      <div className="screen">
        <RecordsToolbar
          commands={commands}
          focused={choice.columnPart}
          panelShown={panelShown}
          onTogglePanel={result.rows && (() => setPanelHidden(!panelHidden))}
        />
        {fixed && changes && (
          <Notice tone="passed">
            These no longer mismatch. They are shown as they were on {formatMoment(changes.asOf)}.
          </Notice>
        )}
        {problem && <Notice tone="error">{problem.message}</Notice>}
        <ContextMenu items={menu.map(menuEntry)}>
          <div
            className="results-grid-frame grow"
            onKeyDownCapture={(event) => {
              copy(event);
              closeOnEscape(event);
            }}
          >
            {shownShapes && (
              <RecordsGrid
                key={String(fixed)}
                columns={columns}
                shapes={shownShapes}
                onReady={setGrid}
                onPaging={setPaging}
                onChoice={setChoice}
                onOpen={(toggle) => setDetailed(!toggle || !detailed)}
              />
            )}
            {paging.total === 0 && (
              <div className="results-none">
                <NoRecords />
              </div>
            )}
          </div>
        </ContextMenu>
        <RecordsFooter
          total={problem ? 0 : paging.total}
          chosen={choice.selected.length}
          everyColumn={everyColumn}
          onEveryColumn={setAsked}
        />
      </div>
      <aside className="results-panel" aria-label="Analysis" hidden={!panelShown || detailed}>
        {result.rows && analysing && <SidePanel />}
      </aside>
      {detailed && (
        <div className="results-panel" onKeyDownCapture={closeOnEscape}>
          <RecordDetail
            id={record?.id}
            onCopy={() => record && attempt(() => copyRecords(exploration, [record.id], allColumns(exploration)))}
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
