// Puts the grid together with its toolbar, footer and panels.
import type { GridApi } from 'ag-grid-community';
import { ArrowDownWideNarrow, CircleCheck, FoldHorizontal, PanelRight, SearchX } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useCallback, useDeferredValue, useMemo, useState } from 'react';
import { SIDES } from '../../../core/base/sides.ts';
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
import { type Choice, choiceIn, NO_CHOICE, viewOfRecords } from './choice.ts';
import { FilterChips } from './filters.tsx';
import type { GridLayout } from './grid-columns.ts';
import type { Paging } from './page-source.ts';
import { amountColumns, rankings, rankingWords } from './ranking.tsx';
import { copyRecords } from './record-actions.ts';
import { acceptRecords, acceptsRows, isAcceptable, isMismatch, noteRecord, recordCommands } from './record-commands.ts';
import { RecordDetail } from './record-detail.tsx';
import { RecordsFooter } from './records-footer.tsx';
import { RecordsGrid } from './records-grid.tsx';
import { menuEntry, RecordsToolbar } from './records-toolbar.tsx';
import { RowSelection } from './row-selection.ts';
import { useCompact } from './use-compact.ts';
import { columnsOf, visibleColumns, wantsEveryColumn } from './visible-columns.ts';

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

interface Props {
  shapes: ColumnShape[];
  /** The first page has come. */
  paged: boolean;
  onPaged(): void;
}

