// Finds out whether two files seem to be in one order and, if so, cuts the compared file where the master is cut.

import { type Both, both } from '../../../../base/sides.ts';
import { BatchReader } from './batch-reader.ts';
import { RowFinder } from './blocks.ts';
import { Refused, type ScanJob } from './job.ts';

/** A place in the master is known by the keys of this many rows, some of which the compared file may lack. */
const LANDMARK_ROWS = 16;
/** How far from where it is expected a place is sought, in turn. */
const REACHES = [2 ** 14, 2 ** 17, 2 ** 21];
/** Files that miss this many of the master's cuts in a row have parted ways. */
const MOST_MISSED = 4;

class Aligner {
  readonly #job: ScanJob;
  readonly #readers: Both<BatchReader>;
  readonly #rows: RowFinder;

  constructor(job: ScanJob) {
    this.#job = job;
    this.#readers = both((side) => new BatchReader(job, side, 'skipped'));
    this.#rows = new RowFinder(job.files.compared);
  }

  close(): void {
    for (const file of [this.#readers.master, this.#readers.compared, this.#rows]) file.close();
  }

  #landmarkAt(cut: number): Set<number> {
    const { master } = this.#readers;
    master.seek(cut, this.#job.files.master.end);
    const count = master.lookAhead(LANDMARK_ROWS) ? master.batch.count : 0;
    return new Set(Array.from({ length: count }, (_, row) => master.batch.hashes[2 * row] as number));
  }

  /** The start of the first row in a stretch of the compared file that has one of the landmark's keys. */
  #find(landmark: Set<number>, from: number, to: number): number | undefined {
    const { compared } = this.#readers;
    compared.seek(from, this.#job.files.compared.end);
    while (compared.next() && compared.offsetOf(0) <= to) {
      const { count, hashes } = compared.batch;
      for (let row = 0; row < count; row++) if (landmark.has(hashes[2 * row] as number)) return compared.offsetOf(row);
    }
    return undefined;
  }

  #findNear(landmark: Set<number>, expected: number, lastCut: number): number | undefined {
    for (const reach of REACHES) {
      const from = expected - reach > lastCut ? this.#rows.rowAfter(expected - reach)?.start : lastCut;
      const found = from === undefined ? undefined : this.#find(landmark, from, expected + reach);
      if (found !== undefined) return found > lastCut ? found : undefined;
    }
    return undefined;
  }

  align([first = 0, ...later]: readonly number[]): Both<number[]> | undefined {
    const { files } = this.#job;
    const { start } = files.compared;
    if (this.#find(this.#landmarkAt(first), start, start) === undefined) return undefined;

    const cuts = { master: [first], compared: [start] };
    let last = { master: first, compared: start };
    let ratio = (files.compared.end - start) / (files.master.end - first);
    let missed = 0;
    for (const cut of later.slice(0, -1)) {
      const expected = Math.round(last.compared + ratio * (cut - last.master));
      const found = this.#findNear(this.#landmarkAt(cut), expected, last.compared);
      missed = found === undefined ? missed + 1 : 0;
      if (missed === MOST_MISSED) return undefined;
      if (found === undefined) continue;
      ratio = (found - last.compared) / (cut - last.master);
      last = { master: cut, compared: found };
      cuts.master.push(cut);
      cuts.compared.push(found);
    }
    return both((side) => [...cuts[side], files[side].end]);
  }
}

/** The same number of cuts on each side, so that two blocks hold about the same keys. No answer depends on where they are. */
export function alignedCuts(job: ScanJob, masterCuts: readonly number[]): Both<number[]> | undefined {
  const aligner = new Aligner(job);
  try {
    return aligner.align(masterCuts);
  } catch (error) {
    // A search may have started inside a cell.
    if (error instanceof Refused) return undefined;
    throw error;
  } finally {
    aligner.close();
  }
}
