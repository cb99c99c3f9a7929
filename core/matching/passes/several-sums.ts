// The ways in which several rows may belong to one. Each needs evidence besides the sum.
import { type Both, otherSide, type Side } from '../../base/sides.ts';
import type { Window } from '../../catalogue/match-options.ts';
import { OBJECTION } from '../score/objection.ts';
import type { TextWeight } from '../score/text.ts';
import { firstNotBefore } from '../search.ts';
import { allowance, amountsAgree, isMerelyLate, partnerDays } from '../terms.ts';
import type { OpenRows } from './open-rows.ts';
import type { PassContext } from './pass.ts';
import { chanceOfHit, findSubsets } from './sums.ts';

/** One row and the rows of the other side that add up to it. */
export interface Sum {
  one: number;
  parts: number[];
  /** How many sums like it would be found among unrelated rows. */
  chance: number;
  /** What the parts have in common, as the end of a sentence. */
  evidence: string;
  /** It needs confirming, however small the chance. */
  isGuess?: boolean;
}

export interface Search extends PassContext {
  open: Both<OpenRows>;
  /** A sum that is likelier than this by chance is of no use. */
  mostChance: number;
}

/** Finds the sums whose single row is on `side`. */
export type Finder = (search: Search, side: Side) => Sum[];

const ANY_DAY: Window = { from: -Infinity, to: Infinity };
const MOST_TO_CHOOSE_FROM = 40;
const MOST_CHOSEN = 6;
/** What two texts share, at least, if they name one party. */
const GAIN_OF_A_NAME = 1.5;
/** The most single rows that one set of parts is tried against: of its amount, and of any. */
const MOST_TOTALS = 64;
const MOST_SINGLES = 256;

const onDay = (day: number): Window => ({ from: day, to: day });
const daysFor = ({ rows, terms }: Search, row: number): Window =>
  partnerDays(terms.within, rows.sideOf(row), rows.day[row]!);
const allowedFor = ({ rows, terms }: Search, one: number): bigint => allowance(terms.tolerance, rows.amount(one));
const byDay = ({ rows }: Search, some: number[]): number[][] => [...Map.groupBy(some, (row) => rows.day[row]).values()];

const weighPart = ({ rows, text }: Search, one: number, part: number): TextWeight =>
  rows.sideOf(one) === 'master' ? text.weigh(one, part) : text.weigh(part, one);

export function addsUp({ rows, terms }: PassContext, one: number, parts: readonly number[]): boolean {
  const [single, total] = [rows.amount(one), rows.sum(parts)];
  const isMaster = rows.sideOf(one) === 'master';
  return parts.length > 1 && amountsAgree(terms.tolerance, isMaster ? single : total, isMaster ? total : single);
}

/** The open rows for which a search may be worth while. Within a wide tolerance, some rows always add up. */
function withNarrowTolerance(search: Search, side: Side): number[] {
  return search.open[side].withToleranceUpTo(search.mostChance);
}

function sumsOfSubsets(
  search: Search,
  one: number,
  given: number[],
  pool: number[],
  most: number,
  evidence: string,
): Sum[] {
  const { rows } = search;
  const [allowed, wanted] = [allowedFor(search, one), rows.amount(one) - rows.sum(given)];
  if (pool.length > MOST_TO_CHOOSE_FROM) return [];
  const { found, tried } = findSubsets(rows, pool, wanted, allowed, most);
  return found.map((chosen) => ({
    one,
    parts: [...given, ...chosen],
    chance: tried * chanceOfHit(rows, chosen, allowed),
    evidence,
  }));
}

