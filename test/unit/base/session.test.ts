import { expect, test } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { sql } from '../../../core/base/sql.ts';

test('text that starts with U+FEFF keeps it', async () => {
  expect(await Session.with({}, (session) => session.arrays(sql`select chr(65279) || 'a'`))).toEqual([['\uFEFFa']]);
});
