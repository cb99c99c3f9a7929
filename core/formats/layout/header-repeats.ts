// Rows that repeat the header, as in an export that is written a page at a time.
import { counted } from '../../base/words.ts';
import type { Dataset } from '../../project/dataset.ts';
import type { LeftOut } from '../../sources/left-out.ts';
import type { Cells } from '../stage.ts';
import { extent, type Line } from './header.ts';
import { digestOfRows, sampleOf } from './left-out-rows.ts';
import { filledCells, headsFigures, holdsYear, isFigure } from './shapes.ts';

/** A header whose repeats are not records. */
export interface RepeatableHeader {
  cells: Cells;
  /** Figures under its names show that it is a header. Otherwise it may be a first record, and its repeats more of them. */
  isCertain: boolean;
}

/** What may stand before a repeat: a byte order mark where files were joined, or a form feed where a page starts. */
export const PAGE_MARKS = ['\ufeff', '\f'];

export function repeatsHeader(cells: Cells, { cells: header }: Pick<RepeatableHeader, 'cells'>): boolean {
  const isSame = (name: string | null, column: number): boolean =>
    (cells[column] ?? null) === name || (column === 0 && PAGE_MARKS.some((mark) => cells[0] === mark + (name ?? '')));
  return header.every(isSame) && extent(cells) <= header.length;
}

/** The first of a table's first rows, unless it has one column or looks like a record, so that a repeat may well be one. */
export function repeatableHeader([first, ...rest]: readonly Line[], dataset: Dataset): RepeatableHeader | undefined {
  if (!first || dataset.header === false || dataset.keepAllRows) return undefined;
  const cells = Array.from(first.cells.slice(0, extent(first.cells)), (text) => text ?? null);
  const names = filledCells(cells);
  if (names.length < 2 || names.some((name) => isFigure(name) && !holdsYear(name))) return undefined;
  const records = rest.map((line) => line.cells).filter((row) => !repeatsHeader(row, { cells }));
  return { cells, isCertain: headsFigures([cells, ...records]) };
}

export function describeRepeats(header: RepeatableHeader | undefined, count: number): LeftOut[] {
  if (!header || count === 0) return [];
  return [
    {
      kind: header.isCertain ? 'header-repeats' : 'data',
      part: 'header-repeats',
      where: `${counted(count, 'row')} among the records`,
      why: count === 1 ? 'a repeat of the header' : 'repeats of the header',
      by: 'guess',
      sample: sampleOf([header.cells]),
      digest: digestOfRows([header.cells, [String(count)]]),
      compare: { as: 'rows', settings: { keepAllRows: true } },
    },
  ];
}