/** All the rows that have the single row's reference, or any of its references, as a remittance lists its invoices. */
export const sharingReference: Finder = (search, side) => {
  const { rows, text, terms, wording } = search;
  const others = search.open[otherSide(side)];
  return search.open[side].all().flatMap((one): Sum[] => {
    if (!text.hasLongReference(one)) return [];
    const quoted = text.tokens.of(one).filter((id) => text.isLongReference(id) && text.tokens.crosses(id, side));
    if (quoted.length === 0) return [];
    const references = [...new Set(quoted)];
    const sumsIn = (days: Window): Sum[] => {
      const lists = references
        .map((id) => ({ ids: [id], parts: others.withToken(id, days) }))
        .filter(({ parts }) => parts.length > 0);
      const union = { ids: lists.flatMap(({ ids }) => ids), parts: [...new Set(lists.flatMap(({ parts }) => parts))] };
      // A slip's number may be used again on another day.
      const daily = lists.flatMap(({ ids, parts }) => byDay(search, parts).map((ofDay) => ({ ids, parts: ofDay })));
      return [...lists, union, ...daily]
        .filter(({ parts }) => addsUp(search, one, parts))
        .map(({ ids, parts }) => {
          const isExact = rows.sum(parts) === rows.amount(one);
          const chance = isExact ? 0 : chanceOfHit(rows, parts, allowedFor(search, one)) / 10;
          return { one, parts, chance, evidence: `share ${wording.tokens(ids)} with it` };
        });
    };
    const inWindow = sumsIn(daysFor(search, one));
    if (inWindow.length > 0 || search.hasOwnWindow) return inWindow;
    const daysLater = (part: number): number => (rows.day[part]! - rows.day[one]!) * (side === 'master' ? 1 : -1);
    const isLate = (part: number): boolean => isMerelyLate(terms.within, daysLater(part));
    return sumsIn(ANY_DAY).map((sum) => ({
      ...sum,
      evidence: `${sum.evidence}, but are not all in the window`,
      isGuess: search.isWindowGiven || !sum.parts.every(isLate),
    }));
  });
};

/** A slip whose rows fall short nearly always has others, so a sum that completes it is less often chance. */
const SHARE_NOT_COMPLETED = 0.2;

/** The rows of one day with the single row's reference, and up to `most` like them of that day that have none. */
export function completed(most: number): Finder {
  return (search, side) => {
    const { rows, text, wording } = search;
    const { tokens } = text;
    const others = search.open[otherSide(side)];
    const complete = (one: number, id: number, given: number[]): Sum[] => {
      const isOfSign = (row: number): boolean => rows.size[row]! * rows.size[one]! > 0 && !given.includes(row);
      const ofDay = others.unreferenced(onDay(rows.day[given[0]!]!)).filter(isOfSign);
      const words = new Set(given.flatMap((row) => tokens.of(row)));
      const likeness = new Map(
        ofDay.map((row) => [row, new Set(tokens.of(row).filter((word) => words.has(word))).size]),
      );
      const evidence = `share ${wording.tokens([id])} with it, or are of the same day and have no reference`;
      // The rows that are worded most like the slip's own are tried first.
      for (const least of [...new Set(likeness.values())].sort((a, b) => b - a)) {
        const pool = ofDay.filter((row) => likeness.get(row)! >= least);
        const sums = sumsOfSubsets(search, one, given, pool, most, evidence);
        const share = least > 0 ? SHARE_NOT_COMPLETED : 1;
        if (sums.length > 0) return sums.map((sum) => ({ ...sum, chance: sum.chance * share }));
      }
      return [];
    };
    return withNarrowTolerance(search, side).flatMap((one) =>
      text.references(one).flatMap((id) => {
        const holders = others.withToken(id, daysFor(search, one));
        return byDay(search, holders).flatMap((given) => complete(one, id, given));
      }),
    );
  };
}

/** Rows in the window that have a word or a reference of the single row: all of them, or some. */
export const sharingParty: Finder = (search, side) => {
  const { rows, text, wording } = search;
  const others = search.open[otherSide(side)];
  return withNarrowTolerance(search, side).flatMap((one) =>
    text.expected(one).flatMap((id) => {
      const named = text.tokens.names[id]!.length > 2 ? others.withToken(id, daysFor(search, one)) : [];
      const weigh = (part: number): TextWeight => weighPart(search, one, part);
      const holders = named.length > 1 ? named.filter((part) => weigh(part).objection === OBJECTION.none) : [];
      if (holders.length < 2) return [];
      const evidence = `share ${wording.tokens([id])} with it`;
      if (addsUp(search, one, holders)) {
        const chance = chanceOfHit(rows, holders, allowedFor(search, one));
        // All that a party has open is worth a look, even in round amounts.
        const isOfParty =
          rows.sum(holders) === rows.amount(one) && holders.every((part) => weigh(part).gain >= GAIN_OF_A_NAME);
        return [{ one, parts: holders, chance: isOfParty ? Math.min(chance, search.mostChance) : chance, evidence }];
      }
      return sumsOfSubsets(search, one, [], holders, MOST_CHOSEN, evidence);
    }),
  );
};

