// The Match rows test: matches the two sides, and judges what stays open.
import { Decimal } from '../../base/decimal.ts';
import { bothAsync } from '../../base/sides.ts';
import { counted, grouped } from '../../base/words.ts';
import { type MatchTest, matchTest } from '../../catalogue/entries/match.ts';
import { worst } from '../../catalogue/status.ts';
import { testKind } from '../../catalogue/test-kind.ts';
import { matchSources } from '../../matching/match.ts';
import { controlsOf } from '../../matching/statement/controls.ts';
import type { MatchSummary } from '../../matching/summary.ts';
import { describeLimit } from '../../project/measure.ts';
import type { Test } from '../../project/project.ts';
import { judgeAmount } from '../../project/threshold.ts';
import { judgeCount } from '../judge-count.ts';
import { bandsOf } from '../measure.ts';
import type { Outcome } from '../outcome.ts';
import type { PairContext, RunnableKind } from '../test-kind.ts';
import { softened, withUnchecked } from '../verdict.ts';

/** A suggestion is open until it is confirmed. */
function judgeOpen(context: PairContext, { threshold, amountThreshold }: MatchTest, summary: MatchSummary): Outcome {
  const { master, compared, openAmount } = summary;
  const examined = master.rows + compared.rows;
  const count = examined - master.matched - compared.matched;
  const verb = master.suggested + compared.suggested > 0 ? 'open or only suggested' : 'open';
  const byCount = judgeCount(
    context,
    { threshold },
    { count, examined, noun: 'row', verb: [`is ${verb}`, `are ${verb}`] },
  );
  if (!amountThreshold) return byCount;

  const bands = bandsOf(amountThreshold, context, { percent: false });
  const status = judgeAmount(bands, Decimal(openAmount), Decimal(1));
  const reason = `The open amounts come to ${grouped(openAmount)}; ${describeLimit(bands)}`;
  if (threshold) return { ...byCount, status: worst([byCount.status, status]), reason: `${byCount.reason}. ${reason}` };
  const unreadable = master.unreadable + compared.unreadable;
  const unchecked = unreadable > 0 ? [`The amount or the date of ${counted(unreadable, 'row')} cannot be read`] : [];
  return withUnchecked<Outcome>({ ...byCount, status, reason, measure: openAmount }, unchecked);
}

export const matchKind: RunnableKind = {
  ...testKind('match', matchTest),
  async run(given: Test, context) {
    const test = given as MatchTest;
    const { session, scope, pair, countsOnly } = context;
    const sources = await bothAsync(context.source);
    const { summary, evidence } = await matchSources(session, sources, test, {
      variables: scope.variables,
      countsOnly,
    });
    const judged = judgeOpen(context, test, summary);
    const outcome = { ...judged, status: softened(judged.status, test), match: summary, evidence };
    const isEmpty = judged.examined === 0 && !pair.allowEmpty;
    const broken = controlsOf(summary.statement, pair).flatMap(({ holds, text }) => (holds ? [] : text));
    return withUnchecked(outcome, [...(isEmpty ? ['Neither side has a row to match'] : []), ...broken]);
  },
};
