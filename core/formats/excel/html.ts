// Reads the tables of a web page as sheets. Text outside them becomes the titles of the next, or the notes of the last.

import { type Handler, Parser } from 'htmlparser2';
import { Damage } from '../../base/damage.ts';
import { unusedName } from '../../base/words.ts';
import { unreadable } from '../format.ts';
import { KIND } from '../kinds.ts';
import { checkLimit } from '../limits.ts';
import { type HeldSheet, HeldWorkbook } from './held-sheet.ts';
import { htmlCellReader } from './html-cells.ts';
import type { Attributes } from './xml.ts';

const UNSEEN = ['script', 'style', 'title', 'xml', 'template', 'comment'];
const BLOCK = /^(p|div|h[1-6]|li|dt|dd|pre|hr|caption|center|blockquote|section|header|footer|address)$/;
/** The heading that LibreOffice puts above each sheet. */
const SHEET_HEADING = /^Sheet \d+: (.+)$/;

/** Text as a browser lays it out: a run of white space is one space, and there is none at the ends of a line. */
class Flow {
  #text = '';
  /** Asking the text how it ends would copy it for every word. */
  #atLineStart = true;
  #space = false;
  /** A block has ended, so more text starts a new line. */
  #break = false;

  add(text: string, keepSpaces: boolean): void {
    for (const [index, word] of (keepSpaces ? [text] : text.split(/[ \t\r\n\f]+/)).entries()) {
      this.#space ||= index > 0;
      if (word === '') continue;
      if (!this.#atLineStart) this.#text += this.#break ? '\n' : this.#space ? ' ' : '';
      this.#text += word;
      this.#atLineStart = word.endsWith('\n');
      this.#space = this.#break = false;
    }
  }

  newLine(): void {
    this.#text += '\n';
    this.#atLineStart = true;
  }

  endBlock(): void {
    this.#break = true;
  }

  /** Pages fill an empty cell with a line break or a no-break space, so that its border shows. */
  get text(): string {
    return this.#text.trim() === '' ? '' : this.#text;
  }
}

interface OpenTable {
  sheet: HeldSheet;
  row: number;
  column: number;
  /** The last row that a cell from above takes up in each column. */
  takenUntil: number[];
  cell?: { flow: Flow; attributes: Attributes };
  /** The rows in `tfoot`, which belong at the end wherever they are written. */
  footer: ((row: number) => void)[][];
  inFooter: boolean;
}

const spanOf = (text: string | undefined): number => Math.max(Number.parseInt(text ?? '', 10) || 1, 1);

class PageReader implements Partial<Handler> {
  readonly workbook: HeldWorkbook;
  /** The tables that are open, from the outermost in. */
  readonly tables: OpenTable[] = [];
  readonly #readCell = htmlCellReader();
  #last?: OpenTable;
  #outside = new Flow();
  #unseen = 0;
  /** For each open element, whether its white space counts. */
  readonly #keepsSpaces: boolean[] = [];

  constructor(label: string) {
    this.workbook = new HeldWorkbook(label);
    this.workbook.hasFloats = false;
  }

  get #flow(): Flow {
    return this.tables.at(-1)?.cell?.flow ?? this.#outside;
  }

  onopentag(element: string, attributes: Attributes): void {
    const keepsSpaces = element === 'pre' || /mso-spacerun|white-space:\s*pre/.test(attributes.style ?? '');
    this.#keepsSpaces.push(keepsSpaces || Boolean(this.#keepsSpaces.at(-1)));
    const table = this.tables.at(-1);
    if (UNSEEN.includes(element)) this.#unseen++;
    else if (element === 'table') this.#openTable();
    else if (element === 'br') this.#flow.newLine();
    else if (BLOCK.test(element)) this.#flow.endBlock();
    else if (table && element === 'tfoot') table.inFooter = true;
    else if (table && element === 'tr') this.#openRow(table);
    else if (table && (element === 'td' || element === 'th')) {
      this.#closeCell(table);
      if (table.row === 0 && !table.inFooter) this.#openRow(table);
      table.cell = { flow: new Flow(), attributes };
    }
  }

