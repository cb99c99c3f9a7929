import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RECORD_STATUSES } from '../../../core/evidence/layout.ts';
import { evidenceFolder } from '../../../core/store/runs.ts';
import { seeded, workbench } from '../../support/results.ts';

const sortedBy = (part, descending = false) => ({ sort: { column: 1, part, descending } });

test('pages of a sorted view hold every record once, in order', async () => {
  const random = seeded(7);
  const cells = Array.from({ length: 20_000 }, (_, i) => [random(500) - 250, 1000 + i]);
  const result = await workbench().compareCells(cells);
  const expected = cells.map(([value], i) => ({ value, id: String(i + 1) })).sort((a, b) => b.value - a.value);
  for (const start of [0, 8190, 19_990, 30_000]) {
    const page = await result.ask('page', { view: sortedBy('master', true), start, count: 50 });
    expect(page.total).toBe(20_000);
    expect(page.records.map((record) => record.cells[0].master)).toEqual(
      expected.slice(start, start + 50).map(({ id }) => id),
    );
  }
  const last = await result.ask('page', { view: {}, start: 19_999, count: 50 });
  expect(last.records.map((record) => record.cells[0].master)).toEqual(['20000']);
});

test('numbers and dates sort by value at any length, before text, and null comes last', async () => {
  const long = '123456789012345678901234567890';
  const numbers = [`-${long}2`, `-${long}1`, '(1,200.50)', '-3', '5%', '9', '10', '1e3', `${long}1`, `${long}2`];
  const inOrder = [...numbers, 'apple', 'Banana', null];
  const bench = workbench();
  const result = await bench.compareCells(inOrder.toReversed().map((value) => [value, 'other']));
  const ids = inOrder.map((_, i) => String(inOrder.length - i));
  expect(await result.keys(sortedBy('master'))).toEqual(ids);
  expect((await result.keys(sortedBy('master', true))).slice(0, 10)).toEqual(ids.slice(0, 10).reverse());

  const dates = await bench.compareCells(['01/02/2027', '31/12/2026', '15/01/2026'].map((day) => [day, '20/06/2026']));
  expect(await dates.keys(sortedBy('master'))).toEqual(['3', '2', '1']);
  expect(await dates.keys(sortedBy('difference'))).toEqual(['1', '2', '3']);
  expect(
    await dates.keys({ filters: [{ column: 1, part: 'master', operator: 'at-least', value: '2026-12-31' }] }),
  ).toEqual(['1', '2']);
});

test('statuses, filters and search choose the records', async () => {
  const threshold = { rule: 'center-is-good-with-alert', bounds: ['-5', '-1', '1', '5'] };
  const master = [
    [1, '10', 'Ann'],
    [2, '10', "O'Neil 50%"],
    [3, '10.0', null],
    [4, '9', 'Ünal'],
    [5, '7', 'gone'],
  ];
  const compared = [
    [1, '10', 'Ann'],
    [2, '11', "O'Neil 50%"],
    [3, '13', null],
    [4, '100', 'Ünal'],
    [6, '70', 'extra'],
  ];
  const result = await workbench().compare(['id', 'amount', 'name'], master, compared, {
    test: { fields: { amount: { threshold } } },
  });
  const statuses = [...RECORD_STATUSES];
  const where = (column, part, operator, value = '') =>
    result.keys({ statuses, filters: [{ column, part, operator, value }] });
  expect(await result.keys()).toEqual(['3', '4', '5', '6']);
  expect(await result.keys({ statuses: ['tolerated', 'equal'] })).toEqual(['1', '2']);
  expect(await result.keys({ statuses, differsIn: 1 })).toEqual(['2', '3', '4']);
  expect(await result.keys({ statuses, differsIn: 2 })).toEqual([]);
  expect(await result.keys({ statuses, search: "o'n" })).toEqual(['2']);
  expect(await result.keys({ statuses, search: '%' })).toEqual(['2']);
  expect(await result.keys({ search: 'ün' })).toEqual(['4']);
  expect(await where(1, 'master', 'equals', '10.00')).toEqual(['1', '2', '3']);
  expect(await where(1, 'either', 'at-least', '10')).toEqual(['1', '2', '3', '4', '6']);
  expect(await where(1, 'difference', 'at-most', '3')).toEqual(['2', '3']);
  expect(await where(2, 'either', 'empty')).toEqual(['3']);
  expect(await where(2, 'either', 'not-equals', 'Ann')).toEqual(['2', '3', '4', '5', '6']);
  expect(await result.ask('nextDifference', { view: { statuses }, from: -1, step: 1 })).toBe(1);
  expect(await result.ask('nextDifference', { view: { statuses }, from: 1, step: -1 })).toBeUndefined();
});

