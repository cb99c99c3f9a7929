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
import { type Run, type RunProgress, type SourceRecord, tally } from './run.ts';
import { datasetsOf, type Finished, planStep, runPair, type Step } from './run-pair.ts';
import { seriesOf } from './series.ts';
import { describeSources, fingerprintSources } from './source-records.ts';
import { untestedResult } from './untested.ts';

/** Reading a source of more rows again takes long enough to delay the window's first page. */
const LARGE_ROWS = 10_000;

const OPENING: Progress = { stage: 'Opening' };

type PlannedPair = Plan['pairs'][number];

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

/** One run of a plan, which gathers its results pair by pair. */
class Execution {
  readonly run: Run;
  readonly #plan: Plan;
  readonly #options: ExecuteOptions;
  readonly #count: { done: number; total: number };
  #latest: Progress = OPENING;

  constructor(plan: Plan, options: ExecuteOptions) {
    this.run = { ...plan.run, inputs: [], tests: [], sources: [] };
    this.#plan = plan;
    this.#options = options;
    this.#count = { done: 0, total: plan.pairs.reduce((sum, { tests }) => sum + tests.length, 0) };
    log('run', { trigger: this.run.trigger, pairs: plan.pairs.length, tests: this.#count.total });
  }

  /** Runs a pair in a session of its own, and again in another if its steps guessed wrongly. */
  async runPair(planned: PlannedPair): Promise<void> {
    const { pair, tests } = planned;
    const { signal, kindOf, generate } = this.#options;
    const { scope } = this.#plan;
    signal?.throwIfAborted();
    if (tests.length === 0) {
      this.run.tests.push(untestedResult(pair, this.run.tests.length));
      return this.#finishIfLast(planned);
    }
    const onProgress = (progress: Progress): void => this.#report(planned, progress);
    onProgress(OPENING);
    const steps = tests.map((test) => planStep(test, kindOf));
    const refs = steps.flatMap((step) => datasetsOf(step, pair).map(({ ref }) => ref));
    const access = await datasetAccess([...new Set([pair.master, pair.compared, ...refs])], scope);
    this.run.inputs = [...new Set([...this.run.inputs, ...access.files])];

    const attempt = (guesses?: Guesses): Promise<boolean> =>
      Session.with({ ...access, signal, onProgress: this.#options.onProgress && onProgress }, (session) =>
        this.#attempt(session, planned, steps, guesses),
      );
    if (await attempt(!generate && mayGuess(pair, tests, scope) ? { areMade: false } : undefined)) return;
    // Its one test is to be done again.
    this.#count.done--;
    await attempt();
  }

  #report({ pair }: PlannedPair, progress: Progress): void {
    this.#latest = progress;
    if (this.run.state !== 'running') return;
    this.#options.onProgress?.({ ...progress, ...this.#count, pairId: pair.id, pair: pair.name });
  }

  /** Gives false, and adds nothing to the run, if the steps guessed and the guess did not hold. */
  async #attempt(session: Session, planned: PlannedPair, given: Step[], guesses?: Guesses): Promise<boolean> {
    const { run } = this;
    const { pair } = planned;
    const options = this.#options;
    const { scope } = this.#plan;
    const sources = new PairSources(session, scope, guesses);
    const series = new Map<string | undefined, string | undefined>();
    const history = (test: Test): PastOutcome[] => {
      series.set(test.id, seriesOf(test, pair, scope));
      return (options.history?.(pair.id, test.id ?? '') ?? []).filter((past) => past.series === series.get(test.id));
    };
    const { recorded, countsOnly } = options;
    const settings = { project: run.project, scope, asOf: new Date(run.asOf), recorded, countsOnly };
    const context = Object.assign(pairContext({ ...settings, session, pair, history }, sources), { pair });
    const steps = await generatedSteps(given, context, options);
    this.#count.total += steps.length - given.length;

    const finished = await runPair(steps, context, sources, {
      firstIndex: run.tests.length,
      keep: (index, evidence, own) => options.keep(index, evidence, own, run),
      onTestDone: () => {
        this.#count.done++;
        this.#report(planned, this.#latest);
      },
    });
    // A comparison that has evidence has read every row, which proves the guesses.
    const held = finished[0]?.evidence !== undefined;
    if (guesses?.areMade) log('guesses', { held });
    if (guesses?.areMade && !held) return false;

    const results = finished.map(({ result }) => result);
    for (const result of results) if (series.get(result.testId)) result.series = series.get(result.testId);
    const records = await describeSources(pair.id, sources, results);
    run.tests.push(...results);
    run.sources.push(...records);
    this.#finishIfLast(planned);
    if (recorded) await this.#finalise(finished, context, sources, records);
    return true;
  }

  #finishIfLast(planned: PlannedPair): void {
    if (planned !== this.#plan.pairs.at(-1)) return;
    const { run } = this;
    Object.assign(run, { state: 'finished', finishedAt: new Date().toISOString() }, tally(run.tests));
    log('verdict', { status: run.status, tests: run.tests.length });
    this.#options.onFinished?.(run);
  }

  /** Takes a pair's fingerprints and totals. The verdict stands whatever becomes of this work. */
  async #finalise(
    finished: Finished[],
    context: PairContext,
    sources: PairSources,
    records: SourceRecord[],
  ): Promise<void> {
    const { untilDrawn, finalise } = this.#options;
    const isLarge = records.some(({ rows = 0 }) => rows > LARGE_ROWS);
    if (this.run.state === 'finished' && isLarge) await untilDrawn?.();
    const finalising = finalise?.(finished, context).catch(() => {});
    const [fingerprints] = await Promise.all([fingerprintSources(sources), finalising]);
    for (const [i, record] of records.entries()) record.fingerprint = fingerprints[i];
  }
}

/** Runs a plan, a pair at a time. Gives the run once it is finalised. */
export async function executePlan(plan: Plan, options: ExecuteOptions): Promise<Run> {
  const execution = new Execution(plan, options);
  for (const pair of plan.pairs) await execution.runPair(pair);
  return { ...execution.run, settled: true };
}
