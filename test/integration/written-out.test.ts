// A dataset with steps is written out for the scan, and must give just what the join gives.

import { expect, test } from 'vitest';
import { sql } from '../../core/base/sql.ts';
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

/** The prefilter that was used and the records, once they are the join's. The shaped side is `side`. */
async function compared(side, endings, steps = { computed: [PREFIX], lookups }) {
  const file = (name, lines) => files.write(name, ['Stock', '', 'id,region,qty,memo', ...lines, ''].join('\n'));
  const shaped = {
    file: file('old.csv', [...IDS.map((id) => `${id},north,${id % 7},m${id}`), ...endings.shaped]),
    ...steps,
  };
  const plain = { file: file('new.csv', [...endings.plain, ...IDS.map((id) => `L-${id},N,${id % 7},x`).toReversed()]) };
  const outcome = (prefilters) =>
    withSources(
      side === 'master' ? [shaped, plain] : [plain, shaped],
      files.scope,
      {},
      async (session, [master, compared]) => {
        const sources = { master, compared };
        const settings = [
          { master: 'id', key: true },
          { master: 'memo', show: true },
        ];
        const { columns, shown } = mapColumns({ columns: settings }, sources);
        const request = { sources, columns, shown, sourceRows: true };
        const { evidence, route, ...counts } = await compareRows(session, request, { prefilters });
        const records = await session.rows(sql`from ${evidence.records} where status <> 'equal' order by sort_key`);
        return { prefilter: route.prefilter, answer: { ...counts, records } };
      },
    );
  const [written, joined] = [await outcome([{ ...writtenOut, isWorthwhile: undefined }]), await outcome([])];
  expect(written.answer).toEqual(joined.answer);
  return { prefilter: written.prefilter, ...written.answer };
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
