import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../../build/toolchain.ts';

const CORE = join(ROOT, 'core');
const PAGE = readFileSync(join(ROOT, 'docs', 'architecture.md'), 'utf8');
const [TABLE] = PAGE.slice(PAGE.indexOf('| Folder | Job |')).split('\n\n');
const LAYERS = [...TABLE.matchAll(/^\| `([\w-]+)` \|/gm)].map(([, folder]) => folder);

/** The path in an import that loads code. One of types alone is gone once the file is compiled. */
const IMPORT = /^(?:import|export) (?!type )[^;]*?'(\.[^']+)';|import\('(\.[^']+)'\)/gm;

it('describes every folder of the core', () => {
  expect(LAYERS.toSorted()).toEqual(readdirSync(CORE).sort());
});

it('has each folder import only from those above it', () => {
  const layerOf = (path) => LAYERS.indexOf(path.split(sep)[0]);
  const files = readdirSync(CORE, { recursive: true }).filter((file) => file.endsWith('.ts'));
  const imports = files.flatMap((file) =>
    [...readFileSync(join(CORE, file), 'utf8').matchAll(IMPORT)].map(([, atOnce, onDemand]) => ({
      file,
      target: join(dirname(file), atOnce ?? onDemand),
    })),
  );
  expect(imports.length).toBeGreaterThan(files.length);
  expect(imports.filter(({ file, target }) => layerOf(target) > layerOf(file))).toEqual([]);
});
