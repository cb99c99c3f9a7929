import { stat, writeFile } from 'node:fs/promises';
import type { Session } from '../../base/session.ts';
import { type Sql, sql } from '../../base/sql.ts';
import { readBytes } from '../file-start.ts';

// DuckDB's threads each take a chunk of the file, and guess where its first row starts. It fails the query if a guess
// is more than two bytes from where the chunk before ended. But it passes a last chunk in which it found no row at all.

/** How DuckDB is to cut a file. */
export interface Chunking {
  bytes: number;
  /** If not, one thread reads it all and guesses nothing. */
  parallel: boolean;
}

export interface ChunkSizes {
  /** The most bytes in a chunk. A longer line is left to the row-by-row reader. */
  most: number;
  /** The bytes in the last chunk, and those searched around each cut. */
  last: number;
}

export const CHUNK_SIZES: ChunkSizes = { most: 8 * 2 ** 20, last: 2 ** 17 };

const [QUOTE, LINE_FEED] = [0x22, 0x0a];

/** Makes each of the reader's buffers one chunk. */
export function chunkOptions({ bytes, parallel }: Chunking): Sql {
  return sql`buffer_size = ${bytes}, max_line_size = ${bytes}, parallel = ${parallel}`;
}

/** The first line in the end of a file that has an even number of quotes after its start, so is not inside a cell. */
export function firstRowStart(end: Buffer): number {
  let [start, isInside] = [end.length, false];
  for (let at = end.length - 1; at >= 0; at--) {
    if (end[at] === QUOTE) isInside = !isInside;
    else if (end[at] === LINE_FEED && !isInside) start = at + 1;
  }
  return start;
}

/** Cuts a copy of the file's end at the same place, and sees whether one thread gives the same rows. */
async function readsLastChunk(session: Session, end: Buffer, cut: number, read: Reader): Promise<boolean> {
  const start = firstRowStart(end);
  const bytes = cut - start;
  // Even with one thread, a last row that is longer than a chunk is dropped without a word.
  if (bytes <= end.length - cut) throw new Error('The last rows are too long to check');
  const path = session.scratchFile('csv');
  await writeFile(path, end.subarray(start));
  const digest = (parallel: boolean): Sql =>
    sql`(select (count(*), sum(md5_number_lower(to_json(cells)))) from ${read(path, { bytes, parallel })} as cells)`;
  const found = await session.arrays<boolean>(sql`select ${digest(true)} = ${digest(false)}`).catch(() => []);
  return found[0]?.[0] === true;
}

type Reader = (path: string, chunking: Chunking) => Sql;

/** A way to cut a file under which DuckDB gives its rows or else fails. `read` reads a file with no header. */
export async function safeChunking(session: Session, path: string, read: Reader, sizes: ChunkSizes): Promise<Chunking> {
  const { most, last } = sizes;
  const { size } = await stat(path);
  if (size < most) return { bytes: most, parallel: true };
  const cuts = Math.ceil((size - last) / most);
  const bytes = Math.ceil((size - last) / cuts);
  const end = await readBytes(path, cuts * bytes - 2 * last, 3 * last);
  let parallel = await readsLastChunk(session, end, 2 * last, read);
  // A guess can be within two bytes and still be wrong only next to a line that is a lone quote.
  for (let cut = 1; parallel && cut <= cuts; cut++) {
    const near = await readBytes(path, cut * bytes - 4, last);
    parallel = !near.includes('\n"\n') && !near.includes('\n"\r');
  }
  return { bytes, parallel };
}
