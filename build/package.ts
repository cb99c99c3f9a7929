// node build/package.ts [--dir]: builds this system's installers into release/, or with --dir only the unpacked app.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'electron-builder';
import config from './electron-builder.ts';
import { FALLBACK_ELECTRON, findElectron, ROOT } from './toolchain.ts';

const runtime = dirname(FALLBACK_ELECTRON);
const fallback = findElectron() === FALLBACK_ELECTRON;
if (fallback) console.error('Electron is from conda-forge, so only the unpacked app is built. It is not for release.');

await build({
  projectDir: ROOT,
  dir: fallback || process.argv.includes('--dir'),
  publish: 'never',
  config: fallback
    ? { ...config, electronDist: runtime, electronVersion: readFileSync(join(runtime, 'version'), 'utf8').trim() }
    : config,
});
