// The scan's ways with files in one order, values that are written differently, and equal rows that are kept.

import { describe, expect, test } from 'vitest';
import { sql } from '../../core/base/sql.ts';
import { SMALL_ROWS } from '../../core/compare/input.ts';
import { compareRows } from '../../core/compare/pipeline.ts';
import { withSources } from '../../core/datasets/open.ts';
import { mapColumns } from '../../core/mapping/map-columns.ts';
import { testFolder } from '../support/files.ts';

const files = testFolder();
const ROWS = 12_000;
const IDS = Array.from({ length: ROWS }, (_, id) => id);

/** Gives the scan's route, once it has found just what the join does. */
async function scannedLikeJoined(contents, options = {}) {
  const { scan = { threads: 0, blockBytes: 20_000 }, keepEqual, key, settings = [] } = options;
  const datasets = contents.map((lines, side) => ({
    file: files.write(`${side}.csv`, `${lines.join('\n')}\n`),
    ...settings[side],
  }));
  const outcome = (tuning) =>
    withSources(datasets, files.scope, {}, async (session, [master, compared]) => {
      const sources = { master, compared };
      const { columns } = mapColumns({ columns: [{ master: 'id', key: true, ...key }] }, sources);
      const found = await compareRows(session, { sources, columns, sourceRows: true, keepEqual }, tuning);
      const records = await session.rows(
        sql`from ${found.evidence.records} where ${keepEqual !== undefined} or status <> 'equal' order by sort_key`,
      );
      // Each route keeps examples of its own.
      const counts = found.columns.map(({ respelled, ...column }) => ({ ...column, respelled: respelled?.count }));
      return { route: found.route, answer: { rows: found.rows, duplicates: found.duplicates, counts, records } };
    });
  const [scanned, joined] = [await outcome({ scan }), await outcome({ prefilters: [] })];
  expect(scanned.answer).toEqual(joined.answer);
  return { ...scanned.answer, method: scanned.route.method };
}

describe('two files in one order', () => {
  const line = (id, qty = id % 7) => `${id % 500 === 0 ? '"two\nlines, ""quoted"""' : `name ${id}`},k${id},${qty}`;
  const file = (ids, write = (id) => line(id)) => ['name,id,qty', ...ids.map(write)];
  const without = (isMissing) => IDS.filter((id) => !isMissing(id));
  const changed = (id) => line(id, id % 100 === 3 ? 9 : undefined) + (id % 999 === 0 ? '\n' : '');

  test.each([0, 3])('are merged past changed, missing and added rows, in %i threads', async (threads) => {
    const master = without((id) => id % 311 === 0 || (id >= 7000 && id < 7200));
    const compared = without((id) => id % 401 === 1 || (id >= 3000 && id < 3040));
    const found = await scannedLikeJoined([file(master), file(compared, changed)], {
      scan: { threads, blockBytes: 20_000 },
    });
    expect(found).toMatchObject({ method: 'merge', rows: { onlyInMaster: 70, onlyInCompared: 238 } });
  });

  test('are merged with their columns in another order', async () => {
    const turned = IDS.map((id) => `${id % 100 === 3 ? 9 : id % 7};"k${id}";name ${id}`);
    const found = await scannedLikeJoined([file(IDS), ['qty;id;name', ...turned]]);
    expect(found).toMatchObject({ method: 'merge', rows: { failed: 120 + 24 } });
  });

  test('are merged past a long gap, and a row that has moved', async () => {
    const compared = [...without((id) => id === 5 || (id >= 6000 && id < 6100)), 5];
    const found = await scannedLikeJoined([file(IDS), file(compared)]);
    expect(found).toMatchObject({ method: 'merge', rows: { passed: ROWS - 100, onlyInMaster: 100 } });
  });

  test('are merged though many rows were added at the end', async () => {
    const found = await scannedLikeJoined([file(IDS.slice(0, 10_000)), file(IDS)], { scan: { threads: 0 } });
    expect(found).toMatchObject({ method: 'merge', rows: { passed: 10_000, onlyInCompared: 2000 } });
  });

  test.each([
    ['both have a key twice, far apart', [...IDS, 5], [...IDS, 5]],
    ['the master has a key twice', [...IDS, 5], IDS],
    ['the compared file has a key twice', IDS, IDS.toSpliced(9000, 0, 9000)],
    ['they part ways', IDS, [...IDS.slice(0, 2000), ...IDS.slice(2000).toReversed()]],
  ])('go through the table if %s', async (_, master, compared) => {
    expect(await scannedLikeJoined([file(master), file(compared)])).toMatchObject({ method: 'table' });
  });

  test.each(['merge', 'table'])('keep their equal rows when asked to, by the %s', async (method) => {
    const compared = without((id) => id % 401 === 1);
    const contents = [file(IDS), file(method === 'merge' ? compared : compared.toReversed(), changed)];
    const found = await scannedLikeJoined(contents, { keepEqual: 'small' });
    expect(found).toMatchObject({ method, rows: { passed: ROWS - 30 - 119 } });
    expect(found.records).toHaveLength(ROWS);
  });
});

