// The explanations of a whole run, as `--explain` prints them.
import { grouped } from '../../base/words.ts';
import type { ChangeCounts } from '../../evidence/changes.ts';
import { countRecords } from '../../evidence/records.ts';
import { type KeptRun, withResult } from '../open-result.ts';
import { type CauseId, causeSentence } from './causes/cause.ts';
import { type Explanation, explain } from './explain.ts';
import { clusterSentence, nearMissSentence } from './wording.ts';

/** What `--explain` adds to a test's result. */
export interface Explained {
  /** One entry for each cause in each column. */
  causes: { column: string; cause: CauseId; rows: number; says: string }[];
  sinceLastRun?: ChangeCounts & { definitionChanged?: true };
  /** Where the mismatches cluster, and which one-sided rows nearly pair. */
  hints: string[];
}

export function explainedFrom({ causes, clusters, nearMisses, changes }: Explanation, names: string[]): Explained {
  const name = (column: number): string => names[column] ?? '';
  return {
    causes: [...Map.groupBy(causes, ({ column, cause }) => `${column} ${cause}`).values()].flatMap((groups) =>
      groups.slice(0, 1).map(({ column, cause }) => ({
        column: name(column),
        cause,
        rows: groups.reduce((sum, { rows }) => sum + rows, 0),
        says: groups.map(causeSentence).join('; '),
      })),
    ),
    sinceLastRun: changes && {
      new: changes.new,
      fixed: changes.fixed,
      persisting: changes.persisting,
      definitionChanged: changes.definitionChanged || undefined,
    },
    hints: [
      ...clusters.map((cluster) => clusterSentence(cluster, name(cluster.filter.column))),
      ...nearMisses.map((nearMiss) => nearMissSentence(nearMiss, name(nearMiss.column))),
    ],
  };
}

/** By the index of each test that kept evidence. */
export async function explainRun(kept: KeptRun, signal?: AbortSignal): Promise<Map<number, Explained>> {
  const explained = new Map<number, Explained>();
  for (const result of kept.run.tests) {
    const { index, layout } = result;
    if (!layout || (countRecords(layout) === 0 && !result.rows && !kept.earlier?.(result))) continue;
    const names = layout.columns.map(({ name }) => name);
    explained.set(index, explainedFrom(await withResult(kept, index, signal, explain), names));
  }
  return explained;
}

export function changesSentence(changes: NonNullable<Explained['sinceLastRun']>): string {
  const [since, gone] = changes.definitionChanged
    ? ['Since the last run, which had other data or rules', 'no longer reported']
    : ['Since the last run', 'fixed'];
  return `${since}: ${grouped(changes.new)} new, ${grouped(changes.fixed)} ${gone}, ${grouped(changes.persisting)} persisting`;
}

/** The lines for a terminal. They hold users' text as it is. */
export function explanationLines({ causes, hints, sinceLastRun }: Explained): string[] {
  const byColumn = [...Map.groupBy(causes, ({ column }) => column)];
  return [
    ...byColumn.map(([column, found]) => `${column}: ${found.map(({ says }) => says).join('; ')}`),
    ...hints,
    ...(sinceLastRun ? [changesSentence(sinceLastRun)] : []),
  ];
}
