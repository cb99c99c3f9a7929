import { expect, test } from 'vitest';
import { historicalBounds } from '../../../core/checks/monitors/historical.ts';

const boundsAfter = (latest) => historicalBounds({ type: 'metric' }, latest, {});

test('a sum of floats may differ from its history in the last digits, and an exact sum may not', async () => {
  expect(await boundsAfter(['1000.0000000000001'])).toEqual({
    low: '999.9999999990000999999999999',
    high: '1000.0000000010001000000000001',
  });
  expect(await boundsAfter(['1234567890123456.78'])).toEqual({
    low: '1234567890123456.78',
    high: '1234567890123456.78',
  });
});
