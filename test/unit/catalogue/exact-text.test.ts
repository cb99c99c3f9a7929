// Baselines keep digests of these texts, so they may never change.
import { afterAll, expect, test } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { sql, trusted } from '../../../core/base/sql.ts';
import { exactText } from '../../../core/checks/metrics/exact-text.ts';

const session = await Session.open();
afterAll(() => session.close());

test.each([
  ['DATE', '1970-01-01', '0'],
  ['DATE', '1969-12-31', '-86400'],
  ['DATE', 'infinity', 'infinity'],
  ['TIMESTAMP', '1970-01-01 00:01:40', '100'],
  ['TIMESTAMP', '1969-12-31 23:59:59.5', '-0.5'],
  ['TIMESTAMP', null, null],
  ['TIMESTAMP_NS', '1970-01-01 00:00:10.000000001', '10.000000001'],
  ['TIME', '00:00:00', 'h0'],
  ['TIME', '00:01:40.25', 'h100.25'],
])('the exact text of the %s %s is %s', async (storage, cell, expected) => {
  const typeClass = storage === 'TIME' ? 'time' : 'date';
  const text = exactText({ value: sql`x`, typeClass, column: { name: 'x', type: storage.toLowerCase(), storage } });
  const rows = sql`(select cast(${cell} as ${trusted(storage)}) as x)`;
  expect(await session.arrays(sql`select ${text} from ${rows}`)).toEqual([[expected]]);
});
