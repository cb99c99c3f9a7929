// The reasons that groups give, in words.
import { counted, grouped, listed } from '../base/words.ts';
import { amountText } from './amounts.ts';
import { magnitude, type Rows } from './rows.ts';
import type { TextModel } from './score/text.ts';

const MOST_TOKENS_NAMED = 3;

function daysApart(days: number): string {
  return days === 0 ? 'on the same day' : `${counted(Math.abs(days), 'day')} ${days > 0 ? 'later' : 'earlier'}`;
}

/** `scale` is the number of decimal places of the rows' amounts. */
export function wordingOf(rows: Rows, text: TextModel, scale: number, hasDates: boolean) {
  const thousand = 1000n * 10n ** BigInt(scale);
  const money = (amount: bigint): string => {
    const plain = amountText(magnitude(amount), scale);
    return magnitude(amount) < thousand ? plain : grouped(plain);
  };
  const wordedDays = new Map<number, string>();
  const after = (days: number): string =>
    hasDates ? wordedDays.getOrInsertComputed(days, () => `, ${daysApart(days)}`) : '';
  const tokens = (ids: readonly number[]): string => listed(ids.map((id) => `“${text.tokens.names[id]}”`));

  /** Of a word that the other row cuts short, both have only the start. */
  const asBothHave = (id: number, other: number): number => {
    const theirs = text.tokens.of(other);
    if (theirs.includes(id)) return id;
    return theirs.find((token) => text.tokens.agree(id, token) && text.tokens.isStartOf(token, id)) ?? id;
  };
  const isNoInitial = (id: number): boolean => text.tokens.names[id]!.length > 1;
  const inCommon = (master: number, compared: number): string => {
    const { inMaster } = text.overlap(master, compared);
    const references = text.references(master, inMaster);
    const named = references.length > 0 ? references : text.expected(master, inMaster).filter(isNoInitial);
    if (named.length === 0) return '';
    return `, and both have ${tokens(named.slice(0, MOST_TOKENS_NAMED).map((id) => asBothHave(id, compared)))}`;
  };
  const pair = (members: readonly number[]): string => {
    const master = members[0]!;
    const compared = members[1]!;
    const difference = rows.amount(compared) - rows.amount(master);
    const amount = difference === 0n ? 'The same amount' : `Amounts ${money(difference)} apart`;
    return `${amount}${after(rows.daysLater(master, compared))}${inCommon(master, compared)}.`;
  };
  const pairAnd =
    (remark: string) =>
    (both: readonly number[]): string =>
      `${pair(both)} ${remark}`;

  return {
    tokens,
    pair,
    alike: pairAnd('Rows that differ only in their date are matched oldest first.'),
    unnamed: pairAnd('Others have this amount too and nothing says which is which, so the oldest was taken.'),
    rivalled: pairAnd('Another row fits nearly as well.'),
    doubted: pairAnd('Their texts differ in a name or a reference.'),
    weak: pairAnd('That may be chance.'),
    outside: pairAnd('That is outside the window.'),
    several(one: number, parts: readonly number[], evidence: string): string {
      const difference = rows.sum(parts) - rows.amount(one);
      const closeness = difference === 0n ? '' : ` but for ${money(difference)}`;
      return `${counted(parts.length, 'row')} add up to the other${closeness}, and ${evidence}.`;
    },
    reversal([a = 0, b = 0]: readonly number[], token: number | undefined): string {
      const days = after(Math.abs(rows.daysLater(a, b)));
      return `One cancels the other${days}${token === undefined ? '' : `, and both have ${tokens([token])}`}.`;
    },
  };
}

export type Wording = ReturnType<typeof wordingOf>;
