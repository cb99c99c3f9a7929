import { remember } from '../../base/remember.ts';
import { type Both, bothAsync, SIDES, type Side } from '../../base/sides.ts';
import { ident, list, type Sql, sql, unionAll } from '../../base/sql.ts';
import type { Lines } from '../../sources/lines.ts';
import { cell } from '../../sources/source.ts';
import { cellValue } from '../../values/equality.ts';
import { leanFirst } from '../../values/lean.ts';
import type { DuplicateCounts } from '../outcome.ts';
import { countDuplicates, NO_DUPLICATES } from './duplicates.ts';
import { type Field, leanField } from './field.ts';
import { cluesFrom, gatheredClues, watchesOf, watchItem } from './hints.ts';
import type { Sifted, SiftJob } from './join-job.ts';
import { type Cancelled, cancelLines } from './shared-lines.ts';

const keysOf = ({ fields }: SiftJob): Field[] => fields.filter(({ column }) => column.key);
const keyPart = ({ position }: Field): Sql => ident(`key${position}`);

function keyParts(job: SiftJob, side: Side, lean: boolean): Sql[] {
  return keysOf(job).map(
    (field) => sql`${cellValue(leanField(field, lean), side, cell(field.column.index[side]))} as ${keyPart(field)}`,
  );
}

/** Cancelling does not depend on how cells are read, so a second sift need not repeat it. */
const cancellings = new WeakMap<Both<Lines>, Promise<Cancelled | undefined>>();

interface Skimmed {
  /** The key and the clues of each of the master's rows. */
  table: Sql;
  lean: boolean;
}

function skim(job: SiftJob, rows: Sql): Promise<Skimmed> {
  return leanFirst(async (lean) => {
    const items = [sql`true as is_row`, ...keyParts(job, 'master', lean), ...watchesOf(job, ['master']).map(watchItem)];
    return { table: await job.session.table('skimmed', sql`select ${list(items)} from ${rows}`), lean };
  });
}

/**
 * Cancels the lines and skims the master, and gives both if each line is one row. A row has at least one line, so that
 * is so if their numbers agree. It then holds for the compared file too: its lines are the master's, or were parsed.
 */
async function readLines(job: SiftJob, lines: Both<Lines>): Promise<[Cancelled, Skimmed] | undefined> {
  const { session } = job;
  // One cell is quicker to test than all of them, and mostly enough to show that a row is not blank.
  const witness = cell(keysOf(job)[0]?.column.index.master ?? 0);
  const work = [
    remember(cancellings, lines, () => cancelLines(session, lines, job.mostRows)),
    skim(job, sql`(from ${lines.master.records} where ${witness} is not null)`),
  ] as const;
  await Promise.allSettled(work);
  const [cancelled, quick] = await Promise.all(work);
  if (!cancelled) return undefined;
  const expected = cancelled.pairs + cancelled.left.master;
  if ((await session.count(quick.table)) === expected) return [cancelled, quick];
  const whole = await skim(job, job.rows.master);
  return (await session.count(whole.table)) === expected ? [cancelled, whole] : undefined;
}

/** The compared side has the master's keys, less those of the master's own lines and with those of its own. */
async function duplicatesOf(job: SiftJob, skimmed: Sql, { rest }: Cancelled): Promise<Both<DuplicateCounts>> {
  const parts = list(keysOf(job).map(keyPart));
  if (keysOf(job).length === 0) return NO_DUPLICATES;
  return leanFirst((lean) => {
    const own = SIDES.map(
      (side) => sql`select ${side === 'master'}, ${list(keyParts(job, side, lean))} from ${rest[side]}`,
    );
    const keys = unionAll([sql`select null::boolean as is_masters_own, ${parts} from ${skimmed}`, ...own]);
    return countDuplicates(
      job.session,
      sql`select total - own as master, master - masters_own + (own - masters_own) as compared
          from (select count(*) as total, count(is_masters_own) as own, count(nullif(is_masters_own, false)) as masters_own
                from (${keys}) group by ${parts})`,
    );
  });
}

async function cluesOf(job: SiftJob, skimmed: Sql): Promise<Sifted['clues']> {
  return bothAsync(async (side) => {
    const watches = watchesOf(job, [side]);
    if (watches.length === 0) return [];
    const rows = side === 'master' ? skimmed : sql`(select ${list(watches.map(watchItem))} from ${job.rows[side]})`;
    const { clues } = await job.session.one<{ clues: number[] }>(
      sql`select ${gatheredClues(watches)} as clues from ${rows}`,
    );
    return cluesFrom(watches, clues)[side];
  });
}

/**
 * Sets aside the lines that two files share without splitting them into cells, and leaves the rest to `siftRest`. Gives
 * nothing if that cannot be done, as when a cell holds a line break.
 */
export async function siftByLine(
  job: SiftJob,
  lines: Both<Lines>,
  siftRest: (cancelled: Cancelled) => Promise<Sifted>,
): Promise<Sifted | undefined> {
  // If a file is at fault, the ordinary reader will say where.
  const read = await readLines(job, lines).catch(() => undefined);
  if (!read) return undefined;
  const [cancelled, { table: skimmed, lean }] = read;
  const clues = await cluesOf(job, skimmed);
  const duplicates = duplicatesOf(job, skimmed, cancelled).finally(() => job.session.run(sql`drop table ${skimmed}`));
  // A sift that is done again is never asked for them.
  duplicates.catch(() => {});
  const rest = await siftRest(cancelled);
  const { pairs } = cancelled;
  const { master, compared } = rest.read;
  return {
    ...rest,
    read: { master: master + pairs, compared: compared + pairs },
    leanKeys: lean && rest.leanKeys,
    setAside: rest.setAside + pairs,
    duplicates,
    clues,
  };
}
