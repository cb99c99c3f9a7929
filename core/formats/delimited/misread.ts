import { open } from 'node:fs/promises';
import type { FileRequest } from '../table.ts';
import { FileText } from '../text.ts';
import type { Layout } from './layout.ts';
import { Parser } from './parser.ts';

const CHUNK_BYTES = 2 ** 20;
const TEXT_BYTES = 2 ** 16;
/** Chunks overlap by more than a search needs to see at once. */
const OVERLAP = 512;

async function occurs({ path, session }: FileRequest, search: (bytes: Buffer) => boolean): Promise<boolean> {
  await using handle = await open(path);
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES + OVERLAP);
  for (let at = 0; ; at += CHUNK_BYTES) {
    session.signal.throwIfAborted();
    const { bytesRead } = await handle.read(buffer, 0, buffer.length, at);
    if (bytesRead === 0) return false;
    if (search(buffer.subarray(0, bytesRead))) return true;
  }
}

/** Among CRLF line ends DuckDB accepts a lone CR, and then drops a space that follows. */
export function hasSpaceAfterCr(plain: FileRequest): Promise<boolean> {
  return occurs(plain, (bytes) => bytes.includes('\r '));
}

/** DuckDB takes the byte order mark of a file that was joined on for a part of its first cell. */
export function hasLaterMark(plain: FileRequest): Promise<boolean> {
  return occurs(plain, (bytes) => bytes.includes('\ufeff', 1));
}

function spacedQuotes(bytes: Buffer): boolean {
  // Where quotes are dense, this takes half the time of Buffer's own search.
  for (let at = 0; at < bytes.length; at += TEXT_BYTES) {
    if (/" +"|" {256}/.test(bytes.toString('latin1', at, at + TEXT_BYTES + OVERLAP))) return true;
  }
  return false;
}

/** Where quotes can be doubled, DuckDB reads `"a" "b"` as `a b`. Only parsing tells that from a cell of spaces. */
export async function checkQuotes(plain: FileRequest, layout: Layout): Promise<void> {
  if (!(await occurs(plain, spacedQuotes))) return;
  const parser = new Parser({ ...layout, isStrict: true }, plain.label, layout.headerRow, () => {});
  for await (const chunk of new FileText(plain, 'utf-8').chunks(`Reading ${plain.label}`)) parser.push(chunk);
  parser.end();
}
