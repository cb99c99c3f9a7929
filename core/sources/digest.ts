// The fingerprint of a source's files.
import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';

const CHUNK_BYTES = 2 ** 20;

/** The SHA-256 of some files, one after another, as `sha256:…`. */
export async function digestOf(files: readonly string[], signal?: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  // A stream makes a new buffer for each chunk, and collecting those takes over half as long as the hashing.
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (const path of files) {
    await using file = await open(path);
    for (let read = await file.read(buffer); read.bytesRead > 0; read = await file.read(buffer)) {
      signal?.throwIfAborted();
      hash.update(buffer.subarray(0, read.bytesRead));
    }
  }
  return `sha256:${hash.digest('hex')}`;
}
