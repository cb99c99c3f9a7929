// SQLite needs free space even to open a store or to delete from it, so a little is held back for when the disk fills.
import { randomBytes } from 'node:crypto';
import { existsSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mayBeFull } from './errors.ts';

const RESERVE = 'reserved-space';
const BYTES = 2 * 2 ** 20;

export function keepReserve(home: string): void {
  const path = join(home, RESERVE);
  try {
    if (existsSync(path)) return;
    const { bavail, bsize } = statfsSync(home);
    // A disk that compresses would make nothing of zeros.
    if (bavail * bsize > 2 * BYTES) writeFileSync(path, randomBytes(BYTES), { mode: 0o600 });
  } catch {
    // The store works without it.
  }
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
