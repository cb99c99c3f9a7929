// A project as it is now, with the current result of each of its tests, in the form of one run.
import { constants, existsSync } from 'node:fs';
import { copyFile, mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { writeWhole } from '../base/deliver.ts';
import { must, TieoutError } from '../base/errors.ts';
import type { IdentifiedProject } from '../project/ids.ts';
import type { Project } from '../project/project.ts';
import { testsNotRun } from '../runs/overall-status.ts';
import { type Run, type Signature, type TestResult, tally, testKey } from '../runs/run.ts';
import { isUntested, untestedResult } from '../runs/untested.ts';
import { type CheckedResult, checkResults, latestWithRuns, projectNow } from './current-results.ts';
import { storeError } from './errors.ts';
import { runsAtWork, tidyStore } from './housekeeping.ts';
import { projectFolder } from './projects.ts';
import { abandonRun, beginRun, evidenceFolder, finaliseRun, finishRun, signRun } from './runs.ts';
import type { Store } from './store.ts';

export interface WholeRun {
  run: Run;
  /** False if a stored run says it all, and `run` is that one. */
  gathered: boolean;
  /** The latest results that are left out because they are no longer current. */
  outdated: CheckedResult[];
  /** Where the evidence is, in the runs that the results came from. */
  folderOf(index: number): string;
}

/** Which tests are on, and which tables have no pair. */
function outline({ pairs, tablesSeen = [] }: Project): unknown {
  const enabled = pairs.map(({ id, tests }) => [
    id,
    tests.flatMap((test) => (test.enabled === false ? [] : [test.id])),
  ]);
  return [enabled, tablesSeen];
}

/** The run whose results are exactly the current ones, if it also leaves out just what the project does. */
function soleRun(project: IdentifiedProject, current: CheckedResult[]): Run | undefined {
  const run = current[0]?.run;
  if (!run || current.some((past) => past.run !== run)) return undefined;
  const wanted = gatheredResults(project, current).map(testKey);
  if (!isDeepStrictEqual(new Set(wanted), new Set(run.tests.map(testKey)))) return undefined;
  return isDeepStrictEqual(outline(run.project), outline(project)) ? run : undefined;
}

/** The current results, and after them the Warning of each pair that has no test. */
function gatheredResults(project: IdentifiedProject, current: CheckedResult[]): TestResult[] {
  const pairs = new Map(project.pairs.map((pair) => [pair.id, pair]));
  const results = current.map(({ run, result, overrides }, index) => {
    const pair = must(pairs.get(result.pairId));
    const { name } = must(pair.tests.find(({ id }) => id === result.testId));
    const { runId, asOf } = result.origin ?? { runId: run.id, asOf: run.asOf };
    return { ...result, index, pair: pair.name, name, origin: { runId, asOf, overrides } };
  });
  return [...results, ...project.pairs.filter(isUntested).map((pair, i) => untestedResult(pair, results.length + i))];
}

function gatheredRun(project: IdentifiedProject, current: CheckedResult[], newest: Run): Run {
  const tests = gatheredResults(project, current);
  const runs = [...new Set(current.map(({ run }) => run))];
  const sources = current.flatMap(({ run, result }) => run.sources.filter(({ pairId }) => pairId === result.pairId));
  const times = tests.flatMap(({ origin }) => origin?.asOf ?? []).sort();
  const run: Run = {
    ...newest,
    ...tally(tests),
    tests,
    project,
    variables: project.variables ?? {},
    asOf: times.at(-1) ?? newest.asOf,
    signature: undefined,
    settled: runs.every(({ settled }) => settled),
    inputs: [...new Set([newest, ...runs].flatMap(({ inputs }) => inputs))],
    sources: [...new Map(sources.map((source) => [JSON.stringify(source), source])).values()],
  };
  return { ...run, partial: testsNotRun(run).length > 0 };
}

/** `newest` is the project's newest finished run. A run that has to be gathered gets `id`. */
export async function wholeRun(store: Store, newest: Run, id: string): Promise<WholeRun> {
  const project = projectNow(store, newest);
  const latest = await checkResults(store, project, latestWithRuns(store, project.id));
  const current = latest.filter(({ outdated }) => !outdated);
  const outdated = latest.filter(({ outdated }) => outdated);
  const sole = soleRun(project, current);
  if (sole) return { run: sole, gathered: false, outdated, folderOf: (index) => evidenceFolder(store, sole.id, index) };
  return {
    run: { ...gatheredRun(project, current, newest), id, folder: projectFolder(store, project.id) },
    gathered: true,
    outdated,
    folderOf: (index) => evidenceFolder(store, must(current[index]).run.id, must(current[index]).result.index),
  };
}

async function copyEvidence(from: string, to: string): Promise<void> {
  await mkdir(to, { recursive: true, mode: 0o700 });
  for (const name of await readdir(from)) {
    await writeWhole(join(to, name), (temporary) => copyFile(join(from, name), temporary, constants.COPYFILE_FICLONE));
  }
}

/**
 * Keeps it as a signed run with its own copy of the evidence, so that the runs it came from can be pruned. Like any
 * run, it is noted before its evidence is written, so that a crash leaves no copy behind, and committed after.
 */
export async function signWholeRun(
  store: Store,
  { run: whole, folderOf }: WholeRun,
  signature: Signature,
): Promise<void> {
  const run = { ...whole, startedAt: signature.at, finishedAt: signature.at };
  if (!beginRun(store, run)) throw new TieoutError('store', 'The project is running. Sign off when it has finished.');
  runsAtWork.add(run.id);
  try {
    for (const { index } of run.tests.filter(({ index, layout }) => layout && existsSync(folderOf(index))))
      await copyEvidence(folderOf(index), evidenceFolder(store, run.id, index));
    store.write(() => {
      finishRun(store, run);
      finaliseRun(store, run.id);
      signRun(store, run.id, signature);
    });
  } catch (error) {
    abandonRun(store, run.id, 'interrupted');
    throw storeError(error, store.home);
  } finally {
    runsAtWork.delete(run.id);
    tidyStore(store);
  }
}
