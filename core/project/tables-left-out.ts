import { both, otherSide, SIDES, type Side } from '../base/sides.ts';
import type { DatasetRef } from './dataset.ts';
import type { Project } from './project.ts';

/**
 * The tables that were seen when folders or schemas were paired, and have no pair now. It is worked out when asked, so
 * that a table drops out once a pair reads it, and is named if that pair is deleted.
 */
export function tablesWithoutPair({
  tablesSeen = [],
  pairs,
  datasets,
}: Pick<Project, 'tablesSeen' | 'pairs' | 'datasets'>): { side: Side; table: string }[] {
  const labelOf = (ref: DatasetRef | undefined): string | undefined => {
    const { file, table } = (typeof ref === 'string' ? datasets?.[ref] : ref) ?? {};
    return file === undefined ? table : file.split(/[\\/]/).findLast(Boolean);
  };
  const seen = both((side) => new Set(tablesSeen.flatMap((one) => (one.side === side ? one.table : []))));
  const comparing = pairs
    .filter(({ compared }) => compared !== undefined)
    .map((pair) => {
      const labels = both((side) => labelOf(pair[side]) ?? '');
      const swapped = both((side) => labels[otherSide(side)]);
      return [labels, swapped].find((way) => SIDES.every((side) => seen[side].has(way[side]))) ?? labels;
    });
  const paired = both((side) => new Set(comparing.map((labels) => labels[side])));
  return tablesSeen.filter(({ side, table }) => !paired[side].has(table));
}
