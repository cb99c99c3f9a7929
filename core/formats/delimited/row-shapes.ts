// Checks that each row of delimited text is as wide as its table. One that is not ends the table, or is an error.
import { must, type Remedy, TieoutError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';
import type { LeftOut } from '../../sources/left-out.ts';
import { extent, type Line } from '../layout/header.ts';
import { LeftOutRows, spanOf } from '../layout/left-out-rows.ts';
import { looksLikeRecord } from '../layout/table-end.ts';
import { asTotalRow } from '../layout/total-row.ts';
import type { Cells } from '../stage.ts';
import type { FileRequest } from '../table.ts';
import { type Layout, settingsForLines, TEXT_FORMULA } from './layout.ts';

/** How many rows after a short one may still be the same footer. */
const FOOTER_ROWS = 20;

export class RowShapes {
  readonly #file: FileRequest;
  readonly #layout: Layout;
  readonly #width: number;
  #admitted = 0;
  /** Blank lines stand among the records, so one does not end the table. */
  #isSpacedOut = false;
  /** The first row with too few cells, and the number of rows from it on. */
  #short?: { line: Line; rows: number };
  /** What follows the table, from the first row that does not fit it. */
  #below?: { first: Line; rows: LeftOutRows; hasHeader: boolean };

  constructor(file: FileRequest, layout: Layout) {
    this.#file = file;
    this.#layout = layout;
    this.#width = layout.margin + layout.names.length;
  }

  /** The row if it belongs to the table. `above` are the last rows that did. */
  admit(line: Line, above: readonly Line[]): Line | undefined {
    const { margin, formulas } = this.#layout;
    const cells = formulas ? line.cells.map((text) => text?.replace(TEXT_FORMULA, '$1') || null) : line.cells;
    if (this.#below) return this.#leaveOut(line, above);
    if (this.#short) {
      if (cells.length >= this.#width || ++this.#short.rows > FOOTER_ROWS) throw this.#misfit(this.#short.line);
      return undefined;
    }
    const isShort = cells.length < this.#width && !this.#file.dataset.shortRows;
    const isLong = cells.length > this.#width && extent(cells) > this.#width;
    const isInMargin = margin > 0 && cells.findIndex(Boolean) < margin;
    if (!isShort && !isLong && !isInMargin) {
      this.#isSpacedOut ||= this.#admitted > 1 && Boolean(above.at(-1)?.afterBlank);
      this.#admitted++;
      return formulas ? { ...line, cells } : line;
    }
    if (line.afterBlank && this.#admitted > 0 && !this.#isSpacedOut && !this.#file.dataset.keepAllRows) {
      const region = {
        part: 'below',
        by: 'guess',
        position: 'below the table',
        where: spanOf('line'),
        isBelowTable: true,
      } as const;
      const records = above.map((one) => one.cells);
      // A total of another width cannot be verified, so it counts as a row too.
      const mayBeRecord = (row: Cells): boolean =>
        row.length > this.#width || looksLikeRecord(row, records) || asTotalRow(row, records) !== undefined;
      const rows = new LeftOutRows({ ...region, mayBeRecord, compare: settingsForLines });
      this.#below = { first: line, rows, hasHeader: false };
      return this.#leaveOut(line, above);
    }
    if (isLong || isInMargin) throw this.#misfit(line);
    this.#short = { line, rows: 1 };
    return undefined;
  }

  #leaveOut(line: Line, above: readonly Line[]): undefined {
    const below = must(this.#below);
    if (line.cells.length === this.#width && !below.hasHeader) {
      // Records that go on without a header of their own show that the table had not ended.
      const records = above.map(({ cells }) => cells);
      if (looksLikeRecord(line.cells, records)) throw this.#misfit(below.first);
      below.hasHeader = true;
    }
    below.rows.add(line);
    return undefined;
  }

  /** Gives what was left out below the table. Throws if the file ends in rows that may have been cut short. */
  finish(): LeftOut[] {
    if (!this.#short) return this.#below?.rows.finish() ?? [];
    const rows = this.#short.rows + (this.#file.dataset.footerRows ?? 0);
    const advice = `The file may be cut short. If this starts a footer, skip ${counted(rows, 'footer row')}.`;
    throw this.#error(this.#short.line, advice, { setting: 'footerRows', examples: [String(rows)] });
  }

  #misfit(line: Line): TieoutError {
    if (extent(line.cells) > this.#width) {
      const advice = 'A cell may hold the delimiter without quotes, or the header may be on another line.';
      return this.#error(line, advice, { setting: this.#admitted === 0 ? 'headerRow' : 'delimiter' });
    }
    if (line.cells.findIndex(Boolean) < this.#layout.margin) {
      return this.#error(line, 'Give the first column a name.', { setting: 'headerRow' });
    }
    return this.#error(line, 'Allow short rows if they only leave out empty cells.', { setting: 'shortRows' });
  }

  #error({ cells, number }: Line, advice: string, remedy: Remedy): TieoutError {
    const { margin, names, header } = this.#layout;
    const last = cells.length > this.#width ? Math.max(extent(cells), this.#width) : cells.length;
    const found = cells.findIndex(Boolean) < margin ? last : last - margin;
    const cause = `${counted(found, 'field')} found where ${header ? 'the header' : 'the first row'} has ${names.length}`;
    return new TieoutError('source', `${this.#file.label}, line ${number}: ${cause}. ${advice}`, remedy);
  }
}
