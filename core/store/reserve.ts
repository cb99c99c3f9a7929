// SQLite needs free space even to open a store or to delete from it, so a little is held back for when the disk fills.
import { randomBytes } from 'node:crypto';
import { existsSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mayBeFull, storeError } from './errors.ts';

const RESERVE = 'reserved-space';
const BYTES = 2 * 2 ** 20;

/** Makes the reserve if it is missing. Gives false if the disk has no room for it. */
export function keepReserve(home: string): boolean {
  const path = join(home, RESERVE);
  try {
    if (existsSync(path)) return true;
    const { blocks, bavail, bsize } = statfsSync(home);
    // Some network disks report no size at all.
    if (blocks > 0 && bavail * bsize < 2 * BYTES) return false;
    // A disk that compresses would make nothing of zeros.
    writeFileSync(path, randomBytes(BYTES), { mode: 0o600 });
  } catch {
    // The store works without it.
  }
  return true;
}

/** Keeps a run from using up what was given back for saving and pruning. */
export function requireRoom(home: string): void {
  if (!keepReserve(home)) throw storeError({ code: 'ENOSPC' }, home);
}

/** Runs `work`, which must leave nothing behind if it fails. On a full disk it gives up the reserve and tries again. */
export function usingReserve<T>(home: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const path = join(home, RESERVE);
    if (!mayBeFull(error) || !existsSync(path)) throw error;
    rmSync(path, { force: true });
    return work();
  }
}
