// The calls that start, cancel, list and delete runs, and the runs that are under way.
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { libraryOf } from '../results/library.ts';
import type { RunRequest } from '../runs/plan.ts';
import type { Run } from '../runs/run.ts';
import { latestWithRuns, withFilesChecked } from '../store/current-results.ts';
import { deleteRuns, diskUse, prunable, tidyStore } from '../store/housekeeping.ts';
import { projectFolder } from '../store/projects.ts';
import { type RunObserver, recordRun } from '../store/record-run.ts';
import { latestResults, listRuns, testHistory } from '../store/runs.ts';
import { endpoint, type Host, projectInput } from './endpoint.ts';

interface Active {
  projectId: string;
  stop: AbortController;
  /** Aborted when the window has drawn the result. */
  drawing: AbortController;
  over: Promise<unknown>;
}

/** A window that was closed, or turned to another screen, never says that it has drawn. */
const LONGEST_DRAWING_MS = 3000;

/** This process's runs that are not yet finalised, by id. */
const active = new Map<string, Active>();

/** Runs a project and gives the run as soon as it is committed. Fingerprints and totals follow in the background. */
export function startRun(
  host: Host,
  request: Omit<RunRequest, 'folder'>,
  { signal, onWaiting }: Pick<RunObserver, 'signal' | 'onWaiting'> = {},
): Promise<Run> {
  const stop = new AbortController();
  const drawing = new AbortController();
  const untilDrawn = (): Promise<void> =>
    sleep(LONGEST_DRAWING_MS, undefined, { signal: AbortSignal.any([drawing.signal, stop.signal]) }).catch(() => {});
  return new Promise((resolve, reject) => {
    let runId = '';
    const observer: RunObserver = {
      signal: signal ? AbortSignal.any([signal, stop.signal]) : stop.signal,
      onWaiting,
      onFinished: resolve,
      untilDrawn: request.trigger === 'window' ? untilDrawn : undefined,
      onProgress: (progress, { id, projectId }) => host.emit('runs.progress', { ...progress, runId: id, projectId }),
      onChanged(run) {
        runId = run.id;
        active.set(runId, { projectId: run.projectId, stop, drawing, over });
        host.emit('runs.changed', run);
      },
    };
    const over = recordRun(host.store, { ...request, folder: projectFolder(host.store, request.project.id) }, observer)
      .catch(reject)
      .finally(() => active.delete(runId));
  });
}

/** Stops the chosen runs, and waits until they have let go of their files. */
export async function stopRuns(chosen: (run: { id: string; projectId: string }) => boolean): Promise<void> {
  const stopping = [...active].filter(([id, { projectId }]) => chosen({ id, projectId })).map(([, run]) => run);
  for (const { stop } of stopping) stop.abort();
  await Promise.all(stopping.map(({ over }) => over));
}

const ofRun = z.object({ id: z.string() });
const ofProject = z.object({ projectId: z.string() });
const ids = z.array(z.string()).optional();

export const runsEndpoints = {
  'runs.start': endpoint(
    z.object({ project: projectInput, only: z.object({ pairs: ids, tests: ids }).optional() }),
    ({ project, only }, context) =>
      startRun(
        context,
        { project, only, trigger: 'window' },
        { signal: context.signal, onWaiting: () => context.onProgress({ stage: 'Waiting for another run' }) },
      ),
  ),
  'runs.cancel': endpoint(ofRun, ({ id }) => stopRuns((run) => run.id === id)),
  'runs.drawn': endpoint(ofRun, ({ id }) => active.get(id)?.drawing.abort()),
  'runs.get': endpoint(ofRun, ({ id }, { store }) => libraryOf(store).run(id).run),
  'runs.list': endpoint(ofProject, ({ projectId }, { store }) => {
    tidyStore(store);
    return listRuns(store, projectId);
  }),
  'runs.latest': endpoint(ofProject, ({ projectId }, { store }) => latestResults(store, projectId)),
  /** The latest results whose files have changed. It is asked apart from `runs.latest`, since a disk may be slow. */
  'runs.filesChanged': endpoint(ofProject, async ({ projectId }, { store }) => {
    const latest = await withFilesChecked(store, projectId, latestWithRuns(store, projectId));
    return latest.flatMap(({ run, result, filesChanged }) =>
      filesChanged ? [{ runId: run.id, index: result.index }] : [],
    );
  }),
  'runs.testHistory': endpoint(ofProject.extend({ pairId: z.string(), testId: z.string() }), (test, { store }) =>
    testHistory(store, test),
  ),
  'runs.delete': endpoint(ofRun, async ({ id }, { store }) => {
    await stopRuns((run) => run.id === id);
    await libraryOf(store).release();
    deleteRuns(store, [id]);
  }),
  'runs.diskUse': endpoint(ofProject, ({ projectId }, { store }) =>
    diskUse(
      store,
      listRuns(store, projectId).map((run) => run.id),
    ),
  ),
  /** Gives what it deleted or, with `preview`, what it would delete. */
  'runs.prune': endpoint(
    ofProject.extend({ keep: z.int().min(0), preview: z.boolean().optional() }),
    async ({ projectId, keep, preview }, { store }) => {
      const sizes = (await diskUse(store, prunable(store, projectId, keep))).runs;
      if (!preview) await libraryOf(store).release();
      // A run may have been signed meanwhile.
      const doomed = prunable(store, projectId, keep).filter((id) => id in sizes);
      if (!preview) deleteRuns(store, doomed);
      return { runs: doomed.length, bytes: doomed.reduce((sum, id) => sum + (sizes[id] ?? 0), 0) };
    },
  ),
};
