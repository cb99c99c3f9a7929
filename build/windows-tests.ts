// node build/windows-tests.ts [files]: runs tests on Windows' Node under Wine, with the Windows builds of every package.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  closeSync,
  cpSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { hasConda, installWindowsNode } from './conda.ts';
import { ROOT, succeeds, WINDOWS_PREFIX } from './toolchain.ts';

/** The command line, and the parts of the core that depend on the system: paths, writing files, the store and threads. */
const DEFAULT_TESTS = [
  ...readdirSync(join(ROOT, 'test', 'cli')).map((name) => `test/cli/${name}`),
  'test/unit/files/paths.test.ts',
  'test/unit/rows/scan-threads.test.ts',
  ...['formats', 'project-file', 'relink', 'store'].map((name) => `test/unit/store/${name}.test.ts`),
];

const MANIFESTS = ['package.json', 'package-lock.json'];
const COPIED = [
  'build',
  'core',
  'docs/recipes',
  'docs/tieout.schema.json',
  'renderer',
  'test',
  'tsconfig.json',
  'vitest.config.ts',
];

/** Wine 8's server sometimes dies or hangs, and its programs with it. The files that had not yet passed are run again. */
const CRASH = 'wineserver crashed';
const LONGEST_ATTEMPT_MS = 10 * 60_000;
/** No attempt starts after this long, so that Wine cannot hold up everything else. */
const LONGEST_RUN_MS = 20 * 60_000;

/**
 * The arguments of `setarch` that run Wine, and all that it starts, at fixed addresses. Debian's Wine has no preloader to
 * reserve the addresses that Windows needs. When Linux happens to put a process's heap on them, it fails to start.
 */
const WINE = ['--addr-no-randomize', 'wine'];

const NODE_FOLDER = join(WINDOWS_PREFIX, 'node');
const WINE_FOLDER = join(WINDOWS_PREFIX, 'wine');
/** The tests run in a copy of the project, which has Windows' own node_modules. */
const PROJECT = join(WINE_FOLDER, 'drive_c', 'tieout');
const OUTPUT = join(WINDOWS_PREFIX, 'output.log');

const env = {
  // Processes start slowly under Wine.
  TIEOUT_KILLS: '10',
  ...process.env,
  NODE_OPTIONS: '--require C:/tieout/test/support/node-22-shims.cjs',
  WINEPREFIX: WINE_FOLDER,
  WINEDEBUG: '-all',
  // Wine would otherwise offer to download .NET and a browser, and add entries to the desktop's menu.
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
  // Wine needs this to keep file names that are not ASCII.
  LC_ALL: 'C.UTF-8',
  NO_COLOR: '1',
};

function ensureWindows(): void {
  if (!hasConda() || !succeeds('wine', ['--version'], { stdio: 'ignore' })) {
    throw new Error('The Windows tests need Linux, micromamba and Wine (apt-get install wine wine64).');
  }
  if (!existsSync(join(NODE_FOLDER, 'node.exe'))) {
    console.error("Installing Windows' Node into .toolchain…");
    installWindowsNode(NODE_FOLDER);
  }
  // This makes Wine's folder if there is none. Node refuses the older Windows that Wine reports by default.
  const started = succeeds('setarch', [...WINE, 'winecfg', '-v', 'win10'], { env, stdio: 'ignore' });
  if (!started) throw new Error('Wine did not start under setarch --addr-no-randomize.');
  // The tests must start a server of their own, whose crash then shows in their output.
  succeeds('wineserver', ['--wait'], { env, stdio: 'ignore', timeout: 60_000 });
}

/**
 * Modules written in Rust, such as Vitest's compiler, get random bytes from a library that Wine 8 lacks. This makes one
 * that forwards its only function to the older one of the same shape.
 */
