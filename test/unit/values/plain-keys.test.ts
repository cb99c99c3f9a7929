import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { sql } from '../../../core/base/sql.ts';
import { canonicalKey } from '../../../core/values/canonical.ts';
import { plainKeyKind, plainKeyPattern } from '../../../core/values/plain-keys.ts';

const PIECES = [
  ...[
    '0',
    '1',
    '12',
    '2026',
    '20260314',
    '14',
    '03',
    '09:30',
    '.0',
    ',00',
    '-',
    '/',
    '.',
    ':',
    '_',
    '@',
    '%',
    '$',
    ' ',
  ],
  ...['T', 'Z', 'e', 'E5', 'W', 'Q', 'AM', 'pm', 'Mar', 'MARCH', 'Sat', 'true', 'FALSE', 'NaN', 'inf', 'USD', 'é', 'x'],
];
const text = fc.oneof(
  {
    weight: 20,
    arbitrary: fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 7 }).map((all) => all.join('')),
  },
  fc.uuid(),
  fc.uuid().map((uuid) => uuid.toUpperCase()),
);
const FORMAT = {
  decimalMark: { value: '.', fixed: false },
  dateOrder: { value: 'dmy', fixed: false },
  zone: 'UTC',
  dayZone: 'UTC',
  emptyIsNull: true,
  floats: 'shortest',
  forms: 'common',
};

test.each([
  { type: 'auto' },
  { type: 'auto', trim: true, zone: 'Europe/Berlin', forms: 'all' },
  { type: 'auto', ignoreCase: true },
  { type: 'text' },
  { type: 'number' },
  { type: 'number', decimalMark: { value: ',', fixed: true } },
])('a plain key is its own canonical value under %o', async (rules) => {
  const format = { ...FORMAT, ...rules };
  const pattern = new RegExp(`^(?:${plainKeyPattern(format)})$`, 'i');
  const plain = (await fc.sample(text, { seed: 16, numRuns: 20_000 })).filter((key) => pattern.test(key));
  expect(plain.length).toBeGreaterThan(500);
  const rewritten = await Session.with({}, (session) =>
    session.arrays(sql`from (select unnest(from_json(${JSON.stringify(plain)}, '["varchar"]')) as text)
      where ${canonicalKey(sql`text`, format)} is distinct from ${plainKeyKind(format)} || text`),
  );
  expect(rewritten).toEqual([]);
});

test('no key is plain in a column of dates, or of numbers that are rounded or padded', () => {
  expect(plainKeyPattern({ ...FORMAT, type: 'number', leadingZeros: true })).toBeUndefined();
  expect(plainKeyPattern({ ...FORMAT, type: 'date' })).toBeUndefined();
  expect(plainKeyPattern({ ...FORMAT, type: 'number', floats: 'real' })).toBeUndefined();
});
