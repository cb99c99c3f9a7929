// The verdict of a pair or a project, from those of its tests.

import { worst } from '../catalogue/status.ts';
import type { Status } from '../checks/outcome.ts';
import type { Pair, Test } from '../project/project.ts';
import { type Run, testKey } from './run.ts';
import { isUntested } from './untested.ts';

export type TestStatus = Status | 'not-run';

/** The worst status of the tests that are on. Nothing has passed while any of them is still to run. */
export function overallStatus(tests: readonly { test: { enabled?: boolean }; status: TestStatus }[]): TestStatus {
  const enabled = tests.filter(({ test }) => test.enabled !== false);
  const known = enabled.flatMap(({ status }) => (status === 'not-run' ? [] : [status]));
  const status = worst(known);
  const open = known.length === 0 || (known.length < enabled.length && (status === 'passed' || status === 'warning'));
  return open ? 'not-run' : status;
}

/** The tests that are on in a run's project, and have no result in it. */
export function testsNotRun({ project, tests }: Run): { pair: Pair; test: Test }[] {
  const ran = new Set(tests.map(testKey));
  return project.pairs.flatMap((pair) =>
    pair.tests
      .filter(({ id = '', enabled }) => enabled !== false && !ran.has(testKey({ pairId: pair.id ?? '', testId: id })))
      .map((test) => ({ pair, test })),
  );
}

/** The verdict that a run gives its whole project, where the run's own `status` covers only the tests that it ran. */
export function projectStatus(run: Run): TestStatus {
  const ran = run.tests.map(({ status }) => ({ test: {}, status }));
  const notRun = testsNotRun(run).map(({ test }) => ({ test, status: 'not-run' as const }));
  const untested = run.project.pairs.filter(isUntested).map(() => ({ test: {}, status: 'warning' as const }));
  return overallStatus([...ran, ...notRun, ...untested]);
}
