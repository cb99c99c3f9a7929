// Matches two sides' rows: the user's decisions first, then each pass on what the earlier ones left.
// It is a function of the rows' content alone, so their order does not count.
import { type Both, both } from '../base/sides.ts';
import type { MatchTolerance, PassKind, PassPlan, Window } from '../catalogue/match-options.ts';
import type { Decision } from '../project/match-decision.ts';
import type { CarriedRow } from '../project/match-period.ts';
import { toleranceInUnits } from './amounts.ts';
import { applyDecisions, keepDifferences } from './decisions.ts';
import { type Group, Groups } from './groups.ts';
import { differencePass } from './passes/differences.ts';
import { amountPass, referencePass } from './passes/pairs.ts';
import type { Pass, PassContext } from './passes/pass.ts';
import { findReversible, reversalPass } from './passes/reversals.ts';
import { severalPass } from './passes/several.ts';
import { proposeWindow } from './propose-window.ts';
import { Rows, type SideRows } from './rows.ts';
import { type Scored, scorePairs } from './score/score.ts';
import { TextModel } from './score/text.ts';
import type { Terms } from './terms.ts';
import { wordingOf } from './wording.ts';

const PASSES: Record<PassKind, Pass> = {
  reference: referencePass,
  amount: amountPass,
  several: severalPass,
  reversal: reversalPass,
  difference: differencePass,
};

export interface MatchRequest {
  /** Rows that are carried in from an earlier period are among these, like any other. */
  sides: Both<SideRows>;
  /** The number of decimal places that the amounts stand for. */
  scale: number;
  /** Without dates, every day is 0. */
  hasDates: boolean;
  /** Proposed if absent. */
  within?: Window;
  tolerance: MatchTolerance;
  passes: readonly PassPlan[];
  decisions?: readonly Decision[];
  /** The rows that were carried in, which say what was a difference to book. */
  carried?: readonly CarriedRow[];
  /** Awaited between steps. It may throw to cancel. */
  pause?(): Promise<void>;
}

export interface Matching {
  rows: Rows;
  /** No row is in two. A row that is in none is open. */
  groups: Group[];
  /** Those open rows, without any that could not be read. */
  ungrouped: Both<number[]>;
  within: Window;
  /** The ids of the decisions that no longer apply. */
  lapsed: string[];
}

export async function matchRows(request: MatchRequest): Promise<Matching> {
  const { scale, hasDates, pause = async () => {} } = request;
  const rows = new Rows(request.sides);
  const groups = new Groups(rows);
  const within = hasDates ? (request.within ?? proposeWindow(rows)) : { from: 0, to: 0 };
  const tolerance = toleranceInUnits(request.tolerance, scale);
  const { lapsed } = applyDecisions(request.decisions ?? [], { rows, groups, scale, tolerance });
  keepDifferences(request.carried ?? [], { rows, groups, scale });
  await pause();

  const text = new TextModel(rows);
  const scores = new Map<string, Promise<Scored>>();
  const scoredUnder = (terms: Terms): Promise<Scored> =>
    scores.getOrInsertComputed(`${Object.values(terms.within)} ${Object.values(terms.tolerance)}`, () =>
      scorePairs(rows, text, terms, pause),
    );
  const shared = {
    rows,
    groups,
    text,
    wording: wordingOf(rows, text, scale, hasDates),
    reversible: findReversible(rows, text),
    isWindowGiven: request.within !== undefined,
  };

  const steps: { pass: Pass; context: PassContext }[] = [];
  for (const [position, plan] of request.passes.entries()) {
    if (!plan.enabled) continue;
    const ownWindow = hasDates ? plan.within : undefined;
    const terms = {
      within: ownWindow ?? within,
      tolerance: plan.tolerance ? toleranceInUnits(plan.tolerance, scale) : tolerance,
    };
    const rules = new Map<string, string>();
    const add: PassContext['add'] = (members, found, reason, detail) => {
      if (!groups.mayJoin(members)) return false;
      const status = found === 'matched' && plan.suggestOnly ? 'suggested' : found;
      const rule = detail ? rules.getOrInsertComputed(detail, () => `${plan.name}: ${detail}`) : plan.name;
      groups.add({ rows: members, status, pass: position, rule, reason });
      return true;
    };
    const context = { ...shared, terms, hasOwnWindow: ownWindow !== undefined, scored: await scoredUnder(terms), add };
    steps.push({ pass: PASSES[plan.kind], context });
  }
  for (const phase of ['match', 'suggest'] as const) {
    for (const { pass, context } of steps) {
      await pause();
      pass[phase]?.(context);
    }
  }
  return { rows, groups: groups.all, ungrouped: both((side) => groups.openOn(side)), within, lapsed };
}
