// The master's rows in shared memory, and an open-addressed table from the hash of a key to its row.

import { SLACK } from '../../../../base/bytes.ts';
import type { Batch } from './batch.ts';
import { Refused } from './job.ts';

/** A slot is four Int32: the tag, which is the key's second hash with the flags below; and where the row is. */
const SLOT = 4;
const [START, BLOCK, LINE] = [1, 2, 3];
const USED = 1;
/** A row of the compared side has this key. */
const TAKEN = 2;
/** More than one row of a side has this key, or its hash. */
const REPEATED = 4;
const STATE = TAKEN | REPEATED;

export const NO_SLOT = -1;

const USUAL_LOAD = 0.65;
/** Few searches go on for more slots than these. */
const USUAL_REACH = 3;
const GREATEST_LOAD = 0.9;
/** Keeps a small file's rough estimate from filling the table, and leaves room for every thread's batch. */
const SPARE_SLOTS = 2 ** 16;

export interface TableMemory {
  rows: SharedArrayBuffer;
  slots: SharedArrayBuffer;
  /** Int32: the bytes of `rows` in use, the slots in use, and the rows that repeated a key. */
  counts: SharedArrayBuffer;
}

const [BYTES_USED, SLOTS_USED, REPEATS] = [0, 1, 2];

const slotsFor = (rows: number): number => Math.ceil(rows / USUAL_LOAD) + SPARE_SLOTS;

export const slotBytes = (rows: number): number => 4 * SLOT * slotsFor(rows);

export function allocateTable(bytes: number, rows: number): TableMemory {
  return {
    rows: new SharedArrayBuffer(bytes + SLACK),
    slots: new SharedArrayBuffer(slotBytes(rows)),
    counts: new SharedArrayBuffer(12),
  };
}

const tagOf = (hash: number): number => (hash & ~STATE) | USED;

/** One thread's access to the table. A hash only brings rows together: their bytes decide what is equal. */
export class RowTable {
  readonly view: DataView;
  /** The slot of each row of the last batch. */
  readonly found: Int32Array;
  readonly #bytes: Buffer;
  readonly #slots: Int32Array;
  readonly #counts: Int32Array;
  readonly #slotsPerHash: number;
  /** Keeps the compiler from dropping the loads that only warm the cache. */
  touched = 0;

  constructor(memory: TableMemory, batchRows = 0) {
    this.view = new DataView(memory.rows);
    this.found = new Int32Array(batchRows);
    this.#bytes = Buffer.from(memory.rows);
    this.#slots = new Int32Array(memory.slots);
    this.#counts = new Int32Array(memory.counts);
    this.#slotsPerHash = (this.size - USUAL_REACH) / 2 ** 31;
  }

  get size(): number {
    return this.#slots.length / SLOT;
  }

