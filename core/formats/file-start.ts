// What is known of a file before it is read: its first bytes, its size, and whether it has changed.
import { open, stat } from 'node:fs/promises';

const START_BYTES = 4096;

/** Up to `length` bytes of a file, from an offset. */
export async function readBytes(path: string, from: number, length: number): Promise<Buffer> {
  await using file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, from);
  return buffer.subarray(0, bytesRead);
}

export async function readStart(path: string): Promise<{ start: Buffer; size: number }> {
  return { start: await readBytes(path, 0, START_BYTES), size: (await stat(path)).size };
}

export function isGzipped(start: Buffer): boolean {
  return start[0] === 0x1f && start[1] === 0x8b;
}

/** Changes whenever the content of the file may have. */
export async function stampOf(path: string): Promise<string> {
  const { ino, size, mtimeNs, ctimeNs } = await stat(path, { bigint: true });
  return [path, ino, size, mtimeNs, ctimeNs].join();
}
