// Runs a project and keeps the run in the store, in an order that survives a crash.
import { setTimeout as sleep } from 'node:timers/promises';
import { problemOf } from '../base/errors.ts';
import { kindOf } from '../checks/registry.ts';
import { writeEvidence } from '../evidence/files.ts';
import { executePlan } from '../runs/execute.ts';
import { InputStamps } from '../runs/input-stamps.ts';
import { keepTotals } from '../runs/keep-totals.ts';
import { type Plan, planRun, type RunRequest } from '../runs/plan.ts';
import { type Run, type RunProgress, type RunSummary, summaryOf, testKey } from '../runs/run.ts';
import { storeError } from './errors.ts';
import { runsAtWork, tidyStore } from './housekeeping.ts';
import { keepChanges } from './previous-results.ts';
import { ensureProject } from './projects.ts';
import { requireRoom } from './reserve.ts';
import { abandonRun, beginRun, evidenceFolder, finaliseRun, finishRun, testHistory } from './runs.ts';
import type { Store } from './store.ts';

const QUEUE_POLL_MS = 250;

export interface RunObserver {
  signal?: AbortSignal;
  onProgress?(progress: RunProgress, run: RunSummary): void;
  /** Another run of the project is under way, and this one will follow it. */
  onWaiting?(): void;
  /** The run has started, finished, been finalised or been abandoned. */
  onChanged?(run: RunSummary): void;
  /** The run is committed. Fingerprints and totals are still to come. */
  onFinished?(run: Run): void;
  /** If the run is large, they wait for this. */
  untilDrawn?(): Promise<void>;
}

async function takeTurn(store: Store, run: Run, { signal, onWaiting }: RunObserver): Promise<void> {
  for (let attempt = 0; !beginRun(store, run); attempt++) {
    if (attempt === 1) onWaiting?.();
    if (attempt > 0) await sleep(QUEUE_POLL_MS, undefined, { signal });
    tidyStore(store);
    run.startedAt = new Date().toISOString();
  }
}

/** By test. They are taken before any file is read, so that a change during the run also outdates its results. */
async function stampInputs({ pairs, scope }: Plan): Promise<Map<string, string | undefined>> {
  const stamps = new InputStamps();
  const byTest = new Map<string, string | undefined>();
  for (const { pair, tests } of pairs) {
    for (const test of tests)
      byTest.set(testKey({ pairId: pair.id, testId: test.id }), await stamps.of(pair, test, scope));
  }
  return byTest;
}

/** Runs a project and keeps the run. Each test's evidence is on the disk before the run is committed. */
export async function recordRun(store: Store, request: RunRequest, observer: RunObserver = {}): Promise<Run> {
  const { signal, onProgress, onChanged } = observer;
  const plan = await planRun(request);
  const { id, projectId, asOf } = plan.run;
  ensureProject(store, { ...request.project, id: projectId });
  requireRoom(store.home);
  runsAtWork.add(id);
  try {
    await takeTurn(store, plan.run, observer);
    onChanged?.(summaryOf(plan.run));
    const stamps = await stampInputs(plan);
    const run = await executePlan(plan, {
      kindOf,
      signal,
      recorded: true,
      untilDrawn: observer.untilDrawn,
      onProgress: onProgress && ((progress) => onProgress(progress, plan.run)),
      history: (pairId, testId) => testHistory(store, { projectId, pairId, testId }, new Date(asOf)),
      keep: (index, evidence, { session }) =>
        writeEvidence(session, evidence, evidenceFolder(store, id, index)).catch((error) => {
          throw storeError(error, store.home);
        }),
      finalise: request.skipTotals
        ? undefined
        : (finished, context) => keepTotals(finished, context, (index) => evidenceFolder(store, id, index)),
      onFinished(finished) {
        const tests = finished.tests.map((result) => ({ ...result, inputStamp: stamps.get(testKey(result)) }));
        finishRun(store, { ...finished, tests });
        onChanged?.(summaryOf(finished));
        observer.onFinished?.(finished);
      },
    });
    await keepChanges(store, run, signal);
    finaliseRun(store, id, run.sources);
    onChanged?.(summaryOf(run));
    return run;
  } catch (error) {
    const state = problemOf(error).code === 'cancelled' ? 'cancelled' : 'interrupted';
    if (abandonRun(store, id, state)) onChanged?.({ ...summaryOf(plan.run), state, settled: true });
    throw error;
  } finally {
    runsAtWork.delete(id);
    tidyStore(store);
  }
}
