// What the scan is asked and what it answers. Both cross between threads, so they hold plain data only.

import type { Both } from '../../../../base/sides.ts';
import type { DelimitedBytes } from '../../../../sources/delimited-bytes.ts';

/** A column whose cells are written out, unless they match a pattern. */
export interface LoggedColumn {
  column: number;
  plain?: string;
}

/** A column whose cells may be format hints. */
export interface HintingColumn extends LoggedColumn {
  /** Its place in `compared`, if it is among the job's `sharedHinting` too. */
  place?: number;
}

export interface ScannedFile extends DelimitedBytes {
  /** The columns that are compared, in the same order on both sides. */
  compared: number[];
  /** The columns that are written out for a row that remains. They start with the compared ones. */
  written: number[];
  /** The parts of the key, if keys that are not plain are wanted. */
  keys: LoggedColumn[];
  hinting: HintingColumn[];
}

/** A compared column that the sides write differently. */
export interface RespelledColumn {
  /** Its place in `compared`. */
  place: number;
  /** A pattern for the master's cell and the compared one, each ended by a line feed, that surely have one value. */
  sameValue?: string;
  /** Cells that fit it give no new hint. */
  hasKnownHints?: boolean;
  /** Cells with the same bytes are equal, whether they fit the pattern or not. */
  trustsText: boolean;
}

export interface ScanJob {
  files: Both<ScannedFile>;
  /** The places in `compared` of the cells by which a row finds its partner. */
  key: number[];
  respelled?: RespelledColumn[];
  /** The master's compared columns that are `hinting` on both sides, for the cells that both have. */
  sharedHinting?: HintingColumn[];
  /** Equal pairs are written out like the others. */
  keepsEqual?: boolean;
  /** The scan stops if more than this share of the master's rows repeat a key. */
  mostRepeats: number;
  /** The folder that receives every file that is written. */
  output: string;
  /** The most memory to hold the master in, in bytes. */
  memory: number;
  /** The bytes that a thread takes on at a time. */
  blockBytes: number;
  /** One Int32 that counts the KiB scanned so far. */
  progress: SharedArrayBuffer;
}

/** Separates cells in the scan's own files. A file that has it outside quotes is left to the ordinary reader. */
export const SEPARATOR = 0x01;

/** Scratch files of one layout. `output.ts` describes their lines. */
export interface Written {
  paths: string[];
  rows: number;
}

export interface Scanned {
  method: 'merge' | 'table';
  equalPairs: number;
  /** For each of the job's respelled columns, the equal pairs in which its bytes differ. */
  respelled: number[];
  /** The pairs that were not counted as equal. Each side has their key's bytes once. */
  pairs: Written;
  /** The cells in which they differ. */
  cells: Written;
  /** Rows with no partner, and all the rows of a key that repeats. */
  rest: Both<Written>;
  /** Every key that is not plain, among others that are. */
  keys: Written;
  /** Likewise for the cells that may be format hints, for each of the `hinting` columns. */
  hinting: Both<Written[]>;
  sharedHinting: Written[];
  /** The number of each block's first line. */
  firstLines: Both<number[]>;
}

/**
 * Why the scan stopped. The ordinary reader and join then take over, and report whatever is wrong with a file.
 * `cannot-merge` is for files that part ways or repeat a key, and only stops a merge: the table takes over.
 */
export type Refusal = 'not-plain-text' | 'cannot-merge' | 'keys-repeat' | 'too-large' | 'failed';

export class Refused extends Error {
  readonly reason: Refusal;

  constructor(reason: Refusal) {
    super(reason);
    this.reason = reason;
  }
}
