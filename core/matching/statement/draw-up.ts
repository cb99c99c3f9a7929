// Draws up the statement of a match from its groups and its sides' balances.

import { Decimal } from '../../base/decimal.ts';
import { type Both, both, otherSide, SIDES, type Side } from '../../base/sides.ts';
import { placesOf } from '../../base/words.ts';
import type { MatchTest } from '../../catalogue/entries/match.ts';
import { amountText, sumOf, unitsOf } from '../amounts.ts';
import type { Matching } from '../engine.ts';
import type { End } from '../read/balances.ts';
import type { ReadSides } from '../read/read-sides.ts';
import { AGES, type Items, type SideBalances, type SideStatement, type Statement } from './statement.ts';

type Period = Pick<MatchTest, 'opening' | 'closing' | 'carried'>;

const DAY_MS = 86_400_000;

class Tally {
  count = 0;
  amount = 0n;
  readonly byAge = AGES.map(() => 0n);

  add(amount: bigint, age: number | undefined): void {
    this.count++;
    this.amount += amount;
    if (age !== undefined) this.byAge[AGES.findIndex(({ most }) => age <= most)]! += amount;
  }
}

function lastDay({ sides, hasDates }: ReadSides): number | undefined {
  let last = -Infinity;
  for (const { rows, balances } of Object.values(sides)) {
    last = Math.max(last, balances.closingDay ?? last);
    for (let id = 0; id < rows.ownRows; id++) last = Math.max(last, rows.days[id] ?? last);
  }
  return hasDates && last > -Infinity ? last : undefined;
}

/** Puts every row that is not matched under one kind of item. */
function tallyItems(read: ReadSides, { rows, groups, ungrouped }: Matching, asOf: number | undefined) {
  const ageOn = (day: number | null): number | undefined =>
    asOf === undefined || day === null ? undefined : asOf - day;
  const suggested = both(() => new Tally());
  const differences = new Tally();
  let leftOver = 0n;
  for (const { status, rows: members, difference } of groups) {
    if (status === 'matched') leftOver += difference;
    if (status === 'suggested')
      for (const row of members) suggested[rows.sideOf(row)].add(rows.amount(row), ageOn(rows.day[row]!));
    if (status !== 'open') continue;
    const firstDay = members.reduce((first, row) => Math.min(first, rows.day[row]!), Infinity);
    differences.add(difference, ageOn(firstDay));
  }
  const sides = both((side) => {
    const { amounts, days, ownRows } = read.sides[side].rows;
    const [additions, deductions] = [new Tally(), new Tally()];
    const add = (amount: bigint, day: number | null): void =>
      (amount < 0n ? deductions : additions).add(amount, ageOn(day));
    for (const row of ungrouped[side]) add(rows.amount(row), rows.day[row]!);
    let withoutAmount = 0;
    amounts.forEach((amount, id) => {
      if (amount === null) withoutAmount++;
      else if (days[id] === null) add(amount, null);
    });
    const [movement, carried] = [sumOf(amounts.slice(0, ownRows)), sumOf(amounts.slice(ownRows))];
    return {
      additions,
      deductions,
      withoutAmount,
      movement,
      carried,
      suggested: suggested[side],
      carriedIn: amounts.length - ownRows,
    };
  });
  return { sides, differences, leftOver };
}

/** Rows with no date are not counted, since a charge may well recur in every period. */
function carriedTwice({ sides, hasDates }: ReadSides, side: Side): number | undefined {
  const { amounts, days, texts, ownRows } = sides[side].rows;
  if (!hasDates || amounts.length === ownRows) return undefined;
  const contentOf = (id: number): string => `${days[id]} ${amounts[id]} ${texts[id]}`;
  const carried = Array.from({ length: amounts.length - ownRows }, (_, at) => ownRows + at);
  const carriedDays = new Set(carried.map((id) => days[id]));
  const own = new Set<string>();
  for (let id = 0; id < ownRows; id++) if (carriedDays.has(days[id])) own.add(contentOf(id));
  return carried.filter((id) => own.has(contentOf(id))).length;
}