  ontext(text: string): void {
    const keepsSpaces = Boolean(this.#keepsSpaces.at(-1));
    // Excel writes a run of spaces as no-break ones.
    if (this.#unseen === 0) this.#flow.add(keepsSpaces ? text.replaceAll('\u00a0', ' ') : text, keepsSpaces);
  }

  onclosetag(element: string): void {
    this.#keepsSpaces.pop();
    const table = this.tables.at(-1);
    if (UNSEEN.includes(element)) this.#unseen--;
    else if (BLOCK.test(element)) this.#flow.endBlock();
    else if (table && (element === 'td' || element === 'th')) this.#closeCell(table);
    else if (table && element === 'tfoot') table.inFooter = false;
    else if (table && element === 'table') {
      this.#closeCell(table);
      for (const cells of table.footer) {
        table.row++;
        for (const place of cells) place(table.row);
      }
      this.#last = this.tables.pop();
    }
  }

  #openTable(): void {
    checkLimit('nesting', this.tables.length, this.workbook.label);
    checkLimit('tables', this.workbook.sheets.length + 1, this.workbook.label);
    const sheet = this.workbook.addSheet(`Table ${this.workbook.sheets.length + 1}`);
    this.tables.push({ sheet, row: 0, column: 0, takenUntil: [], footer: [], inFooter: false });
  }

  /** Writes the text that has gathered outside the cells into a sheet, with a blank row on each side of it. */
  #writeOutside(table: OpenTable): void {
    const lines = this.#outside.text.split('\n').flatMap((line) => line.trim() || []);
    this.#outside = new Flow();
    if (lines.length === 0) return;
    const name = table.row === 0 && SHEET_HEADING.exec(lines.at(-1) ?? '')?.[1];
    if (name)
      table.sheet.name = unusedName(
        name,
        this.workbook.sheets.map((sheet) => sheet.name),
      );
    if (table.row > 0) table.row++;
    for (const line of name ? lines.slice(0, -1) : lines) table.sheet.set(++table.row, 0, [line, KIND.written]);
    table.row++;
  }

  #openRow(table: OpenTable): void {
    this.#closeCell(table);
    this.#writeOutside(table);
    table.column = 0;
    if (table.inFooter) table.footer.push([]);
    else table.row++;
  }

  #closeCell(table: OpenTable): void {
    if (!table.cell) return;
    const { sheet, takenUntil } = table;
    const { flow, attributes } = table.cell;
    table.cell = undefined;
    while (!table.inFooter && (takenUntil[table.column] ?? 0) >= table.row) table.column++;
    const [column, rows, columns] = [table.column, spanOf(attributes.rowspan), spanOf(attributes.colspan)];
    checkLimit('columns', column + columns, this.workbook.label);
    const value = this.#readCell(flow.text, attributes);
    if (value[1] !== KIND.written) this.workbook.hasFloats = true;
    table.column += columns;
    const footerRow = table.inFooter ? table.footer.at(-1) : undefined;
    if (footerRow) {
      footerRow.push((row) => sheet.set(row, column, value));
      return;
    }
    sheet.set(table.row, column, value);
    sheet.merge(table.row, column, rows, columns);
    for (let taken = column; taken < table.column; taken++) takenUntil[taken] = table.row + rows - 1;
  }

  finish(): HeldWorkbook {
    if (!this.#last) {
      const advice = 'If Excel saved it, its sheets are in the folder beside it: save it as .xlsx.';
      throw unreadable(this.workbook.label, `is a web page with no table in it. ${advice}`);
    }
    this.#writeOutside(this.#last);
    return this.workbook;
  }
}

export async function readHtml(chunks: AsyncIterable<string>, label: string): Promise<HeldWorkbook> {
  const reader = new PageReader(label);
  const parser = new Parser(reader, { recognizeSelfClosing: true, recognizeCDATA: true });
  for await (const chunk of chunks) parser.write(chunk);
  if (reader.tables.length > 0) throw new Damage('it ends inside a table');
  parser.end();
  return reader.finish();
}
