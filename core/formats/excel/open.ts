import { must, TieoutError } from '../../base/errors.ts';
import { uniqueNames, withHeading } from '../../sources/column-names.ts';
import { columnOfKinds, gather } from '../kinds.ts';
import { HEAD_ROWS } from '../layout/header.ts';
import { repeatableHeader } from '../layout/header-repeats.ts';
import { spanOf } from '../layout/left-out-rows.ts';
import { TableBody } from '../layout/table-body.ts';
import { remembered, type StagedTable } from '../staged-table.ts';
import type { FileRequest, FileTable } from '../table.ts';
import { findArea } from './find-area.ts';
import { describeUpper, findHeadings } from './headings.ts';
import { describeAbove, describeOutsideRange } from './left-out-cells.ts';
import { withWorkbook } from './open-workbook.ts';
import { readRows, type SheetRow, type Workbook } from './sheet.ts';

async function readExcel(workbook: Workbook, file: FileRequest): Promise<StagedTable> {
  const { dataset, sample } = file;
  const { area, rows, otherSheets } = await findArea(workbook, file);
  const header = dataset.header !== false;
  // A range that names its first row starts with its header.
  const given = dataset.headerRow ?? (/^\D*\d/.test(dataset.range?.split(':')[0] ?? '') ? area.range.top : undefined);
  const headings = header ? await findHeadings(area, rows, given, dataset) : undefined;
  const firstRow = headings ? headings.bottom + 1 : (given ?? must(rows[0]).number);
  const kinds: number[] = [];
  const table = rows.filter(({ number }) => number >= (headings?.row ?? firstRow));
  const body = new TableBody<SheetRow>(file, {
    header: headings?.row === headings?.bottom ? repeatableHeader(table, dataset) : undefined,
    where: spanOf('row'),
    nameOf: (column) => headings?.names[column] ?? `column ${column + 1}`,
    onRecord(row) {
      for (let column = 0; column < row.cells.length; column++) {
        const text = row.cells[column];
        if (text) kinds[column] = gather(kinds[column], text, row.kinds[column] ?? 0);
      }
    },
  });
  const above: SheetRow[] = [];
  const take = (row: SheetRow): boolean => {
    if (row.number >= firstRow) body.add(row);
    else if (row.number < (headings?.top ?? firstRow) && above.length < HEAD_ROWS) above.push(row);
    return body.count === sample;
  };
  await readRows(area, take, `Reading ${file.label}`);
  const { bottom } = area.range;
  if (Number.isFinite(bottom) && body.count !== sample) {
    // Starting at the range's last row shows whether a blank row follows it.
    const fromBottom = { ...area.range, top: bottom, bottom: Number.POSITIVE_INFINITY };
    await readRows({ ...area, range: fromBottom }, (row) => {
      if (row.number > bottom) body.cutOff.add(row);
      return false;
    });
  }
  const leftOut = [
    ...describeAbove(area, { above, table }, given === undefined ? 'guess' : 'setting'),
    ...(headings ? describeUpper(area, headings) : []),
    ...(body.count === sample ? body.stop() : await body.finish()),
    ...(await describeOutsideRange(area, file)),
    ...otherSheets,
  ];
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
    columns: positions.map((position, index) => {
      const column = columnOfKinds(must(names[index]), kinds[position]);
      return withHeading(column, headings && (headings.names[position] ?? ''));
    }),
    sourceFormat: { emptyIsNull: true, spreadsheet: workbook.hasFloats },
    settings: {
      format: 'excel',
      sheet: area.sheet.name,
      header,
      headerRow: headings?.row ?? firstRow,
      ...(dataset.range ? { range: dataset.range } : {}),
    },
    choices: { sheet: sheets },
    within: sheets.length > 1 ? area.sheet.name : undefined,
    leftOut,
    staged: body.records.finish(),
    positions,
  };
}

/** Opens a sheet of any workbook. One of .xlsx is streamed, so that memory holds little more than the workbook's texts. */
export function openExcel(file: FileRequest): Promise<FileTable> {
  return remembered(file, () => withWorkbook(file, async ({ read }) => readExcel(await read(), file)));
}
