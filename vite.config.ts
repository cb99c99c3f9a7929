import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, type EnvironmentOptions, normalizePath, type Plugin } from 'vite';
import { NONCE_PLACEHOLDER } from './electron/content-policy.ts';

const here = (path: string): string => join(import.meta.dirname, path);

/** The Windows tests have an older Node, so they ask for a build in a folder of their own, with `using` compiled away. */
const { TIEOUT_DIST = here('dist'), TIEOUT_NODE_TARGET = 'node26' } = process.env;

/** Native modules and database drivers are installed beside the bundles. Every other library is bundled. */
const installed = Object.keys(JSON.parse(readFileSync(here('package.json'), 'utf8')).dependencies);

function nodeBundle(folder: string, input: Record<string, string>, format: 'es' | 'cjs' = 'es'): EnvironmentOptions {
  return {
    consumer: 'server',
    resolve: { noExternal: true, external: [...installed, 'electron'] },
    build: {
      outDir: join(TIEOUT_DIST, folder),
      emptyOutDir: true,
      target: TIEOUT_NODE_TARGET,
      rolldownOptions: {
        input,
        output: {
          format,
          entryFileNames: `[name].${format === 'cjs' ? 'cjs' : 'js'}`,
          chunkFileNames: '[name]-[hash].js',
          // V8 folds a `const` into the scan's inner loops, and not a `var`.
          topLevelVar: false,
        },
      },
    },
  };
}

/** The core starts its workers by their names, beside whichever bundle it is in. */
const BINARY_WORKER = { 'binary-worker': here('core/formats/excel/binary-worker.ts') };

/** It shares no chunk with the rest, since V8 does not fold what a module imports or exports into the scan's loops. */
function scanWorker(folder: string): EnvironmentOptions {
  const bundle = nodeBundle(folder, { 'scan-worker': here('core/compare/prefilter/same-cells/scan/worker.ts') });
  return { ...bundle, build: { ...bundle.build, emptyOutDir: false } };
}

const NODE_ONLY = new RegExp(`^(node:.*|electron|${installed.join('|')})$`);
const RUNS_TESTS = ['core/checks/', 'core/compare/'].map((folder) => normalizePath(here(folder)));

/** The window may import the core's pure parts. Reaching Node, a driver or the code that runs a test fails the build. */
const keepWindowPure: Plugin = {
  name: 'keep-window-pure',
  enforce: 'pre',
  applyToEnvironment: ({ name }) => name === 'client',
  resolveId(id, importer) {
    if (!NODE_ONLY.test(id)) return null;
    return this.error(`The window cannot load ${importer}, which imports ${id}. Use "import type", or ask the core.`);
  },
  load(id) {
    if (!RUNS_TESTS.some((folder) => id.startsWith(folder))) return null;
    return this.error(`The window cannot load ${id}. Use "import type" or core/catalogue, or ask the core.`);
  },
};

export default defineConfig({
  root: here('renderer'),
  publicDir: false,
  logLevel: 'warn',
  plugins: [keepWindowPure, react()],
  html: { cspNonce: NONCE_PLACEHOLDER },
  build: {
    license: { fileName: 'THIRD-PARTY-LICENSES.txt' },
    reportCompressedSize: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  environments: {
    cli: nodeBundle('cli', { tieout: here('core/cli/tieout.ts'), ...BINARY_WORKER }),
    electron: nodeBundle('electron', {
      main: here('electron/main.ts'),
      core: here('electron/core/entry.ts'),
      ...BINARY_WORKER,
    }),
    cliScan: scanWorker('cli'),
    electronScan: scanWorker('electron'),
    // A sandboxed preload must be one CommonJS file.
    preload: nodeBundle('preload', { preload: here('electron/preload.ts') }, 'cjs'),
    client: {
      build: {
        outDir: join(TIEOUT_DIST, 'renderer'),
        emptyOutDir: true,
        target: 'chrome146',
        chunkSizeWarningLimit: 4000,
      },
    },
  },
  builder: {
    async buildApp(builder) {
      // Those that add to a folder come after those that empty it.
      for (const empties of [true, false]) {
        const some = Object.values(builder.environments).filter(({ config }) => config.build.emptyOutDir === empties);
        await Promise.all(some.map((environment) => builder.build(environment)));
      }
    },
  },
});
