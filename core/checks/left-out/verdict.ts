// Applies to a test's verdict what its sources left out.
import { counted } from '../../base/words.ts';
import { worst } from '../../catalogue/status.ts';
import type { LeftOutEntry, Outcome } from '../outcome.ts';

/** The outcome with its list of what was left out. If any entry has a warning, it is Warning at best and says why. */
export function withLeftOut<Found extends Outcome>(outcome: Found, leftOut: LeftOutEntry[] = []): Found {
  if (leftOut.length === 0) return outcome;
  const warned = leftOut.filter(({ warning }) => warning);
  const first = warned[0]?.warning;
  if (first === undefined) return { ...outcome, leftOut };
  const others = new Set(warned.map(({ part }) => part)).size - 1;
  const more = others > 0 ? `. ${counted(others, 'more part needs', 'more parts need')} a look` : '';
  const reason = `${outcome.reason.replace(/\.$/, '')}. ${first}${more}`;
  return { ...outcome, leftOut, status: worst([outcome.status, 'warning']), reason };
}
