import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../../build/toolchain.ts';
import { timestamp } from '../../core/cli/arguments.ts';
import { openApi } from '../support/api.ts';
import { MASTER, workspace } from '../support/workspace.ts';

const RELATIVE = { id: undefined, master: { file: '../master.csv' }, compared: { file: '../compared.csv' } };

describe('tieout run', () => {
  it('reads paths from beside the file, and keeps one history for it however it is named', async () => {
    const { tieout, file, project } = workspace();
    const path = file(
      'projects/p.tieout.json',
      project({ id: undefined }, { ...RELATIVE, tests: [{ type: 'compare' }] }),
    );
    const first = await tieout('run', 'projects/p.tieout.json', '--explain', '--json');
    expect(first).toMatchObject({
      status: 1,
      json: { tests: [{ pair: 'Invoices', type: 'compare', status: 'failed' }] },
    });
    expect(first.json.tests[0].sinceLastRun).toBeUndefined();
    file('compared.csv', 'id,name,amount\n1,Ann,11\n2,Bob,20.01\n3,Cy,30\n');
    const second = await tieout('run', path, '--explain', '--json');
    expect(second.json.tests[0].sinceLastRun).toEqual({ new: 1, fixed: 2, persisting: 1 });
  });

  it('sets variables and the business date', async () => {
    const { tieout, file, project } = workspace();
    const tests = [{ type: 'compare', threshold: { rule: 'high-is-bad', bounds: ['@Limit;'] } }];
    const path = file('p.tieout.json', project({ variables: { Limit: '0' } }, { tests }));
    expect(await tieout('run', path, '--var', 'Limit=3', '--as-of', '2026-12-31', '--json')).toMatchObject({
      status: 0,
      json: { asOf: '2026-12-31T00:00:00.000Z' },
    });
    expect(await tieout('run', path, '--var', 'Limt=3', '--json')).toMatchObject({
      status: 2,
      json: { status: 'error', reason: expect.stringContaining('no variable named Limt'), tests: [] },
    });
  });

  it('counts the mismatches that have notes, and still fails on them', async () => {
    const { tieout, project, home, file } = workspace();
    const { call } = openApi(home);
    const run = await call('runs.start', { project: project() });
    const rows = (await call('results.identities', { runId: run.id, index: 0, view: {} })).slice(0, 1);
    const notes = [{ test: run.tests[0].testId, labels: ['timing'], rows }];
    const path = file('noted.tieout.json', JSON.stringify(project({}, { notes })));
    expect(await tieout('run', path)).toMatchObject({
      status: 1,
      out: expect.stringContaining('1 mismatch has a note: timing 1'),
    });
    const { json } = await tieout('run', path, '--json');
    expect(json.tests[0].notes).toEqual({ records: 1, labels: [{ label: 'timing', records: 1 }] });
  });

  it('runs what was saved under a name, beside the open app, and gives the same result', async () => {
    const { tieout, project, home } = workspace();
    const { call } = openApi(home);
    await call('projects.save', { project: project() });
    const inWindow = await call('runs.start', { project: project() });
    await call('projects.saveDraft', { project: project({}, { compared: {} }) });
    const { json, err } = await tieout('run', 'Month end', '--json');
    expect(err).toContain('unsaved edits');
    expect(inWindow.tests.map((test) => ({ leftOut: [], ...test }))).toMatchObject(json.tests);
    expect(await call('runs.list', { projectId: 'month-end' })).toMatchObject([
      { trigger: 'command-line' },
      { trigger: 'window' },
    ]);
    expect(await tieout('run', 'Year end')).toMatchObject({ status: 2, err: expect.stringContaining('are Month end') });
  });

  it('exports a file for each test under a safe name, and runs chosen pairs', async () => {
    const { tieout, file, project, path } = workspace();
    const two = project({}, { name: '../Q4: "A/R"', tests: [{ type: 'compare' }, { type: 'compare' }] });
    two.pairs.push({ ...two.pairs[0], id: 'same', name: 'Same', compared: { file: file('same.csv', MASTER) } });
    const { status, out } = await tieout('run', file('p.tieout.json', two), '--export', 'out/december');
    expect([status, out.trim().split('\n').at(-1)]).toEqual([1, 'Failed: 4 tests, 2 Failed, 2 Passed']);
    expect(out).toContain('id=2  amount: 20.00 → 20.01');
    const lines = (name) => [name, readFileSync(path('out/december', name), 'utf8').trim().split('\n').length];
    expect(Object.fromEntries(readdirSync(path('out/december')).map(lines))).toEqual({
      '_._Q4_ _A_R_ - Compare rows.csv': 4,
      '_._Q4_ _A_R_ - Compare rows 2.csv': 4,
      'Same - Compare rows.csv': 1,
      'Same - Compare rows 2.csv': 1,
    });
    expect((await tieout('run', 'p.tieout.json', '--pair', 'Same')).status).toBe(0);
    expect((await tieout('run', 'p.tieout.json', '--pair', 'Sam')).status).toBe(2);
  });

  it('keeps a file to its test, and says when it is from an earlier run', async () => {
    const { tieout, file, project, path } = workspace();
    const name = `general_ledger_2026_12_final.csv against ${'帳'.repeat(90)}`;
    const exporting = (fields) => {
      const tests = [{ type: 'compare', fields }, { type: 'compare' }];
      return tieout('run', file('p.tieout.json', project({}, { name, tests })), '--export', 'out');
    };
    await exporting({ amount: { threshold: { rule: 'high-is-bad', bounds: ['1'] } } });
    const { err } = await exporting({ gone: {} });
    const lines = (file) => [file.split(' - ')[1], readFileSync(path('out', file), 'utf8').trim().split('\n').length];
    expect(Object.fromEntries(readdirSync(path('out')).map(lines))).toEqual({
      'Compare rows.csv': 3,
      'Compare rows 2.csv': 4,
    });
    expect(err).toContain('Compare rows.csv was not written');
  });

  it("writes no report over the project file, the store or another pair's data", async () => {
    const { tieout, file, project, path } = workspace();
    const two = project();
    two.pairs.push({ ...two.pairs[0], id: 'other', name: 'Other', compared: { file: file('other.csv', MASTER) } });
    await tieout('run', file('month-end', two));
    for (const target of ['month-end', 'home/tieout.sqlite', 'other.csv']) {
      const before = readFileSync(path(target));
      expect((await tieout('run', 'month-end', '--pair', 'Invoices', '--report', target)).status).toBe(2);
      expect(readFileSync(path(target)).equals(before)).toBe(true);
    }
  });

  it('is Error, not Passed, when there is nothing to run', async () => {
    const { tieout, file, project } = workspace();
    const path = file('p.tieout.json', project({ pairs: [] }));
    expect(await tieout('run', path)).toMatchObject({ status: 2, err: 'Error: Month end has no test to run.\n' });
  });

  it('warns of a pair that has no test, unless the pair allows that', async () => {
    const { tieout, file, path, project } = workspace();
    const [pair] = project().pairs;
    const run = (more) => {
      const pairs = [
        { ...pair, compared: pair.master },
        { ...pair, id: 'credits', name: 'Credits', tests: [], ...more },
      ];
      return tieout(
        'run',
        file('p.tieout.json', project({ pairs })),
        '--explain',
        '--report',
        'r.html',
        '--export',
        'out',
      );
    };
    const warning = 'Credits has no test, so nothing in it was checked';
    expect(await run({})).toMatchObject({ status: 3, out: expect.stringContaining(warning) });
    expect(readFileSync(path('r.html'), 'utf8')).toContain(warning);
    expect(await run({ allowEmpty: true })).toMatchObject({ status: 0 });
  });

  it.each([
    ['2026-12-31 18:00', '2026-12-31T18:00:00.000Z'],
    ['2026-12-31T00:30:00+01:00', '2026-12-30T23:30:00.000Z'],
    ['2024-02-29T01:02:03.5Z', '2024-02-29T01:02:03.500Z'],
  ])('reads the time %s', (text, instant) => expect(timestamp(text).toISOString()).toBe(instant));

  it.each(['2026-02-30', '01/02/2026', '2026-13-01', '2026-01-01T25:00', 'now'])('refuses the time %s', (text) => {
    expect(() => timestamp(text)).toThrow('Write a date');
  });
});

describe('the other commands', () => {
  it('list the catalogue', async () => {
    const { json } = await workspace().tieout('catalogue', '--json');
    expect(json).toContainEqual(expect.objectContaining({ type: 'match-sum', name: expect.any(String) }));
  });

  it('print the schema that is published', async () => {
    const published = readFileSync(join(ROOT, 'docs', 'tieout.schema.json'), 'utf8');
    const { out } = await workspace().tieout('schema');
    expect(out === published, 'docs/tieout.schema.json is out of date: run "npm run schema"').toBe(true);
  });
});

it('heads the report of one pair with a Warning while another pair has no test', async () => {
  const space = workspace();
  const project = space.project({}, { compared: { file: 'master.csv' } });
  project.pairs.push({ ...project.pairs[0], id: 'idle', name: 'Idle', tests: [] });
  await space.tieout('run', space.file('books.tieout.json', project), '--pair', 'Invoices', '--report', 'report.html');
  expect(readFileSync(space.path('report.html'), 'utf8')).toMatch(/<h1>Month end <span[^>]*>[^<]*Warning/);
});
