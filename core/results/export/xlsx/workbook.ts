// Writes a workbook of pages and tables. It knows nothing of what they hold.
import { join } from 'node:path';
import { must, TieoutError } from '../../../base/errors.ts';
import { refuseInput } from '../../../base/inputs.ts';
import { scratchFolder, scratchFull } from '../../../base/scratch.ts';
import type { Session } from '../../../base/session.ts';
import { list, type Sql, sql } from '../../../base/sql.ts';
import { counted, grouped, listed } from '../../../base/words.ts';
import { writeZip } from '../zip.ts';
import type { Cell } from './cell.ts';
import type { SheetColumn } from './columns.ts';
import { type PackagedSheet, packageEntries, sheetName } from './package.ts';
import { type Block, pageXml } from './page.ts';
import { Styles } from './styles.ts';
import { TableSheet } from './table-sheet.ts';

const MOST_ROWS = 1_048_575;
const MOST_COLUMNS = 16_384;

/** Rows are turned into XML about this many cells at a time, however wide they are. */
const CELLS_IN_BATCH = 20_000;

export interface Table {
  name: string;
  columns: readonly SheetColumn[];
  /** A relation, fit to follow `from`. */
  rows: Sql;
  /** What to order them by, unless the relation keeps an order of its own. */
  order?: Sql;
}

export interface WorkbookOptions {
  /** The files that it is made from, which are never written over. */
  inputs: readonly string[];
  signal?: AbortSignal;
  /** Under the header. By default, as many as Excel holds. */
  rowsInSheet?: number;
}

function* cellsOf(lines: readonly string[], columns: readonly SheetColumn[]): Generator<Cell[]> {
  for (const line of lines) {
    const texts: (string | null)[] = JSON.parse(line);
    let next = 0;
    yield columns.map(({ reads, cell }) => {
      next += reads.length;
      return cell(...texts.slice(next - reads.length, next));
    });
  }
}

/** Pages come first, and then the tables in the order in which they were begun. */
export class Workbook {
  readonly #styles = new Styles();
  readonly #pages: { name: string; blocks: readonly Block[] }[] = [];
  /** The sheets of each table, by its name. */
  readonly #tables = new Map<string, TableSheet[]>();
  readonly #ranks = new Map<string, number>();
  readonly #scratch: string;
  readonly #rowsInSheet: number;
  #files = 0;

  private constructor(scratch: string, rowsInSheet: number) {
    this.#scratch = scratch;
    this.#rowsInSheet = rowsInSheet;
  }

  /** Lets `fill` add the sheets, and writes the file whole or not at all. */
  static async write<T>(path: string, options: WorkbookOptions, fill: (book: Workbook) => Promise<T>): Promise<T> {
    const { inputs, signal, rowsInSheet = MOST_ROWS } = options;
    await refuseInput(path, inputs);
    using scratch = scratchFolder();
    const book = new Workbook(scratch.path, rowsInSheet);
    try {
      const filled = await fill(book);
      const sheets = book.#finish();
      await writeZip(path, packageEntries(sheets, book.#styles.xml()), signal, inputs);
      return filled;
    } catch (error) {
      throw scratchFull(error) ?? error;
    }
  }

  addPage(name: string, blocks: readonly Block[]): void {
    this.#pages.push({ name, blocks });
  }

  /** Begins a table with no rows, unless there is one of that name. Tables of a lower `rank` come before it. */
  beginTable(name: string, columns: readonly SheetColumn[], rank = 0): void {
    if (columns.length > MOST_COLUMNS) {
      const size = `${counted(columns.length, 'column')}, and a sheet holds ${grouped(MOST_COLUMNS)}`;
      throw new TieoutError('limit', `${name} would have ${size}. Export to CSV instead.`);
    }
    if (this.#tables.has(name)) return;
    this.#tables.set(name, [this.#newSheet(columns)]);
    this.#ranks.set(name, rank);
  }

  /**
   * Adds rows to the table of that name, whose headers must be the same each time, and gives their number. Rows that
   * a sheet has no room for go on to another.
   */
  async addTable(session: Session, { name, columns, rows, order }: Table): Promise<number> {
    this.beginTable(name, columns);
    const sheets = must(this.#tables.get(name));
    const texts = columns.flatMap(({ reads }) => reads.map((read) => sql`(${read})::varchar`));
    // One JSON text for a row crosses from DuckDB several times faster than its cells would.
    const query = sql`select to_json([${list(texts)}])::varchar from ${rows} ${order ? sql`order by ${order}` : sql``}`;
    const batch = Math.ceil(CELLS_IN_BATCH / columns.length);
    let count = 0;
    await session.connected(async (connection) => {
      for await (const chunk of await connection.stream(query.text)) {
        const lines = chunk.getColumnValues(0) as string[];
        count += lines.length;
        while (lines.length > 0) {
          session.signal.throwIfAborted();
          if (sheets.at(-1)?.rows === this.#rowsInSheet) sheets.push(this.#newSheet(columns));
          const sheet = must(sheets.at(-1));
          await sheet.append(cellsOf(lines.splice(0, Math.min(batch, this.#rowsInSheet - sheet.rows)), columns));
        }
      }
    }, 'Exporting');
    // A stream that fails or is interrupted part of the way may just end.
    const expected = await session.count(rows);
    if (count !== expected) throw new Error(`A sheet got ${count} of its ${expected} rows`);
    return count;
  }

  /** A sentence for each table that takes several sheets. A page should show them. */
  overflowSentences(): string[] {
    return [...this.#sheetNames().tables].flatMap(([table, names]) => {
      const rows = must(this.#tables.get(table)).reduce((total, sheet) => total + sheet.rows, 0);
      const size = `${names[0]} has ${counted(rows, 'row')}, more than a sheet holds`;
      return names.length > 1 ? [`${size}. They go on in ${listed(names.slice(1), Infinity)}.`] : [];
    });
  }

  #newSheet(columns: readonly SheetColumn[]): TableSheet {
    return new TableSheet(columns, this.#styles, join(this.#scratch, `${++this.#files}.xml`));
  }

  #sheetNames(): { pages: string[]; tables: Map<string, string[]> } {
    const taken: string[] = [];
    const take = (wanted: string): string => {
      taken.push(sheetName(wanted, taken));
      return must(taken.at(-1));
    };
    // Tables are named first, so that a page that is added later does not change what was said of them.
    const tables = new Map([...this.#tables].map(([name, sheets]) => [name, sheets.map(() => take(name))]));
    return { tables, pages: this.#pages.map(({ name }) => take(name)) };
  }

  #finish(): PackagedSheet[] {
    const names = this.#sheetNames();
    const pages = this.#pages.map(({ name, blocks }, i) => ({
      name: must(names.pages[i]),
      content: pageXml(name, blocks, this.#styles),
    }));
    const ranked = [...this.#tables].toSorted(([a], [b]) => must(this.#ranks.get(a)) - must(this.#ranks.get(b)));
    const tables = ranked.flatMap(([name, sheets]) =>
      sheets.map((sheet, i) => ({
        name: must(names.tables.get(name)?.[i]),
        content: sheet.finish(),
        range: sheet.range,
      })),
    );
    return [...pages, ...tables];
  }
}
