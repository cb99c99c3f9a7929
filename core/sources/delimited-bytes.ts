// Where a source's rows lie in a file, for the prefilter that compares bytes.

/** UTF-8 text in which a cell may be in double quotes, and a quote inside one is doubled. Nothing has checked that yet. */
export interface DelimitedBytes {
  path: string;
  /** The offsets of the first row and of the end of the last. */
  start: number;
  end: number;
  /** The number of the line at `start`, from 1. */
  firstLine: number;
  /** One ASCII character. */
  delimiter: string;
  /** The number of cells in a row. */
  width: number;
  /** A row that has one of these texts in this column may repeat the header, which only the reader can judge. */
  heading?: { column: number; texts: string[] };
  /** The file was written for one scan, which may destroy it. No source's own bytes have this. */
  isDisposable?: boolean;
}
