import { isUtf8 } from 'node:buffer';
import { setImmediate } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { must, TieoutError } from '../base/errors.ts';
import { ident } from '../base/sql.ts';
import { listed } from '../base/words.ts';
import { uniqueNames } from '../sources/column-names.ts';
import type { LeftOut } from '../sources/left-out.ts';
import { columnOfKinds, gather, KIND } from './kinds.ts';
import { Stage } from './stage.ts';
import { fileTable, type StagedTable } from './staged-table.ts';
import { choose, type FileRequest, type FileTable } from './table.ts';

type Value = bigint | number | string | Buffer | null;

const ROWS_BETWEEN_PAUSES = 10_000;

/** SQLite lets any cell hold any kind of value; the declared type only says what its texts and its 0 and 1 mean. */
function kindReader(declared: string): (value: NonNullable<Value>) => number {
  const text = /char|clob|text/i.test(declared) ? KIND.text : KIND.written;
  const flag = /bool/i.test(declared);
  return (value) => {
    if (typeof value === 'string') return text;
    if (typeof value === 'bigint') return flag && (value === 0n || value === 1n) ? KIND.boolean : KIND.number;
    return typeof value === 'number' ? KIND.double : KIND.binary;
  };
}

/** The driver turns bytes that are not UTF-8 into U+FFFD, which would make Müller and Möller equal. */
function checkText(database: Database.Database, table: string, column: string, label: string): void {
  if (database.pragma('encoding', { simple: true }) !== 'UTF-8') return;
  const name = ident(column).text;
  const cells = `select cast(${name} as blob) from ${ident(table).text} where typeof(${name}) = 'text'`;
  for (const bytes of database.prepare<[], Buffer>(cells).pluck().iterate()) {
    if (isUtf8(bytes)) continue;
    const cause = `${column} holds text that is not valid UTF-8, as in "${bytes.toString().slice(0, 40)}"`;
    throw new TieoutError('source', `${label}: ${cause}. Import it again from UTF-8.`, { setting: 'file' });
  }
}

/** Only a setting chooses among several tables, so the others are named and not read. */
function otherTables(tables: readonly string[], chosen: string): LeftOut[] {
  const others = tables.filter((name) => name !== chosen);
  if (others.length === 0) return [];
  const where = `${others.length === 1 ? 'table' : 'tables'} ${listed(others)}`;
  return [{ kind: 'data', part: 'tables', where, why: 'not the chosen table', by: 'setting', sample: [], digest: '' }];
}

async function readTable(database: Database.Database, file: FileRequest): Promise<StagedTable> {
  const { session, label, sample } = file;
  // SQLite fills up a last page that is cut short with zeros, and reads them as rows of nulls.
  if (file.size % Number(database.pragma('page_size', { simple: true })) > 0) {
    throw new TieoutError('source', `${label} cannot be read: it is cut short`, { setting: 'file' });
  }
  const listing =
    "select name from sqlite_schema where type in ('table', 'view') and name not glob 'sqlite_*' order by 1";
  const tables = database.prepare<[], string>(listing).pluck().all();
  const table = choose('table', tables, file);
  const keys = database.prepare('select name from pragma_table_info(?) where pk > 0').pluck().all(table);
  const select = database
    .prepare<[], Value[]>(`select * from ${ident(table).text}`)
    .raw()
    .safeIntegers();
  const declared = select.columns();
  const readers = declared.map(({ type }) => kindReader(type ?? ''));
  const kinds = declared.map(() => 0);
  const suspect = new Set<number>();
  const stage = new Stage(session);
  for (const row of select.iterate()) {
    stage.add(
      row.map((value, index) => {
        if (value === null) return null;
        const text = Buffer.isBuffer(value) ? value.toString('hex') : String(value);
        if (text.includes('\uFFFD')) suspect.add(index);
        kinds[index] = gather(kinds[index], text, readers[index]?.(value) ?? 0);
        return text;
      }),
    );
    if (stage.count === sample) break;
    if (stage.count % ROWS_BETWEEN_PAUSES > 0) continue;
    session.report({ stage: `Reading ${label}`, rows: stage.count });
    await setImmediate(undefined, { signal: session.signal });
  }
  for (const index of suspect) checkText(database, table, must(declared[index]).name, label);
  return {
    columns: uniqueNames(declared.map(({ name }) => name)).map((name, index) => ({
      ...columnOfKinds(name, kinds[index]),
      declared: declared[index]?.type?.toLowerCase(),
      primaryKey: keys.includes(declared[index]?.name),
    })),
    sourceFormat: {},
    settings: { format: 'sqlite', table },
    choices: { table: tables },
    within: tables.length > 1 ? table : undefined,
    leftOut: otherTables(tables, table),
    staged: stage.finish(),
    positions: [...declared.keys()],
  };
}

/** Opens a table or a view of a SQLite file, which is never written to. */
export async function openSqlite(file: FileRequest): Promise<FileTable> {
  let database: Database.Database | undefined;
  try {
    database = new Database(file.path, { readonly: true, fileMustExist: true });
    database.pragma('trusted_schema = off');
    // A table's rows have no order.
    return { ...fileTable(await readTable(database, file), file), numberedRows: undefined };
  } catch (error) {
    if (!(error instanceof Database.SqliteError)) throw error;
    throw new TieoutError('source', `${file.label} cannot be read: ${error.message}`, { setting: 'file' });
  } finally {
    database?.close();
  }
}
