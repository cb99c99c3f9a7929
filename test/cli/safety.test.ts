import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { MASTER, workspace } from '../support/workspace.ts';

describe('outputs', () => {
  it("never exports or reports over another pair's input", async () => {
    const { tieout, project, file, path } = workspace();
    const inputs = ['out/Invoices - Compare rows.csv', 'page.html'].map((name) => file(name, MASTER));
    const books = project();
    books.pairs.push({ name: 'Other', master: { file: inputs[0] }, compared: { file: inputs[1] }, tests: [] });
    file('p.json', books);
    for (const output of [
      ['--export', 'out'],
      ['--report', 'page.html'],
    ]) {
      const { status, err } = await tieout('run', path('p.json'), '--pair', 'Invoices', ...output);
      expect([status, err]).toEqual([2, expect.stringContaining('is one of the files being compared')]);
    }
    for (const input of inputs) expect(readFileSync(input, 'utf8')).toBe(MASTER);
  });

  it.each([
    ['snapshot', 'src', 'src/snap.parquet'],
    ['snapshot', 'src/**', 'src/snap.parquet'],
    ['compare', 'src/a.csv', 'src/*.csv', '--export', 'src/found.csv'],
    ['compare', 'src/a.csv', 'src', '--report', 'src/report.html'],
    ['run', 'p.json', '--export', 'src/out'],
  ])('%s %s %s adds no part to its input', async (...args) => {
    const { tieout, file, path, project } = workspace();
    file('src/a.csv', MASTER);
    file('p.json', project({}, { compared: { file: 'src' } }));
    const { status, err } = await tieout(...args);
    expect([status, err]).toEqual([2, expect.stringContaining('would become a part of')]);
    expect(readdirSync(path('src'))).toEqual(['a.csv']);
  });
});

describe('passwords', () => {
  const URL = 'postgres://ann:hunter2@127.0.0.1';

  async function expectSecretKept({ tieout, path }, ...args) {
    const { status, out, err } = await tieout(...args);
    const report = existsSync(path('r.html')) ? readFileSync(path('r.html'), 'utf8') : '';
    expect(status).toBe(2);
    expect(out + err + report).not.toContain('hunter2');
    return out + err;
  }

  it.each([URL, 'Server=db;Pwd=hunter2', 'scott/hunter2@books', 'jdbc:oracle:thin:scott/hunter2@books'])(
    'refuses %s as a file without repeating it',
    async (address) => {
      const space = workspace();
      space.file('p.json', space.project({}, { compared: { file: address } }));
      for (const args of [
        ['compare', address, 'master.csv', '--json'],
        ['snapshot', address, 's.parquet'],
        ['run', 'p.json', '--report', 'r.html'],
      ])
        expect(await expectSecretKept(space, ...args)).toContain('in place of a file');
    },
  );

  it.each([
    [URL],
    ['run', URL],
    ['run', 'p.json', '--var', URL],
    ['run', 'p.json', '--pair', URL],
    ['run', 'p.json', '--export', URL],
    ['compare', 'master.csv', 'compared.csv', `--url=${URL}`],
    ['compare', 'master.csv', 'compared.csv', '--password=hunter2'],
    ['compare', 'master.csv', 'compared.csv', '--export', URL],
  ])('masks it in a slip on the command line (%#)', async (...args) => {
    const space = workspace();
    space.file('p.json', space.project());
    await expectSecretKept(space, ...args);
  });

  it.each([URL, { connection: URL, table: 't' }, { connection: URL, query: 'select 1' }])(
    'masks it in the dataset %j',
    async (compared) => {
      const space = workspace();
      space.file('p.json', space.project({}, { compared }));
      await expectSecretKept(space, 'run', 'p.json', '--json', '--report', 'r.html');
    },
  );

  it('gives only the line of a fault in a project file', async () => {
    const space = workspace();
    space.file('p.json', '{\n  "format": 1,\n  "password": hunter2\n}');
    expect(await expectSecretKept(space, 'run', 'p.json', '--json')).toContain('is not JSON: the fault is on line 3');
  });
});
