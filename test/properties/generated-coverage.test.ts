// The generated tests must see one changed cell, or two values exchanged between rows, in a column of any type.
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { tableComparisonTests } from '../../core/checks/metrics/generate.ts';
import { catalogueBench } from '../support/catalogue.ts';

vi.setConfig({ testTimeout: 600_000 });

const bench = catalogueBench();
const seed = Number(process.env.TIEOUT_SEED ?? 14);
const numRuns = Number(process.env.TIEOUT_RUNS ?? 2);

/** Different values of each type, some as close as the type allows. `csv` is for cells that only a file's text has. */
const VALUES = {
  integer: [0, 1, -1, 100],
  'decimal(30,12)': ['1.5', '1.500000000001', '0', '-100'],
  double: ['0.1', '0.10000000000000002', '1e30', '1e-30'],
  float: ['1.5', 'nan', 'inf', '-inf'],
  varchar: ['a', 'A', 'a ', 'ab'],
  boolean: [true, false],
  date: ['2026-01-01', '2026-01-02', '1969-12-31'],
  timestamp: ['2026-01-01 10:00:00', '2026-01-01 10:00:00.000001', '2026-01-01 10:00:00.5'],
  timestamp_ns: ['2026-01-01 10:00:00.000000001', '2026-01-01 10:00:00.000000002'],
  timestamptz: ['2026-01-01 10:00:00+00', '2026-01-01 10:00:00.25+00', '2026-01-01 10:00:00+01'],
  time: ['09:00:00', '09:00:00.000001', '21:00:00'],
  timetz: ['09:00:00+00', '09:00:01+00'],
  blob: ['a', 'b', 'ab'],
  uuid: ['6f1c0d52-0000-4000-8000-000000000001', '6f1c0d52-0000-4000-8000-000000000002'],
  interval: ['1 day', '2 days', '1 month'],
  'integer[]': ['[1, 2]', '[2, 1]', '[]'],
  'struct(a integer)': ['{a: 1}', '{a: 2}'],
  csv: ['$1.50', '$1.51', '€1.50'],
};

const failures = (results) =>
  results.flatMap(({ status, type, reason }) => (status === 'passed' ? [] : { status, type, reason }));

/** A table of `cells` beside a column that tells its rows apart: as a key, or with no column that could be one. */
function tableOf(type, cells, keyed) {
  const rows = cells.map((cell, row) => [10 + (keyed ? row : row % 2), 10 + Math.floor(row / 2), cell]);
  return { columns: { n: 'integer', half: 'integer', x: type }, rows };
}

test.each(Object.entries(VALUES))('a change in a column of %s is never Passed', async (type, values) => {
  const cell = fc.constantFrom(null, ...values);
  const row = fc.nat(3);
  const change = fc.oneof(fc.record({ row, to: cell }), fc.record({ row, other: row }));
  const edited = fc
    .record({ before: fc.array(cell, { minLength: 4, maxLength: 4 }), change })
    .map(({ before, change: { row, to, other } }) => ({
      before,
      after: other === undefined ? before.with(row, to) : before.with(row, before[other]).with(other, before[row]),
    }))
    .filter(({ before, after }) => before.some((value, index) => value !== after[index]));
  const setting = fc.record({ keyed: fc.boolean(), asCsv: fc.boolean(), saved: fc.boolean() });
  const [first, second] = values;
  const keyless = { keyed: false, asCsv: false, saved: false };
  const examples = [
    [{ before: [first, second, first, second], after: [second, first, first, second] }, keyless],
    [
      { before: [null, null, null, null], after: [null, first, null, null] },
      { ...keyless, asCsv: true },
    ],
  ];
  await fc.assert(
    fc.asyncProperty(edited, setting, async ({ before, after }, { keyed, asCsv, saved }) => {
      const write = (table) => (asCsv || type === 'csv' ? bench.csvFile(table) : bench.parquetFile(table));
      const original = tableOf(type, before, keyed);
      const master = await write(original);
      const baseline = saved ? await bench.baselineOf(master) : undefined;
      const against = async (table) =>
        failures(
          await bench.run({ master, baseline, compared: await write(table) }, { generate: tableComparisonTests }),
        );
      expect(await against({ ...original, rows: original.rows.toReversed() })).toEqual([]);
      expect((await against(tableOf(type, after, keyed))).map(({ status }) => status)).toContain('failed');
    }),
    { seed, numRuns: examples.length + numRuns, examples, endOnFailure: true },
  );
});

/** The types that a CSV file's text is read as. */
const WRITTEN_ALIKE = Object.keys(VALUES).filter((type) => !/float|blob|timetz|interval|csv|struct|\[/.test(type));

test.each(WRITTEN_ALIKE)(
  'a column of %s has one row hash as Parquet and as CSV, live or in a baseline',
  async (type) => {
    const cells = [null, ...VALUES[type]];
    const files = [await bench.column(cells, type), await bench.column(cells)];
    for (const [master, compared] of [files, files.toReversed()]) {
      const tests = [{ type: 'match-row-hash' }, { type: 'match-row-hash', against: 'master' }];
      expect(failures(await bench.run({ master, compared, baseline: await bench.baselineOf(master), tests }))).toEqual(
        [],
      );
    }
  },
);

test('a column on one side only is never Passed', async () => {
  const [narrow, wide] = [{ n: '' }, { n: '', x: '' }].map((columns) =>
    bench.csvFile({ columns, rows: [Object.keys(columns).map((name) => (name === 'n' ? 1 : null))] }),
  );
  for (const [master, compared] of [
    [narrow, wide],
    [wide, narrow],
  ]) {
    const results = await bench.run({ master, compared }, { generate: tableComparisonTests });
    expect(failures(results)).toContainEqual(expect.objectContaining({ type: 'match-column-count', status: 'failed' }));
  }
});

test('a baseline that has no row or value hashes gets only the tests that it can answer', async () => {
  const master = await bench.column(['09:00:00', '10:00:00']);
  const { rowHash: _, ...baseline } = await bench.baselineOf(master);
  for (const { statistics } of baseline.columns)
    for (const id of ['value-hash', 'keyed-value-hash']) delete statistics[id];
  const results = await bench.run({ master, baseline }, { generate: tableComparisonTests });
  expect(failures(results)).toEqual([]);
  expect(results.filter(({ type }) => /row-hash|value-hash/.test(type))).toEqual([]);
});
