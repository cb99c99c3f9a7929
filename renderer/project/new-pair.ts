// Makes pairs, and gives each the suggested key until the user chooses one.

import { type Problem, problemOf } from '../../core/base/errors.ts';
import { type Both, SIDES } from '../../core/base/sides.ts';
import { type ColumnSetting, isSetAside } from '../../core/project/column.ts';
import type { Dataset } from '../../core/project/dataset.ts';
import { datasetOf } from '../../core/project/dataset.ts';
import type { Pair, Project } from '../../core/project/project.ts';
import { call, type OutputOf } from '../api.ts';
import type { PairStep } from '../app/navigation.ts';
import { NEW_PAIR, UNTITLED } from './names.ts';
import { setOption } from './set-option.ts';
import { currentProject, editPair, type OpenPair, useProjectState } from './store.ts';

/** A key that the window gave, and what it was suggested from. */
interface AutomaticKey {
  key: readonly string[];
  basis?: string;
}

/** The pairs made in this window whose key the user has not chosen. In any other pair, having no key is a choice too. */
const automaticKeys = new Map<string, AutomaticKey>();

export function newPair(parts: Partial<Pair> = {}): Pair & { id: string } {
  const id = crypto.randomUUID();
  if (!parts.tests) automaticKeys.set(id, { key: [] });
  return { name: NEW_PAIR, master: {}, tests: [{ type: 'compare' }], ...parts, id };
}

export function nameIfUntitled(draft: Project, name: string): void {
  if (draft.name === UNTITLED && !useProjectState.getState().saved) draft.name = name;
}

function keyColumns(key: readonly string[]): NonNullable<Pair['columns']> {
  return key.map((master) => ({ master, key: true }));
}

function keyOf({ columns = [] }: Pair): string[] {
  return columns.flatMap(({ key, master }) => (key ? (master ?? []) : []));
}

function isSameKey(first: readonly string[], second: readonly string[]): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}

/** The pair's column settings without its key. */
function withoutKey({ columns = [] }: Pair): ColumnSetting[] {
  return columns.map(({ key: _, ...setting }) => setting).filter((setting) => Object.keys(setting).length > 1);
}

/** What a suggestion depends on: the data, and which of its columns are paired. */
function basisOf(project: Project, pair: Pair): string {
  const pairing = withoutKey(pair).flatMap((setting) =>
    setting.compared !== undefined || isSetAside(setting)
      ? [[setting.master, setting.compared, isSetAside(setting)]]
      : [],
  );
  return JSON.stringify([datasetOf(project, pair.master), datasetOf(project, pair.compared), pairing]);
}

/** Acceptances and notes name their rows by the key, so the first one fixes it. */
function hasAutomaticKey(pair: OpenPair): boolean {
  const automatic = automaticKeys.get(pair.id);
  return (
    automatic !== undefined && isSameKey(automatic.key, keyOf(pair)) && !pair.accepted?.length && !pair.notes?.length
  );
}

/** From now on the pair's key, or its lack of one, is left as the user has it. */
export function noteKeyChosen(pairId: string): void {
  automaticKeys.delete(pairId);
}

/** Gives a pair the key that is now suggested, unless the user has chosen. */
export function keyNewPair(pairId: string, suggested: readonly string[]): void {
  const project = currentProject();
  const pair = project.pairs.find(({ id }) => id === pairId);
  if (!pair || !hasAutomaticKey(pair)) return;
  // A column that has been given a threshold is meant to be judged.
  const judged = pair.tests.flatMap(({ fields }) => Object.keys(fields ?? {}));
  const key = suggested.some((name) => judged.includes(name)) ? [] : suggested;
  automaticKeys.set(pairId, { key, basis: basisOf(project, pair) });
  if (isSameKey(key, keyOf(pair))) return;
  editPair(pairId, (draft) => setOption(draft, 'columns', [...keyColumns(key), ...withoutKey(pair)]));
}

