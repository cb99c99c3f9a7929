import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { catalogueBench } from '../../support/catalogue.ts';
import { workbook } from '../../support/workbook.ts';

vi.setConfig({ testTimeout: 120_000 });

const { folder, csvFile, run } = catalogueBench();

/** Made by version 0.1.0 for every mismatch below, with a fee of 6 in the compared file. */
const ACCEPTANCE = {
  id: 'd9037956-9198-4a5d-816b-575a0dafe075',
  by: 'Ada',
  why: 'Known',
  what: 'All',
  at: '2027-01-02T15:13:21.553Z',
  rows: 2,
  digests:
    'Qvkw9QinHi0YygJ07U2J5F8pJkbh5ggU3cITDAk3bT5ns0nVHOxWANnMXu5uYZm0hAsIdUnQbLntYWmITL4ry56IuxmvwPYxY3gUHFifsoY=',
};

test('an acceptance from before a spelling was known holds until the data changes', async () => {
  const dollars = (value) => ({ value, format: '"$"0.00' });
  const names = ['id', 'fee', 'amount', 'phone', 'start'];
  const rows = [
    [1, dollars(5), '5 PLN', '+4915112345678', '08:30'],
    [2, dollars(7.5), '6 PLN', '+4915112345670', '09:00'],
  ];
  const master = { file: join(folder, 'master.xlsx') };
  writeFileSync(master.file, await workbook({ Data: [names, ...rows] }));
  const resultWith = async (fee) => {
    const columns = Object.fromEntries(names.map((name) => [name, 'text']));
    const compared = csvFile({ columns, rows: [[1, fee, '8 PLN', '+4915112345679', '08:45']] });
    const pair = { master, compared, columns: [{ master: 'id', key: true }], tests: [{ type: 'compare' }] };
    return (await run({ ...pair, accepted: [ACCEPTANCE] }))[0];
  };
  expect(await resultWith(6)).toMatchObject({ status: 'passed', rows: { accepted: 2 } });
  expect(await resultWith(9)).toMatchObject({ status: 'failed', rows: { accepted: 1 } });
});
