// Runs the tests of one pair, and turns their outcomes into results.
import { problemOf } from '../base/errors.ts';
import { keyword, log } from '../base/log.ts';
import { SIDES, type Side } from '../base/sides.ts';
import { checkedSide } from '../catalogue/checked-side.ts';
import { type LeftOutJudge, leftOutJudge } from '../checks/left-out/judge.ts';
import type { Outcome } from '../checks/outcome.ts';
import type { PairContext, RunnableKind } from '../checks/test-kind.ts';
import { findUnchecked } from '../checks/unchecked/find.ts';
import { type Reads, trackReads } from '../checks/unchecked/reads.ts';
import { withLeftOut, withUnchecked } from '../checks/verdict.ts';
import type { Evidence } from '../evidence/layout.ts';
import { AbsentSheet } from '../formats/absent-sheet.ts';
import type { DatasetRef } from '../project/dataset.ts';
import type { Identified } from '../project/ids.ts';
import type { Pair, Test } from '../project/project.ts';
import { validated } from '../project/validate.ts';
import { lookupsOf } from '../sources/source.ts';
import type { Opened, PairSources } from './pair-context.ts';
import type { TestResult } from './run.ts';
import { absentSheetOutcome, withoutComparedSheets, withoutRepeats } from './workbook-coverage.ts';

/** A test with its kind, or with the reason that it cannot run. */
export type Step = { test: Identified<Test>; kind: RunnableKind } | { test: Identified<Test>; error: unknown };

/** A test that has run. Its evidence can be queried for as long as the pair's session is open. */
export interface Finished {
  result: TestResult;
  evidence?: Evidence;
}

export interface PairHooks {
  /** The index that the pair's first result takes. */
  firstIndex: number;
  keep(index: number, evidence: Evidence, context: PairContext): Promise<void>;
  onTestDone(): void;
}

export function planStep(test: Identified<Test>, kindOf: (type: string) => RunnableKind): Step {
  try {
    const kind = kindOf(test.type);
    return { kind, test: { ...validated(kind.schema, test, test.name ?? kind.name), id: test.id } as Step['test'] };
  } catch (error) {
    return { test, error };
  }
}

/** The datasets that a test rests on. */
export function datasetsOf(step: Step, pair: Pair): { ref: DatasetRef; side?: Side }[] {
  if ('error' in step) return [];
  const sides = step.kind.datasets === 2 ? SIDES : [checkedSide(pair, step.test.on)];
  return [
    ...sides.flatMap((side) => (pair[side] === undefined ? [] : [{ ref: pair[side], side }])),
    ...(step.test.dataset === undefined ? [] : [{ ref: step.test.dataset as DatasetRef }]),
  ];
}

function errorOutcome(error: unknown): Outcome {
  const problem = problemOf(error);
  return { status: 'error', reason: problem.message, problem };
}

/** A step with a context of its own, which notes what it reads. */
interface Prepared {
  step: Step;
  context: PairContext;
  reads: Reads;
}

async function prepare(step: Step, shared: PairContext): Promise<Prepared> {
  const { context, reads } = trackReads(shared);
  try {
    if ('kind' in step) await step.kind.prepare?.(step.test, context);
    return { step, context, reads };
  } catch (error) {
    return { step: { test: step.test, error }, context, reads };
  }
}

async function attempt({ step, context, reads }: Prepared, index: number, hooks: PairHooks): Promise<Outcome> {
  const run = async (): Promise<Outcome> => {
    if ('error' in step) throw step.error;
    const found = await step.kind.run(step.test, context);
    return withUnchecked(found, await findUnchecked(step, context, reads, found));
  };
  try {
    const outcome = await run().catch((error) => {
      if (!(error instanceof AbsentSheet)) throw error;
      return absentSheetOutcome(error, context, step.test.type === 'compare');
    });
    if (outcome.evidence) await hooks.keep(index, outcome.evidence, context);
    return outcome;
  } catch (error) {
    return errorOutcome(error);
  }
}

/** A test's outcome in the light of how much of its sources was read, which is known only when all tests have run. */
async function withCoverage(
  outcome: Outcome,
  opened: readonly Opened[],
  leftOutOf: LeftOutJudge,
  context: PairContext,
): Promise<Outcome> {
  if (outcome.status === 'error') return outcome;
  // A test that looked only at the header gets no verdict from a file that a later test found cut short.
  const fault = opened.find((one) => one.fault)?.fault;
  if (fault) return errorOutcome(fault);
  const read = opened.flatMap(({ side, source }) => (source ? [withoutComparedSheets(source, side, context)] : []));
  const lookups = opened.flatMap(({ source }) => (source ? lookupsOf(source) : [])).map((source) => ({ source }));
  const leftOut = withoutRepeats(await leftOutOf([...read, ...lookups]), context);
  return withLeftOut(outcome, [...(outcome.leftOut ?? []), ...leftOut]);
}

/** Runs the tests of one pair. One that fails to run is Error and the others go on; only cancelling throws. */
export async function runPair(
  planned: readonly Step[],
  context: PairContext & { pair: { id: string } },
  sources: PairSources,
  hooks: PairHooks,
): Promise<Finished[]> {
  const { pair, session } = context;
  const steps = await Promise.all(planned.map((step) => prepare(step, context)));
  const ran: { step: Step; outcome: Outcome; milliseconds: number }[] = [];
  for (const prepared of steps) {
    session.signal.throwIfAborted();
    const started = performance.now();
    const outcome = await attempt(prepared, hooks.firstIndex + ran.length, hooks);
    const { step } = prepared;
    const milliseconds = Math.round(performance.now() - started);
    ran.push({ step, outcome, milliseconds });
    const type = 'kind' in step ? keyword(step.kind.type) : undefined;
    log('test', { type, status: outcome.status, ms: milliseconds, examined: outcome.examined, ...outcome.rows });
    hooks.onTestDone();
  }
  session.signal.throwIfAborted();
  const leftOutOf = leftOutJudge(session, pair);
  const finished: Finished[] = [];
  for (const [i, { step, outcome, milliseconds }] of ran.entries()) {
    const opened = datasetsOf(step, pair).flatMap(({ ref, side }) => sources.find(ref, side) ?? []);
    const { evidence, ...found } = await withCoverage(outcome, opened, leftOutOf, context);
    const { id: testId, type, name, column } = step.test;
    const result: TestResult = {
      pair: pair.name,
      type,
      name,
      column: typeof column === 'string' ? column : undefined,
      ...found,
      index: hooks.firstIndex + i,
      pairId: pair.id,
      testId,
      layout: evidence?.layout,
      milliseconds,
    };
    finished.push({ result, evidence });
  }
  return finished;
}
