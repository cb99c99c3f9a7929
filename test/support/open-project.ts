import { readFileSync } from 'node:fs';
import { checkResult } from '../../core/runs/current.ts';
import { recordRun } from '../../core/store/record-run.ts';
import { openApi } from './api.ts';

/** A project that is edited, run and undone through the contract, with the calls that the window makes. */
export async function openProject({ home, folder, path }, first) {
  const { call, store } = openApi(home);
  const past = [];
  const open = {
    call,
    store,
    project: first,
    async replace(project) {
      past.push(open.project);
      open.project = project;
      await call('projects.saveDraft', { project });
    },
    edit(recipe) {
      const project = structuredClone(open.project);
      recipe(project);
      return open.replace(project);
    },
    async undo() {
      open.project = past.pop() ?? open.project;
      await call('projects.saveDraft', { project: open.project });
    },
    /** `request` may have `only`, `variables` and `asOf`. */
    run: (request = {}) => recordRun(store, { project: open.project, folder, trigger: 'window', ...request }),
    async accept(runId, index, terms = {}) {
      const { pairId } = (await call('runs.get', { id: runId })).tests[index];
      const given = { runId, index, view: {}, by: 'Ada', why: 'Known', what: 'All', ...terms };
      const acceptance = await call('results.accept', given);
      await open.edit(({ pairs }) => {
        const pair = pairs.find(({ id }) => id === pairId);
        if (pair) pair.accepted = [...(pair.accepted ?? []), acceptance];
      });
      return acceptance;
    },
    async withdraw(runId, index, id) {
      await call('results.withdraw', { runId, index, id });
      await open.edit(({ pairs }) => {
        for (const pair of pairs) pair.accepted = pair.accepted?.filter((acceptance) => acceptance.id !== id);
      });
    },
    /** What Overview has for each test that is on: its latest result, and whether that is current. */
    async overview(today = new Date()) {
      const { project } = open;
      const latest = await call('runs.latest', { projectId: project.id });
      const changed = await call('runs.filesChanged', { projectId: project.id });
      const lines = [];
      for (const pair of project.pairs) {
        for (const test of pair.tests.filter(({ enabled }) => enabled !== false)) {
          const result = latest.find(({ pairId, testId }) => pairId === pair.id && testId === test.id);
          const run = result && (await call('runs.get', { id: result.runId }));
          const filesChanged = changed.some(({ runId, index }) => runId === run?.id && index === result.index);
          const check = result && checkResult({ project, pair, test }, { run, result, filesChanged }, today);
          const status = !result || check.outdated ? 'not-run' : result.status;
          lines.push({ pairId: pair.id, testId: test.id, result, status, ...check });
        }
      }
      return lines;
    },
    /** The text of a report. */
    async report(input) {
      await call('results.report', { ...input, path: path('report.html') });
      const [, body] = readFileSync(path('report.html'), 'utf8').split('<body>');
      return body.replace(/<[^>]*>/g, ' ').replace(/\s+/g, ' ');
    },
  };
  await call('projects.save', { project: first });
  store.db.prepare('update projects set folder = ?').run(folder);
  return open;
}
