import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { COMPARED, MASTER, workspace } from '../support/workspace.ts';

test('--verbose prints stages and counts to standard error, and changes nothing else', async () => {
  const { tieout, file, home } = workspace();
  const args = ['compare', file('a.csv', MASTER), file('b.csv', COMPARED), '--key', 'id'];
  const [quiet, verbose] = [await tieout(...args), await tieout(...args, '--verbose')];
  expect([verbose.status, verbose.out, quiet.err]).toEqual([1, quiet.out, '']);
  expect(verbose.err).toMatch(/ start program=command-line version=\d.* stage name=\w+\n.* verdict status=failed/s);
  expect(verbose.err).toMatch(/ test type=compare status=failed ms=\d+ .*master=3 compared=3 passed=1 /);
  expect(existsSync(home)).toBe(false);
});

test('no cell, name, filter or password reaches the log', async () => {
  const { tieout, file, home, env, project } = workspace();
  const hangsUp = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(hangsUp, 'listening');
  onTestFinished(() => void hangsUp.close());
  env.TIEOUT_CONNECTION_SECRET = `postgres://secret:secret-password@127.0.0.1:${hangsUp.address().port}/secret?tls=off`;
  const side = (name, cell) => ({ file: file(name, `id,secret_column\n1,${cell}\n`) });
  const [master, compared] = [side('secret-a.csv', 'secret-cell'), side('secret-b.csv', 'secret-other')];
  const rules = ["secret_column <> 'secret-text'", 'secret_column::integer > 0'];
  const tests = [{ type: 'compare' }, ...rules.map((expression) => ({ type: 'business-rule', expression }))];
  const pairs = [
    { name: 'secret cells', master, compared, columns: [{ master: 'id', key: true }], tests },
    { name: 'secret filter', master: { ...master, filter: 'secret_filter > 1' }, compared, tests: [tests[0]] },
    { name: 'secret server', master: { connection: 'secret', table: 'secret' }, compared, tests: [tests[0]] },
  ];
  const connections = { secret: { type: 'postgres', host: '127.0.0.1', database: 'secret', user: 'secret' } };
  const definition = file('secret.tieout.json', project({ name: 'secret', pairs, connections }));

  const { out, err, json } = await tieout('run', definition, '--verbose', '--json');
  expect(
    json.tests.map(({ status }) => status),
    out,
  ).toEqual(['failed', 'passed', 'error', 'error', 'error']);
  for (const quoted of ['secret-other', 'secret_filter', 'connection secret']) expect(out).toContain(quoted);
  for (const logged of [err, readFileSync(join(home, 'tieout.log'), 'utf8')]) {
    expect(logged).toMatch(/ error code=definition kind=TieoutError at=\S+\.js:\d+/);
    expect(logged.match(/ test /g)).toHaveLength(5);
    expect(logged).not.toMatch(/secret/i);
  }
});

test.skipIf(!existsSync('/dev/full'))('a run goes on when its log has no room', async () => {
  const { tieout, file, home, project } = workspace();
  mkdirSync(home);
  symlinkSync('/dev/full', join(home, 'tieout.log'));
  const { status, err } = await tieout('run', file('p.tieout.json', project()));
  expect([status, err]).toEqual([1, '']);
});
