// Writes a file whole or not at all.
import { randomUUID } from 'node:crypto';
import { type BigIntStats, fstatSync } from 'node:fs';
import { access, chmod, constants, copyFile, open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { TieoutError } from './errors.ts';
import { identityOf, isAnyPrivate } from './inputs.ts';
import { withTemporaryFile } from './scratch.ts';

const OWNER_ONLY = 0o600;

const CAUSES: Record<string, string> = {
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'its folder does not exist',
  EACCES: 'you may not write there',
  EROFS: 'its folder is read-only',
  EPERM: 'it is protected, or open in another program',
  EBUSY: 'it is open in another program',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk is full, or your share of it',
  EFBIG: 'the disk is full, or takes no file this large',
};

function unwritable(target: string, cause: string): TieoutError {
  return new TieoutError('store', `${target} could not be written: ${cause}.`);
}

const LONGEST_LOCK_MS = 3000;

/** On Windows, virus scanners and indexers hold a new file for a moment, and it cannot be renamed meanwhile. */
async function renameWhenFree(from: string, to: string): Promise<void> {
  for (const deadline = Date.now() + LONGEST_LOCK_MS; ; await sleep(100)) {
    try {
      return await rename(from, to);
    } catch (error) {
      const isLocked =
        process.platform === 'win32' && /^(EPERM|EACCES|EBUSY)$/.test((error as NodeJS.ErrnoException).code ?? '');
      if (!isLocked || Date.now() > deadline) throw error;
    }
  }
}

/** Whether this process prints to the file, which is what `/dev/stdout` stands for when the output goes to a log. */
function isPrintedTo(file: BigIntStats): boolean {
  return [1, 2].some((descriptor) => {
    try {
      return identityOf(fstatSync(descriptor, { bigint: true })) === identityOf(file);
    } catch {
      // A windowed program may have no output at all.
      return false;
    }
  });
}

/** The file that writing to `target` replaces, at the end of any link, with its permissions. */
async function replacedBy(target: string): Promise<{ path: string; mode?: number }> {
  const found = await stat(target, { bigint: true }).catch(() => undefined);
  if (!found) return { path: target };
  if (!found.isFile()) throw unwritable(target, found.isDirectory() ? 'it is a folder' : 'it is a pipe or a device');
  if (isPrintedTo(found)) throw unwritable(target, 'the output of this command goes there');
  await access(target, constants.W_OK);
  return { path: await realpath(target), mode: Number(found.mode) & 0o777 };
}

/**
 * Lets `write` make a file under a temporary name beside `target`, then renames it: the target is whole or untouched.
 * If it is `madeFrom` a file that not everyone may read, only its owner may read it.
 */
export async function writeWhole(
  target: string,
  write: (temporary: string) => Promise<void>,
  madeFrom: readonly string[] = [],
): Promise<void> {
  try {
    const { path, mode: formerMode } = await replacedBy(target);
    const mode = (await isAnyPrivate(madeFrom)) ? OWNER_ONLY : formerMode;
    const temporary = join(dirname(path), `.${basename(path).slice(0, 40)}.${randomUUID().slice(0, 8)}.tmp`);
    await withTemporaryFile(temporary, async () => {
      // What is private is not for others to read while it is written.
      if (mode !== undefined) await writeFile(temporary, '', { mode: 0o600 });
      await write(temporary);
      // Some shares and memory sticks have no permissions to set.
      if (mode !== undefined) await chmod(temporary, mode).catch(() => {});
      await flush(temporary);
      await renameWhenFree(temporary, path);
    });
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''];
    throw cause ? unwritable(target, cause) : error;
  }
}

/** Moves a finished file from a scratch folder, which may be on another disk, to `target`. */
export async function deliver(finished: string, target: string, madeFrom: readonly string[] = []): Promise<void> {
  const move = (temporary: string): Promise<void> =>
    renameWhenFree(finished, temporary).catch(async (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EXDEV') throw error;
      await copyFile(finished, temporary);
      await rm(finished);
    });
  await writeWhole(
    target,
    async (temporary) => {
      // A moved or copied file brings its own permissions, so it takes those that were set for the target first.
      const prepared = await stat(temporary).catch(() => undefined);
      if (prepared) await chmod(finished, prepared.mode).catch(() => {});
      await move(temporary);
    },
    madeFrom,
  );
}

/** Waits until a file's content is on the disk, so that nothing that refers to it can outlive it. */
async function flush(path: string): Promise<void> {
  await using file = await open(path, 'r+');
  await file.sync();
}