/** What the side's source says, with the master's sign. */
function fromSource(read: ReadSides, side: Side, plain: string | undefined): string | undefined {
  const isNegated = side === 'compared' && read.oppositeSign;
  return plain && isNegated ? amountText(-unitsOf(plain, read.scale), read.scale) : plain;
}

/** What the user gives comes first, then a row that states it, then the running balance. One end gives the other. */
function balancesOf(
  read: ReadSides,
  side: Side,
  period: Period,
  movement: string,
  money: (value: Decimal) => string,
): SideBalances | undefined {
  const { stated, running } = read.sides[side].balances;
  const known = (end: End): string | undefined =>
    period[end]?.[side] ?? fromSource(read, side, stated[end] ?? running?.[end]);
  const closedAt = period.carried?.closing?.[side];
  const [opening, closing] = [known('opening') ?? closedAt, known('closing')];
  if (opening === undefined && closing === undefined) return undefined;
  const first = opening === undefined ? Decimal(closing!).minus(movement) : Decimal(opening);
  const last = closing === undefined ? first.plus(movement) : Decimal(closing);
  return {
    opening: money(first),
    closing: money(last),
    gap: money(last.minus(first).minus(movement)),
    isChecked: opening !== undefined && closing !== undefined,
    workedOut: opening === undefined ? 'opening' : closing === undefined ? 'closing' : undefined,
    closedAt: closedAt && money(Decimal(closedAt)),
  };
}

export function drawUpStatement(read: ReadSides, matching: Matching, period: Period): Statement {
  const asOf = lastDay(read);
  const tallies = tallyItems(read, matching, asOf);
  const plain = (units: bigint): string => amountText(units, read.scale);
  const money = (value: Decimal): string => value.toFixed(Math.max(read.scale, placesOf(value.toFixed())));
  const items = ({ count, amount, byAge }: Tally): Items => ({ count, amount: plain(amount), byAge: byAge.map(plain) });

  const balances = both((side) => balancesOf(read, side, period, plain(tallies.sides[side].movement), money));
  const hasBalances = SIDES.every((side) => balances[side]);
  const earlierLeftOver = (hasBalances && period.carried?.leftOver) || '0';
  const leftOver = Decimal(plain(tallies.leftOver)).plus(earlierLeftOver);

  const sides: Both<SideStatement> = both((side) => {
    const own = tallies.sides[side];
    const other = tallies.sides[otherSide(side)];
    const { stated, running, strayColumn } = read.sides[side].balances;
    const start = hasBalances ? balances[side]!.closing : plain(own.movement + own.carried);
    let adjusted = Decimal(start).plus(
      plain(other.additions.amount + other.deductions.amount + other.suggested.amount),
    );
    if (side === 'master') adjusted = adjusted.plus(plain(tallies.differences.amount)).plus(leftOver);
    return {
      balances: balances[side],
      running: running && { column: running.column, breaks: running.breaks },
      strayColumn: !balances[side] && balances[otherSide(side)] ? strayColumn : undefined,
      stated: { opening: fromSource(read, side, stated.opening), closing: fromSource(read, side, stated.closing) },
      movement: plain(own.movement),
      start,
      additions: items(own.additions),
      deductions: items(own.deductions),
      suggested: items(own.suggested),
      withoutAmount: own.withoutAmount,
      carriedIn: own.carriedIn,
      carriedTwice: carriedTwice(read, side),
      adjusted: money(adjusted),
    };
  });
  const carriedNet = plain(tallies.sides.compared.carried - tallies.sides.master.carried);
  const openingGap = hasBalances
    ? Decimal(balances.compared!.opening).minus(balances.master!.opening).minus(carriedNet).minus(earlierLeftOver)
    : Decimal(0);
  return {
    asOf: asOf === undefined ? undefined : new Date(asOf * DAY_MS).toISOString().split('T')[0],
    hasBalances,
    carriedFrom: period.carried?.period,
    ...sides,
    differences: items(tallies.differences),
    leftOver: money(leftOver),
    openingGap: money(openingGap),
    unexplained: money(Decimal(sides.compared.adjusted).minus(sides.master.adjusted)),
  };
}
