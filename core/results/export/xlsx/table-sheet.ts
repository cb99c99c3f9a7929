// A sheet of rows under a frozen header. Its rows go to a scratch file as they come, so any number fit in memory.
import { createReadStream } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { must } from '../../../base/errors.ts';
import { sum } from '../../../base/sum.ts';
import { lettersWide } from '../../../base/words.ts';
import { columnLetters } from '../../../formats/excel/range.ts';
import type { Cell } from './cell.ts';
import type { SheetColumn } from './columns.ts';
import type { Placement, Styles } from './styles.ts';
import { cellXml, sheetEnds, widthOf } from './xml.ts';

const WIDEST = 50;

/** A header longer than this wraps, unless its cells are as wide. */
const WIDEST_HEADER = 16;
const INDENT = 2;
const FILTER_BUTTON = 5;

/** In characters. More than these would leave no room to scroll in, or be too small to read on paper. */
const MOST_FROZEN = 70;
const MOST_ON_A_PAGE = 280;

const LINE_HEIGHT = 15;
const MOST_LINES = 6;

const linesIn = ({ text }: Cell): number => (text?.includes('\n') ? text.split('\n').length : 1);

interface Slot {
  column: SheetColumn;
  letters: string;
  placement: Placement;
  /** For a cell with line breaks, which Excel shows only where text wraps. */
  wrapped: Placement;
  width: number;
  /** How many more of its cells are numbers than text. */
  numbersOverText: number;
}

export class TableSheet {
  rows = 0;
  readonly #slots: Slot[];
  readonly #styles: Styles;
  readonly #file: string;

  constructor(columns: readonly SheetColumn[], styles: Styles, file: string) {
    this.#styles = styles;
    this.#file = file;
    this.#slots = columns.map((column, i) => ({
      column,
      letters: columnLetters(i),
      placement: { id: `${file} ${i}`, border: 'line', indent: 1 },
      wrapped: { id: `${file} ${i} wrapped`, border: 'line', indent: 1, wrap: true },
      numbersOverText: 0,
      width: column.width ?? 0,
    }));
  }

  /** The header and the rows, as in `A1:F20`. */
  get range(): string {
    return `A1:${this.#slots.at(-1)?.letters}${this.rows + 1}`;
  }

  async append(rows: Iterable<readonly Cell[]>): Promise<void> {
    let xml = '';
    for (const cells of rows) {
      const line = String(++this.rows + 1);
      let row = '';
      let mostLines = 1;
      this.#slots.forEach((slot, i) => {
        const cell = must(cells[i]);
        if (cell.text !== null) slot.numbersOverText += cell.number === undefined ? -1 : 1;
        slot.width = Math.max(slot.width, widthOf(cell));
        const lines = linesIn(cell);
        mostLines = Math.max(mostLines, lines);
        row += cellXml(cell, slot.letters + line, this.#styles.idOf(cell, lines > 1 ? slot.wrapped : slot.placement));
      });
      const height = mostLines > 1 ? ` ht="${Math.min(mostLines, MOST_LINES) * LINE_HEIGHT}" customHeight="1"` : '';
      xml += `<row r="${line}"${height}>${row}</row>`;
    }
    await appendFile(this.#file, xml);
  }

  #widths(): number[] {
    return this.#slots.map(({ column, width }) => {
      const forHeader = Math.min(lettersWide(column.header), WIDEST_HEADER) + FILTER_BUTTON;
      return column.hidden ? 0 : Math.max(Math.min(width + INDENT, WIDEST), forHeader);
    });
  }

  #headerRow(widths: readonly number[]): string {
    const lines = this.#slots.map(({ column }, i) =>
      Math.ceil(lettersWide(column.header) / ((widths[i] || Infinity) - FILTER_BUTTON)),
    );
    const cells = this.#slots.map(({ column, letters, numbersOverText }) => {
      const cell: Cell = { text: column.header, fill: 'header', bold: true };
      // A header on the right keeps clear of its filter button.
      const side = numbersOverText > 0 ? ({ align: 'right', indent: 2 } as const) : { indent: 1 };
      return cellXml(
        cell,
        `${letters}1`,
        this.#styles.idOf(cell, { id: 'header', border: 'rule', wrap: true, ...side }),
      );
    });
    const height = Math.min(Math.max(1, ...lines), 4) * LINE_HEIGHT + 5;
    return `<row r="1" ht="${height}" customHeight="1">${cells.join('')}</row>`;
  }

  #pane(widths: readonly number[]): string {
    const wanted = this.#slots.findLastIndex(({ column }) => column.frozen) + 1;
    const frozen = sum(widths.slice(0, wanted)) <= MOST_FROZEN ? wanted : 0;
    const split = frozen > 0 ? `xSplit="${frozen}" activePane="bottomRight"` : 'activePane="bottomLeft"';
    return `<pane ${split} ySplit="1" topLeftCell="${columnLetters(frozen)}2" state="frozen"/>`;
  }

  /** Ends the sheet, and gives a way to read its XML. */
  finish(): () => Readable {
    const widths = this.#widths();
    const { head, tail } = sheetEnds({
      widths,
      rows: this.rows + 1,
      view: this.#pane(widths),
      afterRows: `<autoFilter ref="${this.range}"/>`,
      gridLines: true,
      print: { landscape: true, pagesWide: Math.ceil(sum(widths) / MOST_ON_A_PAGE), isOnePageTall: false },
    });
    const start = head + this.#headerRow(widths);
    const file = this.rows > 0 ? this.#file : undefined;
    async function* xml(): AsyncGenerator<Buffer> {
      yield Buffer.from(start);
      if (file) yield* createReadStream(file, { highWaterMark: 2 ** 20 });
      yield Buffer.from(tail);
    }
    return () => Readable.from(xml(), { objectMode: false });
  }
}
