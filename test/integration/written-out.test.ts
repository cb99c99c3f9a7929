// A dataset with steps, or a Parquet file, is written out for the scan, and must give just what the join gives.

import { expect, test } from 'vitest';
import { sql, trusted } from '../../core/base/sql.ts';
import { compareRows } from '../../core/compare/pipeline.ts';
import { writtenOut } from '../../core/compare/prefilter/written-out.ts';
import { withSources } from '../../core/datasets/open.ts';
import { saveSnapshot } from '../../core/datasets/save-snapshot.ts';
import { mapColumns } from '../../core/mapping/map-columns.ts';
import { testFolder } from '../support/files.ts';

const files = testFolder();
const IDS = Array.from({ length: 10_000 }, (_, id) => id);
const PREFIX = { name: 'id', column: 'id', formula: [{ step: 'prefix', text: 'L-' }] };
const lookups = [
  {
    dataset: { file: files.write('regions.csv', 'name,code\nnorth,N\n') },
    on: [['region', 'name']],
    bring: ['code'],
    as: { code: 'region' },
  },
];

/** The prefilter that was used and the records, once they are the join's. */
async function sameAsJoin(datasets, settings, scan?) {
  const outcome = (prefilters) =>
    withSources(datasets, files.scope, {}, async (session, [master, compared]) => {
      const sources = { master, compared };
      const { columns, shown } = mapColumns({ columns: settings }, sources);
      const request = { sources, columns, shown, sourceRows: true };
      const { evidence, route, ...counts } = await compareRows(session, request, { prefilters, scan });
      const records = await session.rows(sql`from ${evidence.records} where status <> 'equal' order by sort_key`);
      return { prefilter: route.prefilter, answer: { ...counts, records } };
    });
  const [written, joined] = [await outcome([{ ...writtenOut, isWorthwhile: undefined }]), await outcome([])];
  expect(written.answer).toEqual(joined.answer);
  return { prefilter: written.prefilter, ...written.answer };
}

/** The shaped side is `side`. */
function compared(side, endings, steps = { computed: [PREFIX], lookups }, scan?) {
  const file = (name, lines) => files.write(name, ['Stock', '', 'id,region,qty,memo', ...lines, ''].join('\n'));
  const shaped = {
    file: file('old.csv', [...IDS.map((id) => `${id},north,${id % 7},m${id}`), ...endings.shaped]),
    ...steps,
  };
  const plain = { file: file('new.csv', [...endings.plain, ...IDS.map((id) => `L-${id},N,${id % 7},x`).toReversed()]) };
  const settings = [
    { master: 'id', key: true },
    { master: 'memo', show: true },
  ];
  return sameAsJoin(side === 'master' ? [shaped, plain] : [plain, shaped], settings, scan);
}

test.each(['master', 'compared'])('a %s with steps has its own source rows and shown cells', async (side) => {
  const shaped = ['a,north,1,"two\nlines"', '', 'b,south,1,"say ""b"""', 'c,north,1,gone', '7,north,0,m7'];
  const { prefilter, records, loadedTwice } = await compared(side, {
    shaped,
    plain: ['L-a,N,2,x', 'L-b,S,1,x', 'L-d,N,1,x'],
  });
  expect(prefilter).toBe('written-out');
  expect(loadedTwice[side]).toBe(1);
  expect(records.map((record) => [record[`${side[0]}0`], record[`${side}_row`], record[`${side[0]}3`]])).toEqual([
    ['L-7', '10009', 'm7'],
    ['L-a', '10004', 'two\nlines'],
    ['L-b', '10007', 'say "b"'],
    ['L-c', '10008', 'gone'],
    [null, null, null],
  ]);
});

test.each([
  ['one thread', { threads: 0 }],
  ['three threads', { threads: 3 }],
  ['several parts', { threads: 2, memory: 1_400_000 }],
])('a written master of many blocks loses no row in %s', async (_, scan) => {
  const endings = { shaped: ['a,north,1,m', '7,north,0,m7'], plain: ['L-a,N,2,x'] };
  expect(await compared('master', endings, undefined, { ...scan, blockBytes: 2000 })).toMatchObject({
    prefilter: 'written-out',
    rows: { master: IDS.length + 2, failed: 1, onlyInMaster: 1 },
  });
});

test('a written master whose keys turn out to repeat is left to the join', async () => {
  const shaped = IDS.map((id) => `${id},north,${id % 7},m${id}`);
  expect(await compared('master', { shaped, plain: [] }, undefined, { blockBytes: 2000 })).toMatchObject({
    prefilter: undefined,
    rows: { master: 2 * IDS.length, onlyInMaster: IDS.length },
  });
});

test('keys that are spelled in two ways are still paired by the join', async () => {
  const found = await compared('master', { shaped: ['é,north,1,m', '8,north,5,m'], plain: ['L-e\u0301,N,2,x'] });
  expect(found).toMatchObject({ prefilter: 'written-out', rows: { failed: 1, onlyInMaster: 1 } });
});

