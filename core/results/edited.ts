import type { Pair, Project, Test } from '../project/project.ts';
import type { Run } from '../runs/run.ts';
import { definitionOf } from '../runs/test-definition.ts';

/** Whether a test's result in `run` no longer speaks for the test as the project has it now. */
export function wasEdited(project: Project, pair: Pair, test: Test, run: Run | undefined): boolean {
  const pairThen = run?.project.pairs.find(({ id }) => id === pair.id);
  const testThen = pairThen?.tests.find(({ id }) => id === test.id);
  if (!run || !pairThen || !testThen) return true;
  return (
    definitionOf(project, project.variables ?? {}, pair, test) !==
    definitionOf(run.project, run.variables, pairThen, testThen)
  );
}
