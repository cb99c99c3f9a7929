// Suggested pairs among the one-sided rows of a comparison.
import { expect, test } from 'vitest';
import { workbench } from '../../support/results.ts';

const NAMES = ['item', 'size', 'price', 'stock'];
const columns = [
  { master: 'item', key: true },
  { master: 'size', key: true },
];
const MASTER = [
  ['Oak shelf', 'S', '14.20', 'yes'],
  ['Oak shelf', 'L', '22.75', 'yes'],
  ['Pine stool', 'S', '31.10', 'yes'],
  ['Birch tray', 'S', '8.45', 'yes'],
  ['Teak bench', 'L', '140.00', 'yes'],
];
const COMPARED = [
  ['Oak shelf', 'S', '14.20', 'yes'],
  ['Oak wall shelf', 'L', '22.75', 'yes'],
  ['PINE STOOL', 'S', '31.10', 'yes'],
  ['Birch tray', 'L', '11.90', 'yes'],
  ['Ash ladder', 'L', '64.30', 'yes'],
];
const changes = ({ pairs }) => pairs.map(({ differences, hasFix }) => [...differences.flatMap(Object.values), hasFix]);

test('a renamed item is suggested, an unrelated one is not, and no count changes', async () => {
  const result = await workbench().compare(NAMES, MASTER, COMPARED, { columns });
  const suggested = await result.ask('suggestedPairs');
  expect(changes(suggested)).toEqual([
    ['item', 'Oak shelf', 'Oak wall shelf', false],
    ['item', 'Pine stool', 'PINE STOOL', true],
  ]);
  expect(suggested.pairs[0].compared).toMatchObject({ row: '3', key: { item: 'Oak wall shelf', size: 'L' } });
  expect((await result.result()).rows).toMatchObject({ passed: 1, onlyInMaster: 4, onlyInCompared: 4 });
});

test('a confirmed pair is compared as one record', async () => {
  const confirmedPairs = [
    { master: { item: 'Oak shelf', size: 'L' }, compared: { item: 'Oak wall shelf', size: 'L' } },
    { master: { item: 'Birch tray', size: 'S' }, compared: { item: 'Birch tray', size: 'L' } },
    { master: { item: 'Teak bench' }, compared: { item: 'Ash ladder' } },
  ].map((pair) => ({ ...pair, by: 'Ann', at: '2027-04-01T09:00:00Z' }));
  const { rows, details } = await (
    await workbench().compare(NAMES, MASTER, COMPARED, { columns, confirmedPairs })
  ).result();
  expect(rows).toMatchObject({ passed: 2, failed: 1, onlyInMaster: 2, onlyInCompared: 2 });
  expect(details.confirmedPairs).toBe(2);
});

test('with no key, a changed row is suggested', async () => {
  const compared = MASTER.map((row, at) => (at === 2 ? row.with(2, '32.00') : row)).with(4, [
    'Ash ladder',
    'L',
    '64.30',
    'yes',
  ]);
  const result = await workbench().compare(NAMES, MASTER, compared, { columns: [] });
  expect(changes(await result.ask('suggestedPairs'))).toEqual([['price', '31.10', '32.00', false]]);
});

test('a blank is no difference from 0 in a column whose missing values are zero', async () => {
  const withStock = (rows, stock) => rows.map((row) => row.with(3, stock));
  const settings = { columns: [...columns, { master: 'stock', missingIsZero: true }] };
  const result = await workbench().compare(NAMES, withStock(MASTER, '0.00'), withStock(COMPARED, null), settings);
  expect(changes(await result.ask('suggestedPairs'))).toEqual([
    ['item', 'Oak shelf', 'Oak wall shelf', false],
    ['item', 'Pine stool', 'PINE STOOL', true],
  ]);
});
