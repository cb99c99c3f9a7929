// Chooses the sheet of a workbook to read.
import { TieoutError } from '../../../base/errors.ts';
import type { LeftOut } from '../../left-out.ts';
import { filledCount, HEAD_ROWS } from '../header.ts';
import { choose, type FileRequest } from '../table.ts';
import type { Archive } from './archive.ts';
import { parseRange } from './range.ts';
import { type Area, readRows, type SheetRow } from './sheet.ts';
import { readWorkbook } from './workbook.ts';

export interface FoundArea {
  area: Area;
  /** The area's first rows. */
  rows: SheetRow[];
  otherSheets: LeftOut[];
}

const COVER_ROWS = 20;

/** False for a cover, or another sheet of notes in one column. */
const holdsTable = ({ rows }: { rows: SheetRow[] }): boolean =>
  rows.filter(({ cells }) => filledCount(cells) > 1).length > 1;

/**
 * The chosen sheet, or else the only visible one that holds a table, with its first rows. Among several, none is
 * assumed: a verdict on the first would be taken for one on the workbook.
 */
export async function findArea(archive: Archive, file: FileRequest): Promise<FoundArea> {
  const { dataset, label } = file;
  const workbook = await readWorkbook(archive, label);
  const names = workbook.sheets.map(({ name }) => name);
  const wanted = dataset.sheet !== undefined || names.length === 0 ? choose('sheet', names, file) : undefined;
  const range = parseRange(dataset.range ?? '', label);
  const start = dataset.headerRow ?? 1;
  const filled: { area: Area; rows: SheetRow[] }[] = [];
  for (const sheet of workbook.sheets) {
    if (wanted === undefined ? sheet.hidden : sheet.name !== wanted) continue;
    const area = { archive, workbook, sheet, range, label: names.length > 1 ? `${label} (${sheet.name})` : label };
    const rows: SheetRow[] = [];
    // A few rows above a given header are kept for the merged headings that may be there.
    await readRows(area, (row) => row.number >= start - 5 && rows.push(row) >= HEAD_ROWS);
    if (rows.some(({ number }) => number >= start)) filled.push({ area, rows });
  }
  const [table, ...others] = filled.filter(holdsTable);
  // A long sheet is data even if it has one column.
  const alone = table && others.length === 0 && filled.every((one) => one === table || one.rows.length <= COVER_ROWS);
  if (alone) return { ...table, otherSheets: [] };
  if (filled.length > 1) choose('sheet', names, file);
  if (filled[0]) return { ...filled[0], otherSheets: [] };
  const setting = (['range', 'headerRow'] as const).find((name) => dataset[name]) ?? 'sheet';
  const where = { range: ` in ${dataset.range}`, headerRow: ` from row ${start} on`, sheet: '' }[setting];
  const message = `${label}${wanted === undefined ? '' : ` (${wanted})`} has no filled cell${where}`;
  throw new TieoutError('source', message, { setting, examples: setting === 'sheet' ? names : undefined });
}