describe.each([
  ['of their own', (id) => id],
  ['that repeat', (id) => id >> 1],
])('among keys %s, the same text that each side reads in its own way', (_, idOf) => {
  const dayOf = (id) => new Date(Date.UTC(2000, 0, 1 + id)).toISOString().slice(0, 10);

  test.each([
    ['number', String, '5.5', [{ decimalMark: '.' }, { decimalMark: ',' }]],
    ['date', dayOf, '31/12/1990', [{ dateOrder: 'dmy' }, { dateOrder: 'mdy' }]],
  ])('is not one key of type %s', async (type, write, last, settings) => {
    const lines = ['id;memo', ...IDS.map((id) => `${write(idOf(id))};m${id}`), `${last};m`];
    const found = await scannedLikeJoined([lines, lines], { key: { type }, settings });
    expect(found.rows).toMatchObject({ passed: ROWS, onlyInMaster: 1, onlyInCompared: 1 });
  });
});

describe('equal rows that are kept', () => {
  const file = (keyOf) => ['id,qty', ...IDS.map((id) => `${keyOf(id)},${id % 7}`)];
  const dayOf = (id) => new Date(Date.UTC(2000, 0, 1 + id)).toISOString().slice(0, 10);

  test.each([
    ['are scanned by a date', dayOf, dayOf, {}, 'merge'],
    ['are only joined by a key in any case', (id) => `K${id}`, (id) => `K${id}`, { ignoreCase: true }, undefined],
    ['are only joined by a key that the sides write differently', String, (id) => `${id}.0`, {}, undefined],
  ])('%s', async (_, master, compared, key, method) => {
    const found = await scannedLikeJoined([file(master), file(compared)], { keepEqual: 'small', key });
    expect(found).toMatchObject({ method, rows: { passed: ROWS } });
  });

  test('are not kept for a large table whose estimate is out of date', async () => {
    const session = await files.shared;
    const file = session.scratchFile('parquet');
    await session.run(sql`copy (select range as id from range(${SMALL_ROWS})) to ${file}`);
    const { rows, evidence } = await withSources([{ file }], files.scope, {}, (own, [source]) => {
      const stale = { ...source, estimatedRows: 5000 };
      const sources = { master: stale, compared: stale };
      const { columns } = mapColumns({ columns: [{ master: 'id', key: true }] }, sources);
      return compareRows(own, { sources, columns, keepEqual: 'small' });
    });
    expect([rows.passed, evidence.layout.records.equal]).toEqual([SMALL_ROWS, 0]);
  });
});

