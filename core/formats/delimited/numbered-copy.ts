// DuckDB's parallel reader cannot say which line a row came from. This copies a file's records, or only those that a
// comparison has kept, each behind the number of its line. It finds where records end and leaves their cells to DuckDB.
import { appendFileSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { CR, findMark, findQuoteOrLineEnd, LF, QUOTE, repeated, SLACK } from '../../base/bytes.ts';
import type { Session } from '../../base/session.ts';
import { list, sql } from '../../base/sql.ts';
import { cell } from '../../sources/source.ts';
import type { WantedRows } from '../../sources/source-row.ts';

const [SPACE, ZERO] = [0x20, 0x30];
const BOM = Buffer.from('\ufeff');
const CHUNK_BYTES = 2 ** 20;
/** Room for a line's number, the delimiter after it and the line end. */
const ADDED_BYTES = 20;

/** Takes a record: its bytes without the line end, and its first line. */
type Visit = (bytes: Buffer, start: number, end: number, line: number) => void;

/** Is asked after each chosen cell, with the hash of those so far. A record that it turns down is not hashed further. */
type Admit = (hash: number) => boolean;

/** A file in chunks. The next is read while one is being used, so a chunk is good only until the next is asked for. */
async function* readAhead(path: string): AsyncGenerator<Buffer> {
  await using file = await open(path);
  let [current, next] = [Buffer.allocUnsafe(CHUNK_BYTES), Buffer.allocUnsafe(CHUNK_BYTES)];
  for (let { bytesRead } = await file.read(current); bytesRead > 0; [current, next] = [next, current]) {
    const reading = file.read(next);
    // Its failure is of no interest if the reader has stopped.
    reading.catch(() => {});
    yield current.subarray(0, bytesRead);
    ({ bytesRead } = await reading);
  }
}

/** Walks through delimited text that DuckDB's strict reader accepts, passing over empty lines. */
class RecordWalk {
  readonly #delimiter: number;
  readonly #delimiters: number;
  /** Whether each column goes into the hash, up to the last that does. */
  readonly #hashed: Uint8Array;
  readonly #admit: Admit;
  #line = 1;
  /** Of the record that is being read. */
  #breaks = 0;
  #isAdmitted = true;

  constructor(delimiter: string, hashedColumns: readonly number[], admit: Admit) {
    this.#admit = admit;
    this.#delimiter = delimiter.charCodeAt(0);
    this.#delimiters = repeated(this.#delimiter);
    this.#hashed = new Uint8Array(Math.max(-1, ...hashedColumns) + 1);
    for (const column of hashedColumns) this.#hashed[column] = 1;
  }

  async run(path: string, signal: AbortSignal, visit: Visit): Promise<void> {
    let buffer = Buffer.alloc(2 * CHUNK_BYTES);
    let filled = 0;
    const walk = (isLast: boolean): void => {
      // It ends any search.
      buffer[filled] = LF;
      const used = this.#records(buffer.subarray(0, filled), isLast, visit);
      filled = buffer.copy(buffer, 0, used, filled);
    };
    let isFirst = true;
    for await (const chunk of readAhead(path)) {
      signal.throwIfAborted();
      const start = isFirst && chunk.subarray(0, BOM.length).equals(BOM) ? BOM.length : 0;
      isFirst = false;
      if (filled + chunk.length + SLACK > buffer.length) buffer = Buffer.concat([buffer], 2 * buffer.length);
      filled += chunk.copy(buffer, filled, start);
      walk(false);
    }
    walk(true);
  }

  /** Visits the whole records in some bytes, and gives where the next one starts. */
  #records(bytes: Buffer, isLast: boolean, visit: Visit): number {
    const view = new DataView(bytes.buffer);
    let start = 0;
    while (start < bytes.length) {
      const end = this.#recordEnd(bytes, view, start);
      // The byte after a CR decides how long the line end is.
      if (end + 1 >= bytes.length && !isLast) break;
      if (end > start && this.#isAdmitted) visit(bytes, start, end, this.#line);
      this.#line += this.#breaks + 1;
      start = end + (bytes[end] === CR && bytes[end + 1] === LF ? 2 : 1);
    }
    return start;
  }

  #recordEnd(bytes: Buffer, view: DataView, start: number): number {
    this.#breaks = 0;
    this.#isAdmitted = true;
    let hash = 0;
    let at = start;
    for (let column = 0; ; column++) {
      // The cells after the hashed ones matter only if they hold a quote, and that is far quicker to find than they are.
      const isPastHashed = column >= this.#hashed.length || !this.#isAdmitted;
      if (isPastHashed) {
        const found = findQuoteOrLineEnd(view, at);
        if (view.getUint8(found) !== QUOTE) return found;
        let cellStart = found;
        while (cellStart > at && bytes[cellStart - 1] !== this.#delimiter) cellStart--;
        at = cellStart;
      }
      const end = this.#cellEnd(bytes, view, at);
      if (!isPastHashed && this.#hashed[column]) {
        hash = hashCell(hash, bytes, at, end);
        this.#isAdmitted = this.#admit(hash);
      }
      if (end === bytes.length || bytes[end] !== this.#delimiter) return end;
      at = end + 1;
    }
  }

  #cellEnd(bytes: Buffer, view: DataView, start: number): number {
    const { length } = bytes;
    const delimiter = this.#delimiter;
    let at = start;
    // DuckDB takes a quote after one space to open a cell too.
    if (bytes[at] === SPACE && bytes[at + 1] === QUOTE) at++;
    // A doubled quote closes the cell and opens it again.
    while (at < length && bytes[at] === QUOTE) {
      for (at++; at < length && bytes[at] !== QUOTE; at++) {
        if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) this.#breaks++;
      }
      if (at < length) at++;
    }
    for (; ; at++) {
      at = findMark(view, at, this.#delimiters);
      const byte = view.getUint8(at);
      if (byte === delimiter || byte === LF || byte === CR) return at;
    }
  }
}

/** FNV-1a without quotes, spaces and control characters, so that it is the same however a cell is quoted. */
function hashCell(before: number, bytes: Buffer, start: number, end: number): number {
  const prime = 0x01000193;
  let hash = Math.imul(before + 1, prime);
  for (let at = start; at < end; at++) {
    const byte = bytes[at] as number;
    if (byte > QUOTE) hash = Math.imul(hash ^ byte, prime);
  }
  return hash;
}

/** The filter has a word for each wanted row, up to this many. */
const MOST_WORDS = 2 ** 23;

/** The three bits that a hash sets in its word. */
const bitsOf = (hash: number): number => (1 << hash) | (1 << (hash >>> 5)) | (1 << (hash >>> 10));

/** A test that every wanted row passes, and few others: a Bloom filter, small enough to stay in the processor's cache. */
async function hashFilter(session: Session, { columns, rows }: WantedRows): Promise<Admit> {
  const path = session.scratchFile('csv');
  const cells = columns.toSorted((a, b) => a - b).map(cell);
  // The last column keeps a row of nulls from being an empty line, and the header keeps U+FEFF from the file's start.
  const written = await session.one<{ Count: string }>(
    sql`copy (select ${list(cells)}, 1 from ${rows}) to ${path} (format csv, header)`,
  );
  const words = new Int32Array(Math.min(Number(written.Count) + 1, MOST_WORDS));
  const wordsPerHash = words.length / 2 ** 31;
  const wordOf = (hash: number): number => ((Math.imul(hash, 0x9e3779b1) >>> 1) * wordsPerHash) | 0;
  const note: Admit = (hash) => {
    words[wordOf(hash)] = (words[wordOf(hash)] as number) | bitsOf(hash);
    return true;
  };
  await new RecordWalk(',', [...cells.keys()], note).run(path, session.signal, () => {});
  return (hash) => (~(words[wordOf(hash)] as number) & bitsOf(hash)) === 0;
}

function writeNumber(buffer: Buffer, start: number, number: number): number {
  let end = start + 1;
  for (let limit = 10; limit <= number; limit *= 10) end++;
  for (let at = end - 1, rest = number; at >= start; at--, rest = Math.floor(rest / 10))
    buffer[at] = ZERO + (rest % 10);
  return end;
}

/** Copies the records below the first `skip` lines of a UTF-8 file, under one line of header. Each gets its line as a first cell. */
export async function numberedCopy(
  session: Session,
  { path, skip, delimiter }: { path: string; skip: number; delimiter: string },
  wanted?: WantedRows,
): Promise<string> {
  const isWanted = wanted ? await hashFilter(session, wanted) : () => true;
  const copy = session.scratchFile('csv');
  // DuckDB takes the first line end for the only kind, even if it is inside a cell.
  writeFileSync(copy, 'header\n');
  let batch = Buffer.allocUnsafe(CHUNK_BYTES);
  let filled = 0;
  const flush = (): void => {
    appendFileSync(copy, batch.subarray(0, filled));
    filled = 0;
  };
  await new RecordWalk(delimiter, wanted?.columns ?? [], isWanted).run(
    path,
    session.signal,
    (bytes, start, end, line) => {
      if (line <= skip) return;
      const size = end - start + ADDED_BYTES;
      if (filled + size > batch.length) flush();
      if (size > batch.length) batch = Buffer.allocUnsafe(size);
      filled = writeNumber(batch, filled, line);
      batch[filled++] = delimiter.charCodeAt(0);
      filled += bytes.copy(batch, filled, start, end);
      batch[filled++] = LF;
    },
  );
  flush();
  return copy;
}
