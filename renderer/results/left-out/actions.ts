// What the buttons of the list do: each makes one edit that Undo takes back, and runs again.
import type { LeftOutEntry } from '../../../core/checks/outcome.ts';
import type { Project } from '../../../core/project/project.ts';
import type { AsPairs, AsRows } from '../../../core/results/left-out/comparison.ts';
import type { Part } from '../../../core/results/left-out/parts.ts';
import { navigate } from '../../app/navigation.ts';
import { keyedPair } from '../../project/new-pair.ts';
import { currentProject, replaceProject, useProjectState } from '../../project/store.ts';
import { runPair, startRun } from '../../running/store.ts';
import {
  furtherPairs,
  type TestPlace,
  withPartAsPairs,
  withPartAsRows,
  withPartLeftOut,
  withPartPutBack,
} from './edits.ts';

function editAndRun(edited: Project, { pairId }: TestPlace): Promise<unknown> {
  replaceProject(edited);
  return runPair(pairId);
}

export function leaveOut(place: TestPlace, part: Part): Promise<unknown> {
  return editAndRun(withPartLeftOut(currentProject(), place, part), place);
}

export function putBack(place: TestPlace, name: string, entries: readonly LeftOutEntry[]): Promise<unknown> {
  return editAndRun(withPartPutBack(currentProject(), place, name, entries), place);
}

async function compareAsPairs(place: TestPlace, part: Part, comparison: AsPairs): Promise<unknown> {
  const project = currentProject();
  // Keys are found before the edit, so that the pairs and their keys are one step of Undo.
  const added = await Promise.all(furtherPairs(project, place, comparison).map((pair) => keyedPair(project, pair)));
  if (useProjectState.getState().project !== project) return undefined;
  replaceProject(withPartAsPairs(project, place, part, comparison, added));
  const pairs = [place.pairId, ...added.map(({ id }) => id)];
  navigate({ screen: 'results', pairId: added[0]?.id ?? place.pairId });
  const isWholeProject = project.pairs.length === 1 && !project.monitorGroups?.length;
  return startRun(isWholeProject ? undefined : { pairs });
}

export function compare(place: TestPlace, part: Part, comparison: AsRows | AsPairs): Promise<unknown> {
  if (comparison.as === 'pair') return compareAsPairs(place, part, comparison);
  return editAndRun(withPartAsRows(currentProject(), place, comparison), place);
}
