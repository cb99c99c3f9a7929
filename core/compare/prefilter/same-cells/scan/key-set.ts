// The hashes of the keys that a merge has met. Two rows are a pair only if no third row anywhere has their key.

import type { Batch } from './batch.ts';
import { Refused } from './job.ts';

/** The set starts with two Int32 counts. Each slot after them is the key's second hash, with two flags. */
const [KEYS, MISSES, FIRST_SLOT] = [0, 1, 2];
const [USED, PAIRED] = [1, 2];

const USUAL_LOAD = 0.6;
const GREATEST_LOAD = 0.9;
const SPARE_SLOTS = 2 ** 14;
/** A row that misses its partner costs the join far more than the table would, so past this share it takes over. */
const MOST_MISSES = 0.05;
const FEW_ROWS = 1000;
/** Keys are added this many at once, so that their cache misses overlap. */
const WAITING = 256;

export const keySetBytes = (rows: number): number => 4 * (Math.ceil(rows / USUAL_LOAD) + SPARE_SLOTS);

export function allocateKeySet(rows: number): SharedArrayBuffer {
  // The system provides a page of memory twice if it is read before it is written.
  return new Int32Array(new SharedArrayBuffer(keySetBytes(rows))).fill(0).buffer;
}

/** One thread's access to the set. It stops the merge if a pair's key, or only its hash, comes again. */
export class KeySet {
  readonly #slots: Int32Array;
  readonly #slotsPerHash: number;
  readonly #mostMisses: number;
  /** The first slot and the tag of each key that waits to be added. */
  readonly #places = new Int32Array(WAITING);
  readonly #tags = new Int32Array(WAITING);
  #waiting = 0;
  #misses = 0;
  /** Keeps the compiler from dropping the loads that only warm the cache. */
  touched = 0;

  constructor(memory: SharedArrayBuffer, rows: number) {
    this.#slots = new Int32Array(memory);
    this.#slotsPerHash = (this.#slots.length - FIRST_SLOT) / 2 ** 31;
    this.#mostMisses = MOST_MISSES * rows + FEW_ROWS;
  }

  add({ hashes }: Batch, row: number, isPaired: boolean): void {
    const at = this.#waiting++;
    this.#places[at] = FIRST_SLOT + ((((hashes[2 * row] as number) >>> 1) * this.#slotsPerHash) | 0);
    this.#tags[at] = ((hashes[2 * row + 1] as number) & ~PAIRED) | USED | (isPaired ? PAIRED : 0);
    if (at + 1 === WAITING) this.flush();
  }

  /** Counts a row whose partner may be elsewhere. */
  countMiss(): void {
    this.#misses++;
  }

  flush(): void {
    const [slots, places, tags, count] = [this.#slots, this.#places, this.#tags, this.#waiting];
    const isFull = Atomics.add(slots, KEYS, count) + count > GREATEST_LOAD * slots.length;
    if (isFull || Atomics.add(slots, MISSES, this.#misses) > this.#mostMisses) throw new Refused('cannot-merge');
    this.#waiting = 0;
    this.#misses = 0;

    let touched = 0;
    for (let i = 0; i < count; i++) touched ^= slots[places[i] as number] as number;
    this.touched = touched;
    for (let i = 0; i < count; i++) {
      const tag = tags[i] as number;
      let slot = places[i] as number;
      let other = slots[slot] || Atomics.compareExchange(slots, slot, 0, tag);
      while (other !== 0 && (other | PAIRED) !== (tag | PAIRED)) {
        slot = slot + 1 === slots.length ? FIRST_SLOT : slot + 1;
        other = slots[slot] || Atomics.compareExchange(slots, slot, 0, tag);
      }
      if (other !== 0 && (other | tag) & PAIRED) throw new Refused('cannot-merge');
    }
  }
}
