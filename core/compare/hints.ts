// Format hints: what cells show of how their file is written, and the SQL that gathers them during another query.

import { type Both, both, bothAsync, SIDES, type Side } from '../base/sides.ts';
import { ident, list, type Sql, sql } from '../base/sql.ts';
import { cell } from '../sources/source.ts';
import type { FormatHints } from '../table/formats.ts';
import { type ColumnHints, scanHints } from '../table/scan-hints.ts';
import { hintsOf } from '../values/hints.ts';
import type { Plan } from './plan.ts';

/** The hints together with `more`. The `scanned` columns have now been seen whole. */
export function addHints(hints: FormatHints, more: Both<ColumnHints>, scanned?: Both<readonly number[]>): FormatHints {
  const found = both((side) => {
    const length = Math.max(hints.found[side].length, more[side].length);
    return Array.from({ length }, (_, index) => (hints.found[side][index] ?? 0) | (more[side][index] ?? 0));
  });
  const unscanned = both((side) => hints.unscanned[side].difference(new Set(scanned?.[side])));
  return { found, unscanned };
}

/** The hints of whole columns, in a pass of its own. */
export function scanColumns({ session, input }: Plan, columns: Both<readonly number[]>): Promise<Both<ColumnHints>> {
  return bothAsync(async (side) =>
    columns[side].length > 0 ? scanHints(session, await (await input()).whole[side](), columns[side]) : [],
  );
}

/** A source column that a query scans for hints while it does its own work. */
export interface HintScan {
  side: Side;
  index: number;
  /** The query's column for each row's hints. */
  name: Sql;
  /** The hints that need not be found again. */
  known: number;
}

export function hintScans({ found }: FormatHints, columns: Both<readonly number[]>): HintScan[] {
  return SIDES.flatMap((side) =>
    columns[side].map((index) => ({
      side,
      index,
      name: ident(`${side}_hints${index}`),
      known: found[side][index] ?? 0,
    })),
  );
}

/** A select item for the hints in a source's row. */
export function scanItem({ index, known, name }: HintScan): Sql {
  return sql`${hintsOf(cell(index), known)} as ${name}`;
}

/** An aggregate over the scans' columns, whose result {@link hintsFrom} reads. */
export function gatherHints(scans: readonly HintScan[]): Sql {
  return sql`[${list(scans.map(({ name }) => sql`coalesce(bit_or(${name}), 0)`))}]`;
}

export function hintsFrom(scans: readonly HintScan[], gathered: readonly number[]): Both<ColumnHints> {
  const found = both((): ColumnHints => []);
  for (const [i, { side, index }] of scans.entries()) found[side][index] = gathered[i] ?? 0;
  return found;
}
