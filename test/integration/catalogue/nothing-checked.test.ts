import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findKind, testKinds } from '../../../core/catalogue/registry.ts';
import { catalogueBench } from '../../support/catalogue.ts';
import { EVERY_KIND, ORIGINAL } from '../../support/catalogue-cases.ts';

const bench = catalogueBench();
const table = bench.csvFile(ORIGINAL);
const none = { ...table, filter: 'id > 9' };
const columns = [{ master: 'id', key: true }];
const options = { datasets: { regions: bench.csvFile({ columns: { code: '' }, rows: [['North'], ['South']] }) } };
const between = (...bounds) => ({ rule: 'center-is-good', bounds });

/** These have no key or no measure without rows, and are Error. */
const NEED_ROWS = /^match-keyed-|-shift$/;

/** The tests that are neither Warning nor Failed, with their reasons. */
const unwarned = (results) =>
  results
    .filter(({ status, type }) => !['warning', 'failed', NEED_ROWS.test(type) && 'error'].includes(status))
    .map(({ type, reason }) => `${type}: ${reason}`);

describe('a filter that leaves no row rules out Passed', () => {
  test('for every kind of test, when it is the datasets’', async () => {
    expect(new Set(EVERY_KIND.map(({ type }) => type))).toEqual(new Set(testKinds.map(({ type }) => type)));
    expect(unwarned(await bench.run({ master: none, compared: none, columns, tests: EVERY_KIND }, options))).toEqual(
      [],
    );
  }, 180_000);

  test('for every kind that has a filter of its own', async () => {
    const tests = EVERY_KIND.filter(({ type }) => 'filter' in findKind(type).schema.shape).map((test) => ({
      ...test,
      filter: 'false',
    }));
    expect(tests.length).toBeGreaterThan(20);
    expect(unwarned(await bench.run({ master: table, compared: table, columns, tests }, options))).toEqual([]);
  }, 180_000);

  test('on one side, and only for the tests that read that side', async () => {
    const tests = [
      { type: 'set-a-in-b', column: 'id' },
      { type: 'compare', join: 'master' },
      { type: 'unique', column: 'id' },
    ];
    expect(await bench.run({ master: none, compared: table, columns, tests })).toMatchObject([
      { status: 'warning', unchecked: ['A filter left no row of table-1.csv to check'] },
      { status: 'warning' },
      { status: 'passed' },
    ]);
  });

  test('behind a grand total, which makes one row of none', async () => {
    const total = { ...none, group: { by: [], totals: [{ take: 'sum', column: 'amount' }] } };
    expect(await bench.run({ master: total, compared: total, tests: [{ type: 'compare' }] })).toMatchObject([
      { status: 'warning', rows: { passed: 1 } },
    ]);
  });
});

test.each([
  [{ type: 'table-stability', threshold: between('0', '0') }, 'passed'],
  [{ type: 'table-stability', threshold: { rule: 'high-is-bad', bounds: ['5'] } }, 'passed'],
  [{ type: 'table-stability', threshold: between('0', '100') }, 'warning'],
  [{ type: 'table-stability', threshold: between('1', '100') }, 'failed'],
  [{ type: 'column-stability', column: 'id', statistic: 'count', threshold: between('0', '0') }, 'passed'],
  [{ type: 'column-stability', column: 'id', statistic: 'null-count', threshold: between('0', '0') }, 'warning'],
  [{ type: 'match-row-count', expected: 0 }, 'passed'],
  [{ type: 'volume', threshold: between('0', '0') }, 'passed'],
])('a threshold may expect no rows: %j is %s', async (test, status) => {
  expect(await bench.run({ master: none, tests: [test] })).toMatchObject([{ status }]);
});

test('sources that are truly empty, and pairs that allow it, keep the test’s own verdict', async () => {
  const empty = bench.csvFile({ ...ORIGINAL, rows: [] });
  const tests = [{ type: 'count-rows' }, { type: 'sum', column: 'amount' }, { type: 'duplicate-count', column: 'id' }];
  for (const pair of [
    { master: empty, compared: empty },
    { master: none, compared: none, allowEmpty: true },
  ])
    expect((await bench.run({ ...pair, tests })).map(({ status }) => status)).toEqual(['passed', 'passed', 'passed']);
});

test.each([
  [[], 'Pair has no test, so nothing in it was checked'],
  [[{ type: 'compare', enabled: false }], 'Pair has no test that is switched on, so nothing in it was checked'],
])('a pair with the tests %j is a Warning that names it', async (tests, reason) => {
  expect(await bench.run({ master: table, tests })).toMatchObject([{ status: 'warning', reason }]);
});

test('a volume monitor that is still learning warns of a table that has lost every row', async () => {
  const tests = [{ type: 'volume', backfill: false }];
  const master = bench.csvFile(ORIGINAL);
  const [friday] = await bench.run({ master, tests }, { asOf: '2026-01-09' });
  writeFileSync(master.file, `${Object.keys(ORIGINAL.columns)}\n`);
  const history = () => [{ ...friday, asOf: '2026-01-09T00:00:00.000Z' }];
  expect([friday, ...(await bench.run({ master, tests }, { asOf: '2026-01-12', history }))]).toMatchObject([
    { status: 'training' },
    { status: 'warning', reason: expect.stringContaining('0 rows after 4; still learning') },
  ]);
});