function ensureRandomLibrary(): void {
  const library = join(WINE_FOLDER, 'drive_c', 'windows', 'system32', 'bcryptprimitives.dll');
  if (existsSync(library)) return;
  const exports = join(WINDOWS_PREFIX, 'bcryptprimitives.def');
  writeFileSync(exports, 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n');
  if (!succeeds('ld', ['-m', 'i386pep', '--shared', '--entry=0', '-o', library, exports])) {
    throw new Error('This Wine lacks bcryptprimitives.dll, and making one needs ld (apt-get install binutils).');
  }
}

function ensurePackages(): void {
  const lock = (folder: string): string => readFileSync(join(folder, 'package-lock.json'), 'utf8');
  const installed = existsSync(join(PROJECT, 'node_modules', '.package-lock.json')) && lock(PROJECT) === lock(ROOT);
  mkdirSync(PROJECT, { recursive: true });
  for (const name of MANIFESTS) cpSync(join(ROOT, name), join(PROJECT, name));
  if (installed) return;
  console.error('Installing the packages for Windows…');
  const options = ['--os=win32', '--cpu=x64', '--ignore-scripts', '--include=dev', '--no-audit', '--loglevel=error'];
  if (!succeeds('npm', ['ci', ...options], { cwd: PROJECT })) throw new Error('npm could not install the packages.');
}

function copyProject(): void {
  for (const name of COPIED) {
    rmSync(join(PROJECT, name), { recursive: true, force: true });
    cpSync(join(ROOT, name), join(PROJECT, name), { recursive: true });
  }
  const forWine = { ...process.env, TIEOUT_DIST: join(PROJECT, 'dist'), TIEOUT_NODE_TARGET: 'node22' };
  if (!succeeds('npx', ['vite', 'build'], { env: forWine })) throw new Error('The build failed.');
}

/** This ends only the programs of our own Wine folder. Those whose server has crashed are found by their environment. */
function stopWine(): void {
  succeeds('wineserver', ['--kill'], { env, stdio: 'ignore' });
  for (const pid of readdirSync('/proc').map(Number)) {
    try {
      const variables = readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0');
      if (pid !== process.pid && variables.includes(`WINEPREFIX=${WINE_FOLDER}`)) process.kill(pid, 'SIGKILL');
    } catch {
      // It has ended, is another user's, or is no process.
    }
  }
}

/** Windows' Node cannot use a Linux pipe or terminal, so it prints to a file, which is shown when it ends. */
async function runVitest(files: string[]): Promise<{ status: number | null; printed: string }> {
  console.error(`Running the tests under Wine. Their output is growing in ${OUTPUT}`);
  const output = openSync(OUTPUT, 'w');
  const vitest = [join(NODE_FOLDER, 'node.exe'), 'node_modules/vitest/vitest.mjs', 'run', '--maxWorkers=100%'];
  const wine = spawn('setarch', [...WINE, ...vitest, ...files], {
    cwd: PROJECT,
    env,
    stdio: ['ignore', output, output],
    timeout: LONGEST_ATTEMPT_MS,
    killSignal: 'SIGKILL',
  });
  const watch = setInterval(() => readFileSync(OUTPUT, 'utf8').includes(CRASH) && wine.kill('SIGKILL'), 2000);
  const [status] = await once(wine, 'exit');
  clearInterval(watch);
  closeSync(output);
  const printed = readFileSync(OUTPUT, 'utf8');
  console.log(printed);
  return { status, printed };
}

async function passes(files: string[]): Promise<boolean> {
  let left = files;
  const deadline = Date.now() + LONGEST_RUN_MS;
  while (left.length > 0 && Date.now() < deadline) {
    const { status, printed } = await runVitest(left);
    const wasStopped = status === null || printed.includes(CRASH);
    if (!wasStopped) return status === 0;
    stopWine();
    left = left.filter((file) => !printed.includes(`✓ ${file} (`));
  }
  return left.length === 0;
}

try {
  ensureWindows();
  ensureRandomLibrary();
  ensurePackages();
  copyProject();
  const chosen = process.argv.slice(2);
  process.exitCode = (await passes(chosen.length > 0 ? chosen : DEFAULT_TESTS)) ? 0 : 1;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  if (existsSync(WINE_FOLDER)) stopWine();
}
