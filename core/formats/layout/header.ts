// Finds the header among the first rows of a file or a sheet.

import type { Cells } from '../stage.ts';
import { isUsualLabel } from './labels.ts';
import { filledCells, headsFigures, holdsYear, isFigure } from './shapes.ts';

/** A row of a file or a sheet, with the line or row number where it starts. */
export interface Line {
  cells: Cells;
  number: number;
  /** A blank row is right above it. */
  afterBlank?: boolean;
}

/** How many rows from the top are looked at to find the table. */
export const HEAD_ROWS = 200;

const MOST_TITLES = 50;
const MOST_WIDE_TITLES = 12;

export function filledCount(cells: Cells): number {
  return cells.reduce((count, text) => count + (text ? 1 : 0), 0);
}

/** The number of cells up to the last filled one. */
export function extent(cells: Cells): number {
  return cells.findLastIndex(Boolean) + 1;
}

/** The number of empty columns to the left of all these rows. */
export function margin(lines: readonly Line[]): number {
  return Math.min(...lines.map(({ cells }) => cells.findIndex(Boolean)));
}

/** Whether a row below other rows can be the header. Taking a row of data for it would drop that row and those above. */
function looksLikeNames({ cells }: Line, setApart: boolean): boolean {
  const names = cells.filter((text): text is string => Boolean(text));
  if (isFigure(names[0])) return false;
  const figures = names.filter(isFigure);
  return setApart || figures.every(holdsYear);
}

/**
 * The header below a few titles that are nearly as wide as the table, such as an account's particulars. It must be
 * beyond doubt: nothing but distinct names, reaching further than any row above, over rows that hold figures and
 * reach further too.
 */
function belowWideTitles(lines: readonly Line[]): number | undefined {
  for (const [index, { cells, number }] of lines.slice(0, MOST_WIDE_TITLES + 1).entries()) {
    const [above, below] = [lines.slice(0, index), lines.slice(index + 1)];
    const names = cells.slice(margin(lines), extent(cells));
    if (index === 0 || filledCount(names) < names.length || new Set(names).size < names.length) continue;
    if (names.some(isFigure)) continue;
    const setApart = number > (above.at(-1)?.number ?? 0) + 1;
    const reach = Math.max(...above.map((line) => extent(line.cells)));
    const width = Math.max(...above.map((line) => filledCount(line.cells)));
    // Labels and values may be spread over the whole width. A header has no figure but a year or a month.
    const spread = setApart && width < names.length && lines[0] && !looksLikeNames(lines[0], false);
    if (!spread && extent(cells) < reach + (setApart ? 1 : 2)) continue;
    const data = below.filter((line) => line.cells.some(isFigure) && filledCount(line.cells) > width);
    if (data.length > below.length / 2) return index;
  }
  return undefined;
}

/**
 * The header below titles that fill at most half of the table's width, or are labels and values in a block that a
 * blank row sets apart.
 */
function belowNarrowTitles(lines: readonly Line[]): number {
  const counts = lines.map(({ cells }) => filledCount(cells));
  const most = Math.max(...counts);
  const afterGap = (index: number): boolean =>
    index > 0 && lines[index]?.number !== (lines[index - 1]?.number ?? 0) + 1;
  const widest = counts.indexOf(most);
  const gap = lines.findLastIndex((_, index) => index <= widest && afterGap(index));
  const wide = counts.findIndex((count) => count > most / 2);
  // A header that leaves a column unnamed, with a blank row under it, is not a title.
  const apart = gap > wide && (counts[wide] ?? 0) <= 2 && lines[wide]?.cells[0];
  const index = apart ? counts.findIndex((count, at) => at >= gap && count > most / 2) : wide;
  const header = lines[index];
  if (!header || index > MOST_TITLES) return 0;
  // A header whose first columns are unnamed, as pandas writes an index.
  const top = lines[0]?.cells ?? [];
  if (index === 1 && !afterGap(1) && !top[0] && extent(top) === extent(header.cells)) return 0;
  // A row with notes beside it is wide too, but the rows below it are like those above.
  const titleWidth = Math.max(...counts.slice(0, index));
  const below = counts.slice(index + 1);
  if (
    titleWidth > 1 &&
    below.filter((count) => count > titleWidth).length < Math.max(below.length / 2, index > 2 ? 1 : 0)
  )
    return 0;
  const setApart = lines.some((_, at) => at <= index && afterGap(at));
  return looksLikeNames(header, setApart) ? index : 0;
}

/** The first of the rows that run on into the one at `index` that heads rows of figures: it starts a table, not titles. */
function tableRunningInto(lines: readonly Line[], index: number): number | undefined {
  const blockStart = Math.max(
    lines.findLastIndex(({ afterBlank }, at) => at <= index && afterBlank),
    0,
  );
  const rows = lines.slice(blockStart, index).map(({ cells }) => cells);
  const start = rows.findIndex((cells) => filledCount(cells) > 1);
  const parts = rows.slice(start).map(filledCells);
  const isTable =
    start >= 0 && !parts.some(isUsualLabel) && !parts[0]?.some(isFigure) && headsFigures(rows.slice(start), 2);
  return isTable ? blockStart + start : undefined;
}

/** The index of the header among a file's first filled rows. In doubt, it is the first. */
export function findHeader(lines: readonly Line[]): number {
  const belowNarrow = belowNarrowTitles(lines);
  const index = belowNarrow + (belowWideTitles(lines.slice(belowNarrow)) ?? 0);
  return tableRunningInto(lines, index) ?? index;
}
