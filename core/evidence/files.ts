// Writes evidence to its folder, and reads it back. The format is stored, so it must stay readable.
import { chmod, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deliver } from '../base/deliver.ts';
import { TieoutError } from '../base/errors.ts';
import { escapeGlob } from '../base/path-pattern.ts';
import type { Session } from '../base/session.ts';
import { sql } from '../base/sql.ts';
import type { Evidence, EvidenceLayout } from './layout.ts';
import { narrowRecords, packedEvidence } from './packed.ts';

const RECORDS = 'records.parquet';
const LAYOUT = 'layout.json';

/** Small groups let a sorted page read its scattered rows without unpacking much else. */
const ROWS_IN_GROUP = 8192;

/** Trying a larger dictionary on every column, Bloom filters and Snappy make the writing half as long again. */
const QUICK_TO_WRITE = sql`compression lz4, dictionary_size_limit 128, write_bloom_filter false`;

/** Writes the records in key order, then the layout, whose presence says that the folder is whole. */
export async function writeEvidence(session: Session, evidence: Evidence, folder: string): Promise<void> {
  const order = evidence.inOrder ? sql`` : sql`order by sort_key`;
  const staged = session.scratchFile('parquet');
  await session.run(
    sql`copy (select * exclude (sort_key) from ${narrowRecords(evidence)} ${order})
      to ${staged} (format parquet, row_group_size ${ROWS_IN_GROUP}, ${QUICK_TO_WRITE})`,
    'Keeping the evidence',
  );
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await chmod(staged, 0o600);
  await deliver(staged, join(folder, RECORDS));
  await writeFile(join(folder, LAYOUT), JSON.stringify({ ...evidence.layout, version: evidence.packed ? 2 : 1 }), {
    mode: 0o600,
    flush: true,
  });
}

/** The folders that a session must be allowed in order to read the evidence in these. */
export function evidenceAccess(folders: readonly string[]): string[] {
  return folders.flatMap((folder) => [folder, escapeGlob(folder)]);
}

/** Evidence from disk, for a session with {@link evidenceAccess}. Its `sort_key` is the record's number, from 0. */
export async function readEvidence(folder: string): Promise<Evidence> {
  const layout: EvidenceLayout = await readFile(join(folder, LAYOUT), 'utf8')
    .then(JSON.parse)
    .catch(() => {
      throw new TieoutError('store', `The rows of this run are missing from ${folder}. Run it again to see them.`);
    });
  if (layout.version !== 1 && layout.version !== 2) {
    throw new TieoutError('store', 'The rows of this run were kept by a newer Tieout. Update to open them.');
  }
  const path = escapeGlob(join(folder, RECORDS));
  const records = sql`(select *, file_row_number as sort_key from read_parquet(${path}, hive_partitioning = false))`;
  return layout.version === 2 ? packedEvidence(layout, records) : { layout, records };
}
