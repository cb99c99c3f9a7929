// The fingerprint of a source's files.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';

/** The SHA-256 of some files, one after another, as `sha256:…`. */
export async function digestOf(files: readonly string[], signal?: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  for (const path of files) {
    for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20, signal })) hash.update(chunk);
  }
  return `sha256:${hash.digest('hex')}`;
}
