import * as z from 'zod';
import type { Session } from '../base/session.ts';
import { type CompareOptions, compareOptions } from '../catalogue/entries/compare.ts';
import type { Test } from '../project/project.ts';
import { withLeftOut } from './left-out/verdict.ts';
import type { Outcome, Status } from './outcome.ts';
import { judgeWithAccepted } from './rows/accepted-verdict.ts';
import { withUnchecked } from './unchecked/verdict.ts';

const compareOptionsSchema = z.object(compareOptions);

/** The options of Compare among those of any test whose outcome has `rows`. */
export function compareOptionsOf(test: Test): CompareOptions {
  return compareOptionsSchema.parse(test);
}

/** A test whose `severity` is `warning` never fails. */
export function softened<S extends Status>(status: S, { severity }: Test): S | 'warning' {
  return status === 'failed' && severity === 'warning' ? 'warning' : status;
}

/** The outcome of any test that has `rows`, judged again with the accepted differences set apart. */
export async function judgeAgain<Found extends Outcome>(
  session: Session,
  test: Test,
  outcome: Found,
  terms: Parameters<typeof judgeWithAccepted>[3],
): Promise<Found> {
  const judged = await judgeWithAccepted(session, compareOptionsOf(test), outcome, terms);
  if (judged === outcome) return outcome;
  const checked = withUnchecked({ ...judged, status: softened(judged.status, test) }, outcome.unchecked);
  return withLeftOut(checked, outcome.leftOut);
}