test("a filter reads its value as each side's cells are read", async () => {
  const master = [
    ['4000.1', 'Ann', '1,200.50', '2026-01-31 09:00:00'],
    ['4000.10', 'Bob ', '$7.25', '2026-02-01 00:00:00'],
  ];
  const compared = [
    ['4000.1', 'Anne', '1.200,50', '2026-01-31 09:00:00'],
    ['4000.10', 'Bob ', '7,25', '2026-02-01 00:00:00'],
    ['5000', 'Cy', '5,125', '2026-01-30 23:59:59.5'],
  ];
  const result = await workbench().compare(['id', 'name', 'amount', 'seen'], master, compared);
  const where = (column, operator, value) =>
    result.keys({ statuses: [...RECORD_STATUSES], filters: [{ column, part: 'either', operator, value }] });
  expect(await where(0, 'equals', '4000.10')).toEqual(['4000.10']);
  expect(await where(1, 'contains', 'Anne')).toEqual(['4000.1']);
  expect(await where(1, 'equals', 'Ann ')).toEqual(['4000.1']);
  expect(await where(1, 'equals', 'Bob ')).toEqual(['4000.10']);
  expect(await where(1, 'empty', '')).toEqual([]);
  expect(await where(2, 'equals', '5,125')).toEqual(['5000']);
  expect(await where(3, 'equals', '2026-01-31')).toEqual(['4000.1']);
  expect(await where(3, 'at-most', '31 Jan 2026')).toEqual(['4000.1', '5000']);
  expect(await where(3, 'at-most', '9999-12-31')).toHaveLength(3);
});

test('long cells are cut around their first difference', async () => {
  const result = await workbench().compareCells([['a', 'b'].map((end) => `${'x'.repeat(5000)}${end}`)]);
  const { records } = await result.ask('page', { view: {}, start: 0, count: 1, longest: 100 });
  expect(records[0].cells[1]).toMatchObject({ master: `…${'x'.repeat(20)}a`, compared: `…${'x'.repeat(20)}b` });
});

test('new, persisting and fixed mismatches are counted by key against the run before', async () => {
  const bench = workbench();
  const rows = (values) => Object.entries(values);
  const master = rows({ a: 1, b: 1, c: 1, d: 1, e: 1 });
  const first = await bench.compare(['id', 'value'], master, rows({ a: 2, b: 2, c: 1, d: 1 }));
  const second = await bench.compare(['id', 'value'], master, rows({ a: 3, b: 1, c: 2, d: 1, f: 1 }));
  expect(await first.ask('changes')).toBeUndefined();
  expect(await second.ask('changes')).toMatchObject({ new: 2, fixed: 1, persisting: 2 });
  const keys = (change) => second.keys({ change });
  expect([await keys('new'), await keys('persisting'), await keys('fixed')]).toEqual([['c', 'f'], ['a', 'e'], ['b']]);
  const unkeyed = await bench.compare(['id', 'value'], master, rows({ a: 3 }), { columns: [] });
  expect(await unkeyed.ask('changes')).toBeUndefined();
});

test.each([
  ['missing', (folder) => rmSync(folder, { recursive: true })],
  ['damaged', (folder) => writeFileSync(join(folder, 'records.parquet'), 'not a Parquet file at all')],
])('%s evidence is said to be so, and the verdict stays', async (_, spoil) => {
  const bench = workbench();
  const result = await bench.compareCells([[1, 2]]);
  spoil(evidenceFolder(bench.store, result.runId, 0));
  await expect(result.keys()).rejects.toThrow(/rows of this run are missing.*Run it again/);
  expect((await result.result()).status).toBe('failed');
});

test('the largest differences come first, by size or by percent, and a one-sided row counts whole', async () => {
  const long = '1'.repeat(30);
  const master = [
    [1, '100'],
    [2, '0.01'],
    [3, '0'],
    [4, '-70'],
    [5, long],
    [6, long],
    [7, 'none'],
  ];
  const compared = [
    [1, '40'],
    [2, '9'],
    [3, '1'],
    [5, `2${long.slice(1)}`],
    [6, `2${long.slice(2)}2`],
    [7, '5'],
    [8, '65'],
  ];
  const result = await workbench().compare(['id', 'amount'], master, compared);
  const ranked = (rank) => ({ sort: { column: 1, part: 'difference', descending: true, rank } });
  expect(await result.keys(ranked('size'))).toEqual(['6', '5', '4', '8', '1', '2', '3', '7']);
  expect(await result.keys(ranked('percent'))).toEqual(['3', '2', '5', '6', '1', '4', '7', '8']);
  const { records } = await result.ask('page', { view: ranked('percent'), start: 0, count: 6 });
  expect([0, 4, 5].map((place) => records[place].percent)).toEqual([Infinity, -60, undefined]);

  const ranges = [
    [1, 2],
    [7, 9],
  ];
  const chosen = { at: { view: ranked('size'), ranges } };
  expect(await result.keys(chosen)).toEqual(['4', '5', '7']);
  expect(await result.ask('sum', { view: chosen, column: 1 })).toMatchObject({
    difference: String(10n ** 29n + 75n),
    totals: { master: { numbers: 2, others: 1 } },
  });
});

test('a key column is as wide as its longest key, wherever that is', async () => {
  const rows = Array.from({ length: 300 }, (_, id) => [id, 1]);
  const result = await workbench().compare(['id', 'n'], [...rows, [123456, 1]], [...rows, [123456, 2]]);
  expect((await result.ask('shapes'))[0].characters).toBe(6);
});
