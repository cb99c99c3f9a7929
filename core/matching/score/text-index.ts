// Finds the compared rows that share a token or the start of their text with a row.
import type { Span } from '../rows.ts';
import type { TextModel } from './text.ts';

/** The lengths, in tokens, of the starts that are looked up. */
const SHORTEST_START = 2;
const LONGEST_START = 3;

/** Turns counts into running totals, and gives the last. */
function accumulate(counts: Int32Array): number {
  for (let at = 1; at < counts.length; at++) counts[at]! += counts[at - 1]!;
  return counts[counts.length - 1]!;
}

export class TextIndex {
  /** The lists, one after another. Each is in the order of the rows. */
  readonly rows: Int32Array;
  readonly #text: TextModel;
  readonly #startSlots: number;
  /** Where each key's list begins in `rows`. */
  readonly #first: Int32Array;

  constructor(text: TextModel, { from, to }: Span) {
    this.#text = text;
    this.#startSlots = 8 * (to - from) + 1;
    this.#first = new Int32Array(text.tokens.names.length + this.#startSlots + 1);
    for (let row = from; row < to; row++) this.#count(row);
    this.rows = new Int32Array(accumulate(this.#first));
    for (let row = to - 1; row >= from; row--) this.#prepend(row);
  }

  #count(row: number): void {
    for (const key of this.#keysOf(row)) this.#first[key]!++;
  }

  #prepend(row: number): void {
    for (const key of this.#keysOf(row)) this.rows[--this.#first[key]!] = row;
  }

  #keysOf(row: number): number[] {
    const { ids, start, counts, names } = this.#text.tokens;
    const count = start[row + 1]! - start[row]!;
    const keys: number[] = [];
    for (let at = start[row]!; at < start[row + 1]!; at++) {
      const id = ids[at]!;
      // An initial by itself finds too many rows to be worth the search.
      const isUseful = counts.master[id] && counts.compared[id] && (count === 1 || names[id]!.length > 1);
      if (isUseful && !keys.includes(id)) keys.push(id);
    }
    for (let length = SHORTEST_START; length <= Math.min(count, LONGEST_START); length++) {
      keys.push(names.length + ((this.#text.startHash(row, length) >>> 0) % this.#startSlots));
    }
    return keys;
  }

  /** The parts of `rows` that have something in common with a row. */
  listsFor(row: number): Span[] {
    return this.#keysOf(row).map((key) => ({ from: this.#first[key]!, to: this.#first[key + 1]! }));
  }
}
