import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium, expect, test } from '@playwright/test';
import { ELECTRON_PREFIX, electronSwitches, FALLBACK_ELECTRON, findElectron, ROOT } from '../../build/toolchain.ts';
import { freePort } from '../support/free-port.ts';
import {
  COMPARE,
  COMPARE_LARGE,
  COMPARE_XLS,
  expectTheDifferences,
  expectTheScan,
  RUN,
  SCANNED,
  scene,
} from './scene.ts';

const LAYOUT = {
  linux: { built: /^linux.*unpacked$/, app: 'tieout', script: 'resources/bin/tieout' },
  win32: { built: /^win.*unpacked$/, app: 'Tieout.exe', script: 'resources/bin/tieout.cmd' },
  darwin: {
    built: /^mac/,
    app: 'Tieout.app/Contents/MacOS/Tieout',
    script: 'Tieout.app/Contents/Resources/bin/tieout',
  },
}[process.platform];

const { folder, env, run } = scene();
const [app, script] = [LAYOUT.app, LAYOUT.script].map((path) => join(folder, 'app', path));

// The runtime from conda-forge finds its system libraries beside itself, which a copy cannot.
if (findElectron() === FALLBACK_ELECTRON) env.LD_LIBRARY_PATH = join(ELECTRON_PREFIX, 'lib');

test.beforeAll(() => {
  const built = readdirSync(join(ROOT, 'release')).find((name) => LAYOUT.built.test(name));
  cpSync(join(ROOT, 'release', built), join(folder, 'app'), { recursive: true, verbatimSymlinks: true });
});

test('the packaged app is the command line too', () => {
  expectTheDifferences(run(script, COMPARE));
  expectTheDifferences(run(script, COMPARE_XLS));
  expectTheScan(run(script, COMPARE_LARGE));
  expectTheDifferences(run(script, RUN));
  expectTheDifferences(run(app, [...electronSwitches(), ...COMPARE]));
  expect(run(script, ['compare', 'master.csv'])).toMatchObject({ status: 2, stdout: '' });
});

test('it has every database driver', async () => {
  // Nothing listens on a port that was just given back, so a driver that has loaded is refused at once.
  const port = await freePort();
  for (const type of ['postgres', 'mysql', 'mssql', 'oracle', 'trino']) {
    const side = { connection: 'db', table: 't' };
    const pairs = [{ name: type, master: side, compared: side, tests: [{ type: 'compare' }] }];
    writeFileSync(
      join(folder, 'db.tieout.json'),
      JSON.stringify({ format: 1, name: type, connections: { db: { type } }, pairs }),
    );
    const TIEOUT_CONNECTION_DB = `${type}://user:secret@127.0.0.1:${port}/books`;
    const { stdout } = run(script, ['run', 'db.tieout.json', '--json'], { env: { ...env, TIEOUT_CONNECTION_DB } });
    expect(JSON.parse(stdout).tests[0].problem, type).toMatchObject({
      code: 'source',
      message: expect.stringContaining(String(port)),
    });
  }
});

test('it holds the bundles and their drivers, and nothing else of the checkout', async () => {
  const { listPackage } = await import('@electron/asar');
  const archive = join(dirname(script), '..', 'app.asar');
  const top = new Set(listPackage(archive, { isPack: false }).map((path) => path.split(/[/\\]/)[1]));
  expect([...top].sort()).toEqual(['LICENSE', 'dist', 'node_modules', 'package.json']);
});

test('its fuses are set', async () => {
  const { FuseV1Options, getCurrentFuseWire } = await import('@electron/fuses');
  const wire = await getCurrentFuseWire(app);
  const on = (name) => String.fromCharCode(wire[FuseV1Options[name]]) === '1';
  const off = [
    'RunAsNode',
    'EnableNodeOptionsEnvironmentVariable',
    'EnableNodeCliInspectArguments',
    'GrantFileProtocolExtraPrivileges',
    'EnableCookieEncryption',
  ];
  expect(off.filter(on)).toEqual([]);
  expect(['OnlyLoadAppFromAsar', 'EnableEmbeddedAsarIntegrityValidation'].every(on)).toBe(true);
});

test('its window compares two large files that it is opened with, in threads, and opens a template', async () => {
  const args = [...electronSwitches(), '--remote-debugging-port=0', 'large-master.csv', 'large-compared.csv'];
  const log = join(env.TIEOUT_HOME, 'tieout.log');
  rmSync(log, { force: true });
  const child = spawn(app, args, { cwd: folder, env, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  try {
    const address = await new Promise((resolve, reject) => {
      createInterface(child.stderr).on(
        'line',
        (line) => line.startsWith('DevTools listening') && resolve(line.split(' ').at(-1)),
      );
      exited.then(([status]) => reject(new Error(`The app ended with status ${status}`)));
    });
    const [context] = (await chromium.connectOverCDP(address)).contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    await expect(page.getByText(/1 of 300,000 records failed/).first()).toBeVisible({ timeout: 60_000 });
    expect(readFileSync(log, 'utf8')).toContain(SCANNED);
    await page.getByRole('button', { name: 'Home', exact: true }).click();
    await page.getByRole('button', { name: 'Payroll parallel run' }).click();
    await expect(page.getByText(/9 of 25 records failed/).first()).toBeVisible({ timeout: 60_000 });
  } finally {
    child.kill();
    await exited;
  }
});
