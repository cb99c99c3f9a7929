// A sheet that is held in memory, for the kinds of workbook that cannot be read one sheet at a time.

import { setImmediate } from 'node:timers/promises';
import { Damage } from '../../base/damage.ts';
import { checkLimit } from '../limits.ts';
import type { CellValue } from './numbers.ts';
import { type Range, referenceOf } from './range.ts';
import {
  type Area,
  checkPlace,
  type Sheet,
  type SheetRow,
  type TakeRow,
  unsavedFormula,
  type Workbook,
} from './sheet.ts';

/** So many rows are passed on between two chances to cancel. */
const ROWS_AT_ONCE = 20_000;

/** The sheets of one workbook, which share the limit on cells. */
export class HeldWorkbook implements Omit<Workbook, 'signal'> {
  readonly sheets: HeldSheet[] = [];
  readonly label: string;
  hasFloats = true;
  #cells = 0;

  constructor(label: string) {
    this.label = label;
  }

  addSheet(name: string, hidden = false): HeldSheet {
    const sheet = new HeldSheet(this, name, hidden);
    this.sheets.push(sheet);
    return sheet;
  }

  countCell(row: number, column: number): void {
    checkPlace(row, column);
    checkLimit('columns', column + 1, this.label);
    checkLimit('heldCells', ++this.#cells, this.label);
  }
}

/** Rows count from 1, and columns from 0. */
export class HeldSheet implements Sheet {
  name: string;
  hidden: boolean;
  readonly #workbook: HeldWorkbook;
  readonly #rows = new Map<number, SheetRow>();
  readonly #merges: Range[] = [];
  readonly #unsaved: { row: number; column: number }[] = [];

  constructor(workbook: HeldWorkbook, name: string, hidden: boolean) {
    this.#workbook = workbook;
    this.name = name;
    this.hidden = hidden;
  }

  set(number: number, column: number, [text, kind]: CellValue): void {
    if (text === '') return;
    this.#workbook.countCell(number, column);
    const row = this.#rows.getOrInsertComputed(number, () => ({ number, cells: [], kinds: [] }));
    if (row.cells[column]) throw new Damage(`it has cell ${referenceOf(column, number)} twice`);
    row.cells[column] = text.toWellFormed();
    row.kinds[column] = kind;
  }

  /** Notes a formula that has no saved result. */
  setUnsaved(row: number, column: number): void {
    this.#workbook.countCell(row, column);
    this.#unsaved.push({ row, column });
  }

  /** Merges the cells from this one on, if they are more than one. */
  merge(top: number, left: number, rows: number, columns: number): void {
    if (rows > 1 || columns > 1) this.#merges.push({ top, left, bottom: top + rows - 1, right: left + columns - 1 });
  }

  async merges(): Promise<Range[]> {
    return this.#merges;
  }

  async rows({ workbook, range, label }: Area, take: TakeRow, stage?: string): Promise<void> {
    const { top, bottom, left, right } = range;
    const isInRows = (row: number): boolean => top <= row && row <= bottom;
    const unsaved = this.#unsaved.find(({ row, column }) => isInRows(row) && left <= column && column <= right);
    if (stage && unsaved) throw unsavedFormula(label, referenceOf(unsaved.column, unsaved.row));

    const rows = [...this.#rows.values()].filter(({ number }) => isInRows(number)).sort((a, b) => a.number - b.number);
    let lastFilled = 0;
    for (const [index, { number, cells, kinds }] of rows.entries()) {
      if (index % ROWS_AT_ONCE === 0) await setImmediate(undefined).then(() => workbook.signal.throwIfAborted());
      const end = cells.findLastIndex((text, column) => text && column <= right) + 1;
      if (end <= left) continue;
      const afterBlank = number > lastFilled + 1;
      lastFilled = number;
      if (take({ number, afterBlank, cells: cells.slice(left, end), kinds: kinds.slice(left, end) })) return;
    }
  }
}
