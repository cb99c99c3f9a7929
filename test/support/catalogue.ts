import { join } from 'node:path';
import { afterAll } from 'vitest';
import { Session } from '../../core/base/session.ts';
import { sql, trusted } from '../../core/base/sql.ts';
import { captureBaseline } from '../../core/checks/metrics/baseline.ts';
import { kindOf } from '../../core/checks/registry.ts';
import { executePlan } from '../../core/runs/execute.ts';
import { planRun } from '../../core/runs/plan.ts';
import { csv } from './results.ts';
import { temporaryFolder } from './temporary-folder.ts';

/** `values (…)` under a table's names and types, in SQL that DuckDB and PostgreSQL both read. */
export function selectOf({ columns, rows }) {
  const types = Object.values(columns);
  const literal = (cell, i) => `cast(${cell === null ? 'null' : sql`${String(cell)}`.text} as ${types[i]})`;
  const listed = rows.length > 0 ? rows : [types.map(() => null)];
  const names = Object.keys(columns).map((name) => `"${name.replaceAll('"', '""')}"`);
  const values = listed.map((row) => `(${row.map(literal).join(', ')})`).join(', ');
  return `select * from (values ${values}) t(${names.join(', ')}) limit ${rows.length}`;
}

/** Files and runs for the length of a test file. A table is `{ columns: { name: type }, rows }`. */
export function catalogueBench() {
  const { folder, write, remove } = temporaryFolder('catalogue');
  afterAll(remove);
  let files = 0;

  function csvFile({ columns, rows }) {
    return { file: write(`table-${++files}.csv`, csv([Object.keys(columns), ...rows])) };
  }

  async function parquetFile(table) {
    const file = join(folder, `table-${++files}.parquet`);
    await Session.with({ folders: [folder] }, (session) =>
      session.run(sql`copy (${trusted(selectOf(table))}) to ${file}`),
    );
    return { file };
  }

  /** The results of a pair's tests, each with the `records` of its evidence in order. */
  async function run(pair, { asOf, history, generate, ...project } = {}) {
    const definition = {
      format: 1,
      name: 'Books',
      ...project,
      pairs: [{ name: 'Pair', tests: [{ type: 'count-rows' }], ...pair }],
    };
    const plan = await planRun({ project: definition, folder, trigger: 'command-line', asOf: asOf && new Date(asOf) });
    const records = [];
    const keep = async (index, evidence, { session }) => {
      records[index] = await session.rows(sql`select * exclude (sort_key) from ${evidence.records} order by sort_key`);
    };
    const { tests } = await executePlan(plan, { kindOf, recorded: false, keep, history, generate });
    return tests.map((result) => ({ ...result, records: records[result.index] }));
  }

  /** One column, `x`, on each side: as CSV or, with a type, as Parquet. */
  async function column(cells, type) {
    const table = { columns: { n: 'integer', x: type }, rows: cells.map((cell, i) => [i + 1, cell]) };
    return type ? parquetFile(table) : csvFile(table);
  }

  /** Runs tests of the column `x`, given by type or in full. */
  async function ofColumns(master, compared, tests, pair = {}) {
    const full = tests.map((test) => ({ column: 'x', ...(typeof test === 'string' ? { type: test } : test) }));
    return run({ master: await master, compared: await compared, tests: full, ...pair });
  }

  /** What stands in for a dataset once it is saved as a baseline. */
  async function baselineOf(dataset) {
    let baseline: unknown;
    const save = async (context) => {
      baseline = await captureBaseline(context, 'master');
      return [];
    };
    await run({ master: await dataset }, { generate: save });
    return baseline;
  }

  return { baselineOf, folder, csvFile, parquetFile, run, column, ofColumns };
}
