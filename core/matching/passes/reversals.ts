// The pass for rows that cancel within one side, such as a cheque and its voiding.
import { otherSide, SIDES, type Side } from '../../base/sides.ts';
import type { Window } from '../../catalogue/match-options.ts';
import type { Rows, Span } from '../rows.ts';
import { isUnusual } from '../score/features.ts';
import type { TextModel } from '../score/text.ts';
import { firstNotBefore } from '../search.ts';
import { partnerDays } from '../terms.ts';
import type { Pass, PassContext } from './pass.ts';

/** How long after a row its reversal may come, unless the pass has a window of its own. */
const DAYS_APART = 45;
const MOST_OPPOSITES = 32;
/** A reference on more rows of the side than this does not point to one of them. */
const MOST_HOLDERS = 8;
/** A word on more than this share of a side's rows is no party's name. */
const COMMON_SHARE = 0.2;

const TIE = { none: 0, words: 1, reference: 2 } as const;

function inDays({ day }: Rows, { from, to }: Span, days: Window): Span {
  const first = firstNotBefore(from, to, (row) => day[row]! < days.from);
  return { from: first, to: firstNotBefore(first, to, (row) => day[row]! <= days.to) };
}

/** Gives each row with a negative amount the rows of its side that have the opposite one, within some days. */
function eachWithOpposites(rows: Rows, days: number, visit: (row: number, opposites: Span, side: Side) => void): void {
  for (const side of SIDES) {
    // As the negative amounts rise, their opposites fall.
    let rank = rows.amounts.length - 1;
    for (let row = rows.spans[side].from; row < rows.spans[side].to && rows.size[row]! < 0; row++) {
      const opposite = -rows.amount(row);
      while (rows.amounts[rank]! > opposite) rank--;
      if (rows.amounts[rank] !== opposite) continue;
      const near = { from: rows.day[row]! - days, to: rows.day[row]! + days };
      const opposites = inDays(rows, rows.withRank(side, rank), near);
      if (opposites.to > opposites.from) visit(row, opposites, side);
    }
  }
}

/** What two rows of one side have in common, and the token that shows it. */
function tieBetween(rows: Rows, text: TextModel, a: number, b: number): { tie: number; token?: number } {
  const { tokens } = text;
  const side = rows.sideOf(a);
  const counts = tokens.counts[side];
  const shared = [...tokens.of(a)].filter((id) => tokens.of(b).includes(id)).sort((x, y) => counts[x]! - counts[y]!);
  const reference = shared.find((id) => text.isLongReference(id) && counts[id]! <= MOST_HOLDERS);
  if (reference !== undefined) return { tie: TIE.reference, token: reference };
  const mostRows = Math.max(rows.countOn(side) * COMMON_SHARE, MOST_HOLDERS);
  const word = shared.find((id) => !tokens.isReference(id) && tokens.names[id]!.length > 2 && counts[id]! <= mostRows);
  return word === undefined ? { tie: TIE.none } : { tie: TIE.words, token: word };
}

/** Marks the rows that share a reference with a row of the opposite amount on their own side. */
export function findReversible(rows: Rows, text: TextModel): Uint8Array {
  const marks = new Uint8Array(rows.count);
  eachWithOpposites(rows, DAYS_APART, (row, { from, to }) => {
    if (to - from > MOST_OPPOSITES) return;
    for (let other = from; other < to; other++) {
      if (tieBetween(rows, text, row, other).tie === TIE.reference) marks[row] = marks[other] = 1;
    }
  });
  return marks;
}

interface Reversal {
  pair: [number, number];
  tie: number;
  token?: number;
}

function findReversals({ rows, groups, text, terms, hasOwnWindow }: PassContext): Reversal[] {
  const days = hasOwnWindow ? Math.max(-terms.within.from, terms.within.to) : DAYS_APART;
  const found: Reversal[] = [];
  eachWithOpposites(rows, days, (row, opposites) => {
    if (!groups.isOpen(row) || opposites.to - opposites.from > MOST_OPPOSITES ** 2) return;
    const open = groups.openIn(opposites);
    if (open.length > MOST_OPPOSITES) return;
    for (const other of open) found.push({ pair: [row, other], ...tieBetween(rows, text, row, other) });
  });
  return found;
}

