// The grid's commands.
import type { GridApi } from 'ag-grid-community';
import { BadgeCheck, ChevronDown, ChevronUp, Copy, Download, ListFilter, Sheet } from 'lucide-react';
import { counted, listed } from '../../../core/base/words.ts';
import { MISMATCH_STATUSES } from '../../../core/evidence/records.ts';
import type { PageRecord } from '../../../core/results/browse/pages.ts';
import type { Command } from '../../app/commands.ts';
import type { Exploration } from '../exploration.ts';
import { acceptView } from '../sign-off/accept-dialog.tsx';
import { type Choice, choiceIn } from './choice.ts';
import { conditionsOf } from './filters.tsx';
import { MARK_LABELS } from './marks.tsx';
import { copyRecords, exportRecords, goToDifference, partOf, wholeValue } from './record-actions.ts';
import type { ShownColumn } from './shown-columns.ts';

export interface GridState {
  grid?: GridApi<PageRecord>;
  columns: ShownColumn[];
  /** As last reported, which serves for titles and for what is enabled. */
  choice: Choice;
  total?: number;
}

export type RecordCommands = Record<
  | 'next'
  | 'previous'
  | 'copyCell'
  | 'copyRows'
  | 'keepValue'
  | 'dropValue'
  | 'acceptRows'
  | 'acceptView'
  | `${'all' | 'view'}${'Csv' | 'Excel'}`,
  Command
>;

/** Rows that are shown as fixed have no difference left to accept. */
export function acceptsRows({ canAccept, view }: Exploration): boolean {
  return canAccept && view.change !== 'fixed';
}

export function isAcceptable({ status, accepted }: PageRecord): boolean {
  return MISMATCH_STATUSES.some((mismatch) => mismatch === status) && !accepted?.whole;
}

export function acceptRecords(exploration: Exploration, records: PageRecord[]): Promise<void> {
  const keys = exploration.layout.columns.flatMap(({ key }, index) => (key ? [index] : []));
  const names = records.map((record) => keys.map((index) => partOf(record, index, 'either') ?? 'null').join(' / '));
  const what =
    keys.length > 0 ? `${records.length > 1 ? 'Rows' : 'Row'} ${listed(names)}` : counted(records.length, 'chosen row');
  return acceptView(exploration, { ids: records.map(({ id }) => id) }, what);
}

function describeView({ view, layout }: Exploration): string {
  const statuses = view.statuses?.length === 1 ? view.statuses.map((status) => MARK_LABELS[status].toLowerCase()) : [];
  const conditions = [
    ...statuses,
    view.change,
    ...conditionsOf(view, layout).map(({ text }) => text),
    view.search && `holding “${view.search}”`,
  ].filter(Boolean);
  return conditions.length > 0 ? `Mismatches: ${conditions.join('; ')}` : 'All mismatches';
}

/** What can be done with the grid's records, for the toolbar, the context menu, the palette and the keys. */
export function recordCommands(
  exploration: Exploration,
  { grid, columns, choice, total = 0 }: GridState,
): RecordCommands {
  const { view, refine } = exploration;
  const chosen = choice.records;
  const accepts = acceptsRows(exploration);
  const valueAt = async ({ record, columnPart }: Choice): Promise<string> =>
    (record && columnPart && (await wholeValue(exploration, record.id, columnPart.column, columnPart.part))) || '';
  const go = (step: 1 | -1) => () => grid && goToDifference(exploration, grid, columns, step);
  const filterBy = (equal: boolean) => async () => {
    const now = choiceIn(grid);
    const text = await valueAt(now);
    const operator = text ? (equal ? 'equals' : 'not-equals') : equal ? 'empty' : 'not-empty';
    if (now.columnPart) refine({ filters: [...(view.filters ?? []), { ...now.columnPart, operator, value: text }] });
  };
  const inCell = !!choice.record && !!choice.columnPart;
  return {
    next: {
      id: 'next-difference',
      title: 'Next difference',
      icon: ChevronDown,
      shortcut: 'F7',
      enabled: total > 0,
      run: go(1),
    },
    previous: {
      id: 'previous-difference',
      title: 'Previous difference',
      icon: ChevronUp,
      shortcut: 'Shift+F7',
      enabled: total > 0,
      run: go(-1),
    },
    copyCell: {
      id: 'copy-cell',
      title: 'Copy value',
      icon: Copy,
      enabled: inCell,
      run: async () => navigator.clipboard.writeText(await valueAt(choiceIn(grid))),
    },
    copyRows: {
      id: 'copy-rows',
      title: `Copy ${counted(chosen.length, 'row')}`,
      icon: Copy,
      shortcut: 'Mod+Shift+C',
      enabled: chosen.length > 0,
      run: () =>
        copyRecords(
          exploration,
          choiceIn(grid).records.map(({ id }) => id),
          columns,
        ),
    },
    keepValue: {
      id: 'keep-value',
      title: 'Show only this value',
      icon: ListFilter,
      enabled: inCell,
      run: filterBy(true),
    },
    dropValue: { id: 'drop-value', title: 'Hide this value', icon: ListFilter, enabled: inCell, run: filterBy(false) },
    acceptRows: {
      id: 'accept-rows',
      title: chosen.length > 1 ? `Accept ${counted(chosen.length, 'row')}…` : 'Accept this row…',
      icon: BadgeCheck,
      enabled: accepts && chosen.some(isAcceptable),
      run: () => acceptRecords(exploration, choiceIn(grid).records.filter(isAcceptable)),
    },
    acceptView: {
      id: 'accept-view',
      title: 'Accept every row in view…',
      icon: BadgeCheck,
      enabled: accepts && total > 0,
      run: () => acceptView(exploration, view, describeView(exploration)),
    },
    allCsv: {
      id: 'export-mismatches',
      title: 'All mismatches as CSV…',
      icon: Download,
      shortcut: 'Mod+E',
      run: () => exportRecords(exploration, {}, 'csv'),
    },
    allExcel: {
      id: 'export-workbook',
      title: 'All mismatches as Excel…',
      icon: Sheet,
      run: () => exportRecords(exploration, {}, 'xlsx'),
    },
    viewCsv: {
      id: 'export-view',
      title: 'This view as CSV…',
      icon: Download,
      run: () => exportRecords(exploration, view, 'csv'),
    },
    viewExcel: {
      id: 'export-view-workbook',
      title: 'This view as Excel…',
      icon: Sheet,
      run: () => exportRecords(exploration, view, 'xlsx'),
    },
  };
}
