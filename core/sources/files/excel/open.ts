import { must, TieoutError } from '../../../base/errors.ts';
import { uniqueNames } from '../../column-names.ts';
import { filledCount, HEAD_ROWS, withoutFooter } from '../header.ts';
import { columnOfKinds, gather } from '../kinds.ts';
import { Stage } from '../stage.ts';
import { remembered, type StagedTable } from '../staged-table.ts';
import { choose, type FileRequest, type FileTable } from '../table.ts';
import { Archive } from './archive.ts';
import { findHeadings } from './headings.ts';
import { parseRange } from './range.ts';
import { type Area, readRows, type SheetRow } from './sheet.ts';
import { readWorkbook } from './workbook.ts';

const COVER_ROWS = 20;

/** False for a cover, or another sheet of notes in one column. */
const holdsTable = ({ rows }: { rows: SheetRow[] }): boolean =>
  rows.filter(({ cells }) => filledCount(cells) > 1).length > 1;

/**
 * The chosen sheet, or else the only visible one that holds a table, with its first rows. Among several, none is
 * assumed: a verdict on the first would be taken for one on the workbook.
 */
async function findArea(archive: Archive, file: FileRequest): Promise<{ area: Area; rows: SheetRow[] }> {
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
  if (alone) return table;
  if (filled.length > 1) choose('sheet', names, file);
  if (filled[0]) return filled[0];
  const setting = (['range', 'headerRow'] as const).find((name) => dataset[name]) ?? 'sheet';
  const where = { range: ` in ${dataset.range}`, headerRow: ` from row ${start} on`, sheet: '' }[setting];
  const message = `${label}${wanted === undefined ? '' : ` (${wanted})`} has no filled cell${where}`;
  throw new TieoutError('source', message, { setting, examples: setting === 'sheet' ? names : undefined });
}

async function readExcel(archive: Archive, file: FileRequest): Promise<StagedTable> {
  const { dataset, sample } = file;
  const { area, rows } = await findArea(archive, file);
  const header = dataset.header !== false;
  // A range that names its first row starts with its header.
  const given = dataset.headerRow ?? (/^\D*\d/.test(dataset.range?.split(':')[0] ?? '') ? area.range.top : undefined);
  const headings = header ? await findHeadings(area, rows, given) : undefined;
  const firstRow = headings ? headings.bottom + 1 : (given ?? must(rows[0]).number);
  const stage = new Stage(file.session);
  const kinds: number[] = [];
  const keep = withoutFooter(dataset.footerRows ?? 0, (row: SheetRow) => {
    stage.add(row.cells);
    for (let column = 0; column < row.cells.length; column++) {
      const text = row.cells[column];
      if (text) kinds[column] = gather(kinds[column], text, row.kinds[column] ?? 0);
    }
  });
  const take = (row: SheetRow): boolean => {
    if (row.number >= firstRow) keep(row);
    return stage.count === sample;
  };
  await readRows(area, take, `Reading ${file.label}`);
  const width = Math.max(kinds.length, headings?.names.length ?? 0);
  const left = dataset.range ? 0 : kinds.findIndex(Boolean);
  const positions = [...Array(width).keys()].filter((column) =>
    headings ? kinds[column] || headings.named(column) : column >= left,
  );
  if (positions.length === 0)
    throw new TieoutError('source', `${area.label} has no rows above its footer`, { setting: 'footerRows' });
  const names = uniqueNames(positions.map((column) => headings?.names[column]));
  const sheets = area.workbook.sheets.map(({ name }) => name);
  return {
    columns: names.map((name, index) => columnOfKinds(name, kinds[must(positions[index])])),
    spelling: { emptyIsNull: true, spreadsheet: true },
    settings: {
      ...{ format: 'excel', sheet: area.sheet.name, header, headerRow: headings?.row ?? firstRow },
      ...(dataset.range ? { range: dataset.range } : {}),
    },
    choices: { sheet: sheets },
    within: sheets.length > 1 ? area.sheet.name : undefined,
    staged: stage.finish(),
    positions,
  };
}

/** Opens a sheet of an .xlsx workbook, streaming it so that memory holds little more than the workbook's texts. */
export function openExcel(file: FileRequest): Promise<FileTable> {
  return remembered(file, () => Archive.with(file, (archive) => readExcel(archive, file)));
}
