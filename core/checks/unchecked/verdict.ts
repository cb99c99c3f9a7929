// Applies to a test's verdict what it did not check.

import { worst } from '../../catalogue/status.ts';
import type { Outcome } from '../outcome.ts';

/** The outcome with the sentences added to its reason. If there are any, it is Warning at best. */
export function withUnchecked<Found extends Outcome>(outcome: Found, unchecked: string[] = []): Found {
  if (unchecked.length === 0) return outcome;
  const reason = [outcome.reason.replace(/\.$/, ''), ...unchecked].join('. ');
  return { ...outcome, unchecked, status: worst([outcome.status, 'warning']), reason };
}
