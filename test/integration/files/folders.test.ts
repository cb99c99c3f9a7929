import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { locate } from '../../../core/formats/locate.ts';
import { listLocation } from '../../../core/mapping/many-tables.ts';
import { openApi } from '../../support/api.ts';
import { MASTER, workspace } from '../../support/workspace.ts';

function setUp(...names) {
  const space = workspace();
  for (const name of names) space.file(name, MASTER);
  const scope = { project: {}, variables: {}, folder: space.folder };
  const link = (name, target) => symlinkSync(space.path(target), space.path(name));
  const parts = async (file) =>
    (await locate(file, scope)).files.map((path) => relative(space.folder, path).replaceAll('\\', '/'));
  async function compare(master, compared) {
    const project = space.project({}, { master: { file: space.path(master) }, compared });
    return (await openApi(space.home).call('runs.start', { project })).tests[0];
  }
  return { ...space, scope, link, parts, compare };
}

it.each([
  ['p/*.csv', ['p/a.csv']],
  ['p/*/*.csv', ['p/x/b.CSV']],
  ['p/**/*.csv', ['p/a.csv', 'p/x/b.CSV', 'p/x/y/c.csv']],
  ['p/**/y/*', ['p/x/y/c.csv', 'p/x/y/d (1).txt']],
  ['p/?/**', ['p/x/b.CSV', 'p/x/y/c.csv', 'p/x/y/d (1).txt']],
  ['p/x/y/* (1).*', ['p/x/y/d (1).txt']],
  ['p/.*.csv', ['p/.e.csv']],
])('the pattern %s', async (pattern, expected) => {
  const { parts } = setUp('p/a.csv', 'p/a_csv', 'p/.e.csv', 'p/x/b.CSV', 'p/x/y/c.csv', 'p/x/y/d (1).txt');
  expect(await parts(pattern)).toEqual(expected);
});

describe('files that are passed over', () => {
  it("reads a part whose name only starts like one of Spark's markers", async () => {
    const data = ['_SUCCESS.csv', '_committed_costs.csv', '_metadata_2026.csv', '_started_orders.csv'];
    const markers = ['_SUCCESS', '_metadata', '_common_metadata', '_started_4417', '_committed_4417', '.a.csv.crc'];
    const { parts, scope } = setUp(...[...data, ...markers].map((name) => `p/${name}`));
    for (const file of ['p', 'p/*', 'p/_*']) expect(await parts(file)).toEqual(data.map((name) => `p/${name}`));
    expect((await listLocation({ folder: 'p' }, scope)).map(({ label }) => label)).toEqual(data);
    expect((await locate('p', scope)).leftOut).toMatchObject([{ kind: 'prose', part: 'markers' }]);
  });

  it.each(['.late.csv', '.late/b.csv', '_temporary/0/b.csv', '_metadata/b.csv', '~$late.csv'])(
    'gives Warning for %s, unless the other side has the same bytes or it is left out on purpose',
    async (hidden) => {
      const { compare, file, path } = setUp('old/a.csv', 'new/a.csv', `new/${hidden}`);
      const statusOf = async (settings = {}) => (await compare('old', { file: path('new'), ...settings })).status;
      expect(await statusOf()).toBe('warning');
      expect(await statusOf({ file: path('new/**/*.csv') })).toBe('warning');
      expect(await statusOf({ leaveOut: ['hidden'] })).toBe('passed');
      file(`old/${hidden}`, MASTER);
      expect(await statusOf()).toBe('passed');
      file(`old/${hidden}`, `${MASTER}4,Di,1\n`);
      expect(await statusOf()).toBe('warning');
    },
  );

  it('does not list what is empty, or what the pattern does not ask for', async () => {
    const { scope, file, path } = setUp('p/a.csv', 'p/.notes.txt', 'p/.cache/b.bin');
    file('p/.empty.csv', '');
    mkdirSync(path('p/_temporary'));
    expect((await locate('p/**/*.csv', scope)).leftOut).toEqual([]);
  });
});

describe.skipIf(process.platform === 'win32')('links and closed folders', () => {
  it.each(['p', 'p/*/*.csv', 'p/**/*.csv'])('%s follows a linked folder, and refuses a broken link', async (file) => {
    const { parts, link } = setUp('p/a/1.csv', 'elsewhere/2.csv');
    link('p/b', 'elsewhere');
    expect(await parts(file)).toEqual(['p/a/1.csv', 'p/b/2.csv']);
    link('p/c', 'gone');
    await expect(parts(file)).rejects.toThrow('p/c cannot be read: it is a link to something that is gone');
  });

  it('refuses a broken link to a file only if it matches', async () => {
    const { parts, link } = setUp('p/1.csv');
    link('p/notes.txt', 'gone');
    expect(await parts('p/*.csv')).toEqual(['p/1.csv']);
    link('p/2.csv', 'gone');
    await expect(parts('p/*.csv')).rejects.toThrow('2.csv cannot be read');
  });

  it.each(['p', 'p/**/*.csv'])('%s reads each file once through a loop, and never climbs out', async (file) => {
    const { parts, link } = setUp('p/1.csv', 'p/a/2.csv');
    link('p/a/back', 'p');
    expect(await parts(file)).toEqual(['p/1.csv', 'p/a/2.csv']);
    link('p/up', '.');
    await expect(parts(file)).rejects.toThrow('p/up cannot be read: it is a link to a folder that holds');
  });

  it.each(['p', 'p/*/*.csv', 'p/**/*.csv', 'p/b/*.csv'])('%s refuses a folder that is closed', async (file) => {
    const { parts, path, folder } = setUp('p/a/1.csv', 'p/b/2.csv');
    chmodSync(folder, 0o755);
    chmodSync(path('p/b'), 0);
    // Permissions do not bind root.
    const isRoot = process.geteuid() === 0;
    if (isRoot) process.seteuid('nobody');
    onTestFinished(() => {
      if (isRoot) process.seteuid(0);
      chmodSync(path('p/b'), 0o755);
    });
    await expect(parts(file)).rejects.toThrow(/p\/b.* cannot be read: you do not have permission/);
  });

  it('pairs linked folders, broken links and folders that start with an underscore', async () => {
    const { link, scope } = setUp('p/a.csv', 'p/_archive/1.csv', 'elsewhere/1.csv');
    link('p/orders', 'elsewhere');
    link('p/lost', 'gone');
    const tables = await listLocation({ folder: 'p' }, scope);
    expect(tables.map(({ label }) => label)).toEqual(['a.csv', '_archive', 'lost', 'orders']);
  });

  it.each(['link.csv', 'one/m*.csv', 'one'])('knows that %s is the same source as its file', async (other) => {
    const { link, compare, folder } = setUp('one/m.csv');
    link('link.csv', 'one/m.csv');
    expect((await compare('one/m.csv', { file: join(folder, other) })).reason).toContain('the same source');
  });
});
