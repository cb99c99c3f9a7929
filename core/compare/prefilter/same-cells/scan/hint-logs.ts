// Logs the cells that may be format hints. Each column has its own log, so that one with odd cells does not have all the
// others written.

import { CellLog } from './cell-log.ts';
import type { HintingColumn, Written } from './job.ts';
import type { RowSplitter } from './rows.ts';

/** How the two cells of a pair stand in a compared column. */
export const CELLS = {
  /** They have the same bytes, so they are logged once for both sides. */
  same: 0,
  different: 1,
  /** They fit a pattern that leaves no room for a new hint. */
  known: 2,
} as const;

export class HintLogs {
  readonly #logs: CellLog[];
  /** Each column's place among the compared ones, or -1 if its cells are always logged. */
  readonly #places: Int32Array;

  constructor(columns: readonly HintingColumn[], stem: string) {
    this.#logs = columns.map((logged) => new CellLog([logged], `${stem}-hints${logged.column}`));
    this.#places = Int32Array.from(columns, ({ place = -1 }) => place);
  }

  /** The row must have been split as far as these columns. */
  addRow(splitter: RowSplitter, row: number): void {
    const logs = this.#logs;
    for (let i = 0; i < logs.length; i++) (logs[i] as CellLog).add(splitter, row);
  }

  /** Adds a row of a pair, but of the compared columns only those whose `cells` stand as `wanted`. */
  addPaired(splitter: RowSplitter, row: number, cells: Uint8Array, wanted: number): void {
    const [logs, places] = [this.#logs, this.#places];
    for (let i = 0; i < logs.length; i++) {
      const place = places[i] as number;
      if (place < 0 || cells[place] === wanted) (logs[i] as CellLog).add(splitter, row);
    }
  }

  close(): Written[] {
    return this.#logs.map((log) => log.close());
  }
}
