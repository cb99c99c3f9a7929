import { counted } from '../../core/base/words.ts';
import { testTitle } from '../../core/catalogue/test-title.ts';
import type { Test } from '../../core/project/project.ts';
import { setOption } from '../project/set-option.ts';
import { editPair } from '../project/store.ts';
import { confirm } from '../ui/index.ts';

export async function deleteTests(pairId: string, chosen: readonly Test[]): Promise<void> {
  const [only] = chosen;
  const what = only && chosen.length === 1 ? testTitle(only) : counted(chosen.length, 'test');
  if (!(await confirm({ title: `Delete ${what}?`, message: 'Past runs keep their results.', action: 'Delete' })))
    return;
  const ids = new Set(chosen.map(({ id }) => id));
  editPair(pairId, (pair) => Object.assign(pair, { tests: pair.tests.filter(({ id }) => !ids.has(id)) }));
}

export function switchTests(pairId: string, chosen: readonly Test[], on: boolean): void {
  const ids = new Set(chosen.map(({ id }) => id));
  editPair(pairId, ({ tests }) => {
    for (const test of tests) if (ids.has(test.id)) setOption(test, 'enabled', on ? undefined : false);
  });
}
