import { randomUUID } from 'node:crypto';
import { type BigIntStats, fstatSync } from 'node:fs';
import { access, chmod, constants, copyFile, open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { TieoutError } from './errors.ts';
import { withTemporaryFile } from './scratch.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'its folder does not exist',
  EACCES: 'you may not write there',
  EROFS: 'its folder is read-only',
  EPERM: 'it is protected, or open in another program',
  EBUSY: 'it is open in another program',
  ENOSPC: 'the disk is full',
};

function unwritable(target: string, cause: string): TieoutError {
  return new TieoutError('store', `${target} could not be written: ${cause}.`);
}

function identityOf({ dev, ino }: BigIntStats): string {
  return `${dev}:${ino}`;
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

/** Refuses a target that is one of the inputs, under any name or link. */
export async function refuseInput(target: string, inputs: readonly string[]): Promise<void> {
  const identify = (path: string): Promise<string | undefined> =>
    stat(path, { bigint: true }).then(identityOf, () => undefined);
  const identity = await identify(target);
  if (identity && (await Promise.all(inputs.map(identify))).includes(identity)) {
    throw new TieoutError('definition', `${target} is one of the files being compared. Choose another name.`);
  }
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

/** Lets `write` make a file under a temporary name beside `target`, then renames it: the target is whole or untouched. */
export async function writeWhole(target: string, write: (temporary: string) => Promise<void>): Promise<void> {
  try {
    const { path, mode } = await replacedBy(target);
    const temporary = join(dirname(path), `.${basename(path).slice(0, 40)}.${randomUUID().slice(0, 8)}.tmp`);
    await withTemporaryFile(temporary, async () => {
      // What replaces a private file is not for others to read while it is written.
      if (mode !== undefined) await writeFile(temporary, '', { mode: 0o600 });
      await write(temporary);
      // Some shares and memory sticks have no permissions to set.
      if (mode !== undefined) await chmod(temporary, mode).catch(() => {});
      await flush(temporary);
      await rename(temporary, path);
    });
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''];
    throw cause ? unwritable(target, cause) : error;
  }
}

/** Moves a finished file from a scratch folder, which may be on another disk, to `target`. */
export async function deliver(finished: string, target: string): Promise<void> {
  await writeWhole(target, (temporary) =>
    rename(finished, temporary).catch(async (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EXDEV') throw error;
      await copyFile(finished, temporary);
      await rm(finished);
    }),
  );
}

/** Waits until a file's content is on the disk, so that nothing that refers to it can outlive it. */
async function flush(path: string): Promise<void> {
  const file = await open(path, 'r+');
  await file.sync().finally(() => file.close());
}
