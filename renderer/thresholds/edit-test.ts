import type { CompareOptions } from '../../core/catalogue/entries/compare.ts';
import { editPair } from '../project/store.ts';

export interface TestAddress {
  pairId: string;
  testId: string;
}

/** Changes a test that has the options of Compare. */
export function editCompareTest({ pairId, testId }: TestAddress, recipe: (draft: CompareOptions) => unknown): void {
  editPair(pairId, ({ tests }) => {
    const test = tests.find(({ id }) => id === testId);
    if (test) recipe(test as CompareOptions);
  });
}