/** The grid with its toolbar and footer, and beside it the analysis or one row's detail. */
export function Records({ shapes, paged, onPaged }: Props): ReactNode {
  const exploration = useExploration();
  const { view, result, changes, shownLayout, sideNames, notes, refine } = exploration;
  const [grid, setGrid] = useState<GridApi<PageRecord>>();
  const [paging, setPaging] = useState<Paging>({});
  const [choice, setChoice] = useState<Choice>(NO_CHOICE);
  const [selection] = useState(() => new RowSelection());
  const [compact, setCompact] = useCompact();
  const [asked, setAsked] = useState<boolean>();
  const [panelHidden, setPanelHidden] = useState(false);
  const [detailed, setDetailed] = useState(false);

  const onPaging = useCallback(
    (next: Paging) => {
      setPaging((last) => (last.total === next.total && last.problem === next.problem ? last : next));
      if (next.total !== undefined || next.problem) onPaged();
    },
    [onPaged],
  );
  // The grid reports its choice again with every page, and most pages leave it empty.
  const onChoice = (next: Choice): void => setChoice(next.count === 0 && !next.columnPart ? NO_CHOICE : next);
  const analysing = useDeferredValue(paged);

  const fixed = view.change === 'fixed';
  const earlier = useCall('results.shapes', fixed ? { ...exploration.address, earlier: true } : null);
  const shownShapes = fixed ? earlier.data : shapes;
  const problem = earlier.problem ?? paging.problem;
  const everyColumn = asked ?? wantsEveryColumn(exploration);
  // A run that is judged again sends an equal layout, which must not rebuild the columns.
  const described = JSON.stringify({
    columns: visibleColumns(exploration, everyColumn),
    sideNames,
    compact,
    paired: !!result.rows,
    percentOf: view.sort?.rank === 'percent' ? view.sort.column : undefined,
    notes: !fixed && !!notes.data?.records,
    sourceRows: shownLayout.sourceRows,
    oneSided: SIDES.filter((side) => shownLayout.records[`only-${side}`]),
  } satisfies GridLayout);
  const gridLayout = useMemo((): GridLayout => JSON.parse(described), [described]);
  const { columns } = gridLayout;

  const focused = choice.columnPart?.column;
  const offeredRankings = rankings(exploration, shownShapes ?? [], focused);
  const amounts = amountColumns(exploration, shownShapes ?? []);
  const amountIn = (index?: number) => amounts.find((column) => column.index === index);
  const summed =
    amountIn(focused) ?? amountIn(view.sort?.column) ?? amountIn(view.cause?.column ?? view.differsIn) ?? amounts[0];
  const canCompact = !!result.rows && columns.some(({ judged }) => judged);
  const toggleCompact = (): void => {
    setCompact(!compact);
    // The header that the rows were sorted by is about to go.
    if (!view.sort?.rank && shownLayout.columns[view.sort?.column ?? -1]?.judged) refine({ sort: undefined });
  };

  const commands = recordCommands(exploration, { grid, selection, columns, choice, total: paging.total });
  const { copyCell, copyRows, keepValue, dropValue, acceptRows, noteRows } = commands;
  const layoutCommands = [
    {
      id: 'compact-cells',
      title: compact ? 'Values side by side' : 'Both values in one cell',
      icon: FoldHorizontal,
      enabled: canCompact,
      run: toggleCompact,
    },
    ...offeredRankings.map((sort) => ({
      id: `rank-${sort.column}-${sort.rank}`,
      title: `Largest first: ${rankingWords(sort, shownLayout)}`,
      icon: ArrowDownWideNarrow,
      run: () => refine({ sort }),
    })),
  ];
  const detail = { id: 'row-detail', title: 'Row detail', icon: PanelRight, run: () => setDetailed(true) };
  useCommands(
    [...Object.values(commands), detail, ...layoutCommands].map((command) => ({
      ...command,
      group: command.id.startsWith('export') ? 'Export' : 'Results',
    })),
  );
  const copy = (event: KeyboardEvent): void => {
    if (!isShortcut(event.nativeEvent, 'Mod+C')) return;
    event.preventDefault();
    const { record, columnPart, count } = choiceIn(grid, selection);
    if (count > 0) void attempt((count === 1 && record && columnPart ? copyCell : copyRows).run);
  };
  const closeDetail = (): void => {
    setDetailed(false);
    const cell = grid?.getFocusedCell();
    if (cell) grid?.setFocusedCell(cell.rowIndex, cell.column);
  };
  const showPanel = (): void => {
    setPanelHidden(false);
    setDetailed(false);
  };
  const closeOnEscape = ({ key, defaultPrevented }: KeyboardEvent): void => {
    if (key === 'Escape' && detailed && !defaultPrevented) closeDetail();
  };
  const menu = [copyCell, copyRows, detail, keepValue, dropValue];
  if (exploration.canNote && !fixed) menu.push(noteRows);
  if (acceptsRows(exploration)) menu.push(acceptRows);
  const { record } = choice;
  const panelShown = !!result.rows && !panelHidden;

  return (
    <div className="results-body grow">
      <div className="screen">
        <RecordsToolbar
          commands={commands}
          focused={choice.columnPart}
          rankings={offeredRankings}
          compact={compact}
          onCompact={canCompact ? toggleCompact : undefined}
          panelShown={panelShown}
          onTogglePanel={result.rows && (() => setPanelHidden(!panelHidden))}
        />
        <FilterChips />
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
                layout={gridLayout}
                selection={selection}
                total={paging.total}
                onNote={() => noteRows.enabled && attempt(noteRows.run)}
                shapes={shownShapes}
                onReady={setGrid}
                onPaging={onPaging}
                onChoice={onChoice}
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
          selected={choice.selected}
          amounts={result.rows && summed}
          everyColumn={everyColumn}
          onEveryColumn={setAsked}
        />
      </div>
      <aside className="results-panel" aria-label="Analysis" hidden={!panelShown || detailed}>
        {result.rows && analysing && <SidePanel onWanted={showPanel} />}
      </aside>
      {detailed && (
        <div className="results-panel" onKeyDownCapture={closeOnEscape}>
          <RecordDetail
            id={record?.id}
            onCopy={() =>
              record &&
              attempt(() => copyRecords(exploration, viewOfRecords(exploration, [record.id]), columnsOf(exploration)))
            }
            onAccept={
              record && acceptRows.enabled && isAcceptable(record)
                ? () => acceptRecords(exploration, [record])
                : undefined
            }
            onNote={
              record && noteRows.enabled && isMismatch(record)
                ? () => attempt(() => noteRecord(exploration, record))
                : undefined
            }
            onClose={closeDetail}
          />
        </div>
      )}
    </div>
  );
}
