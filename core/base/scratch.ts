// Private temporary folders, and clearing away those of processes that were killed.
import { existsSync, lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { TieoutError } from './errors.ts';
import { hasEnded } from './processes.ts';

/** A folder's name holds its owner's process id, which tells a later process whether it is abandoned. */
const SCRATCH_NAME = /^tieout-scratch-(\d+)-\w{6}$/;

/** Holds the path of a half-written file elsewhere, which goes with the folder. */
const POINTER = 'unfinished-file';

let swept = false;

function removeAbandoned(folder: string): void {
  const found = lstatSync(folder);
  // Anyone can make a folder here, and only our own may say what to delete.
  if (!found.isDirectory() || found.uid !== (process.getuid?.() ?? found.uid)) return;
  const unfinished = existsSync(join(folder, POINTER)) ? readFileSync(join(folder, POINTER), 'utf8') : '';
  if (unfinished.endsWith('.tmp')) rmSync(unfinished, { force: true });
  removeScratchFolder(folder);
}

/** Removes what processes that were killed have left behind. */
export function sweepScratch(): void {
  swept = true;
  for (const name of existsSync(tmpdir()) ? readdirSync(tmpdir()) : []) {
    const pid = SCRATCH_NAME.exec(name)?.[1];
    try {
      if (pid && hasEnded(Number(pid))) removeAbandoned(join(tmpdir(), name));
    } catch {
      // Another process is sweeping it too, or the next one will.
    }
  }
}

/** A new folder for spilled and staged data that only this user can read. */
export function createScratchFolder(): string {
  try {
    if (!swept) sweepScratch();
    return mkdtempSync(join(tmpdir(), `tieout-scratch-${process.pid}-`));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new TieoutError(
      'store',
      `The temporary folder ${tmpdir()} cannot be written (${code}). Free some space, or set TMPDIR (TEMP on Windows) to another.`,
    );
  }
}

/** A scratch folder for `using`, which removes it at the end of the block. */
export function scratchFolder(): Disposable & { path: string } {
  const path = createScratchFolder();
  return { path, [Symbol.dispose]: () => removeScratchFolder(path) };
}

export function scratchDiskFull(): TieoutError {
  const advice = `Free some space in ${tmpdir()}, or set TMPDIR (TEMP on Windows) to a larger disk.`;
  return new TieoutError('store', `The disk is full. ${advice}`);
}

/** The error to show if a write to a scratch folder failed for lack of room. */
export function scratchFull(error: unknown): TieoutError | undefined {
  const code = (error as NodeJS.ErrnoException | undefined)?.code ?? '';
  return /^(ENOSPC|EDQUOT|EFBIG)$/.test(code) ? scratchDiskFull() : undefined;
}

/** It never fails the work that is done: what cannot be removed now is left to the next process's sweep. */
export function removeScratchFolder(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    // On Windows a virus scanner may hold a file for a moment.
    rm(folder, { recursive: true, force: true, maxRetries: 3, retryDelay: 100 }).catch(() => {});
  }
}

/**
 * Runs `work`, which writes `path`, a name that ends in `.tmp`.
 * If it fails the file goes, and after a kill the next process removes it.
 */
export async function withTemporaryFile<T>(path: string, work: () => Promise<T>): Promise<T> {
  using folder = scratchFolder();
  try {
    writeFileSync(join(folder.path, POINTER), resolve(path));
    return await work();
  } catch (error) {
    await rm(path, { force: true }).catch(() => {});
    throw error;
  }
}
