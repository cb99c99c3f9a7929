// The cells that the grid draws.
import type { ICellRendererParams } from 'ag-grid-community';
import { otherSide, type Side } from '../../../core/base/sides.ts';
import { type PlacedColumn, sidesOf } from '../../../core/evidence/records.ts';
import type { SideNames } from '../../../core/project/side-names.ts';
import { decimalsOf } from '../../../core/results/browse/highlight.ts';
import type { PageRecord } from '../../../core/results/browse/pages.ts';
import type { Part } from '../../../core/results/browse/view.ts';
import { differenceWords } from '../../../core/results/explain/wording.ts';
import { element } from '../../ui/elements.ts';
import { drawNote, noteLines } from '../notes/note-text.tsx';
import { MARK_ICONS, NAMED_MARK_ICONS, noteIcon } from './cell-icons.tsx';
import { drawValue } from './cell-value.tsx';
import { MARKS, type Mark, markLabel, PLAIN_WORDS } from './marks.tsx';

type CellProps<More = unknown> = ICellRendererParams<PageRecord> & More;

/** Never a string, which the grid would take for HTML. */
type Drawn = Node | undefined;

/** The side whose cell a part shows in a record, unless the record or the column lacks it. */
export function sideShown(record: PageRecord, column: PlacedColumn, part: Part): Side | undefined {
  return sidesOf(column).find(
    (side) => (part === 'either' || part === side) && record.status !== `only-${otherSide(side)}`,
  );
}

export function cellMark(record: PageRecord, index: number): Mark | undefined {
  return record.accepted?.columns.includes(index) ? 'accepted' : (record.cells[index]?.status ?? undefined);
}

export interface StatusParams {
  columns: PlacedColumn[];
  sideNames: SideNames;
  /** The test compares two sides' rows, so that one can be changed, added or removed. */
  paired: boolean;
}

/** It names the columns that decide the status, since they may be out of sight. */
export function statusCell({ data, columns, sideNames, paired }: CellProps<StatusParams>): Drawn {
  if (!data) return element('span', { className: 'results-waiting' });
  const mark = data.accepted?.whole ? 'accepted' : data.status;
  const names = columns
    .filter(({ index }) => cellMark(data, index) === mark)
    .map(({ name }) => name)
    .join(', ');
  const reason = (data.notFound && 'Not found') || (data.loadedTwice && 'Loaded twice');
  const label = reason && mark !== 'accepted' ? reason : markLabel(mark, sideNames);
  const plainWord = paired ? PLAIN_WORDS[data.status] : undefined;
  const title = markLabel(data.status, sideNames) + (plainWord ? ` (${plainWord})` : '') + (names && `: ${names}`);
  return element(
    'div',
    { className: 'results-cell results-status', title: data.note ? `${title}\n${noteLines(data.note)}` : title },
    MARK_ICONS[mark](),
    element('span', { className: 'results-status-label truncate' }, label),
    element('span', { className: 'truncate faint grow' }, names),
    data.note && noteIcon(),
  );
}

const PERCENT = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1, signDisplay: 'always' });
const SMALL_PERCENT = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 2, signDisplay: 'always' });

function percentWords(percent: number): string {
  if (!Number.isFinite(percent)) return 'from 0';
  return `${(Math.abs(percent) < 1 ? SMALL_PERCENT : PERCENT).format(percent).replace('-', '−')}%`;
}

export function percentCell({ data }: CellProps): Drawn {
  return element(
    'div',
    { className: 'results-cell', 'data-numeric': true },
    element('span', { className: 'truncate grow' }, data?.percent !== undefined && percentWords(data.percent)),
  );
}

export interface ValueParams {
  of: PlacedColumn;
  part: Part;
  numeric: boolean;
  decimals: number;
}

/** What a number lacks of its column's decimals. It is drawn unseen, so that the points stand under one another. */
function missingDecimals(text: string | null, decimals: number): string | undefined {
  const own = decimalsOf(text);
  if (own === undefined || own >= decimals) return undefined;
  return (own === 0 ? '.' : '') + '0'.repeat(decimals - own);
}

export function valueCell({ data, of: column, part, numeric, decimals }: CellProps<ValueParams>): Drawn {
  const cell = data?.cells[column.index];
  if (!data || !cell) return undefined;
  const mark = cellMark(data, column.index);
  const side = sideShown(data, column, part);
  const difference = part === 'difference' ? differenceWords(cell, column) : undefined;
  return element(
    'div',
    {
      className: 'results-cell',
      'data-tone': mark && MARKS[mark].tone,
      'data-absent': !side && part !== 'difference',
      'data-numeric': numeric,
      title: difference || (side && cell[side]) || undefined,
    },
    mark && part !== 'master' && part !== 'difference' && NAMED_MARK_ICONS[mark](),
    element(
      'span',
      { className: 'truncate grow', 'data-pad': numeric && side ? missingDecimals(cell[side], decimals) : undefined },
      side ? drawValue<Node>(element, { cell, side, narrow: !numeric }) : difference,
    ),
  );
}

/** Both sides in one cell, as `12.50 → 12.75`. A cell that has not changed is shown once. */
export function compactCell(props: CellProps<ValueParams>): Drawn {
  const { data, of: column, numeric } = props;
  const cell = data?.cells[column.index];
  const mark = data && cellMark(data, column.index);
  if (!cell || !mark) return valueCell(props);
  const difference = differenceWords(cell, column);
  const value = (side: Side): Node =>
    element('span', { className: 'truncate' }, drawValue<Node>(element, { cell, side, narrow: !numeric }));
  return element(
    'div',
    {
      className: 'results-cell results-compact',
      'data-tone': MARKS[mark].tone,
      'data-numeric': numeric,
      title: `${cell.master ?? 'null'} → ${cell.compared ?? 'null'}${difference && ` (${difference})`}`,
    },
    NAMED_MARK_ICONS[mark](),
    value('master'),
    element('span', { className: 'faint' }, ' → '),
    value('compared'),
  );
}

export function sourceRowCell({ data, side }: CellProps<{ side: Side }>): Drawn {
  if (!data) return undefined;
  const row = data.sourceRows[side];
  return element(
    'div',
    {
      className: 'results-cell muted',
      'data-numeric': true,
      'data-absent': data.status === `only-${otherSide(side)}`,
      title: row ?? undefined,
    },
    element('span', { className: 'truncate grow' }, row),
  );
}

export function noteCell({ data }: CellProps): Drawn {
  return data?.note && drawNote<Node>(element, { note: data.note, className: 'results-cell' });
}