/** The open rows of `side` that some rows of the other side add up to, with every part in the window. */
function totalsOf(search: Search, side: Side, parts: number[], evidence: string): Sum[] {
  const { rows, groups, terms } = search;
  if (parts.length < 2) return [];
  const total = rows.sum(parts);
  const allowed = allowance(terms.tolerance, total);
  const days = { from: daysFor(search, parts.at(-1)!).from, to: daysFor(search, parts[0]!).to };
  const near = rows.withAmounts(side, total - allowed, total + allowed);
  if (days.from > days.to || near.to - near.from > MOST_TOTALS) return [];
  const chance = search.open[side].countIn(days) * chanceOfHit(rows, parts, allowed);
  const isInWindow = (one: number): boolean => rows.day[one]! >= days.from && rows.day[one]! <= days.to;
  const namesOtherParty = (one: number): boolean =>
    parts.some((part) => weighPart(search, one, part).objection !== OBJECTION.none);
  return groups
    .openIn(near)
    .filter(isInWindow)
    .map((one) => ({ one, parts, chance, evidence, isGuess: namesOtherParty(one) }));
}

/** All the rows with a reference that the single row does not show, such as the number of a payment run. */
export const batched: Finder = (search, side) => {
  const others = search.open[otherSide(side)];
  return others
    .sharedReferences()
    .flatMap((id) => totalsOf(search, side, others.withToken(id, ANY_DAY), `share ${search.wording.tokens([id])}`));
};

/** A day's rows that have no reference, by their sign. */
function unreferencedOn({ rows }: Search, others: OpenRows, day: number): number[][] {
  return [...Map.groupBy(others.unreferenced(onDay(day)), (row) => rows.size[row]! < 0).values()];
}

const WORDED_ALIKE = 'are of one day and worded alike';

/** The sets of some rows that have the same words, or the same first word. */
function wordedAlike({ text: { tokens } }: Search, some: number[]): number[][] {
  const wordsOf = (row: number): number[] => tokens.of(row).filter((id) => !tokens.isReference(id));
  const words = some.map(wordsOf);
  const byWords = Map.groupBy(some, (_, at) => String(words[at]));
  const byFirstWord = Map.groupBy(some, (_, at) => words[at]![0]);
  const sets = [...byWords.values(), ...byFirstWord.values()].filter((set) => set.length > 1);
  return [...new Map(sets.map((set) => [String(set), set])).values()];
}

function daysWithRows({ rows }: Search, open: OpenRows): number[] {
  return [...new Set(open.all().map((row) => rows.day[row]!))];
}

/** All that is left of one day, as when the day's takings are banked together. */
export const wholeDay: Finder = (search, side) => {
  const others = search.open[otherSide(side)];
  return daysWithRows(search, others)
    .flatMap((day) => unreferencedOn(search, others, day))
    .flatMap((all) => [
      ...wordedAlike(search, all).flatMap((parts) => totalsOf(search, side, parts, WORDED_ALIKE)),
      ...totalsOf(search, side, all, 'are of one day'),
    ]);
};

/** Some of a day's rows that are worded alike, as when the takings are banked in two deposits. */
export const partOfDay: Finder = (search, side) => {
  const others = search.open[otherSide(side)];
  const singles = withNarrowTolerance(search, side);
  if (singles.length === 0) return [];
  return daysWithRows(search, others).flatMap((day) => {
    const days = partnerDays(search.terms.within, otherSide(side), day);
    if (search.open[side].countIn(days) > MOST_SINGLES) return [];
    const dayAt = (at: number): number => search.rows.day[singles[at]!]!;
    const first = firstNotBefore(0, singles.length, (at) => dayAt(at) < days.from);
    const ones = singles.slice(
      first,
      firstNotBefore(first, singles.length, (at) => dayAt(at) <= days.to),
    );
    return unreferencedOn(search, others, day)
      .flatMap((all) => wordedAlike(search, all))
      .flatMap((pool) => ones.flatMap((one) => sumsOfSubsets(search, one, [], pool, MOST_CHOSEN, WORDED_ALIKE)));
  });
};
