// Rows that are alike in everything but the date, such as equal subscriptions, can stand in for each other.
// As many are matched as the window allows, oldest first.
import { type Both, both, SIDES, type Side } from '../../base/sides.ts';
import type { Group } from '../groups.ts';
import type { Rows } from '../rows.ts';
import { FREQUENT } from '../score/carry-rates.ts';
import { OBJECTION } from '../score/objection.ts';
import type { PassContext } from './pass.ts';

/** With this many open rows an amount is a price, such as a subscription's, and not a round sum that several share. */
const RECURRING = 60;
/** Texts that weigh less than this against each other lack something that partners nearly always have. */
const LEAST_WEIGHT = -2;
const PAIRS_OF_A_HABIT = 3;
/** With more sets on a side, a set is tried only against the one with the same tokens. */
const MOST_SETS = 24;
/** How many times likelier than all its rivals together a pair of sets must be. */
const DOMINANCE = 10;

/** Rows of one side and amount that are alike, oldest first, by what they have in common. */
type Sets = Map<string, number[]>;

/**
 * Sorts a side's rows of one amount by what tells them apart. What partners never have does not, if it is a number such
 * as a trace number, or one of the usual words for that amount. With `ignoresNames`, no word does that the other side lacks.
 */
function setsOf({ text, reversible }: PassContext, some: number[], side: Side, ignoresNames: boolean): Sets {
  const { tokens } = text;
  const uses = new Map<number, number>();
  if (some.length >= FREQUENT)
    for (const row of some) for (const id of tokens.of(row)) uses.set(id, (uses.get(id) ?? 0) + 1);
  return Map.groupBy(some, (row) => {
    const expected = text.expected(row);
    const tells = (id: number): boolean => {
      if (tokens.isReference(id)) return expected.includes(id);
      if (ignoresNames) return expected.includes(id) && tokens.crosses(id, side);
      return expected.includes(id) || (uses.get(id) ?? 0) < FREQUENT;
    };
    return `${reversible[row]}:${tokens.of(row).filter(tells).sort()}`;
  });
}

function ranksWithSeveral(rows: Rows): number[] {
  const ranks: number[] = [];
  for (let rank = 0; rank < rows.amounts.length; rank++) {
    if (rows.countWithRank('master', rank) * rows.countWithRank('compared', rank) >= 2) ranks.push(rank);
  }
  return ranks;
}

/** Gives the open rows of each amount that has some on both sides, and several on one. */
function eachAmount({ rows, groups }: PassContext, visit: (open: Both<number[]>) => void): void {
  for (const rank of ranksWithSeveral(rows)) {
    const open = both((side) => groups.openIn(rows.withRank(side, rank)));
    if (open.master.length * open.compared.length >= 2) visit(open);
  }
}

/** Marks the open rows that have another like them. */
export function rowsWithStandIns(context: PassContext): Uint8Array {
  const marks = new Uint8Array(context.rows.count);
  eachAmount(context, (open) => {
    for (const side of SIDES) {
      if (open[side].length < 2) continue;
      for (const set of setsOf(context, open[side], side, false).values()) {
        if (set.length > 1) for (const row of set) marks[row] = 1;
      }
    }
  });
  return marks;
}

/** Gives each compared row the oldest master row that is left in its window. No other way makes more pairs. */
function oldestFirst({ rows, groups, terms }: PassContext, masters: number[], compared: number[]): [number, number][] {
  const pairs: [number, number][] = [];
  const waiting = [...masters];
  let oldest = 0;
  for (const row of compared) {
    const daysAfter = (at: number): number => rows.day[row]! - rows.day[waiting[at]!]!;
    while (oldest < waiting.length && daysAfter(oldest) > terms.within.to) oldest++;
    for (let at = oldest; at < waiting.length && daysAfter(at) >= terms.within.from; at++) {
      const master = waiting[at]!;
      if (!groups.mayJoin([master, row])) continue;
      pairs.push([master, row]);
      // The rows that were passed over keep their turn.
      for (let moved = at; moved > oldest; moved--) waiting[moved] = waiting[moved - 1]!;
      oldest++;
      break;
    }
  }
  return pairs;
}

interface Link {
  sets: Both<number[]>;
  pairs: [number, number][];
  odds: number;
  isDoubtful: boolean;
}

function linksBetween(context: PassContext, sets: Both<Sets>): Link[] {
  const areFew = SIDES.every((side) => sets[side].size <= MOST_SETS);
  return [...sets.master].flatMap(([key, master]) => {
    const sameTokens = sets.compared.get(key);
    const others = areFew ? [...sets.compared.values()] : sameTokens ? [sameTokens] : [];
    return others.flatMap((compared) => {
      const { weight, objection } = context.text.weigh(master[0]!, compared[0]!);
      const pairs = objection === OBJECTION.contradiction ? [] : oldestFirst(context, master, compared);
      const reversals = context.reversible[master[0]!]! + context.reversible[compared[0]!]!;
      const odds = (Math.exp(weight) * pairs.length) / (DOMINANCE * 10) ** reversals;
      return pairs.length > 0
        ? [
            {
              sets: { master, compared },
              pairs,
              odds,
              isDoubtful: objection !== OBJECTION.none || weight < LEAST_WEIGHT,
            },
          ]
        : [];
    });
  });
}

function pairSets(context: PassContext, status: Group['status'], reason: Group['reason']): void {
  const ignoresNames = status === 'suggested';
  eachAmount(context, (open) => {
    if (ignoresNames && open.master.length + open.compared.length < RECURRING) return;
    const sets = both((side) => setsOf(context, open[side], side, ignoresNames));
    const links = linksBetween(context, sets);
    const totals = new Map<number[], number>();
    for (const link of links) {
      for (const side of SIDES) totals.set(link.sets[side], (totals.get(link.sets[side]) ?? 0) + link.odds);
    }
    for (const link of links) {
      const largest = Math.max(link.sets.master.length, link.sets.compared.length);
      // A stray row that meets one of many by chance is no stand-in.
      const hasStandIns = largest > 1 && link.pairs.length >= Math.min(largest / 2, PAIRS_OF_A_HABIT);
      const dominates = SIDES.every((side) => link.odds >= DOMINANCE * (totals.get(link.sets[side])! - link.odds));
      if (!hasStandIns || !dominates || link.isDoubtful) continue;
      for (const pair of link.pairs) context.add(pair, status, reason, 'oldest first');
    }
  });
}

export function matchAlike(context: PassContext): void {
  pairSets(context, 'matched', context.wording.alike);
}

/** Rows of a recurring amount that differ by a name which the other side does not give. Only their number is known. */
export function suggestAlike(context: PassContext): void {
  pairSets(context, 'suggested', context.wording.unnamed);
}
