// A prefilter for two delimited files: threads pair rows by the bytes of their keys, and drop the pairs whose cells have
// the same bytes. They hold no rule of values. Whatever they leave goes to the later stages, with its source rows.

import { mkdir, rm } from 'node:fs/promises';
import { must } from '../../../base/errors.ts';
import { keyword, log } from '../../../base/log.ts';
import { MIB, memoryLimitMib } from '../../../base/machine.ts';
import { type Both, both, bothAsync, SIDES, type Side } from '../../../base/sides.ts';
import { list, type Sql, sql, unionAll } from '../../../base/sql.ts';
import { shownIndexes } from '../../../mapping/mapping.ts';
import type { DelimitedBytes } from '../../../sources/delimited-bytes.ts';
import { cell } from '../../../sources/source.ts';
import { plainKeyPattern } from '../../../values/plain-keys.ts';
import { type Field, keyFields } from '../../field.ts';
import type { Input } from '../../input.ts';
import type { Plan } from '../../plan.ts';
import { MATCHING } from '../../sql-parts.ts';
import type { FoundPairs, Prefilter, Prefiltered } from '../prefilter.ts';
import { scanKeys } from '../scan-keys.ts';
import { columnsWithHints, loggedHints, sharedColumnsWithHints } from './logged-hints.ts';
import { pairsOf, restOf } from './remaining.ts';
import { respelledColumns } from './respelled-columns.ts';
import type { Refusal, ScanJob, Scanned } from './scan/job.ts';
import { formsOfDistinctKeys, keysSeemDistinct, readsKeysAlike } from './spelled-keys.ts';
import { runScan } from './threads.ts';

/** With fewer rows, the join is as quick. */
const FEWEST_ROWS = 10_000;
/** All the rows of a key that repeats are left to the join, so past this share the scan saves too little. */
const MOST_REPEATS = 0.1;
/** The rest of the memory cap is for DuckDB, which is idle meanwhile, and for the threads themselves. */
const SHARE_OF_MEMORY = 0.8;
/** A file is cut into about this many blocks for the threads to share out. */
const BLOCKS = 128;
const LEAST_BLOCK_BYTES = MIB;

/** Settings that change the route and never the answer. With them a test sends a few rows the way of millions. */
export type ScanTuning = Partial<Pick<ScanJob, 'memory' | 'blockBytes' | 'mostRepeats'>> & { threads?: number };

export const sameCells: Prefilter = {
  name: 'same-cells',
  canKeepEqual: true,

  async appliesTo(plan) {
    const keys = keyFields(plan.fields);
    return trustsText(keys.length > 0 ? keys : plan.fields) && (await bytesOfBoth(plan)) !== undefined;
  },

  async isWorthwhile(plan) {
    const { size, keepEqual } = await plan.input();
    if (size.master < FEWEST_ROWS) return false;
    const respelled = await respelledColumns(plan);
    if (!keepEqual && respelled.length === 0) return true;
    if (!keepEqual && !respelled.every(({ sameValue }) => sameValue)) return false;
    // If keys may be spelled in two ways, the join has to pair kept and respelled rows all over again.
    return suitsKeys(plan);
  },

  async run(plan) {
    try {
      const byKey = (await hasSelectiveKey(plan)) ? await setAside(plan, 'key') : 'keys-repeat';
      const triesRows = byKey === 'keys-repeat' && (await suitsRows(plan));
      const found = triesRows ? await setAside(plan, 'row') : byKey;
      if (typeof found !== 'string') return found;
      log('scan', { refused: keyword(found) });
    } catch {
      // Even a lack of memory or disk may be the scan's own. The ordinary route will say what is wrong, if anything is.
      plan.session.signal.throwIfAborted();
      log('scan', { refused: 'failed' });
    }
    return undefined;
  },
};

const trustsText = (fields: readonly Field[]): boolean => fields.every((field) => field.trustsText);

async function hasSelectiveKey(plan: Plan): Promise<boolean> {
  return keyFields(plan.fields).length > 0 && (await plan.input()).joinMethod === 'hash';
}

/** Whether rows can be paired by all their cells. */
async function suitsRows(plan: Plan): Promise<boolean> {
  const { keepEqual, reformatted } = await plan.input();
  // The scan by key was worthwhile for its patterns, and whole rows have none. It may also have used the file up.
  const wasByKeyOnly = reformatted.size > 0 || (await bytesOf(plan, 'master'))?.isDisposable;
  if (keepEqual || (wasByKeyOnly && (await hasSelectiveKey(plan)))) return false;
  return trustsText(plan.fields) && readsKeysAlike(plan);
}

/** Whether each row seems to have a key of its own, which is written in one way only. */
export async function suitsKeys(plan: Plan): Promise<boolean> {
  return (await hasSelectiveKey(plan)) && keysSeemDistinct(plan);
}

export async function bytesOf(plan: Plan, side: Side): Promise<DelimitedBytes | undefined> {
  return plan.sources[side].bytes?.((await plan.input()).sample[side].takenFrom);
}

