// Starts and cancels runs, and holds the progress and the latest results of the open project.
import { produce } from 'immer';
import { create } from 'zustand';
import { type Problem, problemOf } from '../../core/base/errors.ts';
import { SIDES } from '../../core/base/sides.ts';
import { countRecords } from '../../core/evidence/records.ts';
import type { Acceptance } from '../../core/project/acceptance.ts';
import type { Pair } from '../../core/project/project.ts';
import type { Run, RunProgress, RunSummary, Selection } from '../../core/runs/run.ts';
import { call, type OutputOf } from '../api.ts';
import { attemptInBackground } from '../app/attempt.ts';
import { navigate, pairIdOf, useRoute } from '../app/navigation.ts';
import { datasetName } from '../project/names.ts';
import { keyNewPairs, pairsToKey } from '../project/new-pair.ts';
import { setOption } from '../project/set-option.ts';
import { currentProject, editPair, useProjectState } from '../project/store.ts';
import { STATUSES, toast } from '../ui/index.ts';
import { dismissTopic } from '../ui/overlays/toast.tsx';
import { reportDrawn } from './report-drawn.ts';

/** The topic of toasts that ask for a run. */
export const NEXT_RUN = 'next-run';

const PROGRESS_MS = 200;

export type LatestResult = OutputOf<'runs.latest'>[number];

export interface ActiveRun {
  projectId: string;
  only?: Selection;
  startedAt: number;
  progress?: RunProgress;
  /** How often its progress has been drawn. Whatever moves during a run moves by this. */
  beats: number;
  /** Another run of the project had to end first. */
  waiting?: boolean;
  controller: AbortController;
}

interface RunState {
  /** The run that this window started, while it lasts. */
  active?: ActiveRun;
  /** Why the last run could not start or finish. */
  problem?: Problem;
  /** The newest result of each test of the open project. */
  latest: LatestResult[];
  /** The runs that those results are from, by id. */
  runs: Record<string, Run>;
}

export const useRunState = create<RunState>(() => ({ latest: [], runs: {} }));

/** Watches the active run, if it is the open project's and, given a pair, takes that in. */
function useWatched<T>(pairId: string | undefined, pick: (run?: ActiveRun) => T): T {
  const projectId = useProjectState(({ project }) => project?.id);
  return useRunState(({ active }) => {
    const covers = !pairId || (active?.only?.pairs?.includes(pairId) ?? true);
    return pick(active?.projectId === projectId && covers ? active : undefined);
  });
}

/** Its caller is drawn again at every beat of progress, so lists use the two hooks below. */
export function useActiveRun(pairId?: string): ActiveRun | undefined {
  return useWatched(pairId, (run) => run);
}

export function useIsRunning(): boolean {
  return useWatched(undefined, (run) => run !== undefined);
}

/** Whether the run has come to this pair. */
export function useIsAtPair(pairId: string): boolean {
  return useWatched(pairId, (run) => run?.progress?.pairId === pairId);
}

export type Latest = Pick<RunState, 'latest' | 'runs'>;

export async function readLatest(projectId: string): Promise<Latest> {
  const latest = await call('runs.latest', { projectId });
  const runs = await Promise.all([...new Set(latest.map(({ runId }) => runId))].map((id) => call('runs.get', { id })));
  return { latest, runs: Object.fromEntries(runs.map((run) => [run.id, run])) };
}

let refreshes = 0;
let shown = 0;

/** Reads the open project's latest results again. */
export async function refreshLatest(): Promise<void> {
  const projectId = useProjectState.getState().project?.id;
  const refresh = ++refreshes;
  const found = projectId && (await attemptInBackground(() => readLatest(projectId)));
  if (!found || refresh < shown || projectId !== useProjectState.getState().project?.id) return;
  shown = refresh;
  useRunState.setState(found);
}

/** For a run of the open project that has changed. The verdict of this window's own is left to {@link startRun}. */
export function followRun({ state, trigger, settled }: RunSummary): void {
  const isAwaited = trigger === 'window' && !settled && useRunState.getState().active;
  if (state === 'finished' && !isAwaited) void refreshLatest();
}

/**
 * Repeats a change of acceptances that the core has made, in the window's copies of the project and of the run. Both
 * change together, or the result would show as outdated until the run is read again.
 */
