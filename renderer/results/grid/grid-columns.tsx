// The grid's column definitions, and the cells that they draw.
import type { ColDef, ColGroupDef } from 'ag-grid-community';
import type { CustomCellRendererProps } from 'ag-grid-react';
import type { ReactNode } from 'react';
import { otherSide, type Side } from '../../../core/base/sides.ts';
import { lettersWide } from '../../../core/base/words.ts';
import { type PlacedColumn, sidesOf } from '../../../core/evidence/records.ts';
import type { ColumnShape } from '../../../core/results/browse/column-shapes.ts';
import type { PageRecord } from '../../../core/results/browse/pages.ts';
import type { Part } from '../../../core/results/browse/view.ts';
import { differenceWords } from '../../../core/results/explain/wording.ts';
import { SIDE_NAMES } from '../../ui/index.ts';
import { CellValue } from './cell-value.tsx';
import { MARK_LABELS, MARKS, type Mark, MarkIcon } from './marks.tsx';
import { partsOf, type ShownColumn } from './shown-columns.ts';

export const STATUS_COLUMN = 'status';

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

/** The side whose cell a part shows in a record, unless the record or the column lacks it. */
export function sideShown(record: PageRecord, column: PlacedColumn, part: Part): Side | undefined {
  return sidesOf(column).find(
    (side) => (part === 'either' || part === side) && record.status !== `only-${otherSide(side)}`,
  );
}

export function cellMark(record: PageRecord, index: number): Mark | undefined {
  return record.accepted?.columns.includes(index) ? 'accepted' : (record.cells[index]?.status ?? undefined);
}

/** It names the columns that decide the status, since they may be out of sight. */
function StatusCell({ data, columns }: CustomCellRendererProps<PageRecord> & { columns: PlacedColumn[] }): ReactNode {
  if (!data) return <span className="results-waiting" />;
  const mark = data.accepted?.whole ? 'accepted' : data.status;
  const names = columns
    .filter(({ index }) => cellMark(data, index) === mark)
    .map(({ name }) => name)
    .join(', ');
  return (
    <div className="results-cell results-status" title={MARK_LABELS[data.status] + (names && `: ${names}`)}>
      <MarkIcon mark={mark} />
      {MARK_LABELS[mark]}
      <span className="truncate faint">{names}</span>
    </div>
  );
}

type ValueProps = CustomCellRendererProps<PageRecord> & { of: PlacedColumn; part: Part; numeric: boolean };

function ValueCell({ data, of: column, part, numeric }: ValueProps): ReactNode {
  const cell = data?.cells[column.index];
  if (!data || !cell) return null;
  const mark = cellMark(data, column.index);
  const side = sideShown(data, column, part);
  const content =
    part === 'difference'
      ? differenceWords(cell, column)
      : side && <CellValue cell={cell} side={side} narrow={!numeric} />;
  return (
    <div
      className="results-cell"
      data-tone={mark && MARKS[mark].tone}
      data-absent={!side && part !== 'difference'}
      data-numeric={numeric}
      title={(part === 'difference' ? differenceWords(cell, column) : side && cell[side]) || undefined}
    >
      {mark && part !== 'master' && part !== 'difference' && <MarkIcon mark={mark} named />}
      <span className="truncate grow">{content}</span>
    </div>
  );
}

const PART_NAMES: Record<Part, string> = { ...SIDE_NAMES, either: '', difference: 'Difference' };
const MOST_PINNED = 3;

/** Tabular figures are wider than the average letter. */
function widthFor(characters: number, numeric: boolean): number {
  return Math.min(Math.max(characters * (numeric ? 8 : 7) + 30, 64), numeric ? 400 : 260);
}

function valueColumn(column: PlacedColumn, part: Part, shape?: ColumnShape): ColDef<PageRecord> {
  const numeric = part === 'difference' || (!!shape?.numeric && !column.key);
  const headerName = PART_NAMES[part] || column.name;
  const content =
    part === 'difference'
      ? Math.ceil((shape?.differenceCharacters ?? 0) * 1.25) + 3
      : (shape?.characters ?? 12) + (column.judged && part !== 'master' ? 3 : 0);
  return {
    colId: columnId({ column: column.index, part }),
    headerName,
    headerTooltip: part === 'either' ? column.name : undefined,
    headerClass: numeric ? 'ag-right-aligned-header' : undefined,
    initialWidth: Math.max(widthFor(content, numeric), widthFor(Math.min(lettersWide(headerName) + 1, 24), false)),
    cellRenderer: ValueCell,
    cellRendererParams: { of: column, part, numeric },
  };
}

/** Status and keys, pinned, and then the parts of each column. */
export function gridColumns(
  columns: ShownColumn[],
  shapes: ColumnShape[],
): (ColDef<PageRecord> | ColGroupDef<PageRecord>)[] {
  const status: ColDef<PageRecord> = {
    colId: STATUS_COLUMN,
    headerName: 'Status',
    pinned: 'left',
    initialWidth: 142,
    cellRenderer: StatusCell,
    cellRendererParams: { columns },
  };
  return [
    status,
    ...columns.map((column, position): ColDef<PageRecord> | ColGroupDef<PageRecord> => {
      const shape = shapes[column.index];
      const parts = partsOf(column).filter((part) => part !== 'difference' || shape?.differenceCharacters !== 0);
      if (parts.length === 1) {
        return {
          ...valueColumn(column, 'either', shape),
          pinned: column.key && position < MOST_PINNED ? 'left' : undefined,
        };
      }
      const { master, compared } = column.sides;
      const headerName = master?.name === compared?.name ? column.name : `${column.name} / ${compared?.name}`;
      return {
        groupId: `group ${column.index}`,
        headerName,
        headerTooltip: headerName,
        headerClass: 'results-group',
        children: parts.map((part) => valueColumn(column, part, shape)),
      };
    }),
  ];
}
