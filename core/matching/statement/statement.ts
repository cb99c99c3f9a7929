// The figures of a statement, which takes both sides' closing balances through the open items to one adjusted balance.
// All amounts are plain decimals with the master's sign. This file loads in the window too.
import type { Both } from '../../base/sides.ts';

/** An item's age is the days from its date to the statement's. */
export const AGES = [
  { label: '0–7 days', most: 7 },
  { label: '8–30 days', most: 30 },
  { label: '31–90 days', most: 90 },
  { label: 'Over 90 days', most: Infinity },
] as const;

export interface Items {
  count: number;
  amount: string;
  /** The amount in each of {@link AGES}. Items with no date are in none. */
  byAge: string[];
}

export interface SideBalances {
  opening: string;
  closing: string;
  /** The closing balance less the opening one and the period's rows. Anything but zero is unexplained. */
  gap: string;
  /** Whether the two were found apart from each other, so that a gap of zero proves something. */
  isChecked: boolean;
  /** The one that nothing states, and that follows from the other and the rows. */
  workedOut?: 'opening' | 'closing';
  /** The closing balance of the period that was carried in. */
  closedAt?: string;
}

export interface SideStatement {
  balances?: SideBalances;
  running?: { column: string; breaks: number };
  /** A column named as a balance that is no running one, where only the other side has balances. */
  strayColumn?: string;
  /** The balances that rows of the source stated. Those rows were not matched. */
  stated: { opening?: string; closing?: string };
  /** The total of the period's own rows. */
  movement: string;
  /** The closing balance or, unless both sides have one, the total of the rows with those carried in. */
  start: string;
  /** Its open rows that have no partner. */
  additions: Items;
  deductions: Items;
  suggested: Items;
  /** Open rows that are in no figure, since their amount cannot be read. */
  withoutAmount: number;
  carriedIn: number;
  /** The rows carried in that have the date, amount and text of one of the period's own. */
  carriedTwice?: number;
  adjusted: string;
}

export interface Statement extends Both<SideStatement> {
  /** The latest date of the period's own rows, and of those that state its closing balances. */
  asOf?: string;
  hasBalances: boolean;
  carriedFrom?: string;
  /** Counted by group, each as its compared amounts less its master's. */
  differences: Items;
  /** What matched groups leave within the tolerance, in this period and, with balances, in those carried in. */
  leftOver: string;
  /** The compared opening balance less the master's, beyond what was carried in. */
  openingGap: string;
  /** The compared adjusted balance less the master's. */
  unexplained: string;
}
