// Which columns the grid shows, and in what order.
import { SIDES } from '../../../core/base/sides.ts';
import { type PlacedColumn, placedColumns, sidesOf } from '../../../core/evidence/records.ts';
import type { Part } from '../../../core/results/browse/view.ts';
import type { Exploration } from '../exploration.ts';

export interface ShownColumn extends PlacedColumn {
  /** Its sides were joined but not compared, so they may differ although no cell has a status. */
  uncompared?: boolean;
}

/** A column is shown once if it is equal throughout, or else master beside compared. */
export function partsOf(column: ShownColumn): Part[] {
  if (column.key || sidesOf(column).length < 2) return ['either'];
  if (column.judged) return [...SIDES, 'difference'];
  return column.uncompared ? [...SIDES] : ['either'];
}

/** Every column of the records in the grid, in the evidence's order. */
export function allColumns({ shownLayout, result }: Exploration): ShownColumn[] {
  // A test of a rule lists the rows that break it whole, and judges only the column that the rule is about.
  const uncompared = result.details?.abnormal !== undefined;
  return placedColumns(shownLayout).map((column) => ({ ...column, uncompared }));
}

/** Columns without differences are hidden, unless the view has no differing cells to look at, or searches them all. */
export function wantsEveryColumn({ view: { statuses, nearMiss, search }, shownLayout }: Exploration): boolean {
  const { columns } = shownLayout;
  const cellless = statuses?.every((status) => status === 'equal' || status.startsWith('only'));
  return !!(cellless || nearMiss || search) || !columns.some(({ key }) => key) || !columns.some(({ judged }) => judged);
}

/** Keys, the columns that the view or the rule is about, then the others: in their own order if all are shown, or else the worst first. */
export function shownColumns(exploration: Exploration, every: boolean): ShownColumn[] {
  const { view, result } = exploration;
  const counts = view.change === 'fixed' ? undefined : result.columns;
  const filtered = new Set(view.filters?.map(({ column }) => column));
  const weight = ({ key, judged, uncompared, index }: ShownColumn): number => {
    if (key) return Number.MAX_SAFE_INTEGER;
    if (index === (view.cause?.column ?? view.differsIn) || (judged && uncompared)) return Number.MAX_SAFE_INTEGER - 1;
    return every ? 0 : (counts?.[index]?.failed ?? 0) + (counts?.[index]?.warned ?? 0);
  };
  return allColumns(exploration)
    .filter(({ key, judged, index }) => every || key || judged || filtered.has(index))
    .sort((a, b) => weight(b) - weight(a));
}
