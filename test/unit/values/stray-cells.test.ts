import { expect, it } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { sql } from '../../../core/base/sql.ts';
import { looksLikeQuantity } from '../../../core/table/stray-cells.ts';

it.each([
  ['note 00aadde306297dbdb5', false],
  ['ref 12abcde34', false],
  ['Saturday, 14 March 2026', true],
  ['Sat 14-Mar-26', true],
])('takes %j for a number or a date: %s', async (text, expected) => {
  const found = await Session.with({}, (session) =>
    session.arrays(sql`select ${looksLikeQuantity(sql`text`)} from (select ${text} as text)`),
  );
  expect(found).toEqual([[expected]]);
});
