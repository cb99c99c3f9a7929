// Counts what a match found: each side's rows by status, and what each pass took.
import { type Both, both, SIDES, type Side } from '../base/sides.ts';
import {
  type MatchTolerance,
  type PassKind,
  type PassPlan,
  toleranceText,
  windowText,
} from '../catalogue/match-options.ts';
import type { MatchStatus } from '../evidence/match-layout.ts';
import { amountText, sumOf } from './amounts.ts';
import type { Matching } from './engine.ts';
import type { Group } from './groups.ts';
import { amountName } from './read/named-columns.ts';
import type { ReadRequest, ReadSides } from './read/read-sides.ts';
import { magnitude } from './rows.ts';
import type { Statement } from './statement/statement.ts';

/** What the rows were matched by, under the names of the test's options. */
export interface MatchSettings {
  amount: Both<string>;
  date: Partial<Both<string>>;
  text: Both<string[]>;
  oppositeSign: boolean;
  /** Absent if there are no dates. */
  within?: string;
  tolerance: string;
  /** The options that were proposed, for one side or both. */
  proposed: string[];
}

/** A side's rows by status. Amounts are exact decimals with the master's sign. */
export interface SideCounts extends Record<MatchStatus, number> {
  rows: number;
  /** The open rows whose amount or date cannot be read. */
  unreadable: number;
  total: string;
  /** The total of the rows that are open or only suggested. */
  unmatchedTotal: string;
}

/** The groups of each status that something made, and their rows. Those that are `open` are differences to book. */
export type Taken = Record<MatchStatus, { groups: number; rows: number }>;

export interface MatchSummary extends Both<SideCounts> {
  settings: MatchSettings;
  /** In the order of the test's passes. */
  passes: (Taken & { kind: PassKind; name: string })[];
  byHand: Taken;
  /** The ids of the decisions that no longer apply, because a row is gone or has changed. */
  lapsed: string[];
  /** The net of the differences to book, and of what matched groups leave over within the tolerance. Compared less master. */
  toBook: string;
  leftOver: string;
  /** What the amount threshold judges: the unmatched amounts without their signs, a difference counting as itself. */
  openAmount: string;
  statement: Statement;
}

function taken(groups: readonly Group[]): Taken {
  const counts = { matched: { groups: 0, rows: 0 }, suggested: { groups: 0, rows: 0 }, open: { groups: 0, rows: 0 } };
  for (const { status, rows } of groups) {
    counts[status].groups++;
    counts[status].rows += rows.length;
  }
  return counts;
}

export interface Asked extends Pick<ReadRequest, 'oppositeSign'> {
  isWindowGiven: boolean;
  tolerance: MatchTolerance;
  passes: readonly PassPlan[];
}

function settingsOf(read: ReadSides, { within }: Matching, asked: Asked): MatchSettings {
  const { sides, roles, named, hasDates } = read;
  const proposedColumns = (['amount', 'date', 'text'] as const).filter((role) =>
    SIDES.some((side) => named[side][role] === undefined && roles[side][role] !== undefined),
  );
  return {
    amount: both((side) => amountName(sides[side].source, roles[side].amount)),
    date: both((side) => sides[side].source.columns[roles[side].date ?? -1]?.name),
    text: both((side) => roles[side].text.map((index) => sides[side].source.columns[index]!.name)),
    oppositeSign: read.oppositeSign,
    within: hasDates ? windowText(within) : undefined,
    tolerance: toleranceText(asked.tolerance),
    proposed: [
      ...proposedColumns,
      ...(asked.oppositeSign === undefined && read.oppositeSign ? ['oppositeSign'] : []),
      ...(hasDates && !asked.isWindowGiven ? ['within'] : []),
    ],
  };
}

export function summarise(read: ReadSides, matching: Matching, asked: Asked): Omit<MatchSummary, 'statement'> {
  const { rows, groups } = matching;
  const money = (units: bigint): string => amountText(units, read.scale);
  const net = (some: readonly Group[]): bigint => some.reduce((sum, { difference }) => sum + difference, 0n);
  const gross = (amounts: bigint[]): bigint => sumOf(amounts.map(magnitude));
  const withStatus = (wanted: MatchStatus): Group[] => groups.filter(({ status }) => status === wanted);
  const [suggested, toBook] = [withStatus('suggested'), withStatus('open')];
  const amountsOn = (side: Side, some: readonly Group[]): bigint[] =>
    some.flatMap((group) => group.rows.filter((row) => rows.sideOf(row) === side).map((row) => rows.amount(row)));
  let openAmount = gross(toBook.map(({ difference }) => difference));
  const counts = both((side): SideCounts => {
    const { amounts, days } = read.sides[side].rows;
    const unreadable = amounts.length - rows.countOn(side);
    const undated = unreadable > 0 ? amounts.flatMap((amount, id) => (days[id] === null ? (amount ?? []) : [])) : [];
    const [inSuggestions, inDifferences] = [amountsOn(side, suggested), amountsOn(side, toBook)];
    const unexplained = [...matching.ungrouped[side].map((row) => rows.amount(row)), ...undated, ...inSuggestions];
    openAmount += gross(unexplained);
    const open = matching.ungrouped[side].length + inDifferences.length + unreadable;
    return {
      rows: amounts.length,
      matched: amounts.length - open - inSuggestions.length,
      suggested: inSuggestions.length,
      open,
      unreadable,
      total: money(sumOf(amounts)),
      unmatchedTotal: money(sumOf(unexplained) + sumOf(inDifferences)),
    };
  });
  const byPass = Map.groupBy(groups, ({ pass }) => pass);
  return {
    settings: settingsOf(read, matching, asked),
    ...counts,
    passes: asked.passes.map(({ kind, name }, position) => ({ kind, name, ...taken(byPass.get(position) ?? []) })),
    byHand: taken(groups.filter(({ decision }) => decision !== undefined)),
    lapsed: matching.lapsed,
    toBook: money(net(toBook)),
    leftOver: money(net(withStatus('matched'))),
    openAmount: money(openAmount),
  };
}
