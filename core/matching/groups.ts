// The groups that have been made so far, and which rows are still open.
import type { Side } from '../base/sides.ts';
import type { MatchStatus } from '../evidence/match-layout.ts';
import type { Rows, Span } from './rows.ts';

export interface Group {
  rows: readonly number[];
  /** A group that is `open` is a difference to book. */
  status: MatchStatus;
  /** The position of the pass that made it. */
  pass?: number;
  /** The id of the decision that made it. */
  decision?: string;
  rule: string;
  /** The compared amounts less the master's. */
  difference: bigint;
  /** Why it was made. It is worded on demand, since a million sentences would outweigh the rows. */
  reason(rows: readonly number[]): string;
}

export class Groups {
  readonly all: Group[] = [];
  readonly #rows: Rows;
  readonly #taken: Uint8Array;
  /** For a row that the user has unmatched, the numbers of those decisions. */
  readonly #keptApart = new Map<number, number[]>();

  constructor(rows: Rows) {
    this.#rows = rows;
    this.#taken = new Uint8Array(rows.count);
  }

  isOpen(row: number): boolean {
    return this.#taken[row] === 0;
  }

  openIn({ from, to }: Span): number[] {
    const open: number[] = [];
    for (let row = from; row < to; row++) if (this.isOpen(row)) open.push(row);
    return open;
  }

  openOn(side: Side): number[] {
    return this.openIn(this.#rows.spans[side]);
  }

  /** No two of these rows will be put in one group by a pass. */
  keepApart(rows: readonly number[], decision: number): void {
    for (const row of rows) this.#keptApart.getOrInsert(row, []).push(decision);
  }

  /** Whether the rows are all open, and the user has not unmatched them. */
  mayJoin(rows: readonly number[]): boolean {
    for (const row of rows) if (!this.isOpen(row)) return false;
    return this.#keptApart.size === 0 || !this.#wereUnmatched(rows);
  }

  #wereUnmatched(rows: readonly number[]): boolean {
    // Rows of one side may well stay together, as the receipts of a deposit do when it is matched with another line.
    const isOneSided = rows.every((row) => this.#rows.sideOf(row) === this.#rows.sideOf(rows[0]!));
    const kept = rows.filter((row) => this.#keptApart.has(row));
    const areApart = (a: number, b: number): boolean =>
      (isOneSided ? a !== b : this.#rows.sideOf(a) !== this.#rows.sideOf(b)) &&
      this.#keptApart.get(a)!.some((decision) => this.#keptApart.get(b)!.includes(decision));
    return kept.some((a) => kept.some((b) => areApart(a, b)));
  }

  add({ rows, status, pass, decision, rule, reason }: Omit<Group, 'difference'>): void {
    let difference = 0n;
    for (const row of rows) {
      this.#taken[row] = 1;
      if (this.#rows.sideOf(row) === 'master') difference -= this.#rows.amount(row);
      else difference += this.#rows.amount(row);
    }
    this.all.push({ rows, status, pass, decision, rule, difference, reason });
  }
}
