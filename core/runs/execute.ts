// Runs a plan from its first pair to its verdict, then takes fingerprints and totals.
import { log } from '../base/log.ts';
import { type Progress, Session } from '../base/session.ts';
import { SIDES } from '../base/sides.ts';
import type { PairContext, PastOutcome, RunnableKind } from '../checks/test-kind.ts';
import { datasetAccess } from '../datasets/open.ts';
import type { Evidence } from '../evidence/layout.ts';
import { datasetsRead } from '../project/dataset.ts';
import { withTestIds } from '../project/ids.ts';
import type { Pair, Test } from '../project/project.ts';
import type { Guesses } from '../shaping/step.ts';
import type { DatasetScope } from '../sources/context.ts';
import { PairSources, pairContext } from './pair-context.ts';
import type { Plan } from './plan.ts';
import { type Run, type RunProgress, tally } from './run.ts';
import { datasetsOf, type Finished, type PairHooks, planStep, runPair, type Step } from './run-pair.ts';
import { seriesOf } from './series.ts';
import { describeSources, fingerprintSources } from './source-records.ts';
import { untestedResult } from './untested.ts';

/** Reading a source of more rows again takes long enough to delay the window's first page. */
const LARGE_ROWS = 10_000;

export interface ExecuteOptions {
  kindOf(type: string): RunnableKind;
  /** The run will be looked at later: its evidence is fuller, and its sources are fingerprinted. */
  recorded: boolean;
  countsOnly?: PairContext['countsOnly'];
  signal?: AbortSignal;
  onProgress?(progress: RunProgress): void;
  /** Takes what it needs from a test's evidence. If it throws, the test is Error. */
  keep(index: number, evidence: Evidence, context: PairContext, run: Run): Promise<void>;
  history?(pairId: string, testId: string): PastOutcome[];
  /** Makes a pair's tests from its data, in place of the planned ones. */
  generate?(context: PairContext): Promise<Test[]>;
  /** Called as soon as the last test has its result, before the last pair is finalised. */
  onFinished?(run: Run): void;
  /** Holds back the work that follows the verdict of a large run, while that is being shown. */
  untilDrawn?(): Promise<void>;
  /** Work that no verdict waits for. It is called for each pair while its sources are still open. */
  finalise?(finished: Finished[], context: PairContext): Promise<void>;
}

async function generatedSteps(planned: Step[], context: PairContext, options: ExecuteOptions): Promise<Step[]> {
  if (!options.generate) return planned;
  try {
    const tests = withTestIds(await options.generate(context));
    context.pair.tests = tests;
    return tests.map((test) => planStep(test, options.kindOf));
  } catch (error) {
    return planned.map(({ test }) => ({ test, error }));
  }
}

/** Only the row comparison is sure to read every row. A second run must also be cheap, which it is not from a database. */
function mayGuess(pair: Pair, tests: readonly Test[], { project }: DatasetScope): boolean {
  const readsFiles = SIDES.flatMap((side) => datasetsRead(project, pair[side])).every(({ connection }) => !connection);
  return readsFiles && tests.length === 1 && tests[0]?.type === 'compare';
}

/** Runs a plan, a pair at a time, each in a session of its own. Gives the run once it is finalised. */
export async function executePlan({ run: blank, scope, pairs }: Plan, options: ExecuteOptions): Promise<Run> {
  const { signal, recorded, countsOnly } = options;
  const run: Run = { ...blank, inputs: [], tests: [], sources: [] };
  const everyPair = { project: run.project, scope, asOf: new Date(run.asOf), recorded, countsOnly };
  const keep: PairHooks['keep'] = (index, evidence, context) => options.keep(index, evidence, context, run);
  const count = { done: 0, total: pairs.reduce((sum, { tests }) => sum + tests.length, 0) };
  const finishAfter = (position: number): void => {
    if (position < pairs.length - 1) return;
    Object.assign(run, { state: 'finished', finishedAt: new Date().toISOString() }, tally(run.tests));
    log('verdict', { status: run.status, tests: run.tests.length });
    options.onFinished?.(run);
  };

  log('run', { trigger: run.trigger, pairs: pairs.length, tests: count.total });
  for (const [position, { pair, tests }] of pairs.entries()) {
    signal?.throwIfAborted();
    if (tests.length === 0) {
      run.tests.push(untestedResult(pair, run.tests.length));
      finishAfter(position);
      continue;
    }
    let latest: Progress = { stage: 'Opening' };
    const onProgress = (progress: Progress): void => {
      latest = progress;
      if (run.state === 'running') options.onProgress?.({ ...progress, ...count, pairId: pair.id, pair: pair.name });
    };
    const onTestDone = (): void => {
      count.done++;
      onProgress(latest);
    };
    onProgress(latest);
    const planned = tests.map((test) => planStep(test, options.kindOf));
    const refs = planned.flatMap((step) => datasetsOf(step, pair).map(({ ref }) => ref));
    const access = await datasetAccess([...new Set([pair.master, pair.compared, ...refs])], scope);
    run.inputs = [...new Set([...run.inputs, ...access.files])];

    /** Gives false if the steps guessed, and the pair must run again without that. */
    const runIn = async (session: Session, guesses?: Guesses): Promise<boolean> => {
      const sources = new PairSources(session, scope, guesses);
      const series = new Map<string | undefined, string | undefined>();
      const history = (test: Test): PastOutcome[] => {
        series.set(test.id, seriesOf(test, pair, scope));
        return (options.history?.(pair.id, test.id ?? '') ?? []).filter((past) => past.series === series.get(test.id));
      };
      const context = Object.assign(pairContext({ ...everyPair, session, pair, history }, sources), { pair });
      const steps = await generatedSteps(planned, context, options);
      count.total += steps.length - planned.length;
      const finished = await runPair(steps, context, sources, { firstIndex: run.tests.length, keep, onTestDone });
      // A comparison that has evidence has read every row, which proves the guesses.
      const held = finished[0]?.evidence !== undefined;
      if (guesses?.areMade) log('guesses', { held });
      if (guesses?.areMade && !held) return false;
      const results = finished.map(({ result }) => result);
      for (const result of results) if (series.get(result.testId)) result.series = series.get(result.testId);
      const records = await describeSources(pair.id, sources, results);
      run.tests.push(...results);
      run.sources.push(...records);
      finishAfter(position);
      if (!recorded) return true;
      const isLarge = records.some(({ rows = 0 }) => rows > LARGE_ROWS);
      if (run.state === 'finished' && isLarge) await options.untilDrawn?.();
      // The verdict stands whatever becomes of this work.
      const finalising = options.finalise?.(finished, context).catch(() => {});
      const [fingerprints] = await Promise.all([fingerprintSources(sources), finalising]);
      for (const [i, record] of records.entries()) record.fingerprint = fingerprints[i];
      return true;
    };
    const sessionOptions = { ...access, signal, onProgress: options.onProgress && onProgress };
    const guesses = !options.generate && mayGuess(pair, tests, scope) ? { areMade: false } : undefined;
    if (await Session.with(sessionOptions, (session) => runIn(session, guesses))) continue;
    // Its one test is to be done again.
    count.done--;
    await Session.with(sessionOptions, runIn);
  }
  return { ...run, settled: true };
}
