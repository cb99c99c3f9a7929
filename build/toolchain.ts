// Where the runtimes are, and how they are started.
import { type SpawnSyncOptions, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..');
export const ELECTRON_PREFIX = join(ROOT, '.toolchain', 'electron');
export const TRINO_PREFIX = join(ROOT, '.toolchain', 'trino');
export const MYSQL_PREFIX = join(ROOT, '.toolchain', 'mysql');
export const WINDOWS_PREFIX = join(ROOT, '.toolchain', 'windows');
export const FALLBACK_ELECTRON = join(ELECTRON_PREFIX, 'usr', 'pgadmin4', 'bin', 'electron');
export const ELECTRON_PACKAGE = join(ROOT, 'node_modules', 'electron');

/** The runtime that the `electron` package downloaded, or else the one from conda-forge. */
export function findElectron(): string | undefined {
  const pointer = join(ELECTRON_PACKAGE, 'path.txt');
  const downloaded = existsSync(pointer) ? [join(ELECTRON_PACKAGE, 'dist', readFileSync(pointer, 'utf8'))] : [];
  return [...downloaded, FALLBACK_ELECTRON].find((path) => existsSync(path));
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** What Chromium needs to start here: it refuses its sandbox to root, and needs telling that there is no screen. */
export function electronSwitches(): string[] {
  return [
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ...(hasDisplay() ? [] : ['--ozone-platform=headless', '--ozone-override-screen-size=1920,1080', '--disable-gpu']),
  ];
}

/** Runs a program to its end with its output shown, and says whether it succeeded. */
export function succeeds(program: string, args: string[], options?: SpawnSyncOptions): boolean {
  return spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', ...options }).status === 0;
}