export function followAcceptances(runId: string, pairId: string, revise: (held: Acceptance[]) => Acceptance[]): void {
  const apply = (pair: Pair): void => {
    const accepted = revise(pair.accepted ?? []);
    setOption(pair, 'accepted', accepted.length > 0 ? accepted : undefined);
  };
  editPair(pairId, apply);
  useRunState.setState(({ runs }) => ({
    runs: produce(runs, (draft) => {
      const pair = draft[runId]?.project.pairs.find(({ id }) => id === pairId);
      if (pair) apply(pair);
    }),
  }));
}

function change(part: Partial<ActiveRun>): void {
  useRunState.setState(({ active }) => ({ active: active && { ...active, ...part } }));
}

/** The core opens and lists a lone result while the window draws its verdict. If that fails, the screen says why. */
function openAhead({ id, tests }: Run): void {
  if (tests.length !== 1 || !tests[0]?.layout) return;
  const address = { runId: id, index: 0 };
  call('results.shapes', address).catch(() => {});
  call('results.page', { ...address, view: {}, start: 0, count: 0 }).catch(() => {});
}

/** Whether a grid of the run's mismatches is about to show. It then says for itself when it is drawn. */
function opensGrid({ tests }: Run): boolean {
  const layout = tests.length === 1 ? tests[0]?.layout : undefined;
  return useRoute.getState().screen === 'results' && layout !== undefined && !layout.match && countRecords(layout) > 0;
}

function announce(run: Run): void {
  const { screen } = useRoute.getState();
  const inView =
    useProjectState.getState().project?.id === run.projectId &&
    ['results', 'overview', 'tests', 'monitors', 'history'].includes(screen);
  if (inView || !run.status) return;
  const show = { label: 'Show', run: () => navigate({ screen: 'run', runId: run.id }) };
  toast(`${run.project.name}: ${STATUSES[run.status].label}`, { status: run.status, action: show });
}

/** Runs the open project as it stands, or a part of it, without leaving the screen. Gives the run if it finished. */
export async function startRun(only?: Selection): Promise<Run | undefined> {
  if (useRunState.getState().active) {
    toast('Another run is under way.', { action: { label: 'Cancel it', run: cancelRun } });
    return undefined;
  }
  dismissTopic(NEXT_RUN);
  const project = currentProject();
  const controller = new AbortController();
  useRunState.setState({
    active: { projectId: project.id, only, startedAt: Date.now(), beats: 0, controller },
    problem: undefined,
  });
  // Progress is drawn at a steady, slow beat: with no graphics card, each frame takes processor time from the run.
  let progress: RunProgress | undefined;
  let beats = 0;
  const stop = window.tieout.on('runs.progress', (latest) => {
    if (latest.projectId === project.id) progress = latest;
  });
  const beat = setInterval(() => change({ progress, beats: ++beats }), PROGRESS_MS);
  try {
    if (project.connections && !(await (await import('../connections/index.ts')).askForPasswords(project, only?.pairs)))
      return undefined;
    // React draws at the first `await`. With none before the call, the core is at work meanwhile.
    const unkeyed = pairsToKey(only?.pairs);
    if (unkeyed.length > 0) await keyNewPairs(unkeyed, controller.signal);
    const open = useProjectState.getState().project;
    const run = await call(
      'runs.start',
      { project: open?.id === project.id ? open : project, only },
      { signal: controller.signal, onProgress: () => change({ waiting: true }) },
    );
    openAhead(run);
    await refreshLatest();
    if (!opensGrid(run)) reportDrawn(run.id);
    announce(run);
    return run;
  } catch (error) {
    const problem = problemOf(error);
    if (problem.code === 'cancelled') toast('The run was cancelled.', { status: 'cancelled' });
    else useRunState.setState({ problem });
    return undefined;
  } finally {
    stop();
    clearInterval(beat);
    useRunState.setState({ active: undefined });
  }
}

/** Runs one pair, and shows its results. */
export async function runPair(pairId: string): Promise<Run | undefined> {
  const { pairs, monitorGroups } = currentProject();
  const pair = pairs.find(({ id }) => id === pairId);
  if (!SIDES.some((side) => datasetName(pair?.[side]))) {
    navigate({ screen: 'datasets', pairId });
    toast('Choose the data to compare first.', { topic: NEXT_RUN });
    return undefined;
  }
  const route = useRoute.getState();
  if (route.screen !== 'results' || pairIdOf(route) !== pairId) navigate({ screen: 'results', pairId });
  return startRun(pairs.length > 1 || monitorGroups?.length ? { pairs: [pairId] } : undefined);
}

export function cancelRun(): void {
  useRunState.getState().active?.controller.abort();
}
