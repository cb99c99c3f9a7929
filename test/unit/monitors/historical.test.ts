import { expect, test } from 'vitest';
import { monitored } from '../../support/monitored.ts';

async function judged(before, now) {
  const { run } = monitored([{ type: 'metric', column: 'n', history: { runs: 1 } }]);
  await run(0, `n\n${before}\n`);
  const [{ status, details }] = await run(1, `n\n${now}\n`);
  return [status, details.low, details.high];
}

test('a sum of floats may differ from its history in the last digits, and an exact sum may not', async () => {
  const [float, exact] = ['1000.0000000000001', '1234567890123456.78'];
  expect(await judged(float, '1000.0000000000003')).toEqual(['passed', float, float]);
  expect(await judged(float, '999.9999999999999')).toEqual(['passed', float, float]);
  expect(await judged(float, '1000.0000001')).toEqual(['failed', float, float]);
  expect(await judged(exact, '1234567890123456.79')).toEqual(['failed', exact, exact]);
});

test.for([
  [['0.123456789012345678'], { lower: '1 * minimum', upper: 'maximum + 0' }, '0.123456789012345678', 'passed'],
  [['30', '30', '40'], { upper: '1.2 * average' }, '40', 'passed'],
  [['30', '30', '40'], { upper: '1.2 * average' }, '40.000001', 'failed'],
  [['60', '70', '70'], { lower: '0.9 * Average' }, '60', 'passed'],
  [['60', '70', '70'], { lower: 'average' }, '66.66667', 'passed'],
  [['1', '1', '1'], { lower: 'minimum + 0.00000001', upper: '2' }, '1', 'failed'],
])('after %j and within %j, %s has %s', async ([before, bounds, now, status]) => {
  const { run } = monitored([{ type: 'metric', column: 'n', history: { runs: before.length, ...bounds } }]);
  for (const [day, value] of before.entries()) await run(day, `n\n${value}\n`);
  const [result] = await run(before.length, `n\n${now}\n`);
  expect(result.status, result.reason).toBe(status);
});
