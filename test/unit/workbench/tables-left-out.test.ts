import { expect, test } from 'vitest';
import { tablesWithoutPair } from '../../../core/project/tables-left-out.ts';

const tablesSeen = [
  { side: 'master', table: 'audit.csv' },
  { side: 'compared', table: 'AUDIT_LOG' },
];
const datasets = { log: { connection: 'new', schema: 'app', table: 'AUDIT_LOG' } };
const left = (...pairs) => tablesWithoutPair({ tablesSeen, datasets, pairs }).map(({ table }) => table);

test('a table is no longer named once a pair compares it', () => {
  expect(left()).toEqual(['audit.csv', 'AUDIT_LOG']);
  expect(left({ master: { file: 'C:\\old\\audit.csv' }, compared: { file: 'other.csv' } })).toEqual(['AUDIT_LOG']);
  expect(left({ master: { file: '/old/audit.csv' }, compared: 'log' })).toEqual([]);
});

test('a table is still named if it is read alone, or only its namesake on the other side is', () => {
  expect(left({ master: { file: '/old/audit.csv' } })).toHaveLength(2);
  expect(left({ master: { file: '/old/x.csv' }, compared: { file: '/new/audit.csv' } })).toHaveLength(2);
});

test('a pair whose sides were swapped still compares its tables', () => {
  expect(left({ master: 'log', compared: { file: '/old/audit.csv' } })).toEqual([]);
});
