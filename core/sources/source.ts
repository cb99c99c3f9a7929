// The contract that files and databases meet, and loading a source into a table.

import { must, type Problem } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { ident, list, type Sql, sql } from '../base/sql.ts';
import type { Remote } from '../databases/remote.ts';
import type { StepKind } from '../project/dataset.ts';
import type { DateOrder, DecimalMark, LedgerSide, SourceType } from '../values/cell-format.ts';
import type { DelimitedBytes } from './delimited-bytes.ts';
import type { LeftOut } from './left-out.ts';
import type { NotFound } from './not-found.ts';
import { SOURCE_ROW_COLUMNS, type WantedRows } from './source-row.ts';

export interface SourceColumn {
  /** Unique in its source: a repeated name is `score`, `score#2`. */
  name: string;
  /** The header's cell as it was written, if that is not the name: one with outer spaces, a blank or a repeat. */
  heading?: string;
  type: SourceType;
  /** The source's own word for the type, such as `numeric(12,2)`. */
  declared?: string;
  /**
   * The DuckDB type of the column in the relation, if it is not VARCHAR. Its cast to VARCHAR must be exact.
   * Typed values that are held as VARCHAR are spelled with a decimal point, ISO dates and times (with an offset if
   * they are zoned), and binary as lower-case hex.
   */
  storage?: string;
  /** A fixed-length CHAR column, whose padding does not count. */
  padded?: boolean;
  /** The numbers of an untyped column are known to use this mark, as in a sheet or JSON. */
  decimalMark?: DecimalMark;
  /** The same for the dates of a column that comes from another dataset. */
  dateOrder?: DateOrder;
  /** A step brought or wrote its numbers or dates, so they show nothing of how the other columns are written. */
  hasOwnFormat?: boolean;
  /** Some of its cells mark rows that a lookup did not find: see `not-found.ts`. */
  hasMarks?: boolean;
  /** Part of the table's primary key. */
  primaryKey?: boolean;
  /** Set by typing: the one currency sign that its numbers were written with. */
  currency?: string;
  /** Set by typing: the cells could be read in two ways. Whatever needs their values should give this error. */
  ambiguous?: Problem;
}

/** How a source spells its values, as far as its settings and format say. */
export interface SourceFormat {
  decimalMark?: DecimalMark;
  dateOrder?: DateOrder;
  negativeSide?: LedgerSide;
  zone?: string;
  /** The format cannot tell the empty string from null. */
  emptyIsNull?: boolean;
  /** Cells are separated by semicolons, which hints at a decimal comma. */
  semicolons?: boolean;
  /** Numbers come from a spreadsheet, at 15 digits. */
  spreadsheet?: boolean;
  /** The format hints of each column, by name, in rows that a filter or a grouping has removed. */
  removedHints?: [name: string, hints: number][];
}

/** The database behind a source, for work that is better done where the data is. */
export interface Server {
  /** The dataset with its filter and variables, in the server's SQL, fit to follow `from`. */
  from: string;
  /** A column of the dataset by position, in the server's SQL. */
  column(index: number): string;
  /** Runs one read-only query. Cells arrive as exact text. */
  query(text: string): Promise<(string | null)[][]>;
  /** Fetches every column of the rows that meet a condition in the server's SQL. */
  rowsWhere(condition: string): Promise<{ rows: Sql; count: number }>;
  /** The connection and the table behind it, for the code in `databases/`. */
  remote: Remote;
}

/** What a step of shaping did. Rows are counted only where that takes no reading of its own. */
export interface StepRecord {
  kind: StepKind;
  rowsBefore?: number;
  rowsAfter?: number;
  /** The dataset that a lookup read, which is an input like any other. */
  lookup?: Source;
  notFound?: NotFound;
}

/** A dataset that has been opened. Opening is cheap: it learns the columns, and rows are read on demand. */
export interface Source {
  /** What messages call it: a file's name, or `schema.table`. */
  label: string;
  /** Equal for two sources that hold the same rows because they are the same thing, filter included. */
  identity: string;
  columns: SourceColumn[];
  /** The names are the cells of a file's first row, which no setting says is a header. */
  headerAssumed?: boolean;
  sourceFormat: SourceFormat;
  /** How it is being read, detected or set, under the names of the dataset's properties. */
  settings: Record<string, string | number | boolean>;
  /** The number of rows, exact or roughly, if that is known without reading them. */
  estimatedRows?: number;
  /** Its filter left no row. Known only once it is shaped, since a grouping may then make one row of none. */
  filteredToNothing?: boolean;
  steps?: StepRecord[];
  server?: Server;
  /** Set by `loadSource`. It does not hold for a copy of the source, which may have other rows or another format. */
  load?: { of: Source; loaded: Promise<Source> };
  /**
   * The delimited text that holds all the rows. It asks for a relation that `rows` or `head` gave, so that a source that
   * changes another's rows cannot pass its bytes on by mistake.
   */
  bytes?(relation: Sql): Promise<DelimitedBytes | undefined>;
  /**
   * A relation, fit to follow `from`, whose columns are named by position: `c0`, `c1`, … With `needed`, the others
   * may be missing. A file is read again by each query over it; use it inside `readWhole`.
   */
  rows(needed?: readonly number[]): Promise<Sql>;
  /**
   * The same rows with `source_row` and `source_file` (see `source-row.ts`). A database has none. It may cost more than
   * `rows`, so a comparison asks for it afterwards, and only for the columns by which it finds the records it has kept.
   * With `wanted`, other rows may be missing. A source that changes another's rows must replace or remove it.
   */
  numberedRows?(needed?: readonly number[], wanted?: WantedRows): Promise<Sql>;
  /** A relation that `rows` gave, with `source_row` added, if that costs nothing. Like `bytes`, it knows only its own. */
  withRowNumbers?(relation: Sql): Sql | undefined;
  /** Like `rows`, but at most `limit` of them from the start, and quick on a source of any size. */
  head(limit: number): Promise<Sql>;
  /**
   * Called when a query over `rows` fails. Throws the error to show if the source is at fault, gives true if it has
   * found another way to read and the query should be built and run again, or else false.
   */
  recover(error: unknown): Promise<boolean>;
  /** Called after reading. Throws if what was read may not be the whole source, as when a file has changed. */
  confirm(): Promise<void>;
  /** A digest of the content that was read, prefixed with its method, as in `sha256:…`. */
  fingerprint(): Promise<string>;
  /** What was not read as records. The list is complete once every row has been read. */
  leftOut?(): LeftOut[];
}

