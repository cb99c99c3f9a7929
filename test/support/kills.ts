// Jobs to be killed in the middle of, and what must hold afterwards. The core and the whole app face the same ones.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const ROWS = 4000;
const MISMATCHES = ROWS / 2;

/** Large enough that writing it takes many pages. */
const padding = (version) => String(version).padEnd(300_000, '.');

const table = (amount) => `id,amount\n${Array.from({ length: ROWS }, (_, i) => `${i},${amount(i)}\n`).join('')}`;

/** Fractions of a job's time, from its start to a little past its end. `TIEOUT_KILLS` and `TIEOUT_SEED` vary them. */
export function seededMoments(usualCount) {
  const { TIEOUT_KILLS: count = usualCount, TIEOUT_SEED: seed = 'kills' } = process.env;
  const draw = (n) => createHash('sha256').update(`${seed} ${n}`).digest().readUInt16BE() / 2 ** 16;
  return Array.from({ length: Number(count) }, (_, n) => draw(n) * 1.1);
}

/** `call` reaches whichever core is alive. */
export async function killTrial({ folder, home, temp }, call) {
  const out = join(folder, 'out');
  mkdirSync(out);
  const [master, compared, exported, projectFile] = ['m.csv', 'c.csv', 'out/rows.csv', 'out/p.json'].map((name) =>
    join(folder, name),
  );
  writeFileSync(
    master,
    table(() => 1),
  );
  writeFileSync(
    compared,
    table((i) => 1 + (i % 2)),
  );
  const pair = {
    id: 'p',
    name: 'P',
    master: { file: master },
    compared: { file: compared },
    columns: [{ master: 'id', key: true }],
  };
  const project = (version) => ({
    ...{ format: 1, id: 'trial', name: String(version), variables: { Padding: padding(version) } },
    pairs: [{ ...pair, tests: [{ id: 't', type: 'compare' }] }],
  });
  const sent = { saved: 0, draft: 0 };
  const confirmed = { saved: 0, draft: 0, runs: [] };
  const seen = { interrupted: 0, cutShort: 0, verified: new Set() };
  const exporting = (runId, path) => call('results.export', { runId, index: 0, view: {}, path, format: 'csv' });

  async function save(endpoint, kind) {
    const version = Math.max(sent.saved, sent.draft) + 1;
    sent[kind] = version;
    await call(endpoint, { project: project(version) });
    confirmed[kind] = version;
  }

  const jobs = [
    async () => {
      await save('projects.saveDraft', 'draft');
      await save('projects.save', 'saved');
    },
    async () => void confirmed.runs.push((await call('runs.start', { project: project(0) })).id),
    async () => {
      await call('projects.export', { project: project(0), path: projectFile });
      await exporting(confirmed.runs[0], exported);
    },
  ];

  // Each job's second time sets the span in which it is killed.
  const spans = [];
  for (const [i, job] of [...jobs.entries(), ...jobs.entries()]) {
    const started = performance.now();
    await job();
    spans[i] = performance.now() - started;
  }
  const wholeExport = readFileSync(exported, 'utf8');
  assert.equal(wholeExport.trim().split('\n').length, MISMATCHES + 1);

  /** Starts job `n`, and calls `kill` at `moment`, a fraction of the time that the job takes. */
  async function interrupt(n, moment, kill) {
    const job = jobs[n % jobs.length]().catch(() => seen.cutShort++);
    await sleep(spans[n % jobs.length] * moment);
    await kill();
    await job;
  }

  async function verify() {
    const stored = await call('projects.get', { id: 'trial' });
    assert.deepEqual(stored.saved, project(Number(stored.saved.name)));
    assert.deepEqual(stored.project, project(Number(stored.project.name)));
    assert.ok(Number(stored.saved.name) >= confirmed.saved && Number(stored.project.name) >= confirmed.draft);

    const runs = await call('runs.list', { projectId: 'trial' });
    const finished = runs.filter(({ state }) => state === 'finished').map(({ id }) => id);
    seen.interrupted = runs.filter(({ state }) => state === 'interrupted').length;
    assert.equal(finished.length + seen.interrupted, runs.length);
    assert.deepEqual(
      confirmed.runs.filter((id) => !finished.includes(id)),
      [],
    );
    assert.deepEqual(readdirSync(join(home, 'evidence')).sort(), [...finished].sort());

    assert.deepEqual(readdirSync(out).sort(), ['p.json', 'rows.csv']);
    assert.ok(readFileSync(exported, 'utf8') === wholeExport);
    assert.equal(JSON.parse(readFileSync(projectFile, 'utf8')).variables.Padding, padding(0));
    assert.deepEqual(
      readdirSync(temp).filter((name) => name.startsWith('tieout-')),
      [],
    );
    assert.deepEqual(
      readdirSync(home, { recursive: true }).filter((name) => /^(damaged-|evidence.*\.tmp$)/.test(name)),
      [],
    );

    for (const id of finished.filter((id) => !seen.verified.has(id))) {
      assert.equal((await call('runs.get', { id })).tests[0].rows.failed, MISMATCHES);
      await exporting(id, join(folder, 'check.csv'));
      assert.ok(readFileSync(join(folder, 'check.csv'), 'utf8') === wholeExport);
      seen.verified.add(id);
    }
  }

  return { interrupt, verify, seen };
}
