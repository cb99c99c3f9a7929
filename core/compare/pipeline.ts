// The row comparison from start to end: plan, prefilter, pair, judge, summarise, add details.
//
// How a cell is parsed depends on the other cells of its file: `31/12/2026` anywhere makes `01/02/2026` a day in
// February. Scanning every cell for such hints would cost a pass, so the first attempt goes by a sample and by the rows
// that differ. Rows that are the same on both sides give both the same hints, which is why that is mostly enough.

import { must } from '../base/errors.ts';
import { keyword, log } from '../base/log.ts';
import type { Session } from '../base/session.ts';
import { sql } from '../base/sql.ts';
import { readWhole } from '../sources/source.ts';
import type { Ambiguity } from '../table/formats.ts';
import { askToChoose } from '../table/infer-formats.ts';
import { decisiveAmbiguity } from './ambiguity.ts';
import type { Comparison, ComparisonRequest, Route } from './comparison.ts';
import { withDetails } from './details/details.ts';
import { judge } from './judge/judge.ts';
import { joinHolds, type Paired, pair, pairAgain } from './pair/pair.ts';
import { isFullyScanned, type Plan, planComparison, settingsFor, type Tuning } from './plan.ts';
import { prefilter } from './prefilter/prefilter.ts';
import { needsFullScan, withEveryHint, withRemainingHints } from './revise-plan.ts';
import { summarise } from './summarise.ts';
import { compareWide, isWide } from './wide/wide.ts';

interface Attempt {
  /** The plan, with the hints that the attempt found. */
  plan: Plan;
  paired: Paired;
  /** Missing if the formats are not certain enough for an answer. */
  comparison?: Comparison;
  ambiguity?: Ambiguity;
}

/** Pairs the rows of two sources and judges every pair. */
export function compareRows(
  session: Session,
  request: ComparisonRequest,
  tuning: Tuning = {},
): Promise<Comparison & { route: Route }> {
  return readWhole([request.sources.master, request.sources.compared], async () => {
    const settings = settingsFor(session, request, tuning);
    const wide = isWide(settings) ? await compareWide(settings, comparePlanned) : undefined;
    return wide ?? comparePlanned(await planComparison(settings));
  });
}

async function comparePlanned(plan: Plan): Promise<Comparison & { route: Route }> {
  const { session, sources } = plan;
  const first = await attempt(plan);
  const isFinal = first.comparison || (first.ambiguity && isFullyScanned(first.plan));
  const last = isFinal ? first : await attempt(await withEveryHint(first.plan), first.paired);
  // With every hint known, only the user can say more.
  if (!last.comparison) throw await askToChoose(session, sources, must(last.ambiguity));
  // The evidence does not need the cells. Sorting the records is next, and needs the room.
  await session.run(sql`drop table ${last.paired.cells.table}`);
  const route = { ...last.paired.route, retried: last !== first };
  logRoute(route);
  return { ...(await withDetails(last.plan, last.paired, last.comparison)), route };
}

/** Runs the stages once. */
async function attempt(planned: Plan, earlier?: Paired): Promise<Attempt> {
  const found = await prefilterAndPair(planned, earlier);
  const plan = await withRemainingHints(planned, found);
  if (!joinHolds(found, plan)) return { plan, paired: found };

  const paired = await pairAgain(plan, found);
  if (needsFullScan(plan, paired)) return { plan, paired };

  const comparison = await summarise(plan, paired, await judge(plan, paired));
  const ambiguity = await decisiveAmbiguity(plan, paired, comparison, (other) => prefilterAndPair(other, paired));
  return ambiguity ? { plan, paired, ambiguity } : { plan, paired, comparison };
}

/** The stages that read every row. An `earlier` result is used again if the formats that it relied on are the same. */
async function prefilterAndPair(plan: Plan, earlier?: Paired): Promise<Paired> {
  if (earlier && joinHolds(earlier, plan)) return pairAgain(plan, earlier);
  return pair(plan, await prefilter(plan), earlier?.route.fallbacks);
}

function logRoute({ prefilter = 'none', method = 'none', joinMethod, fallbacks, retried }: Route): void {
  log('route', {
    prefilter: keyword(prefilter),
    method: keyword(method),
    joinMethod,
    fallbacks: keyword(fallbacks.join() || 'none'),
    retried,
  });
}
