// Applies what the user has matched and unmatched by hand, before any pass runs.

import { SIDES } from '../base/sides.ts';
import { placesOf } from '../base/words.ts';
import { type DecidedRow, type Decision, RULE_OF_DECISIONS, RULE_OF_DIFFERENCES } from '../project/match-decision.ts';
import type { CarriedRow } from '../project/match-period.ts';
import { unitsOf } from './amounts.ts';
import type { Groups } from './groups.ts';
import { causeOfDifference } from './passes/differences.ts';
import type { Rows } from './rows.ts';
import { firstNotBefore } from './search.ts';
import { amountsAgree, type Tolerance } from './terms.ts';

const DAY_MS = 86_400_000;

/** The rows that have just this content. */
function rowsLike(rows: Rows, scale: number, { side, amount, date, text }: DecidedRow): number[] {
  const plain = amount.includes('.') ? amount.replace(/\.?0*$/, '') : amount;
  if (placesOf(plain) > scale) return [];
  const day = date === undefined ? 0 : Date.parse(date) / DAY_MS;
  const { from, to } = rows.withAmounts(side, unitsOf(plain, scale));
  const found: number[] = [];
  const first = firstNotBefore(
    from,
    to,
    (row) => rows.day[row]! < day || (rows.day[row] === day && rows.text[row]! < text),
  );
  for (let row = first; row < to && rows.day[row] === day && rows.text[row] === text; row++) found.push(row);
  return found;
}

/** The row that the user chose comes first, since it has its own note and other cells. */
function chosenFirst(equalRows: number[], { nth = 1 }: DecidedRow): number[] {
  return [...equalRows.slice(nth - 1), ...equalRows.slice(0, nth - 1)];
}

/** An open row for each that the decision names, or nothing if one is gone. Equal rows stand in for each other. */
function takeRows(groups: Groups, choices: number[][]): number[] | undefined {
  const taken = new Set<number>();
  for (const equalRows of choices) {
    const row = equalRows.find((one) => groups.isOpen(one) && !taken.has(one));
    if (row === undefined) return undefined;
    taken.add(row);
  }
  return [...taken].sort((a, b) => a - b);
}

function sumsOf(rows: Rows, members: number[]): [master: bigint, compared: bigint] {
  const [master = 0n, compared = 0n] = SIDES.map((side) =>
    rows.sum(members.filter((row) => rows.sideOf(row) === side)),
  );
  return [master, compared];
}

const ruleOfDifference = (master: bigint, compared: bigint): string =>
  `${RULE_OF_DIFFERENCES}: ${causeOfDifference(master, compared)}`;

function reasonOf({ by, at, why }: Decision): string {
  return `Matched by ${by} on ${at.slice(0, 10)}${why ? `: ${why}` : '.'}`;
}

export interface Applied {
  /** The ids of the decisions that name a row which is not there, or which an earlier decision has taken. */
  lapsed: string[];
}

/** A match by hand that does not net to zero within the tolerance stays open, as a difference to book. */
export function applyDecisions(
  decisions: readonly Decision[],
  { rows, groups, scale, tolerance }: { rows: Rows; groups: Groups; scale: number; tolerance: Tolerance },
): Applied {
  const lapsed: string[] = [];
  for (const [number, decision] of decisions.entries()) {
    const choices = decision.rows.map((row) => chosenFirst(rowsLike(rows, scale, row), row));
    if (decision.action === 'unmatch') {
      groups.keepApart(choices.flat(), number);
      if (choices.some((equalRows) => equalRows.length === 0)) lapsed.push(decision.id);
      continue;
    }
    const taken = takeRows(groups, choices);
    if (!taken) {
      lapsed.push(decision.id);
      continue;
    }
    const [master, compared] = sumsOf(rows, taken);
    const nets = amountsAgree(tolerance, master, compared);
    const rule = nets ? RULE_OF_DECISIONS : ruleOfDifference(master, compared);
    groups.add({
      rows: taken,
      status: nets ? 'matched' : 'open',
      rule,
      decision: decision.id,
      reason: () => reasonOf(decision),
    });
  }
  return { lapsed };
}

/** A difference that was carried in stays one, until the user matches its rows with a correction or unmatches them. */
export function keepDifferences(
  carried: readonly CarriedRow[],
  { rows, groups, scale }: { rows: Rows; groups: Groups; scale: number },
): void {
  for (const [number, members] of Map.groupBy(carried, ({ difference }) => difference)) {
    if (number === undefined) continue;
    const taken = takeRows(
      groups,
      members.map((row) => rowsLike(rows, scale, row)),
    );
    if (!taken || !groups.mayJoin(taken)) continue;
    const rule = ruleOfDifference(...sumsOf(rows, taken));
    groups.add({ rows: taken, status: 'open', rule, reason: () => 'It has not been booked yet.' });
  }
}
