import { expect, test } from 'vitest';
import { monitored } from '../../support/monitored.ts';

const history = { runs: 1 };
const TESTS = [
  { type: 'volume', history },
  { type: 'metric', column: 'x', history },
  { type: 'custom-metric', query: 'select sum(x) from data', against: ['1-day'] },
  { type: 'schema' },
];
const RESTARTED = ['training', 'training', 'training', 'passed'];

async function afterChange(change) {
  const pair = { name: 'Orders', master: { file: 'orders.csv' }, tests: structuredClone(TESTS) };
  const { run, write } = monitored([], { pairs: [pair] });
  write('x,other\n50,a\n', 'new.csv');
  await run(0, 'x\n1\n2\n');
  change(pair);
  return [await run(1), await run(2)].map((results) => results.map(({ status }) => status));
}

test.for([
  ['the other side', (pair) => Object.assign(pair, { compared: { file: 'new.csv' } })],
  ['other rows', (pair) => Object.assign(pair.master, { filter: 'x > 1' })],
])('a test that turns to %s starts its history again', async ([, change]) => {
  expect(await afterChange(change)).toEqual([RESTARTED, ['passed', 'passed', 'passed', 'passed']]);
});

test('a computed column restarts only the tests that name it', async () => {
  const [next] = await afterChange((pair) => Object.assign(pair.master, { computed: [{ name: 'x', sql: 'x * 9' }] }));
  expect(next.slice(0, 3)).toEqual(['passed', 'training', 'training']);
});

test("the next period's file is judged against the last one", async () => {
  const [next] = await afterChange((pair) => Object.assign(pair.master, { file: 'new.csv' }));
  expect(next).toEqual(['failed', 'failed', 'failed', 'failed']);
});