/** Those of the reversals whose rows are in no other of them. */
function unrivalled(reversals: Reversal[]): Reversal[] {
  const uses = Map.groupBy(
    reversals.flatMap(({ pair }) => pair),
    (row) => row,
  );
  return reversals.filter(({ pair }) => pair.every((row) => uses.get(row)!.length === 1));
}

/** Whether the other side has an open row that could be this one's partner instead. */
function mayHavePartner({ rows, groups, terms }: PassContext, row: number): boolean {
  const side = rows.sideOf(row);
  const sameAmount = rows.withRank(otherSide(side), rows.rank[row]!);
  const near = inDays(rows, sameAmount, partnerDays(terms.within, side, rows.day[row]!));
  return near.to - near.from > MOST_OPPOSITES || groups.openIn(near).length > 0;
}

const hasUnusualAmount = ({ rows }: PassContext, { pair: [row] }: Reversal): boolean => isUnusual(rows.size[row]!);

/** A card's or a job's number is on unrelated rows too. A payment's own, such as a cheque's, is one that partners quote. */
function sharesPaymentNumber({ text }: PassContext, { pair, token }: Reversal): boolean {
  return pair.some((row) => text.references(row).includes(token!));
}

/** Whether one row has the whole text of the other, as `Unpaid DD 884213` has. */
function repeatsText({ text: { tokens } }: PassContext, { pair }: Reversal): boolean {
  const [a, b] = [new Set(tokens.of(pair[0])), new Set(tokens.of(pair[1]))];
  return a.isSubsetOf(b) || b.isSubsetOf(a);
}

function add(context: PassContext, reversals: Reversal[], status: 'matched' | 'suggested'): void {
  for (const { pair, token } of reversals) context.add(pair, status, () => context.wording.reversal(pair, token));
}

/** How many of the two rows have every name and reference that the other would pass on to a partner. */
function rowsLackingNothing({ rows, text }: PassContext, { pair: [a, b] }: Reversal): number {
  const { tokens } = text;
  const counts = (id: number): boolean => tokens.isReference(id) || tokens.crosses(id, rows.sideOf(a));
  const hasAllOf = (row: number, other: number): boolean =>
    text.expected(other).every((id) => !counts(id) || tokens.of(row).includes(id));
  return Number(hasAllOf(a, b)) + Number(hasAllOf(b, a));
}

/** A payment and a receipt with numbers of their own are two events, whoever they are with. */
function haveOwnNumbers({ text }: PassContext, { pair }: Reversal): boolean {
  return pair.every((row) => text.hasLongReference(row));
}

export const reversalPass: Pass = {
  match(context) {
    const withTie = (wanted: number): Reversal[] => findReversals(context).filter(({ tie }) => tie === wanted);
    const isNoAccident = (reversal: Reversal): boolean =>
      sharesPaymentNumber(context, reversal) || repeatsText(context, reversal);
    add(context, unrivalled(withTie(TIE.reference)).filter(isNoAccident), 'matched');
    const isSure = (reversal: Reversal): boolean =>
      hasUnusualAmount(context, reversal) &&
      rowsLackingNothing(context, reversal) > 0 &&
      !reversal.pair.some((row) => mayHavePartner(context, row));
    add(context, unrivalled(withTie(TIE.words)).filter(isSure), 'matched');
  },
  suggest(context) {
    const found = findReversals(context);
    const referenced = found.filter(({ tie }) => tie === TIE.reference);
    add(context, referenced, 'suggested');
    // Without a reference it takes two of three: a shared word, an unusual amount, and a row with no number.
    const isPlausible = (reversal: Reversal): boolean => {
      const signs = [
        reversal.tie === TIE.words,
        hasUnusualAmount(context, reversal),
        !haveOwnNumbers(context, reversal),
      ];
      return (
        rowsLackingNothing(context, reversal) > (reversal.tie === TIE.words ? 0 : 1) &&
        signs.filter(Boolean).length >= 2
      );
    };
    add(context, unrivalled(found.filter(isPlausible)), 'suggested');
  },
};
