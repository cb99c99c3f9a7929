import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { CLI, COMPARED, MASTER, workspace } from '../support/workspace.ts';

function setUp(master = MASTER, compared = COMPARED) {
  const space = workspace();
  space.file('master.csv', master);
  space.file('compared.csv', compared);
  return { ...space, compare: (...args) => space.tieout('compare', 'master.csv', 'compared.csv', ...args) };
}

describe('tieout compare', () => {
  it('prints a summary with the mismatches, and leaves nothing behind', async () => {
    const { compare, folder, temp } = setUp();
    const { status, out, err } = await compare('--key', 'id');
    expect([status, err]).toEqual([1, '']);
    expect(out).toMatch(/^Failed: 3 of 4 records failed/);
    expect(out.split('\n').slice(1)).toEqual([
      '  3 master rows, 3 compared: 1 passed, 1 failed, 1 only in master, 1 only in compared',
      '  amount: 1 cell is equal but written differently, such as 10.00 and 10',
      '  Failures by column: amount 1',
      '  Mismatches:',
      '    failed            id=2  amount: 20.00 → 20.01 (+0.01)',
      '    only in master    id=3',
      '    only in compared  id=4',
      '',
    ]);
    expect([readdirSync(folder), readdirSync(temp)]).toEqual([['compared.csv', 'master.csv', 'temp'], []]);
  });

  it.each([
    ['id,v\n1,100\n', 'id,v\n1,101\n', ['--tolerance', 'v=1%'], 0],
    ['id,v\n1,100\n', 'id,v\n1,98.99\n', ['--tolerance', 'v=1%'], 1],
    ['id,a=b\n1,1\n', 'id,a=b\n1,0.99\n', ['--tolerance', 'a=b=0.01'], 0],
    ['id,v\n1,2026-01-01 10:00:00\n', 'id,v\n1,2026-01-01 11:00:00\n', ['--tolerance', 'v=1h'], 0],
    ['id,v\n1,2026-01-01 10:00:00\n', 'id,v\n1,2026-01-01 11:00:00\n', ['--tolerance', 'v=59m'], 1],
    ['id,v\n1,1\n', 'id,v\n1,1\n', ['--tolerance', 'gone=1'], 2],
    ['id,v\n1,a\n', 'id,v\n1," A "\n', ['--trim', '--ignore-case'], 0],
    ['id,v\n1,a\n', 'no,w\n1,a\n', ['--map', 'id=no', '--map', 'v=w'], 0],
    ['id,v\n1,a\n', 'id,v,extra\n1,a,b\n', [], 3],
    ['id,v\n1,a\n', 'id,v,extra\n1,b,b\n', ['--ignore', 'extra', '--ignore', 'v'], 0],
    ['id,v\n1,a\n', 'id,v\n1,a\n', ['--ignore', 'gone'], 2],
  ])('takes %j against %j with %j to exit status %i', async (master, compared, args, expected) => {
    const { status, json } = await setUp(master, compared).compare('--key', 'id', '--json', ...args);
    expect([status, json.status]).toEqual([expected, ['passed', 'failed', 'error', 'warning'][expected]]);
  });

  it('numbers the columns of files with no header', async () => {
    const { json } = await setUp('1,a\n2,b\n', '2,b\n1,c\n').compare('--no-header', '--key', '1', '--json');
    expect(json.tests[0].rows).toMatchObject({ master: 2, passed: 1, failed: 1 });
  });

  it('asks whether two lists have a header, rather than pass over their first values', async () => {
    const { compare } = setUp('1001\n1002\n', '9999\n1002\n');
    expect(await compare()).toMatchObject({ status: 2, err: expect.stringContaining('is --no-header.') });
    const { json } = await compare('--no-header', '--json');
    expect(json.tests[0].rows).toMatchObject({ passed: 1, onlyInMaster: 1, onlyInCompared: 1 });
  });

  it('says what it left out above the rows', async () => {
    const titled = await setUp(`Opening balance,100\n\n${MASTER}`, MASTER).compare();
    expect(titled.out.split('\n').slice(-3)).toEqual([
      '  Left out:',
      '    master.csv, line 1: labels with values above the table',
      '',
    ]);
    const listed = await setUp('Ann\nCy\n', 'Bob\nCy\n').compare();
    expect(listed.out).toContain('Ann and Bob were taken for column names');
  });

  it.each([
    ['--tolerance', 'amount'],
    ['--tolerance', 'amount=-1'],
    ['--map', '=x'],
    ['--tolerance', 'amount=0.01', '--tolerance', 'amount=1%'],
    ['--frobnicate'],
    ['third.csv'],
  ])('takes %s %s for wrong usage, with nothing on standard output', async (...args) => {
    expect(await setUp().compare('--json', ...args)).toMatchObject({
      status: 2,
      out: '',
      err: expect.stringMatching(/^error/),
    });
  });

  it('names the file and line of a faulty record, in JSON too', async () => {
    const { compare } = setUp(MASTER, `${MASTER}4,too,many,cells\n`);
    const place = expect.stringMatching(/compared\.csv.*line 5\b/s);
    expect(await compare()).toMatchObject({ status: 2, out: '', err: place });
    expect((await compare('--json')).json).toMatchObject({ status: 'error', tests: [{ reason: place }] });
  });

  it('exports, explains and reports in one go', async () => {
    const { compare, path, temp } = setUp('id,v\n1,5\n2,7\n', 'id,v\n1,-5\n2,7\n');
    const { json } = await compare('--key', 'id', '--export', 'm.csv', '--explain', '--report', 'r.html', '--json');
    expect(json.tests[0].causes).toMatchObject([{ column: 'v', cause: 'sign', rows: 1 }]);
    expect(readFileSync(path('m.csv'), 'utf8').trim().split('\n')).toHaveLength(2);
    expect(readFileSync(path('r.html'), 'utf8')).toContain(json.sources[0].fingerprint.slice(7));
    expect(readdirSync(temp)).toEqual([]);
  });

  it.each(['--export', '--report'])('is Error when %s names an input or a missing folder', async (option) => {
    const { compare, path } = setUp(MASTER, MASTER);
    for (const target of ['./master.csv', 'nowhere/out']) {
      expect(await compare(option, target, '--json')).toMatchObject({ status: 2, json: { status: 'error' } });
    }
    expect(readFileSync(path('master.csv'), 'utf8')).toBe(MASTER);
  });

  it('keeps control characters in cells away from the terminal', async () => {
    const { out } = await setUp('id,v\n1,a\n', 'id,v\n1,"\x1b[2J\nPassed"\n').compare('--key', 'id');
    expect(out).toContain(String.raw`\u001b[2J\nPassed`);
    expect(out).not.toContain('\x1b');
  });

  it('shows where two cells differ, however late or invisible', async () => {
    const start = 'x'.repeat(60);
    const { out } = await setUp(`id,v\n1,${start}a\n2,b\n`, `id,v\n1,${start}b\n2,b\u200b\n`).compare('--key', 'id');
    expect(out).toContain(`v: …${'x'.repeat(20)}a → …${'x'.repeat(20)}b`);
    expect(out).toContain(String.raw`v: b → b\u200b`);
  });

  it('still gives the verdict when the export cannot be written', async () => {
    const { status, out, err } = await setUp().compare('--key', 'id', '--export', 'missing/out.csv');
    expect([status, err]).toEqual([2, expect.stringContaining('its folder does not exist')]);
    expect(out).toMatch(/^Failed: 3 of 4 records failed/);
  });

  it.each([
    [['--export', 'out.ods'], 'ends in .csv or .xlsx'],
    [['--report', 'other.csv'], 'ends in .html'],
    [['--export', 'out', '--report', './out'], 'two outputs'],
    [['--export', ''], 'needs the name of a file'],
    [['--report', 'reports/'], 'needs the name of a file'],
  ])('writes nothing with %j', async (args, message) => {
    const { compare, folder } = setUp();
    expect(await compare(...args)).toMatchObject({ status: 2, out: '', err: expect.stringContaining(message) });
    expect(readdirSync(folder)).toEqual(['compared.csv', 'master.csv', 'temp']);
  });

  it('takes no snapshot over a second data file', async () => {
    const { tieout, path } = setUp();
    expect((await tieout('snapshot', 'master.csv', 'compared.csv')).status).toBe(2);
    expect(readFileSync(path('compared.csv'), 'utf8')).toBe(COMPARED);
  });

  it.skipIf(process.platform !== 'linux')('never replaces the log that it prints to', async () => {
    const { start, file } = setUp();
    const log = file('nightly.log', 'Earlier nights\n');
    const script = '"$@" compare master.csv compared.csv --export /dev/stdout >> nightly.log';
    expect((await start('sh', ['-c', script, 'sh', process.execPath, CLI])).status).toBe(2);
    expect(readFileSync(log, 'utf8')).toMatch(/^Earlier nights\nFailed/);
  });

  it('says that an old export is old when there is no verdict', async () => {
    const { compare, file } = setUp(MASTER, '');
    file('out.csv', 'old');
    expect((await compare('--export', 'out.csv')).err).toContain('out.csv was not written');
  });

  it('takes file names as they are, even those that look like a variable', async () => {
    const { tieout, file } = workspace();
    const { status } = await tieout('compare', file('@Period; [1].csv', MASTER), file("it's.csv", MASTER));
    expect(status).toBe(0);
  });

  it("keeps the verdict's exit status when its reader leaves early", async () => {
    const running = setUp(MASTER, MASTER).compare();
    running.catch(() => {});
    running.child.stdout.destroy();
    expect(await new Promise((resolve) => running.child.on('exit', resolve))).toBe(0);
  });

  it('runs the Table Comparison tests with --profile', async () => {
    const { status, json } = await setUp().compare('--profile', '--json');
    expect(status).toBe(1);
    expect(json.tests).toContainEqual(
      expect.objectContaining({ type: 'match-sum', column: 'amount', measure: '10.01' }),
    );
    expect((await setUp(MASTER, MASTER).compare('--profile')).status).toBe(0);
  });

  it('names the Node that it needs, on one that lacks its language', async () => {
    const { start } = setUp();
    const older = ['--import', 'data:text/javascript,delete Map.prototype.getOrInsert'];
    const ended = await start(process.execPath, [...older, CLI, 'compare', 'master.csv', 'compared.csv']);
    expect(ended).toMatchObject({ status: 2, err: expect.stringContaining('needs Node 26 or later') });
  });
});
