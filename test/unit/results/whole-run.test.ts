import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workbench } from '../../support/results.ts';

/** Pairs a, b and c. The first run fails b and c, and `rerun` fixes and runs c alone. */
async function migration() {
  const { call, folder } = workbench();
  const file = (name, value) => {
    writeFileSync(join(folder, name), `id,value\n1,${value}\n`);
    return { file: join(folder, name) };
  };
  const pairs = Object.entries({ a: 1, b: 2, c: 3 }).map(([id, value]) => ({
    ...{ id, name: id, master: file('master.csv', 1), compared: file(`${id}.csv`, value) },
    columns: [{ master: 'id', key: true }],
    tests: [{ id: 'test', type: 'compare' }],
  }));
  const tablesSeen = [{ side: 'compared', table: 'new.audit' }];
  const project = { format: 1, id: 'project', name: 'Migration', pairs, tablesSeen };
  async function run(only = undefined) {
    const { id } = await call('runs.start', { project, only });
    await expect.poll(async () => (await call('results.run', { runId: id })).settled, { timeout: 20_000 }).toBe(true);
    return id;
  }
  const first = await run();
  const rerun = async () => {
    file('c.csv', 1);
    return { runId: await run({ pairs: ['c'] }), whole: true };
  };
  return { call, folder, project, first, run, rerun };
}

test('a sign-off after a partial run holds every latest result, and outlasts the runs that made them', async () => {
  const { call, folder, first, run, rerun } = await migration();
  const last = await rerun();
  await call('results.accept', { runId: first, index: 1, view: {}, by: 'Ada', why: 'Known gap', what: 'All' });
  expect(await call('results.run', last)).toMatchObject({ counts: { passed: 3 }, leftOut: 0, earlier: { results: 2 } });
  expect(await call('results.run', { runId: last.runId })).toMatchObject({ counts: { passed: 1 }, leftOut: 2 });

  const runId = await call('results.sign', { ...last, name: 'Grace', comment: '' });
  const history = (pairId) => call('runs.testHistory', { projectId: 'project', pairId, testId: 'test' });
  expect(await history('a')).toHaveLength(1);
  expect(await call('results.changes', { runId, index: 2 })).toMatchObject({ fixed: 1 });
  expect(await call('runs.prune', { projectId: 'project', keep: 0 })).toMatchObject({ runs: 2 });
  expect(await history('a')).toHaveLength(1);

  const [pack, report] = [join(folder, 'pack'), join(folder, 'report.html')];
  await call('results.pack', { runId, path: pack });
  await call('results.report', { runId: await call('results.openPack', { path: pack }), path: report });
  for (const text of ['<h2>a<', '<h2>b<', '<h2>c<', 'Known gap', 'from 2 runs', 'new.audit'])
    expect(readFileSync(report, 'utf8')).toContain(text);
  expect(await call('results.changes', { runId: await run(), index: 1 })).toMatchObject({ persisting: 1 });
}, 60_000);

test('an earlier failure stays in the verdict, and an edited test is left out', async () => {
  const { call, project, rerun } = await migration();
  project.pairs[0].trim = true;
  await call('projects.saveDraft', { project });
  expect(await call('results.run', await rerun())).toMatchObject({
    ...{ status: 'failed', partial: true, leftOut: 1 },
    counts: { passed: 1, failed: 1 },
  });
}, 60_000);
