// Both sides' rows as the engine works on them: numbered in an order that depends on their content alone.
import { type Both, both, type Side } from '../base/sides.ts';
import { firstNotBefore, orderOf } from './search.ts';

/** One side's rows, column by column. A row with a null amount or day could not be read, and takes no part. */
export interface SideRows {
  /** In the smallest unit that any amount has, and with the master's sign. */
  amounts: readonly (bigint | null)[];
  /** Days since 1970. */
  days: readonly (number | null)[];
  /** The cells of the text columns, with a tab between them. */
  texts: readonly string[];
  /** A hash of each row's cells, which settles the order of rows that are equal in the other three. */
  digests?: Float64Array;
}

/** The rows from `from` up to, but without, `to`. */
export interface Span {
  from: number;
  to: number;
}

export function compareValues<T extends bigint | string>(a: T, b: T): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export const magnitude = (amount: bigint): bigint => (amount < 0n ? -amount : amount);

interface Ordered {
  /** The positions of a side's rows that could be read, in the order of their content. */
  order: Int32Array;
  /** Each position's amount as a float. */
  sizes: Float64Array;
}

function readableInOrder({ amounts, days, texts, digests }: SideRows): Ordered {
  const isReadable = (at: number): boolean => amounts[at] !== null && days[at] !== null;
  // Floats are quicker to sort, and are in the amounts' order wherever they differ.
  const sizes = new Float64Array(amounts.length);
  for (let at = 0; at < sizes.length; at++) sizes[at] = isReadable(at) ? Number(amounts[at]) : Infinity;
  const order = orderOf(sizes, (a, b) =>
    isReadable(a) && isReadable(b)
      ? compareValues(amounts[a]!, amounts[b]!) ||
        days[a]! - days[b]! ||
        compareValues(texts[a]!, texts[b]!) ||
        (digests ? digests[a]! - digests[b]! : 0)
      : Number(isReadable(b)) - Number(isReadable(a)),
  );
  return { order: order.subarray(0, order.findLastIndex(isReadable) + 1), sizes };
}

/** The master's rows come first. Each side is in order of amount, then of day, then of text. */
export class Rows {
  readonly count: number;
  readonly spans: Both<Span>;
  /** Each row's position among those that were given for its side. */
  readonly position: Int32Array;
  readonly day: Int32Array;
  readonly text: string[] = [];
  /** The different amounts of both sides, lowest first. */
  readonly amounts: bigint[] = [];
  /** Each row's place in `amounts`. */
  readonly rank: Int32Array;
  /** Each amount as a float. It serves for scoring and searching, and never decides that amounts agree. */
  readonly size: Float64Array;
  /** A side's first row with at least each of `amounts`, and then its end. */
  readonly #firstWithRank: Both<Int32Array>;

  constructor(given: Both<SideRows>) {
    const ordered = both((side) => readableInOrder(given[side]));
    const masters = ordered.master.order.length;
    this.count = masters + ordered.compared.order.length;
    this.spans = { master: { from: 0, to: masters }, compared: { from: masters, to: this.count } };
    this.position = new Int32Array(this.count);
    this.day = new Int32Array(this.count);
    this.size = new Float64Array(this.count);
    this.rank = new Int32Array(this.count);
    const amounts: bigint[] = [];
    this.#append(given.master, ordered.master, amounts);
    this.#append(given.compared, ordered.compared, amounts);
    this.#firstWithRank = both(() => new Int32Array(this.count + 1));
    this.#rankAmounts(amounts);
  }

  #append(side: SideRows, { order, sizes }: Ordered, amounts: bigint[]): void {
    for (let at = 0, row = amounts.length; at < order.length; at++, row++) {
      const position = order[at]!;
      this.position[row] = position;
      this.day[row] = side.days[position]!;
      this.size[row] = sizes[position]!;
      this.text.push(side.texts[position]!);
      amounts.push(side.amounts[position]!);
    }
  }

  /** Merges the two sides' amounts, which are given by row. */
  #rankAmounts(amountOf: readonly bigint[]): void {
    const { amounts, count } = this;
    const first = this.#firstWithRank;
    const masters = this.spans.master.to;
    first.compared[0] = masters;
    for (let master = 0, compared = masters; master < masters || compared < count; ) {
      const isMasterLower = compared === count || (master < masters && amountOf[master]! <= amountOf[compared]!);
      const row = isMasterLower ? master++ : compared++;
      if (amountOf[row] !== amounts.at(-1)) amounts.push(amountOf[row]!);
      this.rank[row] = amounts.length - 1;
      first.master[amounts.length] = master;
      first.compared[amounts.length] = compared;
    }
  }

  sideOf(row: number): Side {
    return row < this.spans.master.to ? 'master' : 'compared';
  }

  countOn(side: Side): number {
    return this.spans[side].to - this.spans[side].from;
  }

  amount(row: number): bigint {
    return this.amounts[this.rank[row]!]!;
  }

  daysLater(master: number, compared: number): number {
    return this.day[compared]! - this.day[master]!;
  }

  sum(rows: readonly number[]): bigint {
    return rows.reduce((total, row) => total + this.amount(row), 0n);
  }

  /** A side's rows that have the amount of this rank. */
  withRank(side: Side, rank: number): Span {
    return this.withRanks(side, rank, rank + 1);
  }

  countWithRank(side: Side, rank: number): number {
    const first = this.#firstOn(side);
    return first[rank + 1]! - first[rank]!;
  }

  /** A property that is looked up by a varying name is several times slower. */
  #firstOn(side: Side): Int32Array {
    return side === 'master' ? this.#firstWithRank.master : this.#firstWithRank.compared;
  }

  /** A side's rows with an amount from `low` to `high`, both included. */
  withAmounts(side: Side, low: bigint, high = low): Span {
    const { amounts } = this;
    const lowest = firstNotBefore(0, amounts.length, (rank) => amounts[rank]! < low);
    const beyond = firstNotBefore(lowest, amounts.length, (rank) => amounts[rank]! <= high);
    return this.withRanks(side, lowest, beyond);
  }

  /** A side's rows with a rank from `lowest` up to, but without, `beyond`. */
  withRanks(side: Side, lowest: number, beyond: number): Span {
    const first = this.#firstOn(side);
    return { from: first[lowest]!, to: first[beyond]! };
  }
}

export function rowsIn({ from, to }: Span): number[] {
  const rows: number[] = [];
  for (let row = from; row < to; row++) rows.push(row);
  return rows;
}
