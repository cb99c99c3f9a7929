// What the buttons of the list do: each makes one edit that Undo takes back, and runs again.
import type { LeftOutEntry } from '../../../core/checks/outcome.ts';
import type { Project } from '../../../core/project/project.ts';
import type { AsPairs, AsRows } from '../../../core/results/left-out/comparison.ts';
import type { Part } from '../../../core/results/left-out/parts.ts';
import { navigate, useRoute } from '../../app/navigation.ts';
import { keyedPair } from '../../project/new-pair.ts';
import { currentProject, replaceProject, useProjectState } from '../../project/store.ts';
import { startRun } from '../../running/store.ts';
import {
  furtherPairs,
  pairsWithPart,
  type TestInPair,
  withPartAsPairs,
  withPartAsRows,
  withPartLeftOut,
  withPartPutBack,
} from './edits.ts';

/** Runs the pairs, and shows the results of the first. */
function editAndRun(edited: Project, pairIds: string[]): Promise<unknown> {
  replaceProject(edited);
  const [first = ''] = pairIds;
  const route = useRoute.getState();
  if (route.screen !== 'results' || route.pairId !== first) navigate({ screen: 'results', pairId: first });
  const isWholeProject = pairIds.length === edited.pairs.length && !edited.monitorGroups?.length;
  return startRun(isWholeProject ? undefined : { pairs: pairIds });
}

export function leaveOut(address: TestInPair, part: Part): Promise<unknown> {
  const project = currentProject();
  return editAndRun(withPartLeftOut(project, address, part), pairsWithPart(project, address, part.name));
}

export function putBack(address: TestInPair, name: string, entries: readonly LeftOutEntry[]): Promise<unknown> {
  const project = currentProject();
  return editAndRun(withPartPutBack(project, address, name, entries), pairsWithPart(project, address, name));
}

async function compareAsPairs(address: TestInPair, part: Part, comparison: AsPairs): Promise<unknown> {
  const project = currentProject();
  // Keys are found before the edit, so that the pairs and their keys are one step of Undo.
  const added = await Promise.all(furtherPairs(project, address, comparison).map((pair) => keyedPair(project, pair)));
  if (useProjectState.getState().project !== project) return undefined;
  const pairIds = [...added.map(({ id }) => id), ...pairsWithPart(project, address, part.name)];
  return editAndRun(withPartAsPairs(project, address, comparison, added), pairIds);
}

export function compare(address: TestInPair, part: Part, comparison: AsRows | AsPairs): Promise<unknown> {
  if (comparison.as === 'pair') return compareAsPairs(address, part, comparison);
  return editAndRun(withPartAsRows(currentProject(), address, comparison), [address.pairId]);
}
