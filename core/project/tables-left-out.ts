import { both, type Side } from '../base/sides.ts';
import type { DatasetRef } from './dataset.ts';
import type { Project } from './project.ts';

/**
 * The tables that got no pair when folders or schemas were paired, and have none now. It is worked out when asked, so
 * that a table drops out once a pair reads it, and is named again if that pair is deleted.
 */
export function tablesWithoutPair({
  tablesLeftOut = [],
  pairs,
  datasets,
}: Pick<Project, 'tablesLeftOut' | 'pairs' | 'datasets'>): { side: Side; table: string }[] {
  const labelOf = (ref: DatasetRef | undefined): string | undefined => {
    const { file, table } = (typeof ref === 'string' ? datasets?.[ref] : ref) ?? {};
    return file === undefined ? table : file.split(/[\\/]/).findLast(Boolean);
  };
  const comparing = pairs.filter(({ compared }) => compared !== undefined);
  const paired = both((side) => new Set(comparing.map((pair) => labelOf(pair[side]))));
  return tablesLeftOut.filter(({ side, table }) => !paired[side].has(table));
}
