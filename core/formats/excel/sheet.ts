// What every kind of workbook gives: sheets whose rows hold the text and the kind of each cell.
import { Damage } from '../../base/damage.ts';
import { TieoutError } from '../../base/errors.ts';
import { unreadable } from '../format.ts';
import type { Line } from '../layout/header.ts';
import type { TextFile } from '../text.ts';
import type { Range } from './range.ts';

/** What is needed to open a workbook. No SQL is run, so it takes less than a whole session. */
export type WorkbookFile = Omit<TextFile, 'size' | 'gzip'>;

export interface SheetRow extends Line {
  kinds: number[];
}

/** Gives true once it has had enough rows. */
export type TakeRow = (row: SheetRow) => boolean;

export interface Sheet {
  name: string;
  hidden: boolean;
  /** See {@link readRows}. */
  rows(area: Area, take: TakeRow, stage?: string): Promise<void>;
  merges(): Promise<Range[]>;
}

export interface Workbook {
  sheets: Sheet[];
  signal: AbortSignal;
  /** Its numbers are stored as floats. A web page may have nothing but text. */
  hasFloats: boolean;
}

/** A block of one sheet. */
export interface Area {
  workbook: Workbook;
  sheet: Sheet;
  range: Range;
  label: string;
}

/**
 * Passes the filled rows of an area to `take` until that gives true. Cells count from the area's left edge. With a
 * `stage`, this is the reading that counts: it reports progress, and refuses formulas that were never worked out.
 */
export function readRows(area: Area, take: TakeRow, stage?: string): Promise<void> {
  return area.sheet.rows(area, take, stage);
}

/** The merged cells that start at or above a row. Their columns count from the area's left edge. */
export async function readMerges({ sheet, range }: Area, lastRow: number): Promise<Range[]> {
  const merges = (await sheet.merges()).filter(({ top }) => top <= lastRow);
  return merges.map((merge) => ({ ...merge, left: merge.left - range.left, right: merge.right - range.left }));
}

/** A row or a column that is no whole number is inside no range, so its cells would be dropped without a word. */
export function checkPlace(row: number, column: number): void {
  if (Number.isSafeInteger(row) && row >= 1 && Number.isInteger(column) && column >= 0) return;
  throw new Damage('a cell has no place');
}

export function unsavedFormula(label: string, reference: string): TieoutError {
  const cause = 'its formula has no saved result. Open the workbook in Excel and save it.';
  return new TieoutError('source', `${label}, cell ${reference}: ${cause}`, { setting: 'file' });
}

export function protectedWorkbook(label: string): TieoutError {
  return unreadable(label, 'has a password or a sensitivity label. Open it and save a copy without protection.');
}
