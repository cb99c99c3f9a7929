// Shows what a result left out, with buttons only where the result speaks for the open project as it is now.
import type { ReactNode } from 'react';
import { useStandings } from '../../running/current-status.ts';
import type { ShownResult } from '../exploration.ts';
import { LeftOutList } from './left-out-list.tsx';

/** An entry of an outdated result may be about a file, or lines of it, that the dataset no longer reads. */
function WithButtonsIfCurrent({ run, result }: ShownResult): ReactNode {
  const { pairId, testId, leftOut = [] } = result;
  const [pair] = useStandings(pairId);
  const standing = pair?.tests.find(({ test }) => test.id === testId);
  const isCurrent = standing?.result?.runId === run.id && standing.status !== 'not-run';
  return <LeftOutList entries={leftOut} place={isCurrent ? { pairId, testId } : undefined} />;
}

export function ResultLeftOut({ shown, editable }: { shown: ShownResult; editable: boolean }): ReactNode {
  const { leftOut = [] } = shown.result;
  if (leftOut.length === 0) return null;
  return editable && !shown.run.signature ? <WithButtonsIfCurrent {...shown} /> : <LeftOutList entries={leftOut} />;
}
