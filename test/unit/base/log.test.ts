import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { problemOf } from '../../../core/base/errors.ts';
import { log, logTo } from '../../../core/base/log.ts';
import { logFile, logToFile } from '../../../core/base/log-file.ts';
import { temporaryFolder } from '../../support/temporary-folder.ts';

const { folder, write, remove } = temporaryFolder('log');
afterAll(remove);

const lines = [];
logTo((line) => lines.push(line.replace(/^\S+ /, '')));
beforeEach(() => void lines.splice(0));

test('an error is logged once, with its code and frames', () => {
  const error = Object.assign(new Error('no room for Ann'), { code: 'ENOSPC' });
  problemOf(error);
  problemOf(error);
  expect(lines).toEqual([expect.stringMatching(/^error code=internal kind=ENOSPC at=log\.test\.ts:\d+(<\S+)?$/)]);
});

test('a message is left out even if it looks like a stack, or was changed after the throw', () => {
  const message = 'Conversion Error: secret\n    at secret (/home/secret.csv:1:1)\nsecret';
  const shortened = new Error(message);
  expect(shortened.stack).toContain('secret');
  shortened.message = 'Conversion Error: secret';
  for (const error of [new Error(message), shortened, message]) problemOf(error);
  expect(lines).toHaveLength(2);
  expect(lines[0]).toContain('kind=Conversion at=log.test.ts:');
  expect(lines.join()).not.toContain('secret');
});

test('a log that cannot be written stops nothing', () => {
  logToFile(join(write('plain-file', ''), 'home'));
  mkdirSync(logFile(join(folder, 'taken')), { recursive: true });
  logToFile(join(folder, 'taken'));
  log('stage', { name: 'Reading', rows: undefined });
  expect(lines).toEqual(['stage name=Reading']);
});

test('the file keeps the latest lines, and no more than two files of 1 MiB', () => {
  const home = join(folder, 'home');
  logToFile(home);
  const padding = 'x'.repeat(10_000);
  for (let n = 1; n <= 400; n++) log('line', { padding, n });
  expect(readdirSync(home).sort()).toEqual(['tieout.log', 'tieout.old.log']);
  for (const name of readdirSync(home)) expect(statSync(join(home, name)).size).toBeLessThan(2 ** 20 + 11_000);
  expect(readFileSync(logFile(home), 'utf8')).toMatch(/ n=400\n$/);
});
