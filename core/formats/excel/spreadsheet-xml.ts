// Reads an XML Spreadsheet 2003, which accounting systems save under the name .xls.

import { KIND } from '../kinds.ts';
import { type HeldSheet, HeldWorkbook } from './held-sheet.ts';
import { booleanCell, type CellValue, numberReaders, readIsoMoment } from './numbers.ts';
import { checkPlace } from './sheet.ts';
import { type Attributes, plainAttributes, type XmlHandlers, xmlText } from './xml.ts';

/** Formats that are given by a name. Those that are not listed, such as `Standard`, show a plain number. */
const NAMED_FORMATS: [RegExp, string][] = [
  [/^(General|Long|Medium|Short) Date$/, 'yyyy-mm-dd'],
  [/^(Long|Medium|Short) Time$/, 'h:mm'],
  [/^Euro Currency$/, '[$€]0.00'],
  [/^(General Number|Currency|Fixed|Standard|Percent|Scientific|Yes\/No|True\/False|On\/Off|)$/, 'General'],
];

const DAY_MS = 86_400_000;
/** Excel writes a time or a duration as a moment that counts from here. LibreOffice counts from the day before. */
const DAY_ZERO = '1899-12-31';
const FIRST_TRUE_DAY = '1900-03-01';

interface OpenCell {
  attributes: Attributes;
  type?: string;
  text: string;
}

export class SpreadsheetXmlReader implements XmlHandlers {
  readonly #workbook: HeldWorkbook;
  readonly #patterns = new Map<string, string>();
  readonly #readerOf = numberReaders();
  #style = '';
  #sheet?: HeldSheet;
  #tableStyle?: string;
  #columnStyles: { from: number; to: number; style?: string }[] = [];
  #row: { number: number; style?: string } = { number: 0 };
  /** The first row and column, from 1, that the last ones and their spans leave free. */
  #next = { row: 1, column: 1 };
  #cell?: OpenCell;
  #inComment = false;
  /** Takes the text of the element that is open. */
  #takeText?: (text: string) => void;

  constructor(label: string) {
    this.#workbook = new HeldWorkbook(label);
  }

  open(element: string, read: () => Attributes): void {
    if (element === 'Comment') this.#inComment = true;
    if (this.#inComment) return;
    const attributes = plainAttributes(read());
    const { Index: index, Span: span = 0, StyleID: style } = attributes;
    const cell = this.#cell;
    if (element === 'Data' && cell) {
      cell.type = attributes.Type ?? 'String';
      this.#takeText = (text) => {
        cell.text += text;
      };
    } else if (element === 'Cell') {
      this.#cell = { attributes, text: '' };
    } else if (element === 'Row') {
      this.#row = { number: Number(index ?? this.#next.row), style };
      this.#next = { row: this.#row.number + Number(span) + 1, column: 1 };
    } else if (element === 'Column') {
      const from = Number(index ?? (this.#columnStyles.at(-1)?.to ?? 0) + 1);
      this.#columnStyles.push({ from, to: from + Number(span), style });
    } else if (element === 'Table') this.#tableStyle = style;
    else this.#openOutsideTable(element, attributes);
  }

  #openOutsideTable(
    element: string,
    { ID: id = '', Parent: parent = '', Format: format = '', Name: name }: Attributes,
  ): void {
    if (element === 'Style') {
      this.#style = id;
      this.#patterns.set(id, this.#patterns.get(parent) ?? 'General');
    } else if (element === 'NumberFormat') {
      this.#patterns.set(this.#style, NAMED_FORMATS.find(([named]) => named.test(format))?.[1] ?? format);
    } else if (element === 'Worksheet') {
      this.#sheet = this.#workbook.addSheet(name ?? `Sheet${this.#workbook.sheets.length + 1}`);
      this.#columnStyles = [];
      this.#next.row = 1;
    } else if (element === 'Visible') {
      this.#takeText = (text) => {
        if (this.#sheet && text.includes('Hidden')) this.#sheet.hidden = true;
      };
    }
  }

  text(text: string): void {
    this.#takeText?.(xmlText(text));
  }

  close(element: string): void {
    if (element === 'Comment') this.#inComment = false;
    else if (element === 'Data' || element === 'Visible') this.#takeText = undefined;
    else if (element === 'Cell' && this.#cell) this.#closeCell(this.#cell);
  }

  #cellValue({ attributes, type, text }: OpenCell, column: number): CellValue {
    if (type === 'String' || type === 'Error' || text.trim() === '') return [text, KIND.written];
    const written = text.trim();
    if (type === 'Boolean') return booleanCell(written === '1' || written.toLowerCase() === 'true');
    const ofColumn = this.#columnStyles.find(({ from, to }) => from <= column && column <= to)?.style;
    const style = attributes.StyleID ?? this.#row.style ?? ofColumn ?? this.#tableStyle ?? 'Default';
    const pattern = this.#patterns.get(style) ?? 'General';
    if (type !== 'DateTime') return this.#readerOf(pattern)(written);
    const serial = (Date.parse(`${written}Z`) - Date.parse(DAY_ZERO)) / DAY_MS;
    if (!(written < FIRST_TRUE_DAY && serial >= 0)) return readIsoMoment(written);
    return this.#readerOf(/\[[hms]+\]/i.test(pattern) ? pattern : 'h:mm')(String(serial));
  }

  #closeCell(cell: OpenCell): void {
    const { Index: index, MergeAcross: across = 0, MergeDown: down = 0, Formula: formula } = cell.attributes;
    const [row, column] = [this.#row.number, Number(index ?? this.#next.column)];
    checkPlace(row, column - 1);
    if (formula && cell.type !== 'String' && cell.text === '') this.#sheet?.setUnsaved(row, column - 1);
    this.#sheet?.set(row, column - 1, this.#cellValue(cell, column));
    this.#sheet?.merge(row, column - 1, Number(down) + 1, Number(across) + 1);
    this.#next.column = column + Number(across) + 1;
    this.#cell = undefined;
  }

  finish(): HeldWorkbook {
    return this.#workbook;
  }
}
