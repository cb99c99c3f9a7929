// The second stage: sets equal pairs aside by a way that is cheaper than the join, where there is one.

import { type Both, both, bothAsync, SIDES } from '../../base/sides.ts';
import { type Sql, sql } from '../../base/sql.ts';
import type { Server } from '../../sources/source.ts';
import type { ColumnHints } from '../../table/scan-hints.ts';
import type { Forms } from '../../values/forms.ts';
import type { DuplicateCounts } from '../comparison.ts';
import { scanColumns } from '../hints.ts';
import { type Input, SMALL_ROWS } from '../input.ts';
import { equalRowsPass, type Plan } from '../plan.ts';
import { onServer } from './on-server.ts';
import { sameCells } from './same-cells/same-cells.ts';
import { countAllDuplicates, type KeyScan } from './scan-keys.ts';
import { writtenOut } from './written-out.ts';

/** They are tried in this order, and the first that gives a result is the only one. */
export const PREFILTERS: readonly Prefilter[] = [onServer, sameCells, writtenOut];

/** A way to find pairs that are certainly equal. It may miss any number of them: the later stages take the rest. */
export interface Prefilter {
  readonly name: string;
  /** It gives the equal pairs among its `pairs` when the input says to keep them. Others are not asked then. */
  readonly canKeepEqual?: boolean;
  /** Whether the pairs that it would find in these sources are equal under this plan. */
  appliesTo(plan: Plan): Promise<boolean>;
  /** Whether it is likely to save time. By default it is. */
  isWorthwhile?(plan: Plan): Promise<boolean>;
  /** Undefined if it turns out not to work. The input then goes on unchanged. */
  run(plan: Plan): Promise<Prefiltered | undefined>;
}

export interface Prefiltered {
  readonly remaining: Input;
  readonly equalPairs: number;
  /** Of those, by field position, the number whose cells are written differently. */
  readonly reformatted?: ReadonlyMap<number, number>;
  /** Pairs that are not among the remaining rows, and need no join. */
  readonly pairs?: FoundPairs;
  /** No two of the remaining rows have one key, so they need no join either. Their number is then exact. */
  readonly areOneSided?: boolean;
  /** The keys of all the master's rows. Needed unless each row that was set aside is known to have a key of its own. */
  readonly masterKeys?: KeyScan;
  /** Without those, the forms that parse every key. By default they are the common ones. */
  readonly keyForms?: Forms;
  /** The hints in the plan's `toScan` columns of every row. Without them, the stage reads the sources for them. */
  readonly hints?: Both<ColumnHints>;
  /** Which of its ways it took, for the log. */
  readonly method?: string;
  /** A sentence for the user. */
  readonly note?: string;
}

/** Pairs that are to be kept, each with a key that no other row has. */
export interface FoundPairs {
  readonly count: number;
  /** Their ids start here, above those that the join gives to the remaining rows. */
  readonly firstId: number;
  /** `id`, `in_master`, `in_compared`, `m{i}` and `c{i}`. Each side's source row and shown columns are `carried`. */
  readonly records: Sql;
  /** The cells that cannot be taken as equal from their text: `id`, `position`, `master` and `compared`. */
  readonly cells: Sql;
  /** Each side's rows as its source has them, with their source rows. */
  readonly rows: Both<Sql>;
}

/** The rows that are left, and what the later stages must know of the others. */
export interface PrefilterResult extends Prefiltered {
  readonly prefilter?: string;
  /** Of the whole sides. They are still being counted while the remaining rows are compared. */
  readonly duplicates?: Promise<Both<DuplicateCounts>>;
}

export async function prefilter(plan: Plan): Promise<PrefilterResult> {
  // Pairs that fail though they are equal need a verdict of their own, which only the join's records get.
  const candidates = equalRowsPass(plan.bands) ? (plan.tuning.prefilters ?? PREFILTERS) : [];
  for (const candidate of candidates) {
    if (!(await candidate.appliesTo(plan))) continue;
    const keepEqual = await keepsEqualRows(plan);
    if (keepEqual && !candidate.canKeepEqual) continue;
    if (candidate.isWorthwhile && !(await candidate.isWorthwhile(plan))) continue;
    const found = await candidate.run(plan);
    if (!found) continue;

    const { masterKeys, remaining } = found;
    const hints = found.hints ?? (await scanColumns(plan, plan.toScan));
    const duplicates =
      masterKeys &&
      countAllDuplicates(plan, masterKeys, remaining).finally(() =>
        plan.session.run(sql`drop table ${masterKeys.table}`),
      );
    // An attempt that is given up never awaits them.
    duplicates?.catch(() => {});
    return {
      ...found,
      remaining: { ...remaining, keepEqual, numbered: [] },
      prefilter: candidate.name,
      hints,
      duplicates,
    };
  }
  return { remaining: await plan.input(), equalPairs: 0 };
}

async function keepsEqualRows({ keepEqual, sources, input }: Plan): Promise<boolean> {
  if (keepEqual !== 'small') return keepEqual === 'always';
  const { master, compared } = both((side) => sources[side].server);
  if (!master || !compared) return (await input()).keepEqual;
  const small = await bothAsync((side) => isSmall({ master, compared }[side]));
  return SIDES.every((side) => small[side]);
}

/** Counts on the server, so that no row is fetched. If the count cannot be had, reading the rows will say why. */
async function isSmall(server: Server): Promise<boolean> {
  const counted = await server
    .query(`select count(*) from (select 1 as one from ${server.from} limit ${SMALL_ROWS}) as head`)
    .catch(() => []);
  return Number(counted[0]?.[0] ?? 0) < SMALL_ROWS;
}
