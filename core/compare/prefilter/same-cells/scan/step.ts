// What a thread is given for one step of the scan, how it takes its blocks, and what it gives back.

import { join } from 'node:path';
import { type Both, SIDES } from '../../../../base/sides.ts';
import type { BatchReader, KeyPart } from './batch-reader.ts';
import type { ScanJob, Written } from './job.ts';
import type { TableMemory } from './table.ts';

/** A file in blocks of whole rows. */
export interface Blocks {
  /** Block `i` runs from `cuts[i]` to the next. A cut inside a cell is found out when the block before it is scanned. */
  cuts: number[];
  /** An Int32 for each block, which receives its number of lines. */
  lines: SharedArrayBuffer;
}

/** The work of a step, with the shared memory that it needs. */
export type Task =
  { name: 'merge'; keySet: SharedArrayBuffer } | { name: 'clear' | 'index' | 'probe' | 'collect'; table: TableMemory };

interface Share {
  job: ScanJob;
  blocks: Both<Blocks>;
  keys: KeyPart;
  /** One Int32: the number of blocks that have been taken. */
  cursor: SharedArrayBuffer;
  /** Roughly how many of the master's rows are in this part of the keys. */
  rows: number;
  /** Receives the files that this step writes. */
  folder: string;
  thread: number;
  threads: number;
}

export type Step = Task & Share;
export type MergeStep = Extract<Step, { keySet: unknown }>;
export type TableStep = Extract<Step, { table: unknown }>;

/** One side's files. */
export interface SideResult {
  rest: Written;
  keys: Written;
  hinting: Written[];
}

interface PairsResult {
  pairs: Written;
  cells: Written;
  equalPairs: number;
  respelled: number[];
  sharedHinting: Written[];
}

export interface StepResult extends Partial<Both<SideResult>> {
  paired?: PairsResult;
  /** The compared file has a key twice that the master has once. */
  foundRepeat?: boolean;
}

export const pathOf = ({ folder, thread }: Step, what: string): string => join(folder, `${what}-${thread}`);

/** Takes blocks until none is left, and then closes the readers. `read` finds them at a block's start, and reads it all. */
export function eachBlock(
  step: Step,
  readers: Partial<Both<BatchReader>>,
  read: () => void,
  { lastFirst = false } = {},
): void {
  const sides = SIDES.flatMap((side) => (readers[side] ? { reader: readers[side], ...step.blocks[side] } : []));
  const cursor = new Int32Array(step.cursor);
  const blocks = Math.min(...sides.map(({ cuts }) => cuts.length - 1));
  try {
    for (let taken = Atomics.add(cursor, 0, 1); taken < blocks; taken = Atomics.add(cursor, 0, 1)) {
      const block = lastFirst ? blocks - 1 - taken : taken;
      let bytes = 0;
      for (const { reader, cuts } of sides) {
        const [start = 0, end = 0] = cuts.slice(block, block + 2);
        reader.seek(start, end);
        reader.batch.block = block;
        bytes += end - start;
      }
      read();
      for (const { reader, lines } of sides) new Int32Array(lines)[block] = reader.line;
      Atomics.add(new Int32Array(step.job.progress), 0, Math.round(bytes / 1024 / step.keys.parts));
    }
  } finally {
    for (const { reader } of sides) reader.close();
  }
}

/** Has the other threads stop at the end of their blocks. */
export function stopBlocks({ cursor }: Step): void {
  Atomics.store(new Int32Array(cursor), 0, 2 ** 30);
}
