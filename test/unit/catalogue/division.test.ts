import { expect, test } from 'vitest';
import { catalogueBench } from '../../support/catalogue.ts';

const { csvFile, run } = catalogueBench();
const table = (names, ...rows) => csvFile({ columns: Object.fromEntries(names.map((name) => [name, ''])), rows });

// In floats, 1.1 / 100 is 0.011000000000000001 and 100.5 / 100 rounds to 1.00.
const cents = table(['id', 'x'], [1, '1.1'], [2, '100.5']);
const units = table(['id', 'x'], [1, '0.011'], [2, '1.005']);

test.for([
  ['select max(round(x / 100, 2)) from master', '1.01'],
  ['select sum(x) / 1000 from master where id = 1', '0.0011'],
  ['select sum(id) / 9 from master', '0.333333333333333333'],
  ['with q as (select x / 100 as y from master) select min(y) from q;', '0.011'],
  ['select min(y) from (select x / 100 as y from master group by x / 100 order by x / 100)', '0.011'],
  ['select min((select m.x / 100 from compared c where c.id = m.id)) from master m', '0.011'],
  ['select min(y) from (select x / 100 as y from master union all select x / 100 from (select 5.12345 as x))', '0.011'],
  ['select min(y) from (select sum(x) over (order by id) / 100 as y from master)', '0.011'],
  ['select min(x) from (select x from compared union all select sum(x) from master)', '0.011'],
  ['select min(y) from (select x / 100 as y from master union select sum(x) from master union select 7)', '0.011'],
  ['select count(*) from (select x / 100 from master except select sum(x) from compared group by id)', '0'],
  ['select max(y) from (select coalesce(x / 100, sum(x) over ()) as y from master)', '1.005'],
  [
    'select min(y) from (select if(id > 0, x / 100, x * id) as y from master group by if(id > 0, x / 100, x * id))',
    '0.011',
  ],
  [
    'with a as (select x / 8 from master) select max(y) from (from a union all select sum(x) from master where false) t(y)',
    '12.5625',
  ],
  ['select min(x::double / 100) from master', '0.011000000000000001'],
  ['select max(x * 1000000000000000000000 / 1) from master', '100500000000000000000000'],
])('a query divides exactly: %s', async ([query, measure]) => {
  const [result] = await run({ master: cents, compared: units, tests: [{ type: 'custom-metric', query }] });
  expect(result.measure, result.reason).toBe(measure);
});

test('the rows of a query keep their names, and quotients no padding', async () => {
  const query = 'select x / 100, x from master where x / 100 = 0.011';
  const [{ layout, records }] = await run({ master: cents, tests: [{ type: 'custom-detail', query }] });
  expect(layout.columns.map(({ name }) => name)).toEqual(['(x / 100)', 'x']);
  expect(records).toMatchObject([{ m0: '0.011', m1: '1.1' }]);
});

test('joins, their filters, aggregates, subqueries and monitors divide as conditions do', async () => {
  const joined = { type: 'two-table-rule', expression: 'T1.id = T2.id', joinOn: 'T1.x = T2.x / 100' };
  const aggregates = [{ name: 'x', expression: 'round(sum(x) / 100, 2)', comparedExpression: 'round(sum(x), 2)' }];
  const [join, filtered, grouped, inner, monitor] = await run({
    master: cents,
    compared: units,
    tests: [
      joined,
      { ...joined, joinOn: 'T1.id = T2.id', filter: 'T2.x / 100 = 0.011' },
      { type: 'compare-aggregated', groupBy: ['id'], aggregates },
      { type: 'business-rule', on: 'master', expression: '(select x / 100) in (0.011, 1.005)' },
      { type: 'metric', on: 'master', expression: 'min(x) / 100' },
    ],
  });
  expect(join).toMatchObject({ status: 'passed', examined: 2 });
  expect(filtered).toMatchObject({ status: 'passed', examined: 1 });
  expect([grouped.status, inner.status, monitor.measure]).toEqual(['passed', 'passed', '0.011']);
});