test.each([
  ['decimal(5, 1)', 'written-out'],
  ['decimal(1, 1)', undefined],
])('a column of %s keeps its text where a key repeats', async (type, prefilter) => {
  const tenths = { name: 'qty', sql: `cast(qty * 0.1 as ${type})` };
  const endings = { shaped: ['7,north,0,m7', '7,north,5,m7'], plain: ['L-7,N,0.0,x', 'L-7,N,0.5,x'] };
  const found = await compared('master', endings, { computed: [PREFIX, tenths], lookups });
  expect(found).toMatchObject({ prefilter, duplicates: { master: { keys: 1, rows: 3 } } });
});

test('a row that the steps leave empty is not lost', async () => {
  const blanked = ['id', 'qty'].map((name) => ({ name, column: name, codes: [['none', '']] }));
  const found = await compared('master', { shaped: ['none,,none,'], plain: [] }, { computed: blanked });
  expect(found).toMatchObject({ prefilter: undefined, rows: { master: IDS.length + 1 } });
});

test("a snapshot's rows keep their numbers, also where a key repeats", async () => {
  const lines = (ids) => ['id,qty', ...ids.map((id) => `k${id},${id % 7}`), ''].join('\n');
  const snapshot = `${files.folder}/stock.parquet`;
  await saveSnapshot({ file: files.write('stock.csv', lines([...IDS, 3, -1])) }, [], files.scope, snapshot, {});
  const datasets = [{ file: snapshot }, { file: files.write('today.csv', lines(IDS)) }];
  await withSources(datasets, files.scope, {}, async (session, [master, compared]) => {
    const sources = { master, compared };
    const { columns } = mapColumns({ columns: [{ master: 'id', key: true }] }, sources);
    const prefilters = [{ ...writtenOut, isWorthwhile: undefined }];
    const { evidence, route } = await compareRows(session, { sources, columns, sourceRows: true }, { prefilters });
    expect(route.prefilter).toBe('written-out');
    expect(await session.arrays(sql`select m0, master_row from ${evidence.records} order by sort_key`)).toEqual([
      ['k-1', '10002'],
      ['k3', '10001'],
    ]);
  });
});

const TYPED = `n::bigint as id, (n / 8)::double as share, (n / 4)::float as rate, (n * 0.01)::decimal(12, 2) as amount,
  n % 2 = 0 as flag, date '2026-01-01' + (n % 900)::int as day, timestamptz '2026-01-01 00:00:00+00' + to_seconds(n) as seen,
  md5(n::varchar)::uuid as code, [n, 1] as parts,
  ['plain', 'a, b', 'a; b', 'say "a"', e'two\\nlines', e'ends\\r\\n', ' padded ', '-', null][1 + n % 9] as memo`;

/** The route and the answer for typed rows in Parquet against the same in CSV, once that answer is the join's. */
async function againstParquet(side, { parquet = 'from typed', csv, delimiter = ',', settings }) {
  const path = (extension) => `${files.folder}/typed.${extension}`;
  const typed = sql`with typed as (select ${trusted(TYPED)} from range(10000) as numbers(n))`;
  await (await files.shared).run(sql`
    copy (${typed} ${trusted(parquet)}) to ${path('parquet')};
    copy (${typed} ${trusted(csv)}) to ${path('csv')} (delimiter ${delimiter})`);
  const datasets = (side === 'master' ? ['parquet', 'csv'] : ['csv', 'parquet']).map((one) => ({
    file: path(one),
    ...(one === 'csv' && settings),
  }));
  return sameAsJoin(datasets, [{ master: 'id', key: true }]);
}

const CHANGED = `select * replace (amount + (id % 100 = 0)::int as amount, if(id % 77 = 0, 'other', memo) as memo,
  if(id % 50 = 0, null, day) as day) from typed where id <> 5 order by hash(id)`;

test.each([
  ['master', ','],
  ['compared', ';'],
  ['master', '\t'],
  ['compared', '|'],
])('a %s in Parquet keeps its cells and row numbers, against the delimiter %j', async (side, delimiter) => {
  const { prefilter, records } = await againstParquet(side, { csv: CHANGED, delimiter });
  expect(prefilter).toBe('written-out');
  expect(records.find((record) => record[`${side[0]}0`] === '77')).toMatchObject({
    [`${side[0]}9`]: 'ends\r\n',
    [`${side}_row`]: '78',
  });
});

test('a key of numbers that the CSV file writes in two ways is paired by the join', async () => {
  const csv = `select * replace (if(id = 9000, '9000.0', id::varchar) as id) from typed`;
  expect(await againstParquet('master', { csv })).toMatchObject({
    prefilter: undefined,
    rows: { onlyInMaster: 0, onlyInCompared: 0 },
  });
});

test('a key that each side reads in its own way is not paired', async () => {
  const parquet = `select id::double as id, 'a' as memo from typed union all select 5.5, 'a'`;
  const csv = `select id::varchar as id, 'a' as memo from typed union all select '5.5', 'b'`;
  expect(await againstParquet('master', { parquet, csv, settings: { decimalMark: ',' } })).toMatchObject({
    rows: { failed: 0 },
  });
});

test('an empty string in Parquet is not shown as null', async () => {
  const parquet = `select * replace (if(id = 9900, '', memo) as memo) from typed`;
  const { prefilter, records } = await againstParquet('master', { parquet, csv: CHANGED });
  expect([prefilter, records.find(({ m0 }) => m0 === '9900').m9]).toEqual([undefined, '']);
});