async function bytesOfBoth(plan: Plan): Promise<Both<DelimitedBytes> | undefined> {
  if (!plan.sources.master.bytes || !plan.sources.compared.bytes) return undefined;
  const { master, compared } = await bothAsync((side) => bytesOf(plan, side));
  return master && compared && { master, compared };
}

/** Rows find their partners by their key or, where that says too little, by all their cells. */
type PairedBy = 'key' | 'row';

async function jobOf(plan: Plan, pairedBy: PairedBy): Promise<ScanJob> {
  const { session, fields, shown, tuning } = plan;
  const bytes = must(await bytesOfBoth(plan));
  const keys = pairedBy === 'key' ? keyFields(fields) : [];
  const files = both((side) => {
    const compared = fields.map(({ column }) => column.index[side]);
    const onlyShown = shownIndexes(shown, side).filter((index) => !compared.includes(index));
    return {
      ...bytes[side],
      compared,
      written: [...compared, ...onlyShown],
      keys: keys.map(({ column, format }) => ({ column: column.index[side], plain: plainKeyPattern(format.master) })),
      hinting: columnsWithHints(plan, side),
    };
  });
  return {
    files,
    key: (keys.length > 0 ? keys : fields).map(({ position }) => position),
    respelled: pairedBy === 'key' ? await respelledColumns(plan) : [],
    sharedHinting: sharedColumnsWithHints(plan),
    keepsEqual: (await plan.input()).keepEqual,
    mostRepeats: MOST_REPEATS,
    output: session.scratchFile('scan'),
    memory: SHARE_OF_MEMORY * memoryLimitMib() * MIB,
    blockBytes: Math.max(LEAST_BLOCK_BYTES, Math.ceil(files.master.end / BLOCKS)),
    progress: new SharedArrayBuffer(4),
    ...tuning.scan,
  };
}

/** A scan that comes to nothing leaves no files. They may have filled the disk, and the join needs the room. */
async function setAside(plan: Plan, pairedBy: PairedBy): Promise<Prefiltered | Refusal> {
  const job = await jobOf(plan, pairedBy);
  let found: Prefiltered | Refusal = 'failed';
  try {
    await mkdir(job.output);
    const scanned = await runScan(plan.session, job, plan.tuning.scan?.threads);
    found = typeof scanned === 'string' ? scanned : await takeScanned(plan, pairedBy, job, scanned);
    return found;
  } finally {
    if (typeof found === 'string') await rm(job.output, { recursive: true, force: true });
  }
}

/** What the later stages need of a finished scan. */
async function takeScanned(
  plan: Plan,
  pairedBy: PairedBy,
  job: ScanJob,
  scanned: Scanned,
): Promise<Prefiltered | Refusal> {
  const { session, fields } = plan;
  const keyForms = pairedBy === 'key' ? await formsOfDistinctKeys(plan, scanned.keys) : undefined;
  // Rows that share a key are paired by their text first, and these were set aside by their values.
  if (!keyForms && scanned.respelled.some(Boolean)) return 'keys-repeat';
  if (!keyForms && !readsKeysAlike(plan)) return 'keys-repeat';

  const rest = await bothAsync((side) => session.table('rest', sql`from ${restOf(job, scanned)[side]}`, MATCHING));
  const pairs = pairsOf(job, scanned);
  const input = await plan.input();
  const counted = {
    equalPairs: scanned.equalPairs,
    reformatted: new Map(job.respelled?.map(({ place }, i) => [place, must(scanned.respelled[i])])),
    hints: await loggedHints(plan, scanned),
    method: scanned.method,
  };
  if (keyForms || keyFields(fields).length === 0) {
    const areOneSided = keyForms && (await haveOwnKeys(plan, rest));
    return { ...counted, remaining: remainingInput(input, scanned, rest), areOneSided, pairs, keyForms };
  }
  // A row that remains may share its key with any other, so the join pairs them all, and every key is counted.
  const masterKeys = await scanKeys(plan, (await input.rows()).master);
  return { ...counted, remaining: remainingInput(input, scanned, rest, pairs), masterKeys };
}

/** Whether each row's key has a text of its own, across both sides. */
async function haveOwnKeys({ session, fields }: Plan, rows: Both<Sql>): Promise<boolean> {
  const keys = SIDES.map((side) => {
    const parts = keyFields(fields).map(({ column }) => cell(column.index[side]));
    return sql`select ${list(parts)} from ${rows[side]}`;
  });
  return (await session.count(sql`(select * from (${unionAll(keys)}) group by all having count(*) > 1 limit 1)`)) === 0;
}

function remainingInput(input: Input, scanned: Scanned, rest: Both<Sql>, unpaired?: FoundPairs): Input {
  const rows = both((side) =>
    unpaired ? sql`(from ${rest[side]} union all from ${unpaired.rows[side]})` : rest[side],
  );
  const size = both((side) => scanned.rest[side].rows + (unpaired?.count ?? 0));
  return { ...input, rows: async () => rows, size, withEveryColumn: SIDES, hasEveryCopy: true };
}
