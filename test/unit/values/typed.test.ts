import { afterAll, expect, test } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { sql } from '../../../core/base/sql.ts';
import { Table } from '../../../core/table/table.ts';
import { tableSource } from '../../support/tables.ts';

const session = await Session.open();
afterAll(() => session.close());

async function typed(cells, name = 'v', sourceFormat = {}) {
  const rows = cells.map((cell) => [cell]);
  const table = new Table(session, await tableSource(session, 'a', [name], rows, sourceFormat));
  const { column, value, alone } = await table.columns[0].typed();
  const values = await session.arrays(sql`select cast(${value} as varchar) from ${alone}`);
  return { ...column, values: values.flat() };
}

test.each([
  [['1', null, '-20'], 'BIGINT', ['1', null, '-20']],
  [['1.234,5', '(0,25)'], 'DECIMAL(18,2)', ['1234.50', '-0.25']],
  [['1'.repeat(30), '0.5'], 'DECIMAL(38,1)', [`${'1'.repeat(30)}.0`, '0.5']],
  [[' 1,234.50 ', ' -   ', ' (0.25)'], 'DECIMAL(18,2)', ['1234.50', '0.00', '-0.25']],
  [[' $5.50 ', ' $-   '], 'DECIMAL(18,1)', ['5.5', '0.0']],
  [
    ['31-DEC-26 01.02.03.000000000 PM', '2026-01-01-00.00.01'],
    'TIMESTAMP',
    ['2026-12-31 13:02:03', '2026-01-01 00:00:01'],
  ],
  [['CHF 7,25', '1.000,00 CHF'], 'DECIMAL(18,2)', ['7.25', '1000.00']],
  [['Mar 14, 2026', '3 Dez 2026', '02APR2026'], 'DATE', ['2026-03-14', '2026-12-03', '2026-04-02']],
  [['31/12/2026', '01/02/0001'], 'DATE', ['2026-12-31', '0001-02-01']],
  [['2026-01-01T02:00:00.5+02:00', '1969-12-31'], 'TIMESTAMP', ['2026-01-01 00:00:00.5', '1969-12-31 00:00:00']],
  [['2026-01-01 00:00:00.000000001'], 'TIMESTAMP_NS', ['2026-01-01 00:00:00.000000001']],
])('%j is held as %s', async (cells, storage, values) => expect(await typed(cells)).toMatchObject({ storage, values }));

test('a column stays text unless every cell reads, however late', async () => {
  for (const cells of [
    ['1', '007'],
    ['$1', '€1'],
    [...Array(3000).fill('1'), 'n/a'],
    ['2026-02-30'],
    ['+4915112345678'],
    ['12-03-45'],
    ['5 kg'],
  ]) {
    expect(await typed(cells)).toMatchObject({ type: 'text', values: cells });
  }
});

test('numbers that no type holds stay exact as text', async () => {
  expect(await typed([`${'9'.repeat(40)}.50`])).toMatchObject({ type: 'number', values: [`${'9'.repeat(40)}.5`] });
});

test('a column that could be read in two ways says so', async () => {
  expect((await typed(['01/02/2026'])).ambiguous).toMatchObject({
    code: 'ambiguous',
    remedy: { setting: 'dateOrder' },
  });
});

test('debits and credits are numbers once the dataset says which is negative', async () => {
  expect((await typed(['5 DR', '7 CR'])).ambiguous).toMatchObject({ remedy: { setting: 'negativeSide' } });
  expect((await typed(['5 DR', '7 CR'], 'v', { negativeSide: 'dr' })).values).toEqual(['-5', '7']);
});

test("a timestamp is placed by its dataset's zone, and a date is not", async () => {
  const zone = { zone: 'Asia/Tokyo' };
  expect((await typed(['2026-01-01 09:00'], 'v', zone)).values).toEqual(['2026-01-01 00:00:00']);
  expect((await typed(['2026-01-01'], 'v', zone)).values).toEqual(['2026-01-01']);
});
