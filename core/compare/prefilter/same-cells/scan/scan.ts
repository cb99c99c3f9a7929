// Leads a scan. Files in one order are merged. Otherwise the threads fill a table and probe it, for each part of the keys.

import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Both, both, SIDES, type Side } from '../../../../base/sides.ts';
import { sum } from '../../../../base/sum.ts';
import { alignedCuts } from './aligned-cuts.ts';
import { ALL_KEYS, type KeyPart } from './batch-reader.ts';
import { cutIntoBlocks } from './blocks.ts';
import { type Refusal, Refused, type ScanJob, type Scanned } from './job.ts';
import { allocateKeySet, keySetBytes } from './key-set.ts';
import { together } from './output.ts';
import { runStep } from './run-step.ts';
import type { Blocks, Step, StepResult, Task } from './step.ts';
import { allocateTable, RowTable, slotBytes, type TableMemory } from './table.ts';

/** Runs a step in another thread. */
export type Helper = (step: Step) => Promise<StepResult | Refusal>;

/** Offsets in the table are Int32. */
const MOST_HELD_BYTES = 2 ** 31 - 2 ** 24;
/** Each part reads both files, so past this many a join that spills to disk is quicker. */
const MOST_PARTS = 8;
/** How much larger than its share a part may turn out. */
const UNEVEN = 1.05;
const SPARE_BYTES = 2 ** 20;

const blocksOf = (cuts: Both<number[]>): Both<Blocks> =>
  both((side) => ({ cuts: cuts[side], lines: new SharedArrayBuffer(4 * cuts[side].length) }));

class Scan {
  readonly #job: ScanJob;
  readonly #helpers: readonly Helper[];
  readonly #masterCuts: number[];
  /** Roughly how many rows the master has. */
  readonly #rows: number;
  #steps = 0;

  constructor(job: ScanJob, helpers: readonly Helper[]) {
    const { cuts, estimatedRows } = cutIntoBlocks(job.files.master, job.blockBytes);
    this.#job = job;
    this.#helpers = helpers;
    this.#masterCuts = cuts;
    this.#rows = estimatedRows + 1;
  }

  /** Each step writes to a folder of its own. */
  #folder(): string {
    return join(this.#job.output, String(this.#steps));
  }

  #discardLastStep(): void {
    rmSync(this.#folder(), { recursive: true });
  }

  async #everyThread(task: Task, blocks: Both<Blocks>, keys = ALL_KEYS): Promise<StepResult[]> {
    this.#steps++;
    mkdirSync(this.#folder());
    const step = {
      ...task,
      job: this.#job,
      blocks,
      keys,
      cursor: new SharedArrayBuffer(4),
      rows: this.#rows / keys.parts,
      folder: this.#folder(),
      threads: this.#helpers.length + 1,
    };
    const others = this.#helpers.map((helper, i) => helper({ ...step, thread: i + 1 }));
    const results = await Promise.all([...others, Promise.resolve({ ...step, thread: 0 }).then(runStep)]);
    return results.map((result) => {
      if (typeof result === 'string') throw new Refused(result);
      return result;
    });
  }

  /** Nothing, if the files turn out not to be in one order or a key repeats. */
  async merge(): Promise<Scanned | undefined> {
    const cuts = keySetBytes(this.#rows) <= this.#job.memory && alignedCuts(this.#job, this.#masterCuts);
    if (!cuts) return undefined;
    const blocks = blocksOf(cuts);
    try {
      const results = await this.#everyThread({ name: 'merge', keySet: allocateKeySet(this.#rows) }, blocks);
      return this.#gather('merge', results, blocks);
    } catch (error) {
      if (!(error instanceof Refused) || error.reason !== 'cannot-merge') throw error;
      this.#discardLastStep();
      new Int32Array(this.#job.progress).fill(0);
      return undefined;
    }
  }

  async throughTable(): Promise<Scanned> {
    const { files, memory, blockBytes } = this.#job;
    const bytes = files.master.end - files.master.start;
    const parts = Math.ceil(Math.max((bytes + slotBytes(this.#rows)) / memory, (bytes * UNEVEN) / MOST_HELD_BYTES));
    if (parts > MOST_PARTS) throw new Refused('too-large');
    const share = parts === 1 ? 1 : UNEVEN / parts;
    const table = allocateTable(Math.ceil(bytes * share) + SPARE_BYTES, this.#rows * share);
    const blocks = blocksOf({ master: this.#masterCuts, compared: cutIntoBlocks(files.compared, blockBytes).cuts });

    const results: StepResult[] = [];
    for (let part = 0; part < parts; part++) {
      const keys = { part, parts };
      await this.#everyThread({ name: 'clear', table }, blocks, keys);
      results.push(...(await this.#everyThread({ name: 'index', table }, blocks, keys)));
      results.push(...(await this.#probe(table, blocks, keys)));
      results.push(...(await this.#everyThread({ name: 'collect', table }, blocks, keys)));
    }
    return this.#gather('table', results, blocks);
  }

  /** A row may have been paired before its key was seen to repeat. A second probe knows all such keys from its start. */
  async #probe(table: TableMemory, blocks: Both<Blocks>, keys: KeyPart): Promise<StepResult[]> {
    const first = await this.#everyThread({ name: 'probe', table }, blocks, keys);
    if (!first.some(({ foundRepeat }) => foundRepeat)) return first;
    this.#discardLastStep();
    new RowTable(table).release();
    return this.#everyThread({ name: 'probe', table }, blocks, keys);
  }

  #firstLines(side: Side, blocks: Blocks): number[] {
    let line = this.#job.files[side].firstLine;
    return Array.from(new Int32Array(blocks.lines), (lines) => {
      line += lines;
      return line - lines;
    });
  }

  #gather(method: Scanned['method'], results: readonly StepResult[], blocks: Both<Blocks>): Scanned {
    const { files, respelled = [], sharedHinting = [] } = this.#job;
    const paired = results.flatMap((result) => result.paired ?? []);
    const sides = both((side) => results.flatMap((result) => result[side] ?? []));
    return {
      method,
      equalPairs: sum(paired.map(({ equalPairs }) => equalPairs)),
      respelled: respelled.map((_, i) => sum(paired.map((result) => result.respelled[i] ?? 0))),
      pairs: together(paired.map(({ pairs }) => pairs)),
      cells: together(paired.map(({ cells }) => cells)),
      rest: both((side) => together(sides[side].map(({ rest }) => rest))),
      keys: together(SIDES.flatMap((side) => sides[side].map(({ keys }) => keys))),
      hinting: both((side) =>
        files[side].hinting.map((_, i) => together(sides[side].flatMap(({ hinting }) => hinting[i] ?? []))),
      ),
      sharedHinting: sharedHinting.map((_, i) => together(paired.flatMap((result) => result.sharedHinting[i] ?? []))),
      firstLines: both((side) => this.#firstLines(side, blocks[side])),
    };
  }
}

/** Scans in this thread and the helpers'. */
export async function scan(job: ScanJob, helpers: readonly Helper[] = []): Promise<Scanned | Refusal> {
  try {
    const scanning = new Scan(job, helpers);
    return (await scanning.merge()) ?? (await scanning.throughTable());
  } catch (error) {
    if (error instanceof Refused) return error.reason;
    throw error;
  }
}
