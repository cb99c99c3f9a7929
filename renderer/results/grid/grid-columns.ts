// The grid's column definitions.
import type { ColDef, ColGroupDef } from 'ag-grid-community';
import { SIDES, type Side } from '../../../core/base/sides.ts';
import { lettersWide } from '../../../core/base/words.ts';
import type { EvidenceLayout } from '../../../core/evidence/layout.ts';
import { type SideNames, sideName } from '../../../core/project/side-names.ts';
import type { ColumnShape } from '../../../core/results/browse/column-shapes.ts';
import type { PageRecord } from '../../../core/results/browse/pages.ts';
import type { Part } from '../../../core/results/browse/view.ts';
import {
  compactCell,
  noteCell,
  percentCell,
  type StatusParams,
  sourceRowCell,
  statusCell,
  type ValueParams,
  valueCell,
} from './cells.ts';
import { markLabel } from './marks.tsx';
import { type GridColumn, partsOf } from './visible-columns.ts';

export const STATUS_COLUMN = 'status';
export const NOTE_COLUMN = 'note';
export const PERCENT_COLUMN = 'percent';

type Definition = ColDef<PageRecord>;

/** What a grid column shows. */
export interface ColumnPart {
  column: number;
  part: Part;
}

export function columnId({ column, part }: ColumnPart): string {
  return `${column} ${part}`;
}

export function columnPartOf(id: string | undefined): ColumnPart | undefined {
  const [column, part] = id?.split(' ') ?? [];
  return part ? { column: Number(column), part: part as Part } : undefined;
}

/** All that decides the grid's columns, as plain data. */
export interface GridLayout extends Pick<EvidenceLayout, 'sourceRows'>, StatusParams {
  columns: GridColumn[];
  /** A column that differs has one cell in place of three. */
  compact: boolean;
  /** The column by whose percent the rows are ranked. */
  percentOf?: number;
  notes: boolean;
  /** The one-sided statuses that some record has, whose names must fit. */
  oneSided: Side[];
}

const MOST_PINNED = 3;
const WIDEST_KEY = 400;

/** Tabular figures are wider than the average letter. */
function widthFor(characters: number, numeric: boolean): number {
  return Math.min(Math.max(characters * (numeric ? 8 : 7) + 30, 64), numeric ? 400 : 260);
}

function widthForHeader(name: string): number {
  return widthFor(Math.min(lettersWide(name) + 1, 24), false);
}

function partName(column: GridColumn, part: Part, sideNames: SideNames): string {
  if (part === 'either') return column.name;
  return part === 'difference' ? 'Difference' : sideName(sideNames, part);
}

function contentWidth(column: GridColumn, part: Part, numeric: boolean, shape?: ColumnShape): number {
  const characters = shape?.characters ?? 12;
  if (column.key) return Math.min(characters * 8 + 22, characters > 36 ? 260 : WIDEST_KEY);
  if (part === 'difference') return widthFor(Math.ceil((shape?.differenceCharacters ?? 0) * 1.25) + 3, true);
  return widthFor(characters + (column.judged && part !== 'master' ? 3 : 0), numeric);
}

function valueColumn(column: GridColumn, part: Part, sideNames: SideNames, shape?: ColumnShape): Definition {
  const numeric = part === 'difference' || (!!shape?.numeric && !column.key);
  const headerName = partName(column, part, sideNames);
  return {
    colId: columnId({ column: column.index, part }),
    headerName,
    headerTooltip: part === 'either' ? column.name : undefined,
    headerClass: numeric ? 'ag-right-aligned-header' : undefined,
    initialWidth: Math.max(contentWidth(column, part, numeric, shape), widthForHeader(headerName)),
    cellRenderer: valueCell,
    cellRendererParams: { of: column, part, numeric, decimals: shape?.decimals ?? 0 } satisfies ValueParams,
  };
}

function pairedName({ name, sides: { master, compared } }: GridColumn): string {
  return master?.name === compared?.name ? name : `${name} / ${compared?.name}`;
}

function compactColumn(column: GridColumn, sideNames: SideNames, shape?: ColumnShape): Definition {
  const headerName = pairedName(column);
  const oneValue = contentWidth(column, 'master', !!shape?.numeric, shape);
  return {
    ...valueColumn(column, 'either', sideNames, shape),
    headerName,
    headerTooltip: headerName,
    initialWidth: Math.max(2 * oneValue, widthForHeader(headerName)),
    cellRenderer: compactCell,
  };
}

const PERCENTS: Definition = {
  colId: PERCENT_COLUMN,
  headerName: 'Percent',
  headerClass: 'ag-right-aligned-header',
  initialWidth: 84,
  sortable: false,
  cellRenderer: percentCell,
};

function definitionsOf(
  column: GridColumn,
  position: number,
  { sideNames, compact, percentOf }: GridLayout,
  shape?: ColumnShape,
): (Definition | ColGroupDef<PageRecord>)[] {
  const parts = partsOf(column).filter((part) => part !== 'difference' || shape?.differenceCharacters !== 0);
  if (parts.length === 1) {
    const pinned = column.key && position < MOST_PINNED ? 'left' : undefined;
    return [{ ...valueColumn(column, 'either', sideNames, shape), pinned }];
  }
  const percent = percentOf === column.index ? [PERCENTS] : [];
  if (compact && !column.uncompared) return [compactColumn(column, sideNames, shape), ...percent];
  const headerName = pairedName(column);
  const children = [...parts.map((part) => valueColumn(column, part, sideNames, shape)), ...percent];
  return [
    { groupId: `group ${column.index}`, headerName, headerTooltip: headerName, headerClass: 'results-group', children },
  ];
}

function sourceRowColumns({ sourceRows, sideNames }: GridLayout): Definition[] {
  return SIDES.filter((side) => sourceRows?.[side]).map((side) => {
    const headerName = `${sideName(sideNames, side)} row`;
    return {
      colId: `${side}-row`,
      headerName,
      headerClass: 'ag-right-aligned-header',
      initialWidth: sourceRows?.[side]?.severalFiles ? 180 : widthForHeader(headerName),
      sortable: false,
      cellRenderer: sourceRowCell,
      cellRendererParams: { side },
    };
  });
}

function statusColumn({ columns, sideNames, paired, oneSided }: GridLayout): Definition {
  const oneSidedWidths = oneSided.map((side) => widthFor(lettersWide(markLabel(`only-${side}`, sideNames)) + 1, false));
  return {
    colId: STATUS_COLUMN,
    headerName: 'Status',
    pinned: 'left',
    initialWidth: Math.max(150, ...oneSidedWidths),
    cellRenderer: statusCell,
    cellRendererParams: { columns, sideNames, paired } satisfies StatusParams,
  };
}

const NOTES: Definition = {
  colId: NOTE_COLUMN,
  headerName: 'Note',
  initialWidth: 280,
  sortable: false,
  cellRenderer: noteCell,
};

/** Status and keys, pinned; then the parts of each column, the note and the source rows. */
export function gridColumns(layout: GridLayout, shapes: ColumnShape[]): (Definition | ColGroupDef<PageRecord>)[] {
  return [
    statusColumn(layout),
    ...layout.columns.flatMap((column, position) => definitionsOf(column, position, layout, shapes[column.index])),
    ...(layout.notes ? [NOTES] : []),
    ...sourceRowColumns(layout),
  ];
}
