// A pair with no test has checked nothing, so a run gives it a Warning in place of its tests' results.
import type { Identified } from '../project/ids.ts';
import type { Pair, Test } from '../project/project.ts';
import type { TestResult } from './run.ts';

/** What such a result names as its test. It is never part of a project. */
export const NO_TEST: Identified<Test> = { id: 'no-test', type: 'no-test', name: 'No test' };

export function isUntested({ id, tests, allowEmpty }: Pick<Pair, 'id' | 'tests' | 'allowEmpty'>): boolean {
  // Switching off a table's monitors is how it is left out of its group.
  const isOfGroup = id?.startsWith('group:');
  return !allowEmpty && !isOfGroup && tests.every(({ enabled }) => enabled === false);
}

export function untestedReason({ name, tests }: Pick<Pair, 'name' | 'tests'>): string {
  return `${name} has no test${tests.length > 0 ? ' that is switched on' : ''}, so nothing in it was checked`;
}

export function untestedResult(pair: Identified<Pair>, index: number): TestResult {
  return {
    index,
    pairId: pair.id,
    pair: pair.name,
    testId: NO_TEST.id,
    type: NO_TEST.type,
    name: NO_TEST.name,
    status: 'warning',
    reason: untestedReason(pair),
    milliseconds: 0,
  };
}
