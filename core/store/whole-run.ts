// A run of part of a project, made whole with the latest results of the tests that it left out.
import { constants, existsSync } from 'node:fs';
import { copyFile, mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { writeWhole } from '../base/deliver.ts';
import { must, TieoutError } from '../base/errors.ts';
import { type Run, type Signature, type TestResult, tally } from '../runs/run.ts';
import { definitionOf } from '../runs/test-definition.ts';
import { storeError } from './errors.ts';
import { runsAtWork, tidyStore } from './housekeeping.ts';
import { abandonRun, beginRun, evidenceFolder, finishRun, latestResults, readRun, settleRun, signRun } from './runs.ts';
import type { Store } from './store.ts';

export interface WholeRun {
  run: Run;
  /** Where the evidence is, in the runs that the results came from. */
  folderOf(index: number): string;
}

/**
 * Gives nothing if there is no result to add. One counts only if its test was defined as in `last`, and if it was
 * judged with the same acceptances as the rest of its pair.
 */
export function wholeRun(store: Store, last: Run, id: string): WholeRun | undefined {
  if (!last.partial || last.state !== 'finished') return undefined;
  const runs = new Map([[last.id, last]]);
  const runOf = (runId: string): Run => runs.get(runId) ?? must(runs.set(runId, readRun(store, runId)).get(runId));
  const latest = Map.groupBy(latestResults(store, last.projectId), ({ pairId }) => pairId);
  const parts: { result: TestResult; from: Run }[] = [];
  const pairs = last.project.pairs.map((pair) => {
    const found = pair.tests.flatMap((test) => {
      const known = latest.get(pair.id ?? '')?.find(({ testId }) => testId === test.id);
      if (!known || (test.enabled === false && known.runId !== last.id)) return [];
      const from = runOf(known.runId);
      const pairThen = must(from.project.pairs.find(({ id }) => id === pair.id));
      const testThen = must(pairThen.tests.find(({ id }) => id === test.id));
      const then = definitionOf(from.project, from.variables, pairThen, testThen);
      if (then !== definitionOf(last.project, last.variables, pair, test)) return [];
      const result = { ...must(from.tests[known.index]), pair: pair.name };
      return [{ result, from, accepted: result.type === 'compare' ? (pairThen.accepted ?? []) : undefined }];
    });
    const newestFirst = found.toSorted((a, b) => b.from.startedAt.localeCompare(a.from.startedAt));
    const accepted = newestFirst.find((part) => part.accepted)?.accepted;
    parts.push(...found.filter((part) => !part.accepted || JSON.stringify(part.accepted) === JSON.stringify(accepted)));
    return accepted ? { ...pair, accepted: accepted.length > 0 ? accepted : undefined } : pair;
  });
  if (parts.every(({ from }) => from === last)) return undefined;

  const tests = parts.map(({ result, from }, index) => ({
    ...result,
    index,
    origin: result.origin ?? { runId: from.id, asOf: from.asOf },
  }));
  const used = [...new Set(parts.map(({ from }) => from))];
  const sources = parts.flatMap(({ result, from }) => from.sources.filter(({ pairId }) => pairId === result.pairId));
  const defined = pairs.flatMap((pair) => pair.tests.filter(({ enabled }) => enabled !== false));
  return {
    run: {
      ...last,
      ...tally(tests),
      ...{ id, tests, signature: undefined, project: { ...last.project, pairs } },
      partial: tests.length < defined.length,
      settled: used.every(({ settled }) => settled),
      inputs: [...new Set(used.flatMap(({ inputs }) => inputs))],
      sources: [...new Map(sources.map((source) => [JSON.stringify(source), source])).values()],
    },
    folderOf: (index) => evidenceFolder(store, must(parts[index]).from.id, must(parts[index]).result.index),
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
    for (const { index } of run.tests.filter(({ index }) => existsSync(folderOf(index))))
      await copyEvidence(folderOf(index), evidenceFolder(store, run.id, index));
    store.write(() => {
      finishRun(store, run);
      settleRun(store, run.id);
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
