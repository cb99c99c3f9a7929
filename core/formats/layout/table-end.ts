// Sorts the last rows of a table into records, a possible control total, notes, and the footer that a setting removes.

import { counted } from '../../base/words.ts';
import type { LeftOut } from '../../sources/left-out.ts';
import type { Cells } from '../stage.ts';
import type { Line } from './header.ts';
import { endsInColon } from './labels.ts';
import { describeRows, digestOfRows, isShortLine, type Region, sampleOf } from './left-out-rows.ts';
import { tellsPrintTime } from './print-time.ts';
import { filledCells, isFigure } from './shapes.ts';
import { asTotalRow, type TotalRow } from './total-row.ts';

/** How many rows at the end are looked at. */
export const END_ROWS = 40;

export interface TableEnd<Row extends Line = Line> {
  records: Row[];
  /** The row after the records, if it may be their total. */
  total?: { line: Row; row: TotalRow };
  /** The rows after that. */
  notes: Line[];
}

const cellsOf = (lines: readonly Line[]): Cells[] => lines.map(({ cells }) => cells);

export function isNote({ cells }: Line): boolean {
  const filled = filledCells(cells);
  const [first = ''] = filled;
  if (isFigure(first) || asTotalRow(cells, [])) return false;
  if (filled.length === 1) return /\s/.test(first);
  return filled.length === 2 && (endsInColon(first) || tellsPrintTime(filled.join(' ')));
}

/** Where the notes start: after a blank row or a total, below records that follow one another and fill more cells than a note. */
function startOfNotes(last: readonly Line[]): number {
  const afterRecords = last.findLastIndex((line) => !isNote(line)) + 1;
  const records = last.slice(0, afterRecords);
  // A total may be set apart from its records.
  const isSpacedOut = records.slice(1, -1).some(({ afterBlank }) => afterBlank);
  const areFull = records.length > 0 && records.every(({ cells }) => filledCells(cells).length > 1);
  const endsInTotal = asTotalRow(records.at(-1)?.cells ?? [], cellsOf(records.slice(0, -1)))?.isClearlyTotal;
  return (last[afterRecords]?.afterBlank || endsInTotal) && areFull && !isSpacedOut ? afterRecords : last.length;
}

export function splitEnd<Row extends Line>(last: readonly Row[]): TableEnd<Row> {
  const table = last.slice(0, startOfNotes(last));
  const notes = last.slice(table.length);
  const [line, above] = [table.at(-1), table.slice(0, -1)];
  const row = line && above.length > 0 ? asTotalRow(line.cells, cellsOf(above)) : undefined;
  if (!line || !row) return { records: table, notes };
  // Under a heading or another such total among the records, it may be the total of that section alone.
  const isHeading = ({ afterBlank, cells }: Line): boolean => Boolean(afterBlank) && !cells.some(isFigure);
  const hasSameLabel = ({ cells }: Line): boolean =>
    row.label !== undefined && cells[row.label] === line.cells[row.label];
  const hasSections = above.slice(1).some((one) => isHeading(one) || hasSameLabel(one));
  return {
    records: above,
    total: { line, row: { ...row, isClearlyTotal: row.isClearlyTotal && !hasSections } },
    notes,
  };
}

export function describeNotes(notes: readonly Line[]): LeftOut[] {
  return describeRows(notes, {
    part: 'notes',
    by: 'guess',
    position: notes[0]?.afterBlank ? 'after a blank row' : 'after the total',
    where: () => 'below the table',
    compare: () => ({ as: 'rows', settings: { keepAllRows: true } }),
    // A short note may be a record with only its first cell filled.
    mayBeEntries: notes.some(({ cells }) => isShortLine(filledCells(cells).join(' '))),
  });
}

/** Whether most of a row's cells are like those above them: with figures where those have figures, and otherwise without. */
export function looksLikeRecord(cells: Cells, above: readonly Cells[]): boolean {
  const total = asTotalRow(cells, above);
  if (total && (total.isClearlyTotal || !cells[0])) return false;
  const hasDigit = (text: string): boolean => /\d/.test(text);
  const fits = cells.flatMap((text, column) => {
    const others = above.flatMap((row) => row[column] || []);
    const isLike = (other: string): boolean => (hasDigit(text ?? '') ? hasDigit(other) : !isFigure(other));
    return text?.trim() ? [others.length === 0 || others.some(isLike)] : [];
  });
  const sparsest = Math.min(...above.map((row) => filledCells(row).length));
  if (fits.length === 1 && sparsest > 1 && !isFigure(cells[0])) return false;
  const fitting = fits.filter(Boolean).length;
  return 2 * fitting > fits.length || (2 * fitting === fits.length && fits.length >= sparsest);
}

/** The rows that `footerRows` removed. Those that look like records are set apart, since the setting may be out of date. */
export function describeFooter(footer: readonly Line[], above: readonly Line[], where: Region['where']): LeftOut[] {
  const records = footer.filter(({ cells }) => looksLikeRecord(cells, cellsOf(above)));
  const others = footer.filter((line) => !records.includes(line));
  const described = describeRows(others, { part: 'footer', by: 'setting', position: 'in the footer', where });
  const [first] = records;
  if (!first) return described;
  const digest = digestOfRows(cellsOf(records));
  const lastRecord = footer.findLastIndex((line) => records.includes(line));
  const suspect: LeftOut = {
    kind: 'footer-records',
    // Named by its content, so that leaving it out on purpose does not cover next month's rows.
    part: `footer:${digest.slice(0, 8)}`,
    where: where(first.number, records.at(-1)?.number ?? first.number),
    why: `${counted(records.length, 'row that looks', 'rows that look')} like the records above, skipped as a footer`,
    by: 'setting',
    sample: sampleOf(cellsOf(records)),
    digest,
    compare: { as: 'rows', settings: { footerRows: footer.length - lastRecord - 1 } },
  };
  return [suspect, ...described];
}
