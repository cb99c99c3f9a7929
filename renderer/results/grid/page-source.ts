// Answers the grid's requests for blocks of rows with pages from the core.
import type { IDatasource, IGetRowsParams } from 'ag-grid-community';
import { must, type Problem, problemOf } from '../../../core/base/errors.ts';
import { call, type InputOf, type OutputOf } from '../../api.ts';
import { same } from '../exploration.ts';

/** What is known of the current view. It is loading while it has neither. */
export interface Paging {
  total?: number;
  problem?: Problem;
}

type Request = Omit<InputOf<'results.page'>, 'start' | 'count'>;

export interface PageSource extends IDatasource {
  /** Asks now for the first rows, which a new grid asks for only after it has drawn a frame without them. */
  expectFirst(count: number): void;
}

/** The blocks in order, in runs that have no gap. */
function adjacent(blocks: readonly IGetRowsParams[]): IGetRowsParams[][] {
  const runs: IGetRowsParams[][] = [];
  for (const block of blocks.toSorted((a, b) => a.startRow - b.startRow)) {
    const run = runs.at(-1);
    if (run?.at(-1)?.endRow === block.startRow) run.push(block);
    else runs.push([block]);
  }
  return runs;
}

/** Blocks that are asked for together make one page, since most of a page's cost does not depend on its length. */
export function pageSource(request: () => Request, onPaging: (paging: Paging) => void): PageSource {
  const gone = new AbortController();
  const waiting: IGetRowsParams[] = [];
  let asked = false;
  let expected: { input: InputOf<'results.page'>; page: Promise<OutputOf<'results.page'>> } | undefined;

  const readPage = (input: InputOf<'results.page'>): Promise<OutputOf<'results.page'>> => {
    const early = expected;
    expected = undefined;
    return early && same(early.input, input) ? early.page : call('results.page', input, { signal: gone.signal });
  };
  const fetchPage = async (blocks: IGetRowsParams[]): Promise<void> => {
    const start = must(blocks[0]).startRow;
    const count = must(blocks.at(-1)).endRow - start;
    try {
      const { records, total } = await readPage({ ...request(), start, count });
      for (const { startRow, endRow, successCallback } of blocks) {
        successCallback(records.slice(startRow - start, endRow - start), total);
      }
      if (!gone.signal.aborted) onPaging({ total });
    } catch (error) {
      for (const { failCallback } of blocks) failCallback();
      if (!gone.signal.aborted) onPaging({ problem: problemOf(error) });
    }
  };
  return {
    destroy: () => gone.abort(),
    expectFirst(count) {
      const input = { ...request(), start: 0, count };
      expected = { input, page: readPage(input) };
      // Whoever takes it hears of a failure.
      expected.page.catch(() => {});
    },
    getRows(block) {
      if (!asked) onPaging({});
      asked = true;
      // The grid asks for each block from a timer of its own, and this one comes after those.
      if (waiting.push(block) === 1) setTimeout(() => adjacent(waiting.splice(0)).map(fetchPage));
    },
  };
}
