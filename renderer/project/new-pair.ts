import type { Both } from '../../core/base/sides.ts';
import type { Dataset } from '../../core/project/dataset.ts';
import type { Pair, Project } from '../../core/project/project.ts';
import { call } from '../api.ts';
import { NEW_PAIR, UNTITLED } from './names.ts';
import { currentProject, editPair, useProjectState } from './store.ts';

/** Pairs made in this window that have yet to be given a key. In any other pair, having no key is a choice. */
const unkeyed = new Set<string>();

export function newPair(parts: Partial<Pair> = {}): Pair & { id: string } {
  const id = crypto.randomUUID();
  if (!parts.tests) unkeyed.add(id);
  return { name: NEW_PAIR, master: {}, tests: [{ type: 'compare' }], ...parts, id };
}

export function nameIfUntitled(draft: Project, name: string): void {
  if (draft.name === UNTITLED && !useProjectState.getState().saved) draft.name = name;
}

function keyColumns(key: readonly string[]): NonNullable<Pair['columns']> {
  return key.map((master) => ({ master, key: true }));
}

/** Gives a new pair its suggested key, once. */
export function keyNewPair(pairId: string, key: readonly string[]): void {
  if (!unkeyed.delete(pairId)) return;
  editPair(pairId, (pair) => {
    const { columns = [] } = pair;
    if (key.length > 0 && !columns.some((column) => column.key)) pair.columns = [...keyColumns(key), ...columns];
  });
}

let suggestion: { datasets: string; key: Promise<string[] | undefined> } | undefined;

/** Starts looking for a key while the user reaches for Compare. */
export function suggestKeyEarly(datasets: Both<Dataset>): void {
  const project: Project = {
    format: 1,
    name: UNTITLED,
    pairs: [{ id: 'new', name: NEW_PAIR, ...datasets, tests: [] }],
  };
  suggestion = { datasets: JSON.stringify([datasets.master, datasets.compared]), key: suggestedKey(project, 'new') };
}

function suggestedKey(project: Project, pairId: string, signal?: AbortSignal): Promise<string[] | undefined> {
  return call('mapping.describe', { project, pairId }, { signal }).then(
    (described) => described.suggestedKey,
    () => undefined,
  );
}

/** A pair with an id and its suggested key, ready to be added to the project. */
export async function keyedPair(project: Project, parts: Pair): Promise<Pair & { id: string }> {
  const pair = newPair(parts);
  const key = await suggestedKey({ ...project, pairs: [pair] }, pair.id);
  return key?.length ? { ...pair, columns: keyColumns(key) } : pair;
}

/** Before a run. A pair that cannot be read is left as it is, for the run to say why. */
export async function keyNewPairs(pairIds: readonly string[] | undefined, signal: AbortSignal): Promise<void> {
  const project = currentProject();
  for (const { id: pairId, master, compared, columns } of project.pairs) {
    if (!unkeyed.has(pairId) || !compared || pairIds?.includes(pairId) === false) continue;
    const early = !columns && suggestion?.datasets === JSON.stringify([master, compared]) ? suggestion.key : undefined;
    const key = (await early) ?? (await suggestedKey(project, pairId, signal));
    if (key && useProjectState.getState().project?.id === project.id) keyNewPair(pairId, key);
  }
}
