import { type Status, worst } from '../../core/checks/outcome.ts';

export type TestStatus = Status | 'not-run';

/** The worst status of the tests that are on. Nothing has passed while any of them is still to run. */
export function overallStatus(tests: readonly { test: { enabled?: boolean }; status: TestStatus }[]): TestStatus {
  const enabled = tests.filter(({ test }) => test.enabled !== false);
  const known = enabled.flatMap(({ status }) => (status === 'not-run' ? [] : [status]));
  const status = worst(known);
  const open = known.length === 0 || (known.length < enabled.length && (status === 'passed' || status === 'warning'));
  return open ? 'not-run' : status;
}
