import { expect, test } from 'vitest';
import { seeded, workbench } from '../../support/results.ts';

const names = ['id', 'team', 'pay', 'postcode'];
const pay = (net, absolute) => ({ pay: { net, absolute } });

test('each value has its mismatches, with the net and the absolute change in every amount', async () => {
  const master = [
    [1, 'North', '100.10', '1001'],
    [2, 'North', '50', '1001'],
    [3, 'North', '(7.25)', '1001'],
    [4, 'South', '1,000.00', '1002'],
    [5, 'South', '20', '1002'],
    [6, null, '123456789012345678901234567890.5', '1003'],
    [7, 'East', '1', '1004'],
    [8, 'South', '2026-01-01', '1002'],
  ];
  const compared = [
    [1, 'North', '100.30', '1001'],
    [2, 'West', '49', '1001'],
    [4, 'South', null, '1002'],
    [5, 'South', '20', '1009'],
    [6, '', '123456789012345678901234567890.75', '1003'],
    [7, 'East', '1', '1004'],
    [8, 'South', '2026-01-02', '1002'],
    [9, 'South', '-3', '1002'],
  ];
  const result = await workbench().compare(names, master, compared);
  expect(await result.ask('breakdown', { column: 1 })).toEqual({
    by: 'team',
    amounts: ['pay'],
    groups: [
      { value: 'South', records: 4, columns: pay('-1003', '1003') },
      { value: 'North', records: 3, columns: pay('6.45', '8.45') },
      { value: null, records: 1, columns: pay('0.25', '0.25') },
    ],
  });
  expect((await result.ask('breakdown', { column: 1, most: 1 })).others).toEqual({
    values: 2,
    records: 4,
    columns: pay('6.7', '8.7'),
  });
  expect(await result.keys({ group: { column: 1, value: 'North' } })).toEqual(['1', '2', '3']);
  expect(await result.keys({ group: { column: 1, value: null } })).toEqual(['6']);
});

test('the spellings of one value are one group', async () => {
  const master = [[1, '2026-03-14', '1', '']];
  const compared = [
    [2, '14 Mar 2026', '5', ''],
    [3, '2026-03-15', '7', ''],
  ];
  const result = await workbench().compare(names, master, compared);
  const { groups } = await result.ask('breakdown', { column: 1 });
  expect(groups.map(({ value, columns }) => [value, columns.pay.net])).toEqual([
    ['2026-03-14', '4'],
    ['2026-03-15', '7'],
  ]);
  expect(await result.keys({ group: { column: 1, value: '2026-03-14' } })).toEqual(['1', '2']);
});

test('on seeded rows it gives what whole cents give', async () => {
  const next = seeded(17);
  const rows = Array.from({ length: 600 }, (_, id) => {
    const cents = next(200_000) - 50_000;
    const kind = next(6);
    const other = cents + (kind > 2 ? next(2001) - 1000 : 0);
    return { id, team: `T${next(7)}`, master: kind === 0 ? null : cents, compared: kind === 1 ? null : other };
  });
  const side = (name) =>
    rows.filter((row) => row[name] !== null).map((row) => [row.id, row.team, (row[name] / 100).toFixed(2), '']);
  const result = await workbench().compare(names, side('master'), side('compared'));
  const mismatches = rows.filter(({ master, compared }) => master !== compared);
  const expected = [...Map.groupBy(mismatches, ({ team }) => team)].map(([value, own]) => {
    const changes = own.map(({ master, compared }) => (compared ?? 0) - (master ?? 0));
    const total = (cents) => String(cents.reduce((a, b) => a + b) / 100);
    return { value, records: own.length, columns: pay(total(changes), total(changes.map(Math.abs))) };
  });
  const byValue = (groups) => groups.toSorted((a, b) => a.value.localeCompare(b.value));
  expect(byValue((await result.ask('breakdown', { column: 1 })).groups)).toEqual(byValue(expected));
});

test('amounts with no sign of their own are in the currencies that a column names', async () => {
  const rows = (amount) => [
    [1, 'North', 'USD', amount, amount],
    [2, 'South', 'EUR', amount, amount],
  ];
  const result = await workbench().compare(['id', 'team', 'currency', 'pay', 'bonus'], rows('1.50'), rows('2.50'));
  expect((await result.ask('breakdown', { column: 1 })).currencies).toEqual(['EUR', 'USD']);
  expect((await result.ask('breakdown', { column: 2 })).currencies).toBeUndefined();
});
