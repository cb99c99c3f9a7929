import { expect, test } from 'vitest';
import { catalogueBench } from '../../support/catalogue.ts';

// The expected values are from Python's fractions.

const { csvFile, run } = catalogueBench();
const master = csvFile({
  columns: { amount: '', rate: '', fx: '', days: '' },
  rows: [
    ['25000000.00', '1.0845000001', '0.8571234567', '30'],
    ['-100.50', '3.2500000000', '151.2345678901', '31'],
  ],
});
const metric = (query) => ({ type: 'custom-metric', query });

test.for([
  ['amount * rate', '27112500.0025'],
  ['amount * rate / 100 * days / 365', '22284.246577397260273972'],
  ['amount * rate * fx', '23238759.72192155864175'],
  ['amount * rate * fx * fx', '19918486.062274137109268516'],
  ['-amount * rate * fx * fx * rate + 1', '-21601597.13652815030122912'],
  ['amount / rate + amount / fx - amount / days', '51386091.241002655086704961'],
  ['coalesce(amount / fx, 0) * coalesce(days / 365, 0)', '2397314.534430177845814168'],
  ['amount * rate * fx * fx * fx // 7', '2438943'],
  ['days * 9000000000000000000 + 9000000000000000000', '279000000000000000000'],
  ["amount * rate + length(substr('abc', days - 28))", '27112502.0025'],
])('%s is exact wherever it stands', async ([sql, value]) => {
  const first = { ...master, filter: 'days = 30' };
  const [query, monitor, rule, computed] = [
    ...(await run({
      master: first,
      tests: [
        metric(`select ${sql} from data`),
        { type: 'metric', expression: `max(${sql})` },
        { type: 'business-rule', expression: `${sql} = ${value}` },
      ],
    })),
    ...(await run({ master: { ...first, computed: [{ name: 'y', sql }] }, tests: [metric('select y from data')] })),
  ];
  expect([query, monitor, computed].map(({ measure, reason }) => measure ?? reason)).toEqual([value, value, value]);
  expect(rule.status, rule.reason).toBe('passed');
});

test.for([
  ['select sum(amount * rate) / sum(amount * fx) from data', '1.266161491566545908'],
  ['select sum(amount / rate) / sum(amount / fx) from data', '0.790338705732403946'],
  ['select days / 7 from data where rate * rate * fx * fx < 1', '4.285714285714285714'],
  ['select min(y) from (select days * days / 7 y from data group by days * days)', '128.571428571428571428'],
  ['select min(y) from (select days / 2 k, count(*) / (days / 2) y from data group by k)', '0.064516129032258064'],
  ['select "(sum(""days"") / 7)" from (select sum(days) / 7 from data)', '8.714285714285714285'],
  ['select sum(days) / 7 from (from data union all from data)', '17.428571428571428571'],
  [
    'with a as (select days / 7 y from data) select min(y) from (from a except from a where y > 4.4)',
    '4.285714285714285714',
  ],
  [
    'select min(v) from (values ((select avg(days) / 7 from data)), ((select sum(amount) from data))) t(v)',
    '4.357142857142857142',
  ],
  [
    'with recursive t(n, b) as (select 1, 1e3 union all select n + 1, b + 0.25 from t where n < 2) select max(b) from t',
    '1000.25',
  ],
])('%s does not go through floats or lose places', async ([query, value]) => {
  const [result] = await run({ master, tests: [metric(query)] });
  expect(result.measure, result.reason).toBe(value);
});

test('a long formula gives null for a null or a divisor of zero, and keeps the name of its column', async () => {
  const query =
    'select rate * rate * fx * fx / (days - 30), rate * rate * fx * fx * nullif(days, 30) y from data limit 1';
  const [{ layout, records }] = await run({ master, tests: [{ type: 'custom-detail', query }] });
  expect(layout.columns[0].name).toBe('((((rate * rate) * fx) * fx) / ("days" - 30))');
  expect(records).toMatchObject([{ m0: null, m1: null }]);
});

test('a result of more than 38 digits is an error, and a cast to double goes on', async () => {
  const tests = ['amount', 'amount::double'].map((first) => metric(`select max(${first} * 1e14 / 4) from data`));
  const [refused, float] = await run({ master, tests });
  expect(refused).toMatchObject({ status: 'error', reason: expect.stringContaining('more than 38 digits') });
  expect(float.measure).toBe('625000000000000000000');
});

test('quotients deep within functions do not multiply the work', async () => {
  const nested = Array.from({ length: 20 }).reduce((inner) => `round(${inner} / 2, 12)`, 'max(amount)');
  const [result] = await run({ master, tests: [metric(`select ${nested} from data`)] });
  expect(result.measure, result.reason).toBe('23.841857910157');
});