/** The sources that a source's lookups read, however deep. */
export function lookupsOf({ steps = [] }: Pick<Source, 'steps'>): Source[] {
  return steps.flatMap(({ lookup }) => (lookup ? [lookup, ...lookupsOf(lookup)] : []));
}

export const columnNames = ({ columns }: Pick<Source, 'columns'>): string[] => columns.map(({ name }) => name);

/** A column of a source's relation. */
export function cell(index: number): Sql {
  return ident(`c${index}`);
}

/** A cell as text, the way the source would write it. */
export function cellText(value: Sql, { storage }: SourceColumn): Sql {
  if (!storage) return value;
  if (storage === 'BLOB') return sql`lower(hex(${value}))`;
  const text = sql`cast(${value} as varchar)`;
  // DuckDB leaves out the zero before the point when a decimal has no whole digits.
  return /^DECIMAL\((\d+),\s*\1\)$/.test(storage) ? sql`replace(${text}, '.', '0.')` : text;
}

/** A source's first rows as text, with cells cut to the `longest`. */
export async function firstTexts(session: Session, source: Source, limit: number, longest?: number) {
  const whole = source.columns.map((column, index) => cellText(cell(index), column));
  const texts = longest === undefined ? whole : whole.map((text) => sql`left(${text}, ${longest})`);
  return session.arrays(sql`select ${list(texts)} from ${await source.head(limit)}`);
}

/** Runs `work`, which queries the sources' rows, so that it either sees every row or throws. */
export async function readWhole<T>(sources: readonly Source[], work: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      const result = await work();
      for (const source of sources) await source.confirm();
      return result;
    } catch (error) {
      let retry = false;
      for (const source of sources) retry = (await source.recover(error)) || retry;
      if (!retry) throw error;
    }
  }
}

/** A source over a relation that is already in the session, such as a loaded table or a grouping of one. */
export function derivedSource(
  origin: Pick<Source, 'label' | 'identity' | 'sourceFormat' | 'settings' | 'fingerprint'>,
  columns: SourceColumn[],
  relation: Sql,
): Source {
  const { label, identity, sourceFormat, settings } = origin;
  return {
    label,
    identity,
    sourceFormat,
    settings,
    columns,
    rows: async () => relation,
    head: async (limit) => sql`(select * from ${relation} limit ${limit})`,
    recover: async () => false,
    confirm: async () => {},
    fingerprint: () => origin.fingerprint(),
  };
}

function loadNumbered(session: Session, source: Source, needed?: readonly number[], wanted?: WantedRows): Promise<Sql> {
  const columns = list([...(needed ?? source.columns.keys())].map(cell).concat(SOURCE_ROW_COLUMNS));
  return readWhole([source], async () =>
    session.table('numbered', sql`select ${columns} from ${must(await source.numberedRows?.(needed, wanted))}`),
  );
}

/** Notes that a source's rows are already stored, in their order, and that its `estimatedRows` is exact. */
export function markLoaded(source: Source): Source {
  source.load = { of: source, loaded: Promise.resolve(source) };
  return source;
}

/** The source read once into a table, however often this is called. Its `estimatedRows` is exact. */
export function loadSource(session: Session, source: Source): Promise<Source> {
  const known = alreadyLoaded(source);
  if (known) return known;
  const loaded = readWhole([source], async () => {
    const table = await session.table('rows', sql`select * from ${await source.rows()}`, `Reading ${source.label}`);
    const copy: Source = { ...derivedSource(source, source.columns, table), estimatedRows: await session.count(table) };
    // The table has no source rows, which few tests need. The source is read again for those that do.
    copy.numberedRows = source.numberedRows && ((needed, wanted) => loadNumbered(session, source, needed, wanted));
    return markLoaded(copy);
  });
  source.load = { of: source, loaded };
  // Work that needs only some columns may still be able to read them.
  loaded.catch(() => delete source.load);
  return loaded;
}

/** The loaded form of a source, if something has asked for it; reading the source again would be waste. */
export function alreadyLoaded(source: Source): Promise<Source> | undefined {
  return source.load?.of === source ? source.load.loaded : undefined;
}
