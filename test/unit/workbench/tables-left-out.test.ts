import { expect, test } from 'vitest';
import { both } from '../../../core/base/sides.ts';
import { tablesWithoutPair, withTablesSeen } from '../../../core/project/tables-left-out.ts';
import { findRelinks, relink } from '../../../core/store/relink.ts';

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

test.each([
  [(place, label) => ({ file: `/data/${place}/${label}` }), ['old-2/orders', 'new-2/orders']],
  [(schema, table) => ({ connection: 'db', schema, table }), ['old-2.orders', 'new-2.orders']],
])('a table is named though its namesake in another location has a pair: %#', (datasetOf, expected) => {
  const found = (n) => both((side) => [{ label: 'orders', dataset: datasetOf(placeOf(side, n), 'orders') }]);
  const placeOf = (side, n) => `${side === 'master' ? 'old' : 'new'}-${n}`;
  const pairOf = (n) => both((side) => found(n)[side][0].dataset);
  const seen = [1, 2, 2].map(found).reduce(withTablesSeen, [{ side: 'master', table: 'orders' }]);
  const named = (...pairs) => tablesWithoutPair({ tablesSeen: seen, pairs }).map(({ table }) => table);
  expect(named(pairOf(1))).toEqual(expected);
  expect(named(pairOf(1), pairOf(2))).toEqual([]);
  expect(named(pairOf(1), { master: pairOf(2).compared, compared: pairOf(2).master })).toEqual([]);
});

test('a table keeps its pair when its file is relinked, and one left out is not asked for', () => {
  const pair = { name: 'Orders', master: { file: '/gone/a.csv' }, compared: { pasted: '' }, tests: [] };
  const master = ['a.csv', 'b.csv'].map((label) => ({ label, dataset: { file: `/gone/${label}` } }));
  const project = { format: 1, name: 'Books', pairs: [pair], tablesSeen: withTablesSeen([], { master, compared: [] }) };
  expect(findRelinks(project, '/').map(({ path }) => path)).toEqual(['/gone/a.csv']);
  const moved = relink(project, '/', '/gone/a.csv', '/here/a.csv');
  expect(tablesWithoutPair(moved).map(({ table }) => table)).toEqual(['b.csv']);
});
