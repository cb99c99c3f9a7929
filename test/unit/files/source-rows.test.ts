import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { sql } from '../../../core/base/sql.ts';
import { openDataset } from '../../../core/datasets/open.ts';
import { loadSource, readWhole } from '../../../core/sources/source.ts';
import { testFolder } from '../../support/files.ts';
import { workbook } from '../../support/workbook.ts';

const { folder, scope, shared, write } = testFolder();

/** Each row as its first cell and where it came from. */
async function placesIn(source, wanted?) {
  const session = await shared;
  const rows = await readWhole([source], async () =>
    session.arrays(sql`select concat(c0, '@', source_file || ':', source_row)
      from ${await source.numberedRows([0], wanted)} order by source_file, source_row`),
  );
  return rows.flat();
}

const open = async (file, settings = {}) => openDataset(await shared, { file, ...settings }, scope);

describe('the source rows of delimited text', () => {
  test.each([
    ['plain lines', 'id,v\na,1\nb,2', {}, ['a@2', 'b@3']],
    ['blank lines and lines of separators', 'id,v\r\na,1\r\n\r\n,\r\nb,2\r\n\r\n', {}, ['a@2', 'b@5']],
    [
      'line breaks in cells',
      'id,v\na,"x\n\ny ""z""\r\n"\nb,5" pipe\nc, "p\rq"\nd,4\n',
      {},
      ['a@2', 'b@6', 'c@7', 'd@9'],
    ],
    ['a title', 'Stock list\n\nid,v,w\na,1,2\nb,2,3\n', {}, ['a@4', 'b@5']],
    ['a byte order mark and no header', '\ufeffa,1\nb,2\n', { header: false }, ['a@1', 'b@2']],
    ['a repeated header and a total', 'id,v\na,1\nb,2\nid,v\nc,3\nTotal,6\n', {}, ['a@2', 'b@3', 'c@5']],
    ['mixed line ends', 'id,v\na,1\r\nb,2\rc,3\n', {}, ['a@2', 'b@3', 'c@4']],
    ['one column', 'id\na\n\nb\n', {}, ['a@2', 'b@4']],
    ['a footer', 'id,v\na,"1\n1"\nb,2\nend\n', { footerRows: 1 }, ['a@2', 'b@4']],
    ['null markers', 'id,v\nNA,1\nb,2\n', { nullMarkers: ['NA'] }, ['@2', 'b@3']],
    ['no rows', 'id,v\n', {}, []],
    ['gzip', gzipSync('id,v\n\na,1\n'), {}, ['a@3']],
    ['UTF-16', Buffer.from('\ufeffid,v\né,1\n', 'utf16le'), {}, ['é@2']],
  ])('%s', async (name, content, settings, expected) => {
    expect(await placesIn(await open(write(`${name}.csv`, content), settings))).toEqual(expected);
  });

  test('in a large file, are found for the wanted rows without parsing the rest', async () => {
    const lines = ['id;note'];
    const expected = new Map();
    for (let id = 0, line = 2; id < 60_000; id++) {
      const note =
        id === 20_000 ? `"${'long '.repeat(300_000)}"` : id % 7 ? 'plain text of some length' : '"two\r\nlines"';
      lines.push(`${id % 2 ? `"k ${id}"` : `k ${id}`};${note}`);
      expected.set(`k ${id}`, `k ${id}@${line}`);
      line += note.includes('\n') ? 2 : 1;
    }
    const source = await open(write('large.csv', lines.join('\r\n')));
    expect(await placesIn(source)).toEqual([...expected.values()]);

    const keys = ['k 0', 'k 20000', 'k 20001', 'k 59999'];
    const found = await placesIn(source, { columns: [0], rows: sql`(select unnest(${keys}) as c0)` });
    expect(found).toEqual(expect.arrayContaining(keys.map((key) => expected.get(key))));
    expect(found.length).toBeLessThan(1000);
  });

  test.each([-1, 0, 1, 2])('with a line end %i bytes after the first MiB, or a row of several MiB', async (shift) => {
    const start = `id,note\r\n${'filler,0123456\r\n'.repeat(65_000)}a,`;
    const first = start.padEnd(2 ** 20 + shift - 2, 'x');
    const source = await open(write(`cut${shift}.csv`, `${first}\r\nb,${'y'.repeat(5e6)}\r\nc,z`));
    expect((await placesIn(source)).slice(-3)).toEqual(['a@65002', 'b@65003', 'c@65004']);
  });
});

test("a sheet's are its rows", async () => {
  const content = await workbook({ Data: [['Prices'], [], ['id', 'v', 'w'], ['a', 1, 1], [], ['b', 2, 2]] });
  expect(await placesIn(await open(write('sheet.xlsx', content)))).toEqual(['a@4', 'b@6']);
});

test('JSON and Parquet number their records', async () => {
  expect(await placesIn(await open(write('list.json', '[\n{"id":"a"},\n\n{},{"id":"c"}]')))).toEqual([
    'a@1',
    '@2',
    'c@3',
  ]);
  for (const other of [sql`v`, sql`file_row_number`]) {
    const path = join(folder, `${other.text}.parquet`);
    await (await shared).run(sql`copy (select unnest(['a', 'b']) as id, 9 as ${other}) to ${path}`);
    expect(await placesIn(await open(path))).toEqual(['a@1', 'b@2']);
  }
});

test.each([2, 18])('%i files are named, also once they are loaded', async (count) => {
  const names = Array.from({ length: count }, (_, i) => `p${count}-${10 + i}.csv`);
  for (const name of names) write(name, 'id,v\n\na,1\n');
  const source = await loadSource(await shared, await open(join(folder, `p${count}-*.csv`)));
  expect(await placesIn(source)).toEqual(names.map((name) => `a@${name}:3`));
});
