// Reads .xls and .xlsb workbooks with SheetJS, taking from it only the stored values and their number formats.

import * as SheetJS from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel';
import { Damage } from '../../base/damage.ts';
import { unreadable, type WorkbookKind } from '../format.ts';
import { KIND } from '../kinds.ts';
import { LIMITS } from '../limits.ts';
import { booleanCell, type CellValue, numberReaders } from './numbers.ts';
import { protectedWorkbook } from './sheet.ts';
import { checkRecords } from './xls-records.ts';

SheetJS.set_cptable(codePages);

const OPTIONS: SheetJS.ParsingOptions = {
  type: 'buffer',
  dense: true,
  cellNF: true,
  cellText: false,
  cellHTML: false,
  cellFormula: false,
  cellDates: false,
};

const ERRORS: Record<number, string> = {
  0: '#NULL!',
  7: '#DIV/0!',
  15: '#VALUE!',
  23: '#REF!',
  29: '#NAME?',
  36: '#NUM!',
  42: '#N/A',
  43: '#GETTING_DATA',
};

const BUILT_IN_FORMATS = 164;
/** Stands before the number of a built-in format, in place of its pattern. */
const BUILT_IN = '\0';
/** The built-in formats that SheetJS lacks and Excel does not spell out are the East Asian and Thai dates and times. */
const UNLISTED_FORMAT = 'h:mm';

/** A cell's pattern, or the number of its built-in format. */
function numberFormatOf(cell: SheetJS.CellObject): string | number {
  const format = String(cell.z ?? ('z' in cell ? UNLISTED_FORMAT : 'General'));
  return format.startsWith(BUILT_IN) ? Number(format.slice(1)) : format;
}

/** A sheet in a form that passes quickly between threads. */
export interface FlatSheet {
  name: string;
  hidden: boolean;
  texts: string[];
  /** Three for each text: its row from 1, its column from 0 and its kind. */
  places: number[];
  merges: SheetJS.Range[];
}

const MOST_ROWS = 2 ** 20;

function cellsOf(
  sheet: SheetJS.WorkSheet,
  readerOf: ReturnType<typeof numberReaders>,
): Pick<FlatSheet, 'texts' | 'places'> {
  const cellValue = (cell: SheetJS.CellObject): CellValue => {
    if (cell.t === 'n') return readerOf(numberFormatOf(cell))(String(cell.v));
    if (cell.t === 'b') return booleanCell(Boolean(cell.v));
    if (cell.t === 'e') return [ERRORS[Number(cell.v)] ?? '#VALUE!', KIND.written];
    return [String(cell.v ?? ''), KIND.written];
  };
  const rows: SheetJS.CellObject[][] = sheet['!data'] ?? [];
  const texts: string[] = [];
  const places: number[] = [];
  if (rows.length > MOST_ROWS) throw new Damage('a cell has no place');
  // Unlike a loop, forEach passes over the holes of these sparse arrays.
  rows.forEach((cells, row) => {
    if (cells.length > LIMITS.columns.most) throw new Damage('a cell has no place');
    cells.forEach((cell, column) => {
      const [text, kind] = cellValue(cell);
      texts.push(text);
      places.push(row + 1, column, kind);
    });
  });
  return { texts, places };
}

function sheetsOf(book: SheetJS.WorkBook): FlatSheet[] {
  const readerOf = numberReaders(Boolean(book.Workbook?.WBProps?.date1904));
  const hidden = book.Workbook?.Sheets?.filter(({ Hidden }) => Hidden).map(({ name }) => name) ?? [];
  return book.SheetNames.flatMap((name) => {
    // SheetJS leaves out a sheet that it cannot read, without a word.
    const sheet = Object.hasOwn(book.Sheets, name) ? book.Sheets[name] : undefined;
    if (!sheet) throw new Damage(`sheet ${name} cannot be read`);
    if (sheet['!type']) return [];
    return { name, hidden: hidden.includes(name), merges: sheet['!merges'] ?? [], ...cellsOf(sheet, readerOf) };
  });
}

/** The records in a compound file, which is also what holds a newer workbook that has a password. */
function recordsIn(bytes: Buffer, label: string): Buffer {
  const container = SheetJS.CFB.read(bytes, { type: 'buffer' });
  const find = (name: string) => SheetJS.CFB.find(container, name);
  if (find('EncryptedPackage')) throw protectedWorkbook(label);
  const stream = find('/Workbook') ?? find('/Book');
  if (!stream) throw unreadable(label, 'is an Office document, but not a workbook.');
  if (!(stream.content?.length >= stream.size)) throw new Damage('its end is missing');
  return Buffer.from(stream.content);
}

/** Before Excel 5, and from some exporters still, an .xls file is the records themselves. A zip is an .xlsb. */
export function readBinary(bytes: Buffer, kind: WorkbookKind, label: string): FlatSheet[] {
  if (kind === 'zip') return sheetsOf(SheetJS.read(bytes, OPTIONS));
  const records = kind === 'compound' ? recordsIn(bytes, label) : bytes;
  checkRecords(records, label);
  // SheetJS keeps the formats of the workbook before, and lacks some of the built-in ones.
  for (let id = 0; id < BUILT_IN_FORMATS; id++) SheetJS.SSF.load(BUILT_IN + id, id);
  return sheetsOf(SheetJS.read(records, OPTIONS));
}
