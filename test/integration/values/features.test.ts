// A spelling means the same to the row comparison, to keys and to the generated tests.
import { expect, test, vi } from 'vitest';
import { tableComparisonTests } from '../../../core/checks/metrics/generate.ts';
import { catalogueBench } from '../../support/catalogue.ts';

vi.setConfig({ testTimeout: 120_000 });

const { column, run, baselineOf } = catalogueBench();
const notPassed = (results) => results.filter(({ status }) => status !== 'passed').map(({ reason }) => reason);
const compare = (key) => ({ columns: [{ master: key, key: true }], tests: [{ type: 'compare' }] });

test.each([
  { master: ['7,25 zł', "'-1,5 zł"], compared: ['PLN 7.25', 'PLN -1.50'], key: 'n' },
  { master: ['02APR2026', 'Fri, 3 April 2026'], compared: ['2. April 2026', '2026-04-03'], key: 'x' },
  { master: ['08:30:00', '17:00:00'], compared: ['8:30 AM', '5:00:00 PM'], key: 'x' },
  { master: ['2021-08-27', '2021-08-01'], type: 'date', compared: ['27-08-21', '01-08-21'], key: 'x' },
  { master: ['12345678', '7'], type: 'bigint', compared: ['+12345678', '+7'], key: 'x' },
  { master: ['true', 'False'], compared: ['TRUE', 'FALSE'], key: 'x' },
  { master: ['true', 'false'], type: 'boolean', compared: ['1.0', '0.0'], key: 'x' },
])('$master equals $compared in every feature', async ({ master, type, compared, key }) => {
  const pair = { master: await column(master, type), compared: await column(compared) };
  expect(notPassed(await run({ ...pair, ...compare(key) }))).toEqual([]);
  const byValue = { ...compare('n'), tests: [{ type: 'value', column: 'x' }] };
  expect(notPassed(await run({ ...pair, ...byValue }))).toEqual([]);
  expect(notPassed(await run(pair, { generate: tableComparisonTests }))).toEqual([]);
});

test.each([
  { master: ['5 USD', '6 USD'], compared: ['5 CAD', '6 CAD'] },
  { master: ['+4915112345678', '+4915112345679'], compared: ['4915112345678', '4915112345679'] },
  { master: ['5 DR', '6 CR'], compared: ['5 CR', '6 DR'] },
])('$master differs from $compared in every feature', async ({ master, compared }) => {
  const pair = { master: await column(master), compared: await column(compared) };
  expect(await run({ ...pair, ...compare('n') })).toMatchObject([{ status: 'failed' }]);
  expect(notPassed(await run(pair, { generate: tableComparisonTests }))).not.toEqual([]);
});

test.each([
  { cells: ['5 PLN', '6 PLN'], savedAs: 'text' },
  { cells: ['02APR2026', '03APR2026'], savedAs: 'text' },
  { cells: ['+4915112345678', '+4915112345679'], savedAs: 'number' },
])('a baseline that took $cells for $savedAs holds on the same cells', async ({ cells, savedAs }) => {
  const saved = await baselineOf(
    column(cells.map(savedAs === 'text' ? String : Number), savedAs === 'text' ? 'varchar' : 'bigint'),
  );
  // As saved from a file with no types.
  const baseline = { ...saved, emptyIsNull: true, columns: saved.columns.map(({ text: _, ...rest }) => rest) };
  const tests = ['match-column-type', savedAs === 'text' ? 'match-text-hash' : 'match-numeric-hash'].map((type) => ({
    type,
    column: 'x',
  }));
  expect(notPassed(await run({ master: await column(cells), baseline, tests }))).toEqual([]);
});
