// Runs what `tieout compare` runs, within the test's own process.
import { afterAll } from 'vitest';
import { kindOf } from '../../core/checks/registry.ts';
import { compareProject } from '../../core/cli/compare-project.ts';
import { executePlan } from '../../core/runs/execute.ts';
import { planRun } from '../../core/runs/plan.ts';
import { temporaryFolder } from './temporary-folder.ts';

export function comparingBench() {
  const { folder, write, remove } = temporaryFolder('comparing');
  afterAll(remove);
  let files = 0;

  /** The run, with its tests' reasons in one text. */
  async function run(project) {
    const plan = await planRun({ project, folder, trigger: 'command-line' });
    const done = await executePlan(plan, { kindOf, recorded: false, keep: async () => {} });
    return { ...done, reason: done.tests.map(({ reason }) => reason).join(' | ') };
  }

  /** `options` are those of the command, as commander names them. */
  async function compare(master, compared, options = {}) {
    return run(await compareProject({ master, compared }, options, folder, new AbortController().signal));
  }

  /** The first result of comparing two contents. The format is told from them. */
  async function compareContents(master, compared, options) {
    const [first, second] = await Promise.all([master, compared]);
    files++;
    const { tests } = await compare(write(`master-${files}`, first), write(`compared-${files}`, second), options);
    return { leftOut: [], ...tests[0] };
  }

  return { folder, write, run, compare, compareContents };
}
