// Loads one side of a match as text, with its source rows, and parses its amounts and dates by the table model.
import { must } from '../../base/errors.ts';
import { escapeGlob } from '../../base/path-pattern.ts';
import type { Session } from '../../base/session.ts';
import { cases, list, type Sql, sql } from '../../base/sql.ts';
import { cell, cellText, derivedSource, readWhole, type Source } from '../../sources/source.ts';
import { SOURCE_FILE, SOURCE_ROW_COLUMNS, sourceRowItems } from '../../sources/source-row.ts';
import type { Ambiguity } from '../../table/formats.ts';
import { inferOwnFormats } from '../../table/infer-formats.ts';
import { rulesOf } from '../../table/rules.ts';
import { canonical, KIND, unpadded } from '../../values/canonical.ts';
import type { CellFormat } from '../../values/cell-format.ts';
import { toClock } from '../../values/clock.ts';

export interface LoadedSide {
  session: Session;
  /** The source over `table`. */
  source: Source;
  /** A relation of every cell as text, with `source_row`, `source_file`, and `id`, which numbers the rows from 0. */
  table: Sql;
  count: number;
  /** Absent if its source rows are unknown. */
  sourceRows?: { severalFiles: boolean };
}

/** Rows are worked on in parts of this size, which bounds the memory that it takes. */
export const ROWS_AT_ONCE = 61_440;

/** Keeps a query's rows and numbers them. Many go to disk, since the engine needs the memory that a table would take. */
export async function keepRows(session: Session, select: Sql, stage?: string): Promise<Sql> {
  const table = session.name('rows');
  const first = await session.one<{ Count: string }>(
    sql`create table ${table} as from (${select}) limit ${ROWS_AT_ONCE + 1}`,
    stage,
  );
  if (Number(first.Count) <= ROWS_AT_ONCE) return sql`(select *, rowid as id from ${table})`;
  await session.run(sql`drop table ${table}`);
  const path = session.scratchFile('parquet');
  await session.run(sql`copy (${select}) to ${path} (format parquet, row_group_size ${ROWS_AT_ONCE})`, stage);
  return sql`(select *, file_row_number as id from read_parquet(${escapeGlob(path)}, hive_partitioning = false))`;
}

export async function loadSide(session: Session, origin: Source): Promise<LoadedSide> {
  const cells = list(origin.columns.map((column, index) => sql`${cellText(cell(index), column)} as ${cell(index)}`));
  const table = await readWhole([origin], async () => {
    const select = origin.numberedRows
      ? sql`select ${cells}, ${SOURCE_ROW_COLUMNS} from ${await origin.numberedRows()}`
      : sql`select ${cells}, ${sourceRowItems(sql`null`)} from ${await origin.rows()}`;
    return keepRows(session, select, `Reading ${origin.label}`);
  });
  const found = await session.one<{ rows: string; files: string }>(
    sql`select count(*) as rows, count(${SOURCE_FILE}) as files from ${table}`,
  );
  const columns = origin.columns.map((column) => ({ ...column, storage: undefined }));
  return {
    session,
    source: derivedSource(origin, columns, table),
    table,
    count: Number(found.rows),
    sourceRows: origin.numberedRows && { severalFiles: Number(found.files) > 0 },
  };
}

export type ParsedType = 'auto' | 'number' | 'date';

export interface ParsedColumn {
  index: number;
  format: CellFormat;
  /** Set if the cells could be read in two ways. */
  ambiguity?: Ambiguity;
}

/** The formats of some columns when they are taken as these types. */
export async function formatsOf(
  { session, source }: Pick<LoadedSide, 'session' | 'source'>,
  wanted: readonly { index: number; type: ParsedType }[],
): Promise<ParsedColumn[]> {
  const ruled = wanted.map(({ index, type }) => {
    const column = must(source.columns[index]);
    // Text that a sheet or a database holds may be an amount or a date all the same.
    const rules = rulesOf({ type, trim: true }, [column], [source.sourceFormat]);
    return { ...rules, name: column.name, index };
  });
  const found = await inferOwnFormats(session, source, ruled);
  return found.map(({ column, format, ambiguities }) => ({
    index: column.index.master,
    format: format.master,
    ambiguity: ambiguities[0],
  }));
}

/** Whether a cell starts and ends with printable ASCII that is no space. Most do, and this is cheaper than trimming them. */
export function hasPlainEnds(text: Sql): Sql {
  return sql`${text} >= '!' and ${text} < '~' and ascii(${text}[-1]) between 33 and 126`;
}

/** A cell without the spaces that do not count. */
export function bareCell({ index, format }: ParsedColumn): Sql {
  return cases([[hasPlainEnds(cell(index)), cell(index)]], unpadded(cell(index), format));
}

/** The canonical value of a column that holds a `bareCell`. The query that holds it runs inside `commonFormsFirst`. */
export function cellValue(bare: Sql, { format }: ParsedColumn, forms: CellFormat['forms']): Sql {
  return canonical(bare, { ...format, trim: false, padded: false, forms });
}

/** The day that a canonical value falls on in the dataset's zone, since 1970, or null if it is no date. */
export function dayOf(value: Sql, { zone }: CellFormat): Sql {
  const seconds = sql`floor(try_cast(substr(${value}, 2) as double))`;
  const onClock =
    zone === 'UTC'
      ? seconds
      : sql`epoch(${toClock(sql`make_timestamp(${seconds}::bigint * 1000000)`, 'TIMESTAMP', zone)})`;
  return cases([[sql`starts_with(${value}, ${KIND.date})`, sql`floor(${onClock} / 86400)::integer`]]);
}
