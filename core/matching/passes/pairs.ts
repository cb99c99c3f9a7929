// The passes that put one row against one: by a shared reference, and by the amount, the window and the text.
import { SIDES } from '../../base/sides.ts';
import { rowsIn } from '../rows.ts';
import { type Choice, choosePairs, oddsOf } from '../score/compete.ts';
import { isUnusual } from '../score/features.ts';
import { OBJECTION } from '../score/objection.ts';
import { amountsAgree, isMerelyLate, isWithin } from '../terms.ts';
import { matchAlike, rowsWithStandIns, suggestAlike } from './alike.ts';
import { type LoneReference, loneReferences } from './lone-references.ts';
import type { Pass, PassContext } from './pass.ts';

/** A pair is matched if a rival, or having no partner, is at most this likely. */
const MOST_RIVALRY = 0.02;
const MOST_DOUBT = { sameAmount: 0.2, otherAmount: 0.02 };
/** A pair is suggested if it is at least this likely. */
const LIKELY = { sameAmount: 0.9, otherAmount: 0.75 };
/** So is one of several rivals with the very amount, likeliest first, until about this many are expected to be wrong. */
const WRONG_GUESSES = { atLeast: 1.2, perRow: 1 / 6000 };
/** Where rivals were too many to list, the texts must share this much. */
const GAIN_IN_A_CROWD = 2;
/** A row that may have been reversed has another explanation than a partner. */
const WEIGHT_OF_REVERSAL = 5;

function oddsOfOpen({ scored, groups, reversible }: PassContext): Float64Array {
  const { start, partner, weight, objection } = scored;
  const odds = new Float64Array(partner.length);
  for (let master = 0; master < start.length - 1; master++) {
    if (!groups.isOpen(master)) continue;
    for (let pair = start[master]!; pair < start[master + 1]!; pair++) {
      const compared = partner[pair]!;
      if (objection[pair] === OBJECTION.contradiction || !groups.mayJoin([master, compared])) continue;
      odds[pair] = oddsOf(weight[pair]! - WEIGHT_OF_REVERSAL * (reversible[master]! + reversible[compared]!));
    }
  }
  return odds;
}

const chooseAmongOpen = (context: PassContext): Choice[] => choosePairs(context.scored, oddsOfOpen(context));

function sharedReferences({ text, scored }: PassContext, { master, pair }: Pick<Choice, 'master' | 'pair'>): number[] {
  return text.references(master, scored.inMaster[pair]);
}

/** Whether an open master row does with a candidate. If none does, the pass for references need not let the rows compete. */
function anyShareReference(context: PassContext): boolean {
  const { start } = context.scored;
  for (let master = 0; master < start.length - 1; master++) {
    if (!context.groups.isOpen(master) || !context.text.hasLongReference(master)) continue;
    for (let pair = start[master]!; pair < start[master + 1]!; pair++) {
      if (sharedReferences(context, { master, pair }).length > 0) return true;
    }
  }
  return false;
}

function amountKind({ rows }: PassContext, { master, compared }: Choice): 'sameAmount' | 'otherAmount' {
  return rows.rank[master] === rows.rank[compared] ? 'sameAmount' : 'otherAmount';
}

function isLostInCrowd({ scored }: PassContext, { master, pair }: Choice): boolean {
  return scored.crowded[master] === 1 && scored.gain[pair]! < GAIN_IN_A_CROWD;
}

/** A row within the tolerance of a total may be only the largest of the parts that share its reference. */
function mayBePart(context: PassContext, choice: Choice): boolean {
  const { counts } = context.text.tokens;
  const isOnSeveral = (id: number): boolean => SIDES.some((side) => counts[side][id]! > 1);
  const shared = amountKind(context, choice) === 'otherAmount' ? sharedReferences(context, choice) : [];
  return shared.length > 0 && shared.every(isOnSeveral);
}

/** An unusual amount vouches for a pair whose texts agree only in part. Two parties may well pay the same round one. */
function textsDiffer({ rows, scored, text }: PassContext, { master, compared, pair }: Choice): boolean {
  if (scored.objection[pair] !== OBJECTION.none) return true;
  return !isUnusual(rows.size[master]!) && text.haveOwnNames(master, compared);
}

