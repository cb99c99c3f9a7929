import { describe, expect, it, vi } from 'vitest';
import * as z from 'zod';
import { sql } from '../../../core/base/sql.ts';
import { testSchema } from '../../../core/catalogue/test-kind.ts';
import { compareKind } from '../../../core/checks/rows/compare.ts';
import { executePlan } from '../../../core/runs/execute.ts';
import { planRun } from '../../../core/runs/plan.ts';
import { workspace } from '../../support/workspace.ts';

const PASSED = { status: 'passed', reason: 'Fine' };

/** Runs a project whose tests are `compare`, or of the kinds in `kinds`. */
async function run(project, kinds = {}, { only, variables, ...options } = {}) {
  const kindOf = (type) =>
    type === 'compare'
      ? compareKind
      : { name: type, datasets: 1, schema: testSchema(type, { on: z.string().optional() }), ...kinds[type] };
  const plan = await planRun({ project, folder: '/', trigger: 'window', only, variables });
  return executePlan(plan, { kindOf, recorded: true, keep: async () => {}, ...options });
}

const statuses = ({ tests }) => tests.map(({ status }) => status);

describe('a run', () => {
  it('goes on after a test that throws, fails to prepare or has a faulty option', async () => {
    const tests = [{ type: 'throws' }, { type: 'unready' }, { type: 'compare', jion: 'inner' }, { type: 'compare' }];
    const result = await run(workspace().project({}, { tests }), {
      throws: { run: () => Promise.reject(new Error('Broken')) },
      unready: { prepare: () => Promise.reject(new Error('Not ready')), run: async () => PASSED },
    });
    expect(statuses(result)).toEqual(['error', 'error', 'error', 'failed']);
    expect(result.tests.map(({ reason }) => reason).slice(0, 3)).toEqual([
      'Broken',
      'Not ready',
      expect.stringContaining('jion is not a known property'),
    ]);
    expect(result).toMatchObject({ status: 'error', counts: { error: 3, failed: 1 } });
  });

  it('prepares every test before it runs any, and shares sources and values between them', async () => {
    const calls = [];
    const sources = new Set();
    const make = vi.fn(() => 1);
    const kind = {
      prepare: async () => void calls.push('prepare'),
      async run(_, context) {
        calls.push('run');
        sources.add(await context.source('master'));
        context.shared(make);
        return PASSED;
      },
    };
    await run(workspace().project({}, { tests: [{ type: 'a' }, { type: 'a' }] }), { a: kind });
    expect(calls).toEqual(['prepare', 'prepare', 'run', 'run']);
    expect([sources.size, make.mock.calls.length]).toEqual([1, 1]);
  });

  it('gives no verdict to any test of a source that turns out to be ragged', async () => {
    const space = workspace();
    const rows = Array.from({ length: 60_000 }, (_, i) => `${i},Customer number ${i},1.00\n`).join('');
    const compared = { file: space.file('ragged.csv', `id,name,amount\n${rows}7,too,many,cells\n`) };
    const tests = [{ type: 'header', on: 'compared' }, { type: 'compare' }, { type: 'header', on: 'master' }];
    const header = { run: (test, context) => context.source(test.on).then(() => PASSED) };
    const result = await run(space.project({}, { compared, tests }), { header });
    expect(statuses(result)).toEqual(['error', 'error', 'passed']);
    expect(result.tests[0].reason).toMatch(/ragged\.csv.*line 60,?002/s);
  });

  it('runs the other pairs when one has a missing file', async () => {
    const project = workspace().project();
    project.pairs.unshift({ ...project.pairs[0], id: 'gone', master: { file: '/nowhere/gone.csv' } });
    const result = await run(project);
    expect(statuses(result)).toEqual(['error', 'failed']);
    expect(result.tests.map(({ index, pairId }) => [index, pairId])).toEqual([
      [0, 'gone'],
      [1, 'invoices'],
    ]);
  });

  it('skips a test that is switched off unless it is chosen, and knows when it is partial', async () => {
    const tests = ['a', 'b', 'off'].map((id) => ({ id, type: 'compare', enabled: id !== 'off' }));
    const project = workspace().project({}, { tests });
    const ran = async (only) => {
      const { tests, partial } = await run(project, {}, { only });
      return [tests.map(({ testId }) => testId), partial];
    };
    expect(await ran({})).toEqual([['a', 'b'], false]);
    expect(await ran({ tests: ['b'] })).toEqual([['b'], true]);
    expect(await ran({ tests: ['a', 'off'] })).toEqual([['a', 'off'], true]);
    await expect(ran({ pairs: ['other'] })).rejects.toThrow('has no test to run');
  });

  it('refuses a value for a variable that the project lacks', async () => {
    const project = workspace().project({ variables: { Limit: '1' } });
    await expect(run(project, {}, { variables: { Limt: '2' } })).rejects.toThrow(/no variable named Limt.*Limit/);
  });

  it('announces its results first, and records fingerprints after', async () => {
    let announced = [];
    const onFinished = ({ sources }) => {
      announced = structuredClone(sources);
    };
    const result = await run(
      workspace().project(),
      {},
      { onFinished, finalise: () => Promise.reject(new Error('No')) },
    );
    expect(announced).toMatchObject([
      { side: 'master', label: 'master.csv', rows: 3, settings: { delimiter: ',' } },
      { side: 'compared', label: 'compared.csv', rows: 3 },
    ]);
    expect(announced[0].fingerprint).toBeUndefined();
    expect(result.sources[0].fingerprint).toMatch(/^sha256:[0-9a-f]{64}$/);
    expect(result.status).toBe('failed');
  });

  it('gives no fingerprint to a file that changed after it was read', async () => {
    const space = workspace();
    const onFinished = () => space.file('master.csv', 'id\n9\n');
    const { sources } = await run(space.project(), {}, { onFinished });
    expect(sources.map(({ fingerprint }) => Boolean(fingerprint))).toEqual([false, true]);
  });

  it('stops in the middle of a query that would never end, and runs nothing more', async () => {
    const stop = new AbortController();
    const endless = vi.fn(async (_, { session }) => {
      setTimeout(() => stop.abort(), 50);
      await session.run(sql`select sum(hash(range)) from range(1000000000000000)`);
    });
    const project = workspace().project({}, { tests: [{ type: 'endless' }, { type: 'endless' }] });
    await expect(run(project, { endless: { run: endless } }, { signal: stop.signal })).rejects.toMatchObject({
      name: 'AbortError',
    });
    expect(endless).toHaveBeenCalledOnce();
  });
});

it('reads a large source again only once its verdict is drawn', async () => {
  const space = workspace();
  const large = { file: space.file('large.csv', `id\n${Array.from({ length: 200_001 }, (_, id) => id).join('\n')}\n`) };
  const events = [];
  const hooks = {
    onFinished: () => events.push('verdict'),
    untilDrawn: () => new Promise((resolve) => setTimeout(() => resolve(events.push('drawn')), 50)),
    finalise: async () => void events.push('totals'),
  };
  await run(space.project({}, { master: large, compared: large }), {}, hooks);
  expect(events.splice(0)).toEqual(['verdict', 'drawn', 'totals']);
  await run(space.project(), {}, hooks);
  expect(events).toEqual(['verdict', 'totals']);
});
