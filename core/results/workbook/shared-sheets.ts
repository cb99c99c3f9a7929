// Puts the records of several results on one sheet where they have the same columns, and on sheets of their own if not.
import type { Session } from '../../base/session.ts';
import { unusedName } from '../../base/words.ts';
import type { SheetColumn } from '../export/xlsx/columns.ts';
import type { Workbook } from '../export/xlsx/workbook.ts';
import { type RecordSheet, SHEET_KINDS } from './record-sheets.ts';

/** A pivot table needs distinct headers. Tieout's own columns mostly come last, so it is the earlier one that yields. */
function withDistinctHeaders(columns: readonly SheetColumn[]): SheetColumn[] {
  const taken = new Set<string>();
  const distinct = columns.toReversed().map((column) => {
    let header = column.header;
    for (let n = 2; taken.has(header.toLowerCase()); n++) header = `${column.header} ${n}`;
    taken.add(header.toLowerCase());
    return { ...column, header };
  });
  return distinct.toReversed();
}

export class SharedSheets {
  readonly #book: Workbook;
  /** By a sheet's kind and its headers, in any order. */
  readonly #begun = new Map<string, { name: string; headers: string[] }>();
  readonly #empty: RecordSheet[] = [];

  constructor(book: Workbook) {
    this.#book = book;
  }

  /** `owner` goes into the sheet's name if another with other columns has the usual one. */
  async add(session: Session, sheet: RecordSheet, owner: string): Promise<void> {
    const columns = withDistinctHeaders(sheet.columns);
    if ((await session.count(sheet.rows)) === 0) {
      this.#empty.push({ ...sheet, columns });
      return;
    }
    const headers = columns.map(({ header }) => header);
    const key = JSON.stringify([sheet.kind, sheet.name, headers.toSorted()]);
    const names = this.#names();
    const name = names.includes(sheet.name) ? unusedName(`${sheet.name} - ${owner}`, names) : sheet.name;
    const begun = this.#begun.getOrInsert(key, { name, headers });
    const aligned = columns.toSorted((a, b) => begun.headers.indexOf(a.header) - begun.headers.indexOf(b.header));
    this.#book.beginTable(begun.name, aligned, SHEET_KINDS.indexOf(sheet.kind));
    await this.#book.addTable(session, { name: begun.name, columns: aligned, rows: sheet.rows });
  }

  /** Adds each of the usual sheets that got no row, with just its header. */
  finish(): void {
    for (const { name, columns, kind } of this.#empty) {
      if (kind !== 'rows') this.#book.beginTable(name, columns, SHEET_KINDS.indexOf(kind));
    }
  }

  #names(): string[] {
    return [...this.#begun.values()].map(({ name }) => name);
  }
}
