// The open rows of one side, by day and by token, for the pass that looks for several of them.
import { lazy } from '../../base/lazy.ts';
import type { Side } from '../../base/sides.ts';
import type { Window } from '../../catalogue/match-options.ts';
import type { Tokens } from '../score/tokens.ts';
import { firstNotBefore } from '../search.ts';
import { allowance } from '../terms.ts';
import type { PassContext } from './pass.ts';

/** The most rows that are looked at together. More than that have too little in common. */
const MOST_ROWS = 400;

/** Leaves out the tokens that no other row has. */
function listByToken(tokens: Tokens, rows: readonly number[], side: Side): Map<number, number[]> {
  const counts = tokens.counts[side];
  const byToken = new Map<number, number[]>();
  for (const row of rows) {
    for (const id of tokens.of(row)) {
      if (counts[id] === 1 && !tokens.crosses(id, side)) continue;
      const holders = byToken.get(id);
      if (!holders) byToken.set(id, [row]);
      else if (holders.at(-1) !== row) holders.push(row);
    }
  }
  return byToken;
}

export class OpenRows {
  readonly #context: PassContext;
  /** Each list is in order of day. They keep the rows that have been taken since, which the methods leave out. */
  readonly #all: number[];
  readonly #byToken: () => Map<number, number[]>;
  readonly #unreferenced: () => number[];
  /** The difference that each of `#all` allows, as a float. */
  readonly #allowed: () => number[];

  constructor(context: PassContext, side: Side) {
    const { rows, groups, text, terms } = context;
    this.#context = context;
    this.#all = groups.openOn(side).sort((a, b) => rows.day[a]! - rows.day[b]! || a - b);
    this.#byToken = lazy(() => listByToken(text.tokens, this.#all, side));
    this.#unreferenced = lazy(() => this.#all.filter((row) => text.references(row).length === 0));
    this.#allowed = lazy(() => this.#all.map((row) => Number(allowance(terms.tolerance, rows.amount(row)))));
  }

  #open(list: readonly number[]): number[] {
    return list.filter((row) => this.#context.groups.isOpen(row));
  }

  #bounds(list: readonly number[], { from, to }: Window): [number, number] {
    const { day } = this.#context.rows;
    const first = firstNotBefore(0, list.length, (at) => day[list[at]!]! < from);
    return [first, firstNotBefore(first, list.length, (at) => day[list[at]!]! <= to)];
  }

  #within(list: readonly number[], days: Window): number[] {
    const [first, end] = this.#bounds(list, days);
    return end - first > MOST_ROWS ? [] : this.#open(list.slice(first, end));
  }

  all(): number[] {
    return this.#open(this.#all);
  }

  /** The rows whose tolerance, both ways together, is at most this share of their amount. */
  withToleranceUpTo(share: number): number[] {
    const { size } = this.#context.rows;
    const allowed = this.#allowed();
    return this.#open(this.#all.filter((row, at) => 2 * allowed[at]! <= share * Math.abs(size[row]!)));
  }

  /** How many were open on these days when the pass began. */
  countIn(days: Window): number {
    const [first, end] = this.#bounds(this.#all, days);
    return end - first;
  }

  withToken(id: number, days: Window): number[] {
    return this.#within(this.#byToken().get(id) ?? [], days);
  }

  /** The rows with no reference that a partner would be expected to show. */
  unreferenced(days: Window): number[] {
    return this.#within(this.#unreferenced(), days);
  }

  /** The references that several rows have. */
  sharedReferences(): number[] {
    const { text } = this.#context;
    return [...this.#byToken()].flatMap(([id, rows]) => (rows.length > 1 && text.isLongReference(id) ? [id] : []));
  }
}
