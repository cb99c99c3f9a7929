// node build/setup.ts [electron] [trino] [mysql]: installs the packages, then each named runtime that is missing.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasConda, installElectron, installMysql, installTrino } from './conda.ts';
import { ELECTRON_PACKAGE, findElectron, MYSQL_PREFIX, ROOT, succeeds, TRINO_PREFIX } from './toolchain.ts';

function packagesIn(path: string): Record<string, { version?: string; optional?: boolean }> {
  return existsSync(join(ROOT, path)) ? JSON.parse(readFileSync(join(ROOT, path), 'utf8')).packages : {};
}

function ensurePackages(): void {
  const installed = packagesIn('node_modules/.package-lock.json');
  const current = Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
  if (current) return;
  console.error('Installing packages…');
  if (!succeeds('npm ci --ignore-scripts --include=dev --global=false --loglevel=error', [], { shell: true })) {
    throw new Error('npm could not install the packages.');
  }
}

function ensureElectron(): void {
  if (findElectron()) return;
  console.error('Downloading Electron…');
  const fallback = hasConda();
  if (succeeds('node', [join(ELECTRON_PACKAGE, 'install.js')], { stdio: fallback ? 'ignore' : 'inherit' })) return;
  if (!fallback) {
    throw new Error('Electron could not be downloaded. Check the network, or set ELECTRON_MIRROR to a mirror of it.');
  }
  console.error('The download failed. Installing Electron from conda-forge into .toolchain…');
  installElectron();
}

/** Only the database tests use it. */
function ensureTrino(): void {
  if (existsSync(join(TRINO_PREFIX, 'opt', 'trino-server'))) return;
  if (!hasConda()) throw new Error('Trino is installed from conda-forge, which needs Linux and micromamba.');
  console.error('Installing Trino into .toolchain…');
  installTrino();
}

/** Only the database tests use it. */
function ensureMysql(): void {
  if (existsSync(join(MYSQL_PREFIX, 'bin', 'mysqld'))) return;
  if (!hasConda()) throw new Error('MySQL is installed from conda-forge, which needs Linux and micromamba.');
  console.error('Installing MySQL into .toolchain…');
  installMysql();
}

try {
  ensurePackages();
  if (process.argv.includes('electron')) ensureElectron();
  if (process.argv.includes('trino')) ensureTrino();
  if (process.argv.includes('mysql')) ensureMysql();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