function isSure(context: PassContext, choice: Choice): boolean {
  return (
    choice.rivalry <= MOST_RIVALRY &&
    1 - choice.probability <= MOST_DOUBT[amountKind(context, choice)] &&
    !textsDiffer(context, choice) &&
    !isLostInCrowd(context, choice) &&
    !mayBePart(context, choice)
  );
}

function matchSure(context: PassContext, accepts: (choice: Choice) => boolean): void {
  for (const choice of chooseAmongOpen(context)) {
    if (accepts(choice) && isSure(context, choice)) {
      context.add([choice.master, choice.compared], 'matched', context.wording.pair);
    }
  }
}

function suggestLikely(context: PassContext, accepts: (choice: Choice) => boolean): void {
  const { rows, wording } = context;
  const choices = chooseAmongOpen(context).filter((choice) => !isLostInCrowd(context, choice) && accepts(choice));
  let wrongGuesses = Math.max(WRONG_GUESSES.atLeast, WRONG_GUESSES.perRow * rows.count);
  for (const choice of choices.sort((a, b) => b.probability - a.probability)) {
    if (choice.probability < LIKELY[amountKind(context, choice)]) {
      if (amountKind(context, choice) === 'otherAmount' || wrongGuesses <= 0) continue;
      wrongGuesses -= 1 - choice.probability;
    }
    const ofTexts = textsDiffer(context, choice) ? wording.doubted : wording.weak;
    const reason = choice.rivalry > MOST_RIVALRY ? wording.rivalled : ofTexts;
    context.add([choice.master, choice.compared], 'suggested', reason);
  }
}

/** Pairs outside the window that have a reference to themselves. */
function outsideWindow(context: PassContext, of: 'side' | 'amount'): LoneReference[] {
  const { rows, terms } = context;
  if (context.hasOwnWindow) return [];
  return loneReferences(context, of).filter(
    ({ master, compared }) =>
      !isWithin(terms.within, rows.daysLater(master, compared)) &&
      amountsAgree(terms.tolerance, rows.amount(master), rows.amount(compared)),
  );
}

/** Such as a cheque that was paid in weeks later. A reference that recurs with its amount, as a rent's does, is none. */
function isLatePayment({ rows, terms, text }: PassContext, { id, master, compared, holders }: LoneReference): boolean {
  const recurs = (row: number): boolean =>
    rowsIn(rows.withRank(rows.sideOf(row), rows.rank[row]!)).some(
      (other) => other !== row && text.tokens.of(other).includes(id),
    );
  return (
    isMerelyLate(terms.within, rows.daysLater(master, compared)) && (holders === 1 || ![master, compared].some(recurs))
  );
}

/** Rows that can stand in for others are left to be matched oldest first, and not by the likeliest date. */
function withoutStandIns(context: PassContext): (choice: Choice) => boolean {
  const hasStandIn = rowsWithStandIns(context);
  return ({ master, compared }) => !hasStandIn[master] && !hasStandIn[compared];
}

export const referencePass: Pass = {
  match(context) {
    if (anyShareReference(context)) {
      const isUnlike = withoutStandIns(context);
      matchSure(context, (choice) => isUnlike(choice) && sharedReferences(context, choice).length > 0);
    }
    for (const late of outsideWindow(context, 'amount')) {
      if (!isLatePayment(context, late)) continue;
      // It is suggested this early so that no later pass matches one of its rows by the amount alone.
      const needsConfirming = context.isWindowGiven || !isUnusual(context.rows.size[late.master]!);
      if (needsConfirming) context.add([late.master, late.compared], 'suggested', context.wording.outside);
      else context.add([late.master, late.compared], 'matched', context.wording.pair);
    }
  },
  suggest(context) {
    if (anyShareReference(context)) suggestLikely(context, (choice) => sharedReferences(context, choice).length > 0);
    const withinTolerance = outsideWindow(context, 'side').filter(({ holders }) => holders === 1);
    for (const { master, compared } of [...outsideWindow(context, 'amount'), ...withinTolerance]) {
      context.add([master, compared], 'suggested', context.wording.outside);
    }
  },
};

export const amountPass: Pass = {
  match(context) {
    matchSure(context, withoutStandIns(context));
    matchAlike(context);
    matchSure(context, () => true);
  },
  suggest(context) {
    suggestAlike(context);
    suggestLikely(context, () => true);
  },
};
