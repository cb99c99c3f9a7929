// Steps on a large file go by its first rows when its pair only compares rows. That must never change a result.

import { expect, test } from 'vitest';
import { logTo } from '../../../core/base/log.ts';
import { sql } from '../../../core/base/sql.ts';
import { kindOf } from '../../../core/checks/registry.ts';
import { executePlan } from '../../../core/runs/execute.ts';
import { planRun } from '../../../core/runs/plan.ts';
import { testFolder } from '../../support/files.ts';

const files = testFolder();
const logged = [];
logTo((line) => logged.push(line));

const rows = (line) => Array.from({ length: 210_000 }, (_, n) => `${line(100_000 + n, 10 + (n % 90))}\n`).join('');
const OLD = `id,region,amount\n${rows((id, amount) => `${id},north,${amount}.50`)}`;
const NEW = `id,region,amount\n${rows((id, amount) => `${id},N,-${amount}.50`)}`;
const regions = files.write('regions.csv', 'name,code\nnorth,N\nsouth,S\n7,Seven\nnowhere,\n');
const STEPS = {
  computed: [{ name: 'amount', column: 'amount', times: '-1' }],
  lookups: [{ dataset: { file: regions }, on: [['region', 'name']], bring: ['code'], as: { code: 'region' } }],
};

/** The comparison's result and records. With a second test in the pair, no step may guess. */
async function outcome(master, key, moreTests) {
  const pair = {
    name: 'Sales',
    master: { file: master, ...STEPS },
    compared: { file: files.write('new.csv', `${NEW}1,S,-5.25\n`) },
    columns: key.map((name) => ({ master: name, key: true })),
    tests: [{ type: 'compare' }, ...moreTests],
  };
  const project = { format: 1, name: 'Sales', pairs: [pair] };
  const plan = await planRun({ project, folder: files.folder, trigger: 'command-line' });
  const records = [];
  const run = await executePlan(plan, {
    kindOf,
    recorded: false,
    async keep(index, evidence, { session }) {
      records[index] = await session.rows(sql`from ${evidence.records} where status <> 'equal' order by sort_key`);
    },
  });
  const { status, reason, rows, notFound, columns } = run.tests[0];
  const steps = run.sources.flatMap((source) => source.steps ?? []);
  const { encoding } = run.sources.find(({ label }) => label === 'old.csv')?.settings ?? {};
  return { status, reason, rows, notFound, columns, records: records[0], steps, encoding };
}

test.each([
  ['a value that only the lookup has', '1,south,5.25', { held: true, status: 'passed' }],
  ['a longer amount and blanks', '1,,123456789.25\n2,north,', { held: true, status: 'failed' }],
  ['a value that the lookup lacks', '1,west,5.25', { held: false, status: 'failed' }],
  ['a value that is written in another way', '1,7.0,5.25', { held: false, status: 'failed' }],
  ['a blank answer for a key', '1,nowhere,5.25', { held: false, status: 'failed', key: ['id', 'region'] }],
  ['a letter in Windows-1252', 'é,south,5.25', { held: true, status: 'failed' }],
  ['more places', '1,south,5.2549', { held: false, status: 'failed' }],
  ['fewer places', '1,south,5', { held: false, status: 'failed' }],
  ['too many digits', '1,south,1234567890.25', { held: false, status: 'failed' }],
  ['a cell that is no number', '1,south,five', { held: false, status: 'error' }],
])('a last row with %s', async (_, last, { held, status, key = ['id'] }) => {
  const master = files.write('old.csv', Buffer.from(`${OLD}${last}\n`, 'latin1'));
  const thorough = await outcome(master, key, [{ type: 'count-rows' }]);
  logged.length = 0;
  expect(await outcome(master, key, [])).toEqual(thorough);
  expect(thorough.status).toBe(status);
  expect(logged.flatMap((line) => /guesses held=(\w+)/.exec(line)?.[1] ?? [])).toEqual([String(held)]);
});
