// Compares two rows whose keys have one hash, counts the equal pairs and writes out the others.

import { sameBytes } from '../../../../base/bytes.ts';
import { type Both, both, SIDES } from '../../../../base/sides.ts';
import type { Batch } from './batch.ts';
import type { OtherCells } from './batch-reader.ts';
import { CELLS, HintLogs } from './hint-logs.ts';
import type { ScanJob } from './job.ts';
import { Output } from './output.ts';
import { Respelled } from './respelled.ts';
import type { RowSplitter } from './rows.ts';
import { SideOutput } from './side-output.ts';
import { pathOf, type Step, type StepResult } from './step.ts';

/** Whether two rows with the same bytes are equal, and need only be counted. */
function countsSameLines({ files: { master, compared }, keepsEqual, respelled }: ScanJob): boolean {
  const hasOneLayout =
    master.delimiter === compared.delimiter &&
    master.width === compared.width &&
    master.compared.every((column, i) => column === compared.compared[i]);
  return hasOneLayout && !keepsEqual && !respelled?.length;
}

/** Where most lines are only counted, few need to be split. */
export const comparedCells = (job: ScanJob): OtherCells => (countsSameLines(job) ? 'checked' : 'split');

/** Takes the compared rows from a batch, and the master's row of each pair from the start of `master.cells`. */
export class Pairs {
  readonly countsSameLines: boolean;
  readonly outputs: Both<SideOutput>;
  #equalPairs = 0;
  readonly #job: ScanJob;
  readonly #master: RowSplitter;
  readonly #batch: Batch;
  readonly #pairs: Output;
  readonly #cells: Output;
  readonly #respelled: Respelled;
  readonly #sharedHints: HintLogs;
  readonly #hasHints: boolean;
  /** How the compared cells of the pair at hand stand, as one of `CELLS`, and how many are not the same. */
  readonly #differs: Uint8Array;
  #differing = 0;
  /** The columns in which the same bytes need not be the same value. */
  readonly #untrusted: Uint8Array;

  constructor(step: Step, master: RowSplitter, batch: Batch) {
    const { job } = step;
    const ours = job.files.master;
    this.outputs = both((side) => new SideOutput(step, side));
    this.#job = job;
    this.#master = master;
    this.#batch = batch;
    this.#pairs = new Output(pathOf(step, 'pairs'));
    this.#cells = new Output(pathOf(step, 'cells'));
    this.#respelled = new Respelled(job);
    this.#sharedHints = new HintLogs(job.sharedHinting ?? [], pathOf(step, 'shared'));
    this.#hasHints = SIDES.some((side) => job.files[side].hinting.length > 0);
    this.#differs = new Uint8Array(ours.compared.length);
    this.#untrusted = new Uint8Array(ours.compared.length);
    for (const { place, trustsText } of job.respelled ?? []) this.#untrusted[place] = trustsText ? 0 : 1;
    this.countsSameLines = countsSameLines(job);
  }

  addSameLine(row: number): void {
    this.#equalPairs++;
    if (!this.#hasHints) return;
    this.#differs.fill(CELLS.same);
    this.#logHints(this.#batch.splitter, row * this.#batch.stride, row);
  }

  #logHints(master: RowSplitter, masterRow: number, row: number): void {
    const { splitter, stride } = this.#batch;
    this.#sharedHints.addPaired(master, masterRow, this.#differs, CELLS.same);
    this.outputs.master.hints.addPaired(master, masterRow, this.#differs, CELLS.different);
    this.outputs.compared.hints.addPaired(splitter, row * stride, this.#differs, CELLS.different);
  }

  /** Finds the cells that differ. Gives false if the key's are among them, so that the keys only have the same hash. */
  compare(row: number): boolean {
    if (this.countsSameLines) this.#batch.splitWhole(row);
    const master = this.#master;
    const { splitter, stride } = this.#batch;
    const { key, files } = this.#job;
    const [differs, untrusted] = [this.#differs, this.#untrusted];
    const [ours, theirs] = [files.master.compared, files.compared.compared];
    let differing = 0;
    for (let i = 0; i < ours.length; i++) {
      const at = master.start(0, ours[i] as number);
      const length = master.end(0, ours[i] as number) - at;
      const from = splitter.start(row * stride, theirs[i] as number);
      const isSame =
        length === splitter.end(row * stride, theirs[i] as number) - from &&
        (length === 0 || (untrusted[i] === 0 && sameBytes(master.view, at, splitter.view, from, length)));
      differs[i] = isSame ? CELLS.same : CELLS.different;
      if (!isSame) differing++;
    }
    this.#differing = differing;
    for (let i = 0; i < key.length; i++) if (differs[key[i] as number] !== CELLS.same) return false;
    return true;
  }

  /** Counts or writes the pair that was last compared. `block` and `line` are the place of the master's row. */
  add(row: number, block: number, line: number): void {
    if (!this.#job.keepsEqual && this.#isEqual(row)) this.#equalPairs++;
    else this.#write(row, block, line);
    if (this.#hasHints) this.#logHints(this.#master, 0, row);
  }

  #isEqual(row: number): boolean {
    const differing = this.#differing;
    return differing === 0 || this.#respelled.explains(this.#differs, differing, this.#master, this.#batch, row);
  }

  #write(row: number, masterBlock: number, masterLine: number): void {
    const [pairs, cells, master, differs] = [this.#pairs, this.#cells, this.#master, this.#differs];
    const { splitter, stride, block, lines } = this.#batch;
    const ours = this.#job.files.master.written;
    const theirs = this.#job.files.compared.written;
    for (let i = 0; i < ours.length; i++) pairs.cell(master, 0, ours[i] as number);
    for (let i = 0; i < theirs.length; i++) {
      if (i < differs.length && differs[i] === CELLS.same) pairs.sameCell();
      else pairs.otherCell(splitter, row * stride, theirs[i] as number);
    }
    pairs.place(masterBlock, masterLine);
    pairs.place(block, lines[row] as number);
    pairs.endLine();

    for (let i = 0; i < differs.length; i++) {
      if (differs[i] === CELLS.same) continue;
      cells.cell(master, 0, ours[i] as number);
      cells.cell(splitter, row * stride, theirs[i] as number);
      cells.number(i);
      cells.place(masterBlock, masterLine);
      cells.endLine();
    }
  }

  close(): StepResult {
    const counts = { equalPairs: this.#equalPairs, respelled: this.#respelled.counts };
    const sharedHinting = this.#sharedHints.close();
    const paired = { pairs: this.#pairs.close(), cells: this.#cells.close(), sharedHinting, ...counts };
    return { ...both((side) => this.outputs[side].close()), paired };
  }
}
