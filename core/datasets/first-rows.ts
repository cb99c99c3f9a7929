// The rows that steps are tried on. Those of a file are kept, since every edit of a step asks for them again.
import { readFile, stat, writeFile } from 'node:fs/promises';
import { escapeGlob } from '../base/path-pattern.ts';
import type { Session } from '../base/session.ts';
import { type Sql, sql } from '../base/sql.ts';
import { stampOf } from '../formats/file-start.ts';
import { locate } from '../formats/locate.ts';
import { type Dataset, STEP_KINDS } from '../project/dataset.ts';
import type { DatasetScope } from '../sources/context.ts';
import { derivedSource, markLoaded, type Source } from '../sources/source.ts';

/** Steps are tried on this many rows. */
export const SHAPED_ROWS = 20_000;

const HEADS_KEPT = 4;
const LARGEST_KEPT_BYTES = 2 ** 25;
/** Parquet is slow to write for more columns. */
const WIDEST_KEPT = 200;
/** Each group can be read by a core of its own. */
const ROWS_IN_GROUP = 4096;

/** As Parquet, since the session that read them is gone. The most recently used is last. */
const heads = new Map<string, Buffer>();

/** A text that changes whenever the first rows may have. There is none if they are not to be kept. */
async function headKey({ identity, columns, settings }: Source, dataset: Dataset, scope: DatasetScope) {
  // Parquet does not give back every type as it was.
  if (dataset.file === undefined || columns.length > WIDEST_KEPT || columns.some(({ storage }) => storage)) return;
  // SQLite may write its changes to a log beside the file, which then stays as it is.
  if (settings.format === 'sqlite') return;
  const { files } = await locate(dataset.file, scope);
  const reading = Object.entries(dataset).filter(([name]) => ![...STEP_KINDS, 'order'].includes(name));
  return JSON.stringify([identity, reading, await Promise.all(files.map(stampOf))]);
}

async function keptHead(session: Session, stored: Source, key: string): Promise<Sql> {
  const path = session.scratchFile('parquet');
  let head = heads.get(key);
  heads.delete(key);
  if (head) await writeFile(path, head);
  else {
    await session.run(sql`copy (from ${await stored.head(SHAPED_ROWS)}) to ${path}
      (format parquet, compression uncompressed, dictionary_size_limit 0, row_group_size ${ROWS_IN_GROUP})`);
    const isUnchanged = await stored.confirm().then(
      () => true,
      () => false,
    );
    if (isUnchanged && (await stat(path)).size <= LARGEST_KEPT_BYTES) head = await readFile(path);
  }
  if (head) heads.set(key, head);
  for (const old of [...heads.keys()].slice(0, -HEADS_KEPT)) heads.delete(old);
  return sql`(from read_parquet(${escapeGlob(path)}, hive_partitioning = false))`;
}

/** All of a small source, with its source rows, or else its first rows. */
export async function firstRows(
  session: Session,
  stored: Source,
  dataset: Dataset,
  scope: DatasetScope,
): Promise<{ source: Source; isWhole: boolean }> {
  const key = await headKey(stored, dataset, scope);
  const head = key
    ? await keptHead(session, stored, key)
    : await session.table('head', sql`from ${await stored.head(SHAPED_ROWS)}`);
  const estimatedRows = await session.count(head);
  const isWhole = estimatedRows < SHAPED_ROWS;
  if (isWhole && stored.numberedRows) return { source: { ...stored, estimatedRows }, isWhole };
  return { source: markLoaded({ ...derivedSource(stored, stored.columns, head), estimatedRows }), isWhole };
}
