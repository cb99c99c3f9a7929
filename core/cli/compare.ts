// `tieout compare`, which runs a project made from its options and keeps no history.

import { join, resolve } from 'node:path';
import { TieoutError } from '../base/errors.ts';
import { scratchFolder } from '../base/scratch.ts';
import { type Both, SIDES } from '../base/sides.ts';
import { counted } from '../base/words.ts';
import { compareKind } from '../checks/rows/compare.ts';
import { writeEvidence } from '../evidence/files.ts';
import { firstMismatches, type Mismatch } from '../results/browse/records.ts';
import { exportMismatches } from '../results/export/csv.ts';
import { type KeptRun, withResult } from '../results/open-result.ts';
import { type ExecuteOptions, executePlan } from '../runs/execute.ts';
import { keepTotals } from '../runs/keep-totals.ts';
import { planRun } from '../runs/plan.ts';
import { type CompareOptions, compareProject } from './compare-project.ts';
import { conclude, type ResultOptions } from './conclude.ts';
import { connectionOf } from './database-sides.ts';
import { checkNotesCarried, withEarlierNotes } from './earlier-notes.ts';
import { findKey } from './find-key.ts';
import { say, showProgress } from './output.ts';
import { checkTargets, namesWorkbook, warnIfStale } from './targets.ts';

type Options = CompareOptions & ResultOptions & { export?: string; notes?: string };

/** The whole catalogue is loaded only for `--profile`. */
async function kinds(profile?: boolean): Promise<Pick<ExecuteOptions, 'kindOf' | 'generate'>> {
  if (!profile) return { kindOf: () => compareKind };
  const { kindOf } = await import('../checks/registry.ts');
  return { kindOf, generate: (await import('../checks/metrics/generate.ts')).tableComparisonTests };
}

/** Exports from evidence on disk: as a workbook, that of several sheets, or with its causes or notes. */
async function exportKept(kept: KeptRun, path: string, signal: AbortSignal, explain?: boolean): Promise<number> {
  if (namesWorkbook(path)) {
    return (await import('../results/workbook/write-workbook.ts')).writeWorkbook(kept, path, { signal });
  }
  const [only, ...others] = kept.run.tests;
  if (!only?.layout || others.length > 0) {
    return (await import('../results/export/sheets.ts')).exportSheets(kept, path, signal, explain);
  }
  const { exportResult } = await import('../results/export/review.ts');
  return withResult(kept, only.index, signal, (open) => exportResult(open, path, { explain }));
}

export async function compareFiles(files: Both<string>, options: Options, signal: AbortSignal): Promise<number> {
  const paths = SIDES.flatMap((side) => (connectionOf(options, side) === undefined ? files[side] : []));
  await checkTargets(options, options.project === undefined ? paths : [...paths, options.project]);
  const folder = process.cwd();
  const bare = await compareProject(files, options, folder, signal);
  const project = options.notes === undefined ? bare : await withEarlierNotes(bare, options.notes, signal);
  const request = { project, folder, trigger: 'command-line' } as const;
  if (project.connections) await (await import('./ask-passwords.ts')).askForPasswords(request, signal);
  const plan = await planRun(request);
  const hasSheets = project.pairs.length > 1;
  // Clusters need the sample of rows that is kept with the totals.
  const needsTotals = options.explain || options.report !== undefined || namesWorkbook(options.export);
  const isAnnotated = options.explain || options.notes !== undefined;
  const exportsAfterRun = options.export !== undefined && (hasSheets || isAnnotated || namesWorkbook(options.export));
  // All but a plain CSV export is made from evidence on disk. Otherwise it stays in the session.
  using scratch =
    isAnnotated || needsTotals || exportsAfterRun || options.by !== undefined ? scratchFolder() : undefined;
  const folderOf = (index: number): string => join(scratch?.path ?? '', String(index));
  const mismatches = new Map<number, Mismatch[]>();
  const foundKeys = new Map<string | undefined, string[] | undefined>();
  const withFoundKey: ExecuteOptions['generate'] = async (context) => {
    foundKeys.set(context.pair.id, await findKey(context));
    return context.pair.tests;
  };
  let exported = false;
  let unwritten: TieoutError | undefined;
  const wrote = (count: number): void => {
    exported = true;
    if (!options.json) say(`Wrote ${counted(count, 'mismatch', 'mismatches')} to ${options.export}.`);
  };
  const run = await executePlan(plan, {
    generate: options.key === false ? undefined : withFoundKey,
    ...(await kinds(options.profile)),
    signal,
    recorded: needsTotals,
    countsOnly: !scratch && !options.export,
    onProgress: showProgress,
    finalise: (finished, context) => keepTotals(finished, context, folderOf),
    async keep(index, evidence, { session }, { inputs }) {
      if (scratch) await writeEvidence(session, evidence, folderOf(index));
      if (options.profile) return;
      if (!options.json) mismatches.set(index, await firstMismatches(session, evidence));
      if (!options.export || exportsAfterRun) return;
      try {
        wrote(await exportMismatches(session, evidence, resolve(options.export), { inputs }));
      } catch (error) {
        // The comparison may have taken long, and its verdict holds wherever the export was to go.
        if (!(error instanceof TieoutError) || !['store', 'definition'].includes(error.code)) throw error;
        unwritten = error;
      }
    },
  });
  for (const test of run.tests) if (test.rows) test.foundKey = foundKeys.get(test.pairId);
  const deliver = async (): Promise<void> => {
    if (unwritten) throw unwritten;
    if (options.notes !== undefined && run.status !== 'error') {
      await checkNotesCarried({ run, folderOf }, { notes: options.notes, export: options.export }, signal);
    }
    // A file without the rows of a sheet that is Error would be taken for all the mismatches.
    if (options.export && exportsAfterRun && run.status !== 'error') {
      wrote(await exportKept({ run, folderOf }, resolve(options.export), signal, options.explain));
    }
    if (options.export && !exported) warnIfStale(options.export);
  };
  return await conclude({ run, folderOf }, { mismatches, deliver }, options, signal);
}
