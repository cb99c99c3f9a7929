// `tieout match`, which runs a project made from its options and keeps no history.
import { stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { scratchFolder } from '../base/scratch.ts';
import { type Both, both } from '../base/sides.ts';
import { counted } from '../base/words.ts';
import type { MatchColumn, MatchTest } from '../catalogue/entries/match.ts';
import { matchKind } from '../checks/match/run.ts';
import { writeEvidence } from '../evidence/files.ts';
import type { Project } from '../project/project.ts';
import type { SideNames } from '../project/side-names.ts';
import { exportMismatches } from '../results/export/csv.ts';
import { executePlan } from '../runs/execute.ts';
import { planRun } from '../runs/plan.ts';
import { conclude, type ResultOptions } from './conclude.ts';
import { withEarlierNotes } from './earlier-notes.ts';
import { balancesOf, readCarried, writeCarried } from './match-period.ts';
import { say, showProgress } from './output.ts';
import { datasetOf, type ReaderOptions } from './reader-options.ts';
import { checkTargets, namesWorkbook, warnIfStale } from './targets.ts';

interface Options extends ReaderOptions, ResultOptions, SideNames {
  amount?: string;
  date?: string;
  text?: string[];
  sign?: 'same' | 'opposite';
  within?: string;
  tolerance?: string;
  export?: string;
  opening?: string;
  closing?: string;
  carryIn?: string;
  carryOut?: string;
  notes?: string;
}

/** `NAME`, or `MASTER_NAME=COMPARED_NAME`, of which one may be left out. */
function columnOf(given: string): MatchColumn {
  const at = given.indexOf('=');
  return at < 0 ? given : { master: given.slice(0, at) || undefined, compared: given.slice(at + 1) || undefined };
}

async function matchProject(files: Both<string>, options: Options): Promise<Project> {
  const { amount, date, text, sign, within, tolerance, masterName, comparedName } = options;
  const test: MatchTest = {
    type: 'match',
    amount: amount ? columnOf(amount) : undefined,
    date: date ? columnOf(date) : undefined,
    text: text?.filter(Boolean).map(columnOf),
    oppositeSign: sign && sign === 'opposite',
    within,
    tolerance,
    opening: balancesOf('--opening', options.opening),
    closing: balancesOf('--closing', options.closing),
    carried: options.carryIn === undefined ? undefined : await readCarried(options.carryIn),
  };
  const name = `${basename(files.master)} against ${basename(files.compared)}`;
  const datasets = both((side) => datasetOf(files[side], options, side));
  return { format: 1, name, pairs: [{ id: 'match', name, ...datasets, masterName, comparedName, tests: [test] }] };
}

/** Files that are smaller than this together have too few rows for their memory to matter. */
const LARGE_BYTES = 2 ** 22;

/** V8 would let the heap of a large match grow to four times what is in use. A small one is quicker if it may. */
async function limitHeapGrowth(paths: string[]): Promise<void> {
  // A pattern, a folder or a pipe has no size to go by.
  const found = await Promise.all(paths.map((path) => stat(path).catch(() => undefined)));
  const bytes = found.reduce((sum, file) => sum + (file?.isFile() ? file.size : Infinity), 0);
  if (bytes >= LARGE_BYTES) (await import('node:v8')).setFlagsFromString('--heap-growing-percent=25');
}

export async function matchFiles(files: Both<string>, options: Options, signal: AbortSignal): Promise<number> {
  const { carryIn, carryOut, notes } = options;
  const inputs = [...Object.values(files), ...(carryIn === undefined ? [] : [carryIn])];
  await checkTargets({ ...options, 'list of open items': carryOut }, inputs);
  await limitHeapGrowth(Object.values(files));
  const bare = await matchProject(files, options);
  const project = notes === undefined ? bare : await withEarlierNotes(bare, notes, signal);
  const plan = await planRun({ project, folder: process.cwd(), trigger: 'command-line' });
  const workbook = namesWorkbook(options.export) ? options.export : undefined;
  const csv = workbook ? undefined : options.export;
  // All but the CSV is made from evidence on disk.
  using scratch = options.report || workbook || carryOut ? scratchFolder() : undefined;
  const folderOf = (index: number): string => join(scratch?.path ?? '', String(index));
  let exporting: Promise<number> | undefined;
  const run = await executePlan(plan, {
    kindOf: () => matchKind,
    signal,
    recorded: options.report !== undefined || workbook !== undefined,
    countsOnly: !scratch && !options.export,
    onProgress: showProgress,
    async keep(index, evidence, { session }, { inputs }) {
      if (scratch) await writeEvidence(session, evidence, folderOf(index));
      if (!csv) return;
      // The verdict holds even if the export cannot be written.
      exporting = exportMismatches(session, evidence, resolve(csv), { inputs });
      await exporting.catch(() => {});
    },
  });
  const kept = { run, folderOf };
  const tell = (sentence: string): unknown => options.json || say(sentence);
  const deliver = async (): Promise<void> => {
    if (!run.tests[0]?.layout) {
      for (const path of [options.export, carryOut]) if (path) warnIfStale(path);
      return;
    }
    if (exporting) tell(`Wrote ${counted(await exporting, 'row')} to ${csv}.`);
    if (workbook) {
      const { writeWorkbook } = await import('../results/workbook/write-workbook.ts');
      await writeWorkbook(kept, resolve(workbook), { signal });
      tell(`Wrote the statement and every row to ${workbook}.`);
    }
    if (carryOut) tell(await writeCarried(kept, carryOut, signal));
  };
  return await conclude(kept, { mismatches: new Map(), deliver }, options, signal);
}