type Described = { description?: OutputOf<'mapping.describe'>; problem?: Problem };

let early: { datasets: string; described: Promise<Described> } | undefined;

function describedEarly({ master, compared }: Pick<Pair, 'master' | 'compared'>): Promise<Described> | undefined {
  return early?.datasets === JSON.stringify([master, compared]) ? early.described : undefined;
}

function projectOf(pair: Pair): Project {
  return { format: 1, name: UNTITLED, pairs: [pair] };
}

/** Starts pairing the columns and looking for a key while the user reaches for Compare. */
export function describeEarly(datasets: Both<Dataset>): Promise<Described> {
  const project = projectOf({ id: 'new', name: NEW_PAIR, ...datasets, tests: [] });
  const described = call('mapping.describe', { project, pairId: 'new' }).then(
    (description) => ({ description }),
    (error) => ({ problem: problemOf(error) }),
  );
  early = { datasets: JSON.stringify([datasets.master, datasets.compared]), described };
  return described;
}

/** Where a new pair starts: on its results, unless a run would be of no use before a choice is made. */
export async function firstStep(datasets: Both<Dataset>): Promise<PairStep> {
  const { description, problem } = await (describedEarly(datasets) ?? describeEarly(datasets));
  if (!description) return ['sheet', 'table'].includes(problem?.remedy?.setting ?? '') ? 'datasets' : 'results';
  // A column that only one side has is a finding. One on each side may be the same column under two names.
  const namesDiffer = SIDES.every((side) => description.mapping?.notCompared[side].length);
  return namesDiffer || description.problem?.remedy?.setting === 'columns' ? 'mapping' : 'results';
}

function suggestedKey(project: Project, pairId: string, signal?: AbortSignal): Promise<string[] | undefined> {
  return call('mapping.describe', { project, pairId }, { signal }).then(
    (described) => described.suggestedKey,
    () => undefined,
  );
}

function withKey(project: Project, pair: Pair & { id: string }, key?: readonly string[]): Pair & { id: string } {
  if (key && automaticKeys.has(pair.id)) automaticKeys.set(pair.id, { key, basis: basisOf(project, pair) });
  return key?.length ? { ...pair, columns: keyColumns(key) } : pair;
}

/** A pair with an id and its suggested key, ready to be added to the project. */
export async function keyedPair(project: Project, parts: Pair): Promise<Pair & { id: string }> {
  const pair = newPair(parts);
  const key = await suggestedKey({ ...project, pairs: [pair] }, pair.id);
  return key?.length ? withKey(project, pair, key) : pair;
}

/** A new pair with the key that {@link describeEarly} has found, so that its run can start at once. */
export async function withEarlyKey(pair: Pair & { id: string }): Promise<Pair & { id: string }> {
  return withKey(projectOf(pair), pair, (await describedEarly(pair))?.description?.suggestedKey);
}

/** The pairs, among those about to run, that have no suggested key yet or have changed since it was suggested. */
export function pairsToKey(pairIds: readonly string[] | undefined): OpenPair[] {
  const project = currentProject();
  return project.pairs.filter(
    (pair) =>
      hasAutomaticKey(pair) &&
      pair.compared &&
      pairIds?.includes(pair.id) !== false &&
      automaticKeys.get(pair.id)?.basis !== basisOf(project, pair),
  );
}

/** Before a run. A pair that cannot be read is left as it is, for the run to say why. */
export async function keyNewPairs(pairs: readonly OpenPair[], signal: AbortSignal): Promise<void> {
  const project = currentProject();
  for (const pair of pairs) {
    const found = pair.columns ? undefined : await describedEarly(pair);
    const keyless = { ...project, pairs: [{ ...pair, columns: withoutKey(pair) }] };
    const key = found?.description?.suggestedKey ?? (await suggestedKey(keyless, pair.id, signal));
    if (key && useProjectState.getState().project?.id === project.id) keyNewPair(pair.id, key);
  }
}
