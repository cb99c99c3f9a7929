import { appendFileSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import { sql } from '../../../core/base/sql.ts';
import { withSources } from '../../../core/datasets/open.ts';
import { previewDataset } from '../../../core/datasets/preview.ts';
import { contentOf, testFolder } from '../../support/files.ts';

const files = testFolder();
const windows = process.platform === 'win32';

describe('file names', () => {
  const names = [
    "it's é (1) {a,b}",
    'r[1]',
    'year=2026/x',
    '~',
    '%20',
    '@Period;',
    ...(windows ? [] : ['r*', 'r?', 'a"b', 'a\\b', 'a\\[1]', 'd[1]/*']),
  ];

  it.each(names)('%s', async (name) => {
    files.write('r1.csv', 'id,v\n9,wrong\n');
    files.write(`${name}.csv`, 'id,v\n1,right\n');
    const plain = join(files.folder, 'r1.parquet');
    await (await files.shared).run(sql`copy (select '1' id, 'right' v) to ${plain}`);
    files.write(`${name}.parquet`, readFileSync(plain));
    for (const kind of ['csv', 'parquet'])
      expect((await files.open({ file: `${name}.${kind}` })).rows).toEqual([['1', 'right']]);
  });

  it.skipIf(windows)('follows a link', async () => {
    symlinkSync(join(files.folder, 'r[1].parquet'), join(files.folder, 'link'));
    expect((await files.open({ file: 'link' })).rows).toHaveLength(1);
  });

  it('fills in variables, and names a file that is missing', async () => {
    await expect(files.open({ file: 'r[@N;]x.csv' }, { N: '2' })).rejects.toThrow('r[2]x.csv was not found');
  });
});

describe('part files', () => {
  it('pairs columns by name, whatever each part is like', async () => {
    files.write('p [1]/a.csv', 'id,v\n1,x\n');
    files.write('p [1]/b.csv', 'v;id\r\ny;2\nz;3\n');
    for (const name of ['_SUCCESS', '.a.csv.crc', '~$b.xlsx', 'part-0001']) files.write(`p [1]/${name}`, '');
    const rows = [
      ['1', 'x'],
      ['2', 'y'],
      ['3', 'z'],
    ];
    for (const file of ['p [1]', 'p [1]/*.csv', 'p*/?.csv']) expect((await files.open({ file })).rows).toEqual(rows);
  });

  it('matches a pattern in any case', async () => {
    files.write('months/JAN.CSV', 'id\n1\n');
    files.write('months/feb.csv', 'id\n2\n');
    expect((await files.open({ file: 'months/*.csv' })).rows).toEqual([['1'], ['2']]);
  });

  it.each(['_delta_log', '.hoodie'])('refuses a table with %s, whose files hold deleted rows', async (marker) => {
    files.write(`lake${marker}/${marker}/0`, '');
    files.write(`lake${marker}/year=2026/a.csv`, 'id\n1\n');
    for (const below of ['', '/**/*.csv'])
      await expect(files.open({ file: `lake${marker}${below}` })).rejects.toThrow('also holds deleted rows');
  });

  it('reads many parts, with the columns that their folders name', async () => {
    for (let i = 10; i < 50; i++) files.write(`many/day=${i}/data.csv`, `id,v\n${i},x${i === 33 ? '\r\n' : '\n'}`);
    const { names, rows } = await files.open({ file: 'many' });
    expect([names, rows.length, rows[23]]).toEqual([['id', 'v', 'day'], 40, ['33', 'x', '33']]);
  });

  it('never rounds a column that parts store differently', async () => {
    files.write('mixed/_SUCCESS', '');
    const session = await files.shared;
    await session.run(sql`copy (select 9007199254740993 v) to ${join(files.folder, 'mixed/a.parquet')}`);
    await session.run(sql`copy (select 0.5::double v) to ${join(files.folder, 'mixed/b.parquet')}`);
    expect(await files.open({ file: 'mixed' })).toMatchObject({
      types: ['number'],
      rows: [['9007199254740993'], ['0.5']],
    });
  });

  it('names the part that is at fault', async () => {
    files.write('odd/a.csv', 'id,v\n1,x\n');
    files.write('odd/b.csv', 'id,w\n2,y\n');
    await expect(files.open({ file: 'odd' })).rejects.toThrow('b.csv has w, and a.csv does not');
    files.write('odd/b.csv', 'id,v\n2,y\n3');
    await expect(files.open({ file: 'odd' })).rejects.toThrow('b.csv, line 3');
  });
});

it.each([
  ['grows', (file) => appendFileSync(file, '2,y\n')],
  ['gains a part', () => files.write('live/b.csv', 'id,v\n2,y\n')],
])('gives an error if a dataset %s while it is read', async (_, change) => {
  const file = files.write('live/a.csv', 'id,v\n1,x\n');
  const reading = withSources([{ file: 'live' }], files.scope, {}, (session, [source]) => {
    change(file);
    return contentOf(session, source);
  });
  await expect(reading).rejects.toThrow('live changed while it was being read');
});

it('lets two readers of one untidy file both recover', async () => {
  const file = files.write('both.csv', 'id,v\n1,x\r\n2,y\n');
  const both = await withSources([{ file }], files.scope, {}, (session, [source]) =>
    Promise.all([1, 2].map(() => contentOf(session, source))),
  );
  expect(both.map(({ rows }) => rows.length)).toEqual([2, 2]);
});

it('previews the rows above a fault', async () => {
  const preview = await previewDataset(
    await files.shared,
    { file: files.write('end.csv', 'a,b\n1,2\n3,4\n5,6\nEnd') },
    files.scope,
  );
  expect([preview.rows.length, preview.problem.remedy]).toEqual([3, { setting: 'footerRows', examples: ['1'] }]);
});

it('tries steps on the rows that a file has now, read as they are now to be', async () => {
  const session = await files.shared;
  const write = (cells) => files.write('edited.csv', `a;b\n${`${cells}\n`.repeat(25_000)}`);
  const file = write('x;NA');
  const firstRow = async (step, settings = {}) => {
    const dataset = { file, computed: [{ name: 'c', column: 'a', formula: [step] }], ...settings };
    const { rows, steps, problem } = await previewDataset(session, dataset, files.scope);
    expect([problem, steps[0].rowsAfter]).toEqual([undefined, 20_000]);
    return rows[0];
  };
  expect(await firstRow({ step: 'upper' })).toEqual(['x', 'NA', 'X']);
  expect(await firstRow({ step: 'prefix', text: '-' })).toEqual(['x', 'NA', '-x']);
  expect(await firstRow({ step: 'upper' }, { nullMarkers: ['NA'] })).toEqual(['x', null, 'X']);
  write('yy;NA');
  expect(await firstRow({ step: 'upper' })).toEqual(['yy', 'NA', 'YY']);
});

it('tries steps on the rows of a SQLite file whose changes are still in its log', async () => {
  const file = files.write('live.sqlite', '');
  const database = new Database(file);
  onTestFinished(() => database.close());
  database.exec("pragma journal_mode = wal; create table items (a text); insert into items values ('x')");
  database.pragma('wal_checkpoint');
  const dataset = { file, computed: [{ name: 'b', column: 'a', formula: [{ step: 'upper' }] }] };
  const rows = async () => (await previewDataset(await files.shared, dataset, files.scope)).rows;
  expect(await rows()).toEqual([['x', 'X']]);
  database.exec("update items set a = 'y'");
  expect(await rows()).toEqual([['y', 'Y']]);
});

it('previews from the head alone, and keeps the settings beside a problem', async () => {
  const session = await files.shared;
  const file = files.write('large.csv', `id;v\n${'12345;x\n'.repeat(200_000)}cut`);
  const preview = await previewDataset(session, { file }, files.scope);
  expect([preview.problem, preview.rows.length, Math.round(preview.count / 1000), preview.estimated]).toEqual([
    undefined,
    200,
    200,
    true,
  ]);
  expect(await previewDataset(session, { file, filter: 'id > 0' }, files.scope)).toMatchObject({ shapedFrom: 20_000 });
  const faulty = await previewDataset(session, { file, filter: 'nope' }, files.scope);
  expect(faulty).toMatchObject({
    settings: { delimiter: ';' },
    storedColumns: ['id', 'v'],
    problem: { remedy: { setting: 'filter' } },
  });
});
