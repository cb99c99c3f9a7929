// The one place that decides whether a stored result still speaks for its test. It loads in the window too.
import { countRecords } from '../evidence/records.ts';
import { type Acceptance, hasExpired } from '../project/acceptance.ts';
import type { Pair, Project, Test } from '../project/project.ts';
import type { Variables } from '../project/variables.ts';
import type { Run, TestResult } from './run.ts';
import { definitionText } from './test-definition.ts';

export interface DefinedTest {
  project: Project;
  pair: Pair;
  test: Test;
}

/** A result with the run that holds it. */
export interface PastResult {
  run: Run;
  result: TestResult;
  /** Whether a file that it read has changed since. Only the core can look: see input-stamps.ts. */
  filesChanged?: boolean;
}

export type Outdated = 'edited' | 'acceptances' | 'files';

export const OUTDATED_WORDS: Record<Outdated, string> = {
  edited: 'Edited since it last ran',
  acceptances: 'Accepted differences have changed or expired since it last ran',
  files: 'A file has changed since it last ran',
};

export interface ResultCheck {
  /** Absent if the result is current. */
  outdated?: Outdated;
  /** The values that `--var` gave a current result in place of the project's, if they bear on it. */
  overrides?: Variables;
}

/** The test behind a result, as it was run. */
export function testAsRun({ run: { project }, result }: PastResult): DefinedTest | undefined {
  const pair = project.pairs.find(({ id }) => id === result.pairId);
  const test = pair?.tests.find(({ id }) => id === result.testId);
  return pair && test && { project, pair, test };
}

/** The variables that a result was made with. */
export function variablesAsRun({ run, result }: PastResult): Variables {
  return { ...run.variables, ...result.origin?.overrides };
}

function textOf({ project, pair, test }: DefinedTest, variables = project.variables ?? {}): string {
  return definitionText(project, variables, pair, test);
}

/** Whether two results were made under one definition and with the same values of its variables. */
export function sameDefinition(a: PastResult, b: PastResult): boolean {
  const [testA, testB] = [testAsRun(a), testAsRun(b)];
  return !!testA && !!testB && textOf(testA, variablesAsRun(a)) === textOf(testB, variablesAsRun(b));
}

function checkDefinition(now: DefinedTest, then: DefinedTest, used: Variables): ResultCheck {
  const [textNow, textAsRun] = [textOf(now), textOf(then, used)];
  if (textNow === textAsRun) return {};
  if (textNow !== textOf(then)) return { outdated: 'edited' };
  // The project is as it was, so the run was given other values. Those count that make a difference to this test.
  const own = then.project.variables ?? {};
  const overrides = Object.entries(used).filter(([name, value]) => textOf(then, { ...own, [name]: value }) !== textNow);
  return { overrides: Object.fromEntries(overrides) };
}

function inForce({ accepted = [] }: Pair, day: Date): Acceptance[] {
  return accepted.filter((acceptance) => !hasExpired(acceptance, day));
}

function includesAll(held: readonly Acceptance[], wanted: readonly Acceptance[]): boolean {
  const digestsById = new Map(held.map(({ id, digests }) => [id, digests]));
  return wanted.every(({ id, digests }) => digestsById.get(id) === digests);
}

function acceptancesAsRun(past: PastResult): Acceptance[] {
  const then = testAsRun(past);
  return then ? inForce(then.pair, new Date((past.result.origin ?? past.run).asOf)) : [];
}

function acceptancesDiffer(pair: Pair, past: PastResult, today: Date): boolean {
  const { rows, layout } = past.result;
  const hasNothingToAccept = !rows || (layout && countRecords(layout) === 0);
  if (hasNothingToAccept) return false;
  const [now, then] = [inForce(pair, today), acceptancesAsRun(past)];
  return !includesAll(now, then) || !includesAll(then, now);
}

/** Whether a result has accepted differences, and was judged with an acceptance that the pair no longer has. */
export function restsOnWithdrawn({ accepted = [] }: Pair, past: PastResult): boolean {
  return Boolean(past.result.rows?.accepted) && !includesAll(accepted, acceptancesAsRun(past));
}

/** A result is current while its test's definition, the acceptances in force and its files are as they were. */
export function checkResult(now: DefinedTest, past: PastResult, today = new Date()): ResultCheck {
  const then = testAsRun(past);
  if (!then) return { outdated: 'edited' };
  const definition = checkDefinition(now, then, variablesAsRun(past));
  if (definition.outdated) return definition;
  if (acceptancesDiffer(now.pair, past, today)) return { outdated: 'acceptances' };
  return past.filesChanged ? { outdated: 'files' } : definition;
}

/** Such as `Period = 2026-11, Limit = 5`. */
export function overridesText(overrides: Variables): string {
  return Object.entries(overrides)
    .map(([name, value]) => `${name} = ${value}`)
    .join(', ');
}
