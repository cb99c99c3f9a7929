import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { ROOT } from '../../build/toolchain.ts';
import { COMPARE, COMPARE_LARGE, COMPARE_XLS, expectTheDifferences, expectTheScan, RUN, scene } from './scene.ts';

const { folder, env, run } = scene();

/** The environment of a plain terminal, without what `npm run` adds. */
const plain = Object.fromEntries(
  Object.entries(env).filter(([name]) => !/^npm_(package|lifecycle|config_local)/.test(name)),
);
plain.PATH = process.env.PATH?.replace(/[^:;]*node_modules[/\\]\.bin[:;]/g, '');

function npm(cwd, ...args) {
  const { status, stdout, stderr } = run('npm', args, { cwd, env: plain });
  expect(status, stderr).toBe(0);
  return stdout.trim().split('\n').at(-1);
}

const ROUTES = {
  'npm pack': () => join(folder, npm(ROOT, 'pack', '--pack-destination', folder)),
  'a git URL': () => `git+${pathToFileURL(ROOT)}`,
};

for (const [route, source] of Object.entries(ROUTES)) {
  test(`installed from ${route}, the command works`, () => {
    const target = join(folder, route.replaceAll(' ', '-'));
    mkdirSync(target);
    writeFileSync(join(target, 'package.json'), '{}');
    npm(target, 'install', '--prefer-offline', '--allow-git=all', source());
    const tieout = (args) => run(process.execPath, [join(target, 'node_modules/tieout/dist/cli/tieout.js'), ...args]);

    expectTheDifferences(tieout(COMPARE));
    expectTheDifferences(tieout(COMPARE_XLS));
    expectTheScan(tieout(COMPARE_LARGE));
    expect(npm(target, 'exec', '--no', '--', 'tieout', '--version')).toMatch(/^\d+\.\d+\.\d+/);
    expectTheDifferences(tieout(RUN));
  });
}
