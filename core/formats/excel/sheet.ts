import { TieoutError } from '../../base/errors.ts';
import { KIND } from '../kinds.ts';
import type { Line } from '../layout/header.ts';
import { checkLimit } from '../limits.ts';
import type { Archive, Attributes } from './archive.ts';
import { readIsoMoment } from './numbers.ts';
import { columnOf, parseRange, type Range, referenceOf } from './range.ts';
import { cellString, type Sheet, type Workbook } from './workbook.ts';

export interface SheetRow extends Line {
  kinds: number[];
}

/** A block of one sheet. */
export interface Area {
  archive: Archive;
  workbook: Workbook;
  sheet: Sheet;
  range: Range;
  label: string;
}

function readCell({ t: type, s: style }: Attributes, written: string, workbook: Workbook): [string, number] {
  switch (type) {
    case 's': {
      const text = workbook.strings[Number(written)];
      if (text === undefined) throw new Error('a cell refers to a text that is missing');
      return [text, KIND.written];
    }
    case 'b':
      return [written === '1' || written === 'true' ? 'TRUE' : 'FALSE', KIND.boolean];
    case 'd':
      return readIsoMoment(written);
    case 'str':
    case 'inlineStr':
    case 'e':
      return [cellString(written), KIND.written];
    default:
      return written.trim() ? (workbook.styles[Number(style ?? 0)] ?? workbook.plain)(written) : ['', 0];
  }
}

/**
 * Passes the filled rows of an area to `take` until that gives true. Cells count from the area's left edge. With a
 * `stage`, this is the reading that counts: it reports progress, and refuses formulas that were never worked out.
 */
export async function readRows(area: Area, take: (row: SheetRow) => boolean, stage?: string): Promise<void> {
  const { workbook, range, label } = area;
  let row: SheetRow = { number: 0, cells: [], kinds: [] };
  let lastFilled = 0;
  let column = -1;
  let attributes: Attributes = {};
  let written = '';
  let [inValue, phonetic, formula, done] = [false, false, false, false];
  /** The first formula, while all of them have 0 for a result: some programs write that in place of one. */
  let zeroFormula: string | undefined;
  let workedOut = !workbook.uncalculated;
  const unsaved = (reference: string): TieoutError => {
    const cause = 'its formula has no saved result. Open the workbook in Excel and save it.';
    return new TieoutError('source', `${label}, cell ${reference}: ${cause}`, { setting: 'file' });
  };
  const endCell = (): void => {
    if (done || row.number < range.top || column < range.left || column > range.right) return;
    if (formula && stage) {
      if (written === '' && attributes.t !== 'str') throw unsaved(referenceOf(column, row.number));
      workedOut ||= written !== '0';
      zeroFormula ??= referenceOf(column, row.number);
    }
    if (written === '') return;
    checkLimit('columns', column + 1, label);
    const [text, kind] = readCell(attributes, written, workbook);
    if (text === '') return;
    row.cells[column - range.left] = text;
    row.kinds[column - range.left] = kind;
  };
  const handlers = {
    open(name: string, read: () => Attributes) {
      if (name === 'c') {
        attributes = read();
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        written = '';
        formula = false;
      } else if (name === 'v') inValue = true;
      else if (name === 't' && !phonetic) {
        inValue = attributes.t === 'inlineStr';
      } else if (name === 'row') {
        row = { number: Number(read().r ?? row.number + 1), cells: [], kinds: [] };
        column = -1;
        done ||= row.number > range.bottom;
      } else if (name === 'f') formula = true;
      else if (name === 'is') written = '';
      else if (name === 'rPh') phonetic = true;
    },
    text(text: string) {
      if (inValue) written += text;
    },
    close(name: string) {
      inValue = false;
      if (name === 'c') endCell();
      else if (name === 'rPh') phonetic = false;
      else if (name === 'row' && !done && row.cells.length > 0) {
        row.afterBlank = row.number > lastFilled + 1;
        lastFilled = row.number;
        done = take(row);
      }
    },
    done: () => done,
  };
  await area.archive.parse(area.sheet.part, handlers, 'sheet', stage);
  if (zeroFormula && !workedOut) throw unsaved(zeroFormula);
}

/** The merged cells that start at or above a row. They are listed after all the rows, which are only skimmed. */
export async function readMerges({ archive, sheet, range, label }: Area, lastRow: number): Promise<Range[]> {
  const merges: Range[] = [];
  let rest = '';
  for await (const chunk of archive.text(sheet.part, 'sheet')) {
    const text = rest + chunk;
    const end = text.lastIndexOf('>') + 1;
    rest = text.slice(end).slice(-200);
    for (const [, cells = ''] of text
      .slice(0, end)
      .matchAll(/[<:]mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)["'][^<>]*>/g)) {
      const { top, bottom, left, right } = parseRange(cells, label);
      if (top <= lastRow) merges.push({ top, bottom, left: left - range.left, right: right - range.left });
    }
  }
  return merges;
}
