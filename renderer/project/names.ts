// The names of datasets, and of the pairs and projects that are named after them.

import { SIDES } from '../../core/base/sides.ts';
import { unusedName } from '../../core/base/words.ts';
import type { DatasetRef } from '../../core/project/dataset.ts';
import type { Pair, Project } from '../../core/project/project.ts';
import { fileName } from '../ui/data/format.ts';

export const UNTITLED = 'Untitled';
export const NEW_PAIR = 'New pair';

/** What to call a dataset, or undefined if none has been chosen. */
export function datasetName(ref: DatasetRef | undefined): string | undefined {
  if (typeof ref !== 'object') return ref;
  if (ref.file) return fileName(ref.file);
  if (ref.pasted) return 'Pasted cells';
  return ref.table || (ref.query ? 'Query' : undefined);
}

export function pairNameFor(pair: Pick<Pair, 'master' | 'compared'>): string {
  const names = SIDES.flatMap((side) => datasetName(pair[side])?.replace(/(.)\.\w+$/, '$1') ?? []);
  return [...new Set(names)].join(' vs ') || NEW_PAIR;
}

export function unusedPairName(name: string, pairs: readonly Pair[]): string {
  return unusedName(
    name,
    pairs.map((pair) => pair.name),
  );
}

function hasAutomaticName(pair: Pair): boolean {
  const stem = pair.name.replace(/ \d{1,2}$/, '');
  return stem === NEW_PAIR || [pair.name, stem].includes(pairNameFor(pair));
}

/**
 * Renames, in `draft`, each pair that was named after its datasets and has been given others: January's comparison must
 * not be signed off under December's name. A project that was never saved follows the pair that it is named after.
 */
export function followDatasets(before: Project, draft: Project, isSaved: boolean): void {
  const earlier = new Map(before.pairs.map((pair) => [pair.id, pair]));
  for (const pair of draft.pairs) {
    const old = earlier.get(pair.id);
    if (old?.name !== pair.name || pairNameFor(old) === pairNameFor(pair) || !hasAutomaticName(old)) continue;
    pair.name = unusedPairName(
      pairNameFor(pair),
      draft.pairs.filter(({ id }) => id !== pair.id),
    );
    if (!isSaved && (draft.name === old.name || draft.name === UNTITLED))
      draft.name = pair.name === NEW_PAIR ? UNTITLED : pair.name;
  }
}
