// Matches two sources: reads them, runs the engine, and gives the counts and the evidence. Start here.
import { setImmediate } from 'node:timers/promises';
import { TieoutError } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { type Both, both, SIDES } from '../base/sides.ts';
import type { MatchTest } from '../catalogue/entries/match.ts';
import { matchToleranceOf, passPlansOf, windowOf } from '../catalogue/match-options.ts';
import type { Evidence } from '../evidence/layout.ts';
import type { Variables } from '../project/variables.ts';
import type { Source } from '../sources/source.ts';
import { matchRows } from './engine.ts';
import { matchEvidence } from './evidence.ts';
import { carriedRelations, refuseReversedAmount } from './read/carried-rows.ts';
import { type ReadSides, withSides } from './read/read-sides.ts';
import { drawUpStatement } from './statement/draw-up.ts';
import { type MatchSummary, summarise } from './summary.ts';

export interface MatchScope {
  variables: Variables;
  countsOnly?: boolean;
}

export interface Matched {
  summary: MatchSummary;
  /** Absent with `countsOnly`. */
  evidence?: Evidence;
}

export async function matchSources(
  session: Session,
  sources: Both<Source>,
  test: Omit<MatchTest, 'type'>,
  { variables, countsOnly }: MatchScope,
): Promise<Matched> {
  const within = test.within ? windowOf(test.within, variables) : undefined;
  const tolerance = matchToleranceOf(test.tolerance, variables);
  const passes = passPlansOf(test.passes, variables);
  const carried = test.carried && carriedRelations(sources, test.carried);
  const pause = async (): Promise<void> => {
    await setImmediate();
    session.signal.throwIfAborted();
  };

  async function match(read: ReadSides): Promise<Matched> {
    if (test.carried) refuseReversedAmount(sources.master, read.roles.master.amount, test.carried);
    const hasWindow = within !== undefined || passes.some((pass) => pass.enabled && pass.within);
    if (hasWindow && !read.hasDates && SIDES.every((side) => read.sides[side].count > 0)) {
      throw new TieoutError(
        'definition',
        'There is a window, but no column looks like a date. Name the one to match by.',
      );
    }
    session.report({ stage: 'Matching' });
    const matching = await matchRows({
      sides: both((side) => read.sides[side].rows),
      scale: read.scale,
      hasDates: read.hasDates,
      within,
      tolerance,
      passes,
      decisions: test.decisions,
      carried: test.carried?.rows,
      pause,
    });
    const counts = summarise(read, matching, { ...test, isWindowGiven: within !== undefined, tolerance, passes });
    return {
      summary: { ...counts, statement: drawUpStatement(read, matching, test) },
      evidence: countsOnly ? undefined : await matchEvidence(session, read, matching, counts),
    };
  }
  return withSides(session, sources, { ...test, carried, earlierAmount: test.carried?.amount }, match);
}
