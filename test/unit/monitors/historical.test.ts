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
