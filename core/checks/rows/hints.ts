import { type Both, both, type Side } from '../../base/sides.ts';
import { cases, ident, list, type Sql, sql } from '../../base/sql.ts';
import { cell } from '../../sources/source.ts';
import type { Clues } from '../../sources/survey.ts';
import { clueOf } from '../../values/clues.ts';
import { mayBeDoubtful } from '../../values/short-forms.ts';
import type { SiftJob } from './join-job.ts';
import { shortLane } from './join-layout.ts';

/** A source column whose every cell the sift searches for clues to how its side is written. */
export interface Watch {
  side: Side;
  index: number;
  name: Sql;
  /** The clues that need not be found again. */
  known: number;
}

export function watchesOf({ watched }: SiftJob, sides: readonly Side[]): Watch[] {
  return sides.flatMap((side) =>
    [...watched[side]].map(([index, known]) => ({ side, index, known, name: ident(`${side}_clues${index}`) })),
  );
}

/** A select item for the clues of a source's row. */
export function watchItem({ index, known, name }: Watch): Sql {
  return sql`${clueOf(cell(index), known)} as ${name}`;
}

/** Like {@link watchItem}, for a row whose short lanes are loaded. A cell that one has read mostly has nothing new. */
export function watchItemAfterLanes({ lanes }: SiftJob, watch: Watch): Sql {
  const { side, index, known, name } = watch;
  const short = lanes.short.find(({ field }) => field.column.index[side] === index);
  if (!short || short.forms[side].clues & ~known) return watchItem(watch);
  const isKnown = sql`${shortLane(short.field)} is not null and not ${mayBeDoubtful(cell(index), short.forms[side])}`;
  return sql`${cases([[isKnown, sql`0::usmallint`]], clueOf(cell(index), known))} as ${name}`;
}

/** An aggregate over the watches' columns, whose result {@link cluesFrom} reads. */
export function gatheredClues(watches: readonly Watch[]): Sql {
  return sql`[${list(watches.map(({ name }) => sql`coalesce(bit_or(${name}), 0)`))}]`;
}

export function cluesFrom(watches: readonly Watch[], gathered: readonly number[]): Both<Clues> {
  const clues = both((): Clues => []);
  for (const [i, { side, index }] of watches.entries()) clues[side][index] = gathered[i] ?? 0;
  return clues;
}
