import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { openPromise } from 'yauzl';
import { openApi } from './api.ts';
import { temporaryFolder } from './temporary-folder.ts';

export function csv(rows) {
  const cell = (value) => (value === null ? '' : `"${String(value).replaceAll('"', '""')}"`);
  return `${rows.map((row) => row.map(cell).join(',')).join('\n')}\n`;
}

/** A seeded stream of whole numbers below a limit. */
export function seeded(seed) {
  let state = BigInt(seed);
  return (limit) => {
    state = (state * 6364136223846793005n + 1442695040888963407n) % 2n ** 64n;
    return Number(state >> 24n) % limit;
  };
}

/** A store and the window's contract over it, for the length of a test. */
export function workbench() {
  const { folder, write, remove } = temporaryFolder('results');
  // These run in reverse order, so the store is closed first.
  onTestFinished(remove);
  const { store, call } = openApi(join(folder, 'home [1]'));

  /** Runs a comparison of two tables as CSV files, keyed by `id` unless the pair's `columns` are given. */
  async function compare(names, master, compared, { test = {}, variables, ...pair } = {}) {
    const file = (name, rows) => ({ file: write(name, csv([names, ...rows])) });
    const sides = { master: file('master.csv', master), compared: file('compared.csv', compared) };
    const tests = [{ id: 'test', type: 'compare', ...test }];
    const pairs = [{ id: 'pair', name: 'Pair', columns: [{ master: 'id', key: true }], ...sides, tests, ...pair }];
    const run = await call('runs.start', { project: { format: 1, id: 'project', name: 'Books', variables, pairs } });
    if (run.status === 'error') throw new Error(run.tests[0].reason);
    while (!(await call('results.run', { runId: run.id })).settled) await new Promise((done) => setTimeout(done, 10));
    return resultOf(run.id);
  }

  function resultOf(runId) {
    const ask = (verb, input = {}) => call(`results.${verb}`, { runId, index: 0, ...input });
    return {
      runId,
      ask,
      result: async () => (await ask('get', { pairId: 'pair', testId: 'test' })).result,
      /** The first column of a view's records. */
      async keys(view = {}) {
        const { records } = await ask('page', { view, start: 0, count: 10_000, columns: [0] });
        return records.map(({ cells }) => cells[0].master ?? cells[0].compared);
      },
    };
  }

  /** Compares one column, `value`, given as pairs of master and compared cells. Ids count from 1. */
  function compareCells(cells, options) {
    const side = (i) => cells.map((pair, row) => [row + 1, pair[i]]);
    return compare(['id', 'value'], side(0), side(1), options);
  }

  return { folder, store, call, compare, compareCells, resultOf };
}

/** A zip's files by name. */
export async function unzip(path) {
  const files = new Map();
  const zip = await openPromise(path);
  for await (const entry of zip.eachEntry())
    files.set(entry.fileName, await buffer(await zip.openReadStreamPromise(entry)));
  return files;
}
