// What may change a test's verdict once it has one: its severity, what went unread or unchecked, and the
// differences that the user has accepted.

import * as z from 'zod';
import { must } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { counted } from '../base/words.ts';
import { type CompareOptions, compareOptions } from '../catalogue/entries/compare.ts';
import { worst } from '../catalogue/status.ts';
import { countRecords } from '../evidence/records.ts';
import { withoutAccepted } from '../evidence/without-accepted.ts';
import type { Acceptance } from '../project/acceptance.ts';
import type { Test } from '../project/project.ts';
import type { SideNames } from '../project/side-names.ts';
import type { Verdict } from '../project/threshold.ts';
import type { Variables } from '../project/variables.ts';
import type { LeftOutEntry, Outcome, Status } from './outcome.ts';
import { type Findings, judgeComparison } from './rows/verdict.ts';
import type { PairContext } from './test-kind.ts';

const compareOptionsSchema = z.object(compareOptions);

/** The options of Compare among those of any test whose outcome has `rows`. */
export function compareOptionsOf(test: Test): CompareOptions {
  return compareOptionsSchema.parse(test);
}

/** A test whose `severity` is `warning` never fails. */
export function softened<S extends Status>(status: S, { severity }: Test): S | 'warning' {
  return status === 'failed' && severity === 'warning' ? 'warning' : status;
}

function withWarnings<Found extends Outcome>(outcome: Found, sentences: string[]): Found {
  const reason = [outcome.reason.replace(/\.$/, ''), ...sentences].join('. ');
  return { ...outcome, status: worst([outcome.status, 'warning']), reason };
}

/** The outcome with the sentences added to its reason. If there are any, it is Warning at best. */
export function withUnchecked<Found extends Outcome>(outcome: Found, unchecked: string[] = []): Found {
  return unchecked.length === 0 ? outcome : withWarnings({ ...outcome, unchecked }, unchecked);
}

/** The outcome with its list of what was left out. If any entry has a warning, it is Warning at best and says why. */
export function withLeftOut<Found extends Outcome>(outcome: Found, leftOut: LeftOutEntry[] = []): Found {
  if (leftOut.length === 0) return outcome;
  const warned = leftOut.filter(({ warning }) => warning);
  const first = warned[0]?.warning;
  if (first === undefined) return { ...outcome, leftOut };
  const others = new Set(warned.map(({ part }) => part)).size - 1;
  const more = others > 0 ? [`${counted(others, 'more part needs', 'more parts need')} a look`] : [];
  return withWarnings({ ...outcome, leftOut }, [first, ...more]);
}

/** An outcome with the verdict on other rows and evidence. What it did not read or check still rules out Passed. */
export async function withVerdictOn<Found extends Outcome>(
  session: Session,
  { test, variables, outcome }: { test: Test; variables: Variables; outcome: Found },
  other: Pick<Findings, 'rows' | 'evidence' | 'sideNames'>,
): Promise<Found & { status: Verdict }> {
  const { columns, notCompared, details } = outcome;
  const findings = { ...other, columns: must(columns), notCompared, sameSource: details?.sameSource === true };
  const judgement = await judgeComparison(session, compareOptionsOf(test), variables, findings);
  const judged = { ...outcome, rows: other.rows, ...judgement, status: softened(judgement.status, test) };
  return withLeftOut(withUnchecked(judged, outcome.unchecked), outcome.leftOut);
}

interface Terms {
  variables: Variables;
  accepted: readonly Acceptance[];
  asOf: Date;
  sideNames?: SideNames;
}

/** The outcome of any test that has `rows`, judged again from its evidence with the accepted differences set apart. */
export async function judgeAgain<Found extends Outcome>(
  session: Session,
  test: Test,
  outcome: Found,
  { variables, accepted, asOf, sideNames }: Terms,
): Promise<Found> {
  const all = outcome.evidence;
  if (!all || !outcome.columns || !outcome.rows) return outcome;
  const evidence = await withoutAccepted(session, all, accepted, asOf);
  const rows = { ...outcome.rows, accepted: countRecords(all.layout) - countRecords(evidence.layout) };
  return withVerdictOn(session, { test, variables, outcome }, { rows, evidence, sideNames });
}

/** The same during a run, with the differences that the pair has accepted. */
export async function withAccepted(test: Test, context: PairContext, outcome: Outcome): Promise<Outcome> {
  const { session, pair, scope, asOf } = context;
  const { accepted = [] } = pair;
  if (accepted.length === 0) return outcome;
  return judgeAgain(session, test, outcome, { accepted, variables: scope.variables, asOf, sideNames: pair });
}
