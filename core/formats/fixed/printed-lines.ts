// Sorts the lines of fixed-width or printed text into rows and all the rest, which is listed as left out.
import { TieoutError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';
import type { LeftOut } from '../../sources/left-out.ts';
import { settingsForLines } from '../delimited/layout.ts';
import type { Line } from '../layout/header.ts';
import { digestOfRows, LeftOutRows, sampleOf, spanOf } from '../layout/left-out-rows.ts';
import { filledCells, isFigure } from '../layout/shapes.ts';
import { describeTitles } from '../layout/titles.ts';
import type { Cells } from '../stage.ts';
import type { FileRequest } from '../table.ts';
import { asLine, type FixedLayout } from './layout.ts';
import { isClientError, isClientMessage, isRule, looseCells, rowCountIn, type TextLine } from './lines.ts';

const SAMPLED_LINES = 5;
/** A shorter run of dashes may be what a record has for a missing value. */
const DRAWN_RUN = /[-=]{5}/;
/** The numbered lines of a statement that SQL*Plus echoes. */
const ECHOED = /^ *\d+\*? {1,2}\S/;
/** The top of a page: the day of printing, a title and the page's number. */
const DATED_PAGE = /^\d+[-./]\d+[-./]\d+ {2,}(\S.{0,200}?) {2,}(page\W*|seite\W*)?\d{1,5}$/i;
/** SAP marks a row of totals with stars. */
const STARS = /^\*+$/;

export class PrintedLines {
  readonly #file: FileRequest;
  readonly #layout: FixedLayout;
  readonly #take: (row: Line) => void;
  readonly #width: number;
  /** The titles and the header, which each page may print again. */
  readonly #titleKeys: Set<string>;
  readonly #headerKeys: Set<string>;
  #isAtTopOfPage = false;
  readonly #titles: TextLine[] = [];
  /** Rules, messages and the headings of later pages. */
  readonly #drawn = { count: 0, first: [] as Cells[] };
  readonly #outside: LeftOutRows;
  /** The last row, which the next line may show to be the header of another table. */
  #held?: Line;
  #lastRow = 0;
  #starredRows = 0;
  #hasEnded = false;
  #rowCount?: { line: TextLine; count: number };

  constructor(file: FileRequest, layout: FixedLayout, width: number, take: (row: Line) => void) {
    this.#file = file;
    this.#layout = layout;
    this.#take = take;
    this.#width = width;
    let isInStatement = false;
    for (const line of layout.above) {
      isInStatement = line.text.startsWith('SQL>') || (isInStatement && !line.afterBlank && ECHOED.test(line.text));
      if (isInStatement || isRule(line.text) || isClientMessage(line.text)) this.#draw(line);
      else this.#titles.push({ ...line, text: this.#withoutPage(line.text) });
    }
    const keysOf = (lines: TextLine[]): Set<string> => new Set(lines.map(({ text }) => this.#pageKey(text)));
    const { header, keepAllRows } = file.dataset;
    this.#titleKeys = keysOf(keepAllRows ? [] : this.#titles);
    this.#headerKeys = keysOf(keepAllRows || header === false ? [] : layout.heading);
    this.#lastRow = (layout.heading.at(-1)?.number ?? 0) + (layout.rule ? 1 : 0);
    this.#outside = new LeftOutRows({
      part: 'below',
      by: 'guess',
      position: 'outside the table',
      where: spanOf('line'),
      isBelowTable: true,
      mayBeRecord: (cells) => 2 * cells.length >= width,
      compare: settingsForLines,
    });
  }

  /** A line without what differs between pages. Where records are framed, a bare number can be the page's too. */
  #withoutPage(text: string): string {
    const [, title, word] = DATED_PAGE.exec(text) ?? [];
    if (title && (word || this.#layout.cutter.isFramed)) return title;
    return text.replace(/\b(page|seite)\W*\d+/i, '$1');
  }

  #pageKey(text: string): string {
    return looseCells(this.#withoutPage(text)).join('\t');
  }

  #draw({ text }: TextLine): void {
    if (this.#drawn.count++ < SAMPLED_LINES) this.#drawn.first.push([text]);
  }

  #release(): void {
    if (this.#held) this.#take(this.#held);
    this.#held = undefined;
  }

  /** Takes each line under the header. */
  add(line: TextLine): void {
    const { text } = line;
    const count = rowCountIn(text);
    if (count !== undefined && !this.#hasEnded) {
      this.#rowCount = { line, count };
      this.#hasEnded = true;
    } else if (isRule(text) && (text === this.#layout.rule || DRAWN_RUN.test(text))) this.#addRule(line);
    else if (isClientMessage(text) || count !== undefined) this.#draw(line);
    else if (this.#hasEnded) this.#outside.add(asLine(line));
    else if (line.afterBlank && isClientError(text) && !this.#isLeftOutBySetting(line)) throw this.#cutShort(line);
    else if (this.#isPageHeading(line)) this.#draw(line);
    else this.#addRow(line);
  }

  /** With no rule under it or title over it, a repeat of the header may be a record, as it may in delimited text. */
  #isPageHeading({ text }: TextLine): boolean {
    const key = this.#pageKey(text);
    const isHeader = this.#headerKeys.has(key) && (this.#layout.rule !== undefined || this.#isAtTopOfPage);
    this.#isAtTopOfPage = isHeader || this.#titleKeys.has(key);
    return this.#isAtTopOfPage;
  }

  #addRule(line: TextLine): void {
    const held = this.#held;
    const isUnderNames = held?.afterBlank && held.number === line.number - 1 && !held.cells.some(isFigure);
    if (held && isUnderNames && line.text !== this.#layout.rule) {
      this.#outside.add({ ...held, cells: filledCells(held.cells) });
      this.#held = undefined;
      this.#hasEnded = true;
    }
    this.#draw(line);
  }

  #addRow(line: TextLine): void {
    const { text, number, afterBlank } = line;
    const { cutter } = this.#layout;
    const cells = cutter.cut(text);
    const followsRow = number === this.#lastRow + 1;
    if (!cells && followsRow && !this.#isLeftOutBySetting(line) && (!cutter.isFramed || text.includes('|')))
      throw this.#misfit(line);
    if (!cells) this.#outside.add({ ...asLine(line), afterBlank: afterBlank || followsRow });
    else if (cells.some(Boolean)) {
      this.#release();
      this.#held = { cells, number, afterBlank };
      if (STARS.test(cells[0] ?? '')) this.#starredRows++;
    }
    if (cells) this.#lastRow = number;
  }

  #isLeftOutBySetting({ number }: TextLine): boolean {
    return number > (this.#file.dataset.lastRow ?? number);
  }

  #cutShort({ number }: TextLine): TieoutError {
    const cause =
      'the query ended in an error, so rows may be missing. Spool it again, or set the last line of the table.';
    return new TieoutError('source', `${this.#file.label}, line ${number}: ${cause}`, { setting: 'lastRow' });
  }

  #misfit({ number }: TextLine): TieoutError {
    const { widths } = this.#layout.cutter;
    const cause = widths
      ? 'its text does not fit the columns of the lines above. Set their widths, or the last line of the table.'
      : `it does not have the header's ${counted(this.#width, 'cell')}. The file may be cut short, or a cell may hold a line break.`;
    return new TieoutError('source', `${this.#file.label}, line ${number}: ${cause}`, {
      setting: widths ? 'widths' : 'lastRow',
    });
  }

  /** Passes on the last row. */
  end(): void {
    const cells = this.#held?.cells ?? [];
    const isOnlyTotal = this.#starredRows === 1 && STARS.test(cells[0] ?? '') && !this.#file.dataset.keepAllRows;
    if (isOnlyTotal && this.#layout.cutter.isFramed && cells.includes(null) && cells.some(isFigure)) cells[0] = 'Total';
    this.#release();
  }

  /** All that was no row. `counts` are those of the records, without and with a last row of totals, if they are known. */
  leftOut(table: readonly Line[], counts?: number[]): LeftOut[] {
    const by = this.#file.dataset.headerRow ? 'setting' : 'guess';
    // A rule sets the titles apart from the table, as a blank line does.
    const setApart = table.map((line, index) =>
      index === 0 && this.#layout.rule ? { ...line, afterBlank: true } : line,
    );
    const titles = describeTitles(this.#titles.map(asLine), setApart, {
      by,
      where: spanOf('line'),
      compare: settingsForLines,
    });
    return [...titles, ...this.#describeDrawn(), ...this.#describeCount(counts), ...this.#outside.finish()];
  }

  #describeDrawn(): LeftOut[] {
    const { count, first } = this.#drawn;
    if (count === 0) return [];
    const why = 'rules, prompts or the headings of pages';
    return [
      {
        kind: 'prose',
        part: 'rules',
        where: counted(count, 'line'),
        why,
        by: 'guess',
        sample: sampleOf(first),
        digest: digestOfRows(first),
      },
    ];
  }

  #describeCount(counts: number[] | undefined): LeftOut[] {
    if (!this.#rowCount || !counts) return [];
    const { line, count } = this.#rowCount;
    const agrees = counts.includes(count);
    const why = agrees
      ? `a count, which agrees with the ${counted(count, 'row')} above it`
      : `it counts ${counted(count, 'row')}, but there are ${counts[0]}, so rows may be missing or run over several lines`;
    const sample = [[line.text]];
    const where = `line ${line.number}`;
    return [
      {
        kind: agrees ? 'control-total' : 'wrong-total',
        part: 'total',
        where,
        why,
        by: 'guess',
        sample,
        digest: digestOfRows(sample),
      },
    ];
  }
}