  /** Puts each row's first slot in `found`, and loads them all so that the cache misses overlap. */
  #aim({ hashes, count }: Batch): void {
    const { found } = this;
    const slots = this.#slots;
    const slotsPerHash = this.#slotsPerHash;
    let touched = 0;
    for (let row = 0; row < count; row++) {
      found[row] = ((((hashes[2 * row] as number) >>> 1) * slotsPerHash) | 0) * SLOT;
    }
    for (let row = 0; row < count; row++) {
      const slot = found[row] as number;
      touched ^= (slots[slot] as number) ^ (slots[slot + USUAL_REACH * SLOT] as number);
    }
    this.touched = touched;
  }

  /** Copies a batch's rows into shared memory, and gives where each starts there. */
  #hold({ bytes, starts, ends, count }: Batch, held: Int32Array): void {
    let length = 0;
    for (let row = 0; row < count; row++) length += (ends[row] as number) - (starts[row] as number);
    let at = Atomics.add(this.#counts, BYTES_USED, length);
    if (at < 0 || at + length + SLACK > this.#bytes.length) throw new Refused('too-large');
    for (let row = 0, first = 0; row < count; row++) {
      held[row] = at + (starts[row] as number) - (starts[first] as number);
      if (row + 1 < count && starts[row + 1] === ends[row]) continue;
      at += bytes.copy(this.#bytes, at, starts[first], ends[row]);
      first = row + 1;
    }
  }

  /** Adds a batch of the master's rows. `found` then has NO_SLOT for each whose key was there already. */
  insert(batch: Batch, held: Int32Array): void {
    const { hashes, lines, block, count } = batch;
    const { found } = this;
    const slots = this.#slots;
    if (Atomics.add(this.#counts, SLOTS_USED, count) > GREATEST_LOAD * this.size) throw new Refused('too-large');
    this.#hold(batch, held);
    this.#aim(batch);
    for (let row = 0; row < count; row++) {
      const tag = tagOf(hashes[2 * row + 1] as number);
      let slot = found[row] as number;
      let other = slots[slot] || Atomics.compareExchange(slots, slot, 0, tag);
      while (other !== 0 && (other & ~STATE) !== tag) {
        slot = slot + SLOT === slots.length ? 0 : slot + SLOT;
        other = slots[slot] || Atomics.compareExchange(slots, slot, 0, tag);
      }
      if (other === 0) {
        slots[slot + START] = held[row] as number;
        slots[slot + BLOCK] = block;
        slots[slot + LINE] = lines[row] as number;
      } else {
        Atomics.or(slots, slot, REPEATED);
        Atomics.add(this.#counts, REPEATS, 1);
        found[row] = NO_SLOT;
      }
    }
  }

  /** The number of the master's rows whose key was there already. */
  get repeats(): number {
    return Atomics.load(this.#counts, REPEATS);
  }

  /** Looks up a batch. `found` then has NO_SLOT for each row whose key the master lacks, or that is known to repeat. */
  lookUp(batch: Batch): void {
    const { hashes, starts, ends, count } = batch;
    const { found, view } = this;
    const slots = this.#slots;
    this.#aim(batch);
    for (let row = 0; row < count; row++) {
      const tag = tagOf(hashes[2 * row + 1] as number);
      let slot = found[row] as number;
      let other = slots[slot] as number;
      while (other !== 0 && (other & ~STATE) !== tag) {
        slot = slot + SLOT === slots.length ? 0 : slot + SLOT;
        other = slots[slot] as number;
      }
      found[row] = other === 0 || other & REPEATED ? NO_SLOT : slot;
    }
    // The same for the partners' bytes: their first cache line, and about their last.
    const last = view.byteLength - 1;
    let touched = 0;
    for (let row = 0; row < count; row++) {
      const start = this.startOf(Math.max(found[row] as number, 0));
      const end = Math.min(start + (ends[row] as number) - (starts[row] as number), last);
      touched ^= view.getUint8(start) ^ view.getUint8((start + end) >>> 1) ^ view.getUint8(end);
    }
    this.touched = touched;
  }

  /** Claims a row for a partner. If another has claimed it, the key repeats, and this gives false. */
  take(slot: number): boolean {
    if ((Atomics.or(this.#slots, slot, TAKEN) & TAKEN) === 0) return true;
    Atomics.or(this.#slots, slot, REPEATED);
    return false;
  }

  startOf(slot: number): number {
    return this.#slots[slot + START] as number;
  }

  blockOf(slot: number): number {
    return this.#slots[slot + BLOCK] as number;
  }

  lineOf(slot: number): number {
    return this.#slots[slot + LINE] as number;
  }

  /** Visits the rows that nothing has claimed, in one of several equal shares of the table. */
  eachUntaken(share: number, shares: number, visit: (slot: number) => void): void {
    const slots = this.#slots;
    const end = this.#boundary(share + 1, shares);
    for (let slot = this.#boundary(share, shares); slot < end; slot += SLOT) {
      if (((slots[slot] as number) & (USED | TAKEN)) === USED) visit(slot);
    }
  }

  /** Undoes every claim, but remembers which keys repeat. No other thread may be at work. */
  release(): void {
    const slots = this.#slots;
    for (let slot = 0; slot < slots.length; slot += SLOT) slots[slot] = (slots[slot] as number) & ~TAKEN;
  }

  /** Empties one of several equal shares of the table. */
  clear(share: number, shares: number): void {
    this.#slots.fill(0, this.#boundary(share, shares), this.#boundary(share + 1, shares));
    this.#counts.fill(0);
  }

  #boundary(share: number, shares: number): number {
    return Math.floor((this.size * share) / shares) * SLOT;
  }
}