describe('values that the sides write differently', () => {
  const dayOf = (id) => new Date(Date.UTC(2024, 0, 1 + ((37 * id) % 730))).toISOString().slice(0, 10).split('-');
  const amountOf = (id, locale) => (id * 12.25 - 900).toLocaleString(locale, { minimumFractionDigits: 2 });
  const american = (id, [year, month, day] = dayOf(id)) => `${id};${amountOf(id, 'en-US')};${month}/${day}/${year}`;
  const german = (id, [year, month, day] = dayOf(id)) => `${id};${amountOf(id, 'de-DE')};${day}.${month}.${year}`;
  const british = (id, [year, month, day] = dayOf(id)) => `${id};${amountOf(id, 'en-GB')};${day}/${month}/${year}`;
  const file = (write, ids, ending) => ['id;amount;day', ...ids.map((id) => write(id)), ...ending];

  test.each(['merge', 'table'])('are set aside by the %s, and counted as respelled', async (method) => {
    const master = ['a;12.50;02/30/2026', 'b;12.5;01/02/2026', 'c;$5.00;', 'd;;01/02/2026'];
    const compared = ['a;12,50;30.02.2026', 'b;125;01.02.2026', 'c;5,00 €;', 'd;;2.1.2026'];
    const ids = method === 'merge' ? IDS : IDS.toReversed();
    const found = await scannedLikeJoined([file(american, IDS, master), file(german, ids, compared)]);
    expect(found).toMatchObject({ method, rows: { passed: ROWS + 1, failed: 3 } });
    expect(found.counts.map(({ respelled }) => respelled)).toEqual([undefined, ROWS + 1, ROWS + 1]);
  });

  test('differ though their text is the same', async () => {
    const ending = ['a;1.00;01/02/2026', 'b;1.00;03/03/2026', 'c;1.00;soon'];
    const found = await scannedLikeJoined([file(american, IDS, ending), file(british, IDS, ending)]);
    expect(found).toMatchObject({ method: 'merge', rows: { passed: ROWS + 2, failed: 1 } });
  });

  test.each([
    ['differ where the same text is ambiguous', ['a;1.234;'], ['a;1.234;'], { failed: 1 }],
    ['may be ambiguous and equal', ['a;1,234;'], ['a;1.234;'], { failed: 0 }],
  ])('%s, though the first rows have no such number', async (_, master, compared, rows) => {
    const found = await scannedLikeJoined([file(american, IDS, master), file(german, IDS, compared)]);
    expect(found).toMatchObject({ method: 'merge', rows });
  });

  test('differ in another column whose last cell is the same ambiguous text', async () => {
    const withCount = (write) => ['id;amount;day;count', ...IDS.map((id) => `${write(id)};${id % 9}`), 'a;;;1.234'];
    const found = await scannedLikeJoined([withCount(american), withCount(german)]);
    expect(found).toMatchObject({ method: 'merge', rows: { passed: ROWS, failed: 1 } });
  });

  test('are left to the join if a key is spelled in two ways', async () => {
    const found = await scannedLikeJoined([file(american, IDS, []), file(german, IDS, ['7,0;1,00;'])]);
    expect(found).toMatchObject({ method: undefined, duplicates: { compared: { keys: 1, rows: 2 } } });
  });
});

test("a Parquet file's row numbers come through the join", async () => {
  const session = await files.shared;
  const datasets = [];
  for (const side of [0, 1]) {
    const file = session.scratchFile('parquet');
    await session.run(sql`copy (select range as id, (range = 9000 and ${side === 1})::int as qty from range(${ROWS})
      where range <> ${side === 0 ? 20 : 10} union all select 7, 5 where ${side === 0} order by qty = 5, id) to ${file}`);
    datasets.push({ file });
  }
  const records = await withSources(datasets, files.scope, {}, async (own, [master, compared]) => {
    const sources = { master, compared };
    const { columns } = mapColumns({ columns: [{ master: 'id', key: true }] }, sources);
    const { evidence } = await compareRows(own, { sources, columns, sourceRows: true });
    return own.arrays(
      sql`select coalesce(m0, c0), master_row, compared_row from ${evidence.records} order by sort_key`,
    );
  });
  expect(records).toEqual([
    ['7', '12000', null],
    ['10', '11', null],
    ['20', null, '20'],
    ['9000', '9000', '9000'],
  ]);
});
