import { expect, test } from 'vitest';
import { catalogueBench } from '../../support/catalogue.ts';

const { run, column } = catalogueBench();
const DAYS = ['2026-01-05', 'TBC', '2025-03-01'];
const AMOUNTS = ['5', 'n/a', '100', '9'];

async function outcome(cells, where) {
  const query = where.startsWith('select') ? where : `select * from data where ${where}`;
  const [result] = await run({ master: await column(cells), tests: [{ type: 'custom-detail', query }] });
  return result.measure ?? result.reason;
}

test.for([
  ["x = '2026-01-05'", DAYS, '1'],
  ["x = 'TBC' or x >= '2026-01-01'", DAYS, '2'],
  ["x >= 'A'", AMOUNTS, '1'],
  ["x > ''", AMOUNTS, '4'],
  ['select * from (select try_cast(x as int) as x from data) where x > 5', AMOUNTS, '2'],
])('a stray cell does not stop %s', async ([where, cells, found]) => {
  expect(await outcome(cells, where)).toBe(found);
});

test.for([
  ["x >= '2026-01-01'", DAYS],
  ["x = '2026-01-05 00:00'", DAYS],
  ["x = '2026-01-05'", ['05/01/2026', 'TBC', '31/01/2026']],
  ["x = 'n/a' or x > '50'", AMOUNTS],
  ["select max(x) from data where x <> 'n/a'", AMOUNTS],
])('a stray cell stops %s, which text would answer wrongly', async ([where, cells]) => {
  expect(await outcome(cells, where)).toContain('x is text because it holds');
});
