import { rmSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { projectSchema } from '../../../core/catalogue/registry.ts';
import { tableComparisonTests } from '../../../core/checks/metrics/generate.ts';
import { isNamedAsCode } from '../../../core/mapping/code-names.ts';
import { catalogueBench } from '../../support/catalogue.ts';
import { CHANGED, ORIGINAL, SHUFFLED } from '../../support/catalogue-cases.ts';
import { workbench } from '../../support/results.ts';

vi.setConfig({ testTimeout: 120_000 });

const { column, run, csvFile, parquetFile } = catalogueBench();

const generated = (master, compared = master) => run({ master, compared }, { generate: tableComparisonTests });

const projectOf = (pair) => ({ format: 1, name: 'Books', pairs: [{ id: 'pair', name: 'Pair', tests: [], ...pair }] });

const ask = (verb, pair, more = {}) =>
  workbench().call(`catalogue.${verb}`, { project: projectOf(pair), pairId: 'pair', ...more });

const findings = (results) => results.map(({ type, column, status, values }) => ({ type, column, status, values }));

async function testsOfColumn(cells, type) {
  const results = await generated(await column(cells, type));
  expect(results.filter(({ status }) => status !== 'passed')).toEqual([]);
  return results.filter((result) => result.column === 'x').map((result) => result.type.replace('match-', ''));
}

const count = (length, make) => Array.from({ length }, (_, i) => make(i));

describe('the generated set', () => {
  const common = ['column-type', 'null-count', 'distinct-count'];

  test('each type of column gets its own tests', async () => {
    const numbers = ['minimum-value', 'maximum-value', 'zero-count', 'sum', 'standard-deviation', 'fractional-sum'];
    expect(await testsOfColumn([5, 5])).toEqual([...common, ...numbers, 'numeric-hash', 'keyed-numeric-hash']);
    const dates = ['minimum-date', 'maximum-date', 'date-count', 'epoch-sum', 'date-hash', 'keyed-date-hash'];
    expect(await testsOfColumn(['2026-01-31'])).toEqual([...common, ...dates]);
    const values = ['value-hash', 'keyed-value-hash'];
    expect(await testsOfColumn(['TRUE', 'false'])).toEqual([...common, 'true-count', ...values]);
    expect(await testsOfColumn(['10:00:00'])).toEqual([...common, ...values]);
    expect(await testsOfColumn(['a'], 'blob')).toEqual(['column-type', 'null-count', ...values]);
    expect(await testsOfColumn(['a', 'b'])).toHaveLength(15);
  });

  test('the conditions on rows and values hold', async () => {
    expect(await testsOfColumn([], 'integer')).toEqual(['column-type', 'fractional-sum', 'numeric-hash']);
    expect(await testsOfColumn([null], 'integer')).toEqual([
      ...common,
      'fractional-sum',
      'numeric-hash',
      'keyed-numeric-hash',
    ]);
    const has = async (name, cells) => (await testsOfColumn(cells)).includes(name);
    const expectEdge = async (name, within, beyond) =>
      expect([await has(name, within), await has(name, beyond)]).toEqual([true, false]);
    await expectEdge('sum', [1, -2], [1, -1]);
    await expectEdge('standard-deviation', [1, 1], [1]);
    await expectEdge(
      'average-shift',
      count(11, (i) => i),
      count(11, (i) => i % 10),
    );
    await expectEdge(
      'distinct-hash',
      count(70, (i) => `v${i}`),
      count(71, (i) => `v${i}`),
    );
    await expectEdge('distinct-hash', ['a', 'b'.repeat(70)], ['a', 'b'.repeat(71)]);
    await expectEdge('frequent-values', ['a'.repeat(996)], ['a'.repeat(997)]);
  });

  test('the key is an ID, then a surrogate, whole numbers, dates, text and other numbers', async () => {
    const candidates = [
      ['OrderID', 'varchar', 'a', 'b'],
      ['order_sk', 'integer', 1, 2],
      ['paid', 'decimal(9,2)', 1, 2],
      ['day', 'date', '2026-01-01', '2026-01-02'],
      ['name', 'varchar', 'a', 'b'],
      ['rate', 'decimal(9,8)', '0.000001', 2],
    ];
    const never = [
      ['float_id', 'double', 1, 2],
      ['fine_id', 'decimal(9,8)', '0.0000001', 2],
      ['time_id', 'timestamp', '2026-01-01', '2026-01-02'],
      ['long_id', 'varchar', 'a'.repeat(101), 'b'],
      ['null_id', 'integer', 1, null],
      ['same_id', 'integer', 1, 1],
    ];
    for (let first = 0; first <= candidates.length; first++) {
      const all = [...candidates.slice(first), ...never].reverse();
      const master = await parquetFile({
        columns: Object.fromEntries(all),
        rows: [2, 3].map((row) => all.map((cells) => cells[row])),
      });
      expect((await ask('baseline', { master }, { side: 'master' })).key).toBe(candidates[first]?.[0]);
    }
  });

  test('CSV and Parquet give the same tests with the same values', async () => {
    const fromCsv = await generated(csvFile(ORIGINAL), csvFile(CHANGED));
    expect(findings(await generated(await parquetFile(ORIGINAL), await parquetFile(CHANGED)))).toEqual(
      findings(fromCsv),
    );
    expect(fromCsv.filter(({ status }) => status === 'error')).toEqual([]);
    const across = await generated(await parquetFile(ORIGINAL), csvFile(SHUFFLED));
    expect(across.filter(({ status }) => status !== 'passed')).toEqual([]);
  });

  test('a column that is gone is one failure', async () => {
    const results = await generated(await column([1]), csvFile({ columns: { n: 0, y: 0 }, rows: [[1, 1]] }));
    expect(results.filter(({ status }) => status !== 'passed')).toMatchObject([
      { type: 'match-column-type', status: 'failed' },
    ]);
  });

  test('the window is told which columns are gone or of another type, and gets no test that cannot run', async () => {
    const pair = {
      master: csvFile({ columns: { id: 0, gone: 0, retyped: 0, same: 0 }, rows: [[1, 2, 3, 4]] }),
      compared: csvFile({ columns: { id: 0, retyped: 0, same: 0 }, rows: [[1, 'three', 4]] }),
    };
    const { tests, unlike } = await ask('generate', pair);
    expect(unlike).toEqual(['gone', 'retyped']);
    expect((await run({ ...pair, tests })).filter(({ status }) => status !== 'passed')).toMatchObject([
      { type: 'match-column-count', status: 'failed' },
      { type: 'match-column-type', column: 'gone', status: 'failed' },
      { type: 'match-column-type', column: 'retyped', status: 'failed' },
    ]);
  });

  test('each source is loaded once, and the tests share their scans', async () => {
    const [tables, scans] = [vi.spyOn(Session.prototype, 'table'), vi.spyOn(Session.prototype, 'arrays')];
    onTestFinished(() => void vi.restoreAllMocks());
    const tests = ['id', 'amount', 'quantity'].flatMap((name) =>
      ['match-sum', 'avg', 'min', 'match-null-count', 'match-numeric-hash', 'not-null'].map((type) => ({
        type,
        column: name,
      })),
    );
    await run({ master: csvFile(ORIGINAL), compared: csvFile(SHUFFLED), tests });
    expect(tables.mock.calls.filter(([, query]) => query.text.includes('read_csv'))).toHaveLength(2);
    expect(scans.mock.calls.filter(([, stage]) => stage === 'Measuring')).toHaveLength(2);
  });
});

describe('a baseline', () => {
  test('gives the results of its original after that is gone, and travels in the project', async () => {
    const pair = { master: csvFile(ORIGINAL), compared: csvFile(CHANGED) };
    const { tests } = await ask('generate', pair);
    const live = await run({ ...pair, tests });
    const saved = projectOf({ ...pair, tests, baseline: await ask('baseline', pair, { side: 'master' }) });
    rmSync(pair.master.file);
    const [restored] = projectSchema.parse(JSON.parse(JSON.stringify(saved))).pairs;
    expect(findings(await run(restored))).toEqual(findings(live));
    expect((await ask('generate', restored)).tests).toEqual(tests);
    expect(await run({ ...restored, tests: [{ type: 'match-row-count', against: 'master' }] })).toMatchObject([
      { status: 'error' },
    ]);
  });

  test('is replaced by the compared side, under the master’s names', async () => {
    const compared = csvFile({ columns: { n: 0, renamed: 0 }, rows: [[1, 9]] });
    const pair = {
      master: await column([1]),
      compared,
      columns: [{ master: 'x', compared: 'renamed' }],
      tests: [{ type: 'match-sum', column: 'x' }],
    };
    const statusAfter = async (side) =>
      (await run({ ...pair, baseline: await ask('baseline', pair, { side }) }))[0].status;
    expect([await statusAfter('master'), await statusAfter('compared')]).toEqual(['failed', 'passed']);
  });

  test('checks one table against its own past, in a format that has no empty strings', async () => {
    const baseline = await ask('baseline', { master: await column(['a', ''], 'varchar') }, { side: 'master' });
    const tests = ['match-null-count', 'match-keyed-text-hash'].map((type) => ({ type, column: 'x' }));
    expect(await run({ master: await column(['a', null]), baseline, tests })).toMatchObject([
      { status: 'passed' },
      { status: 'passed' },
    ]);
    expect(await run({ master: await column(['a', null], 'varchar'), baseline, tests })).toMatchObject([
      { status: 'failed' },
      { status: 'failed' },
    ]);
  });
});

test('the profile sets the columns side by side, on the same bars', async () => {
  const { sides, columns } = await ask('profile', { master: csvFile(ORIGINAL), compared: await parquetFile(CHANGED) });
  const named = Object.fromEntries(columns.map((each) => [each.name, each]));
  expect(sides).toMatchObject({ master: { rows: 4 }, compared: { rows: 5 } });
  expect(named.amount.sides.compared.figures).toEqual({
    Nulls: '0',
    Distinct: '4',
    Least: '0',
    Greatest: '200',
    Sum: '540.6',
    Average: '108.12',
  });
  const { bars } = named.amount.distribution;
  expect([bars[1], bars[19]]).toEqual([
    { label: '10 to 20', master: 1, compared: 1 },
    { label: '190 to 200', master: 0, compared: 2 },
  ]);
  expect(named.region.distribution.bars[0]).toEqual({ label: 'North', master: 2, compared: 2 });
  expect(named.note.sides.master).toBeUndefined();
  const constant = await ask('profile', { master: await column([7, 7, null]) });
  expect(constant.columns[1].distribution.bars).toEqual([{ label: '7', master: 2 }]);
});

test('a name tells a code from an amount', () => {
  const codes = ['OrderID', 'account_no', 'postcode', 'Fiscal Year', 'account'];
  const amounts = ['paid', 'revenue_per_account', 'paidOnAccount', 'number_of_items', 'sales last year'];
  expect([...codes, ...amounts].filter(isNamedAsCode)).toEqual(codes);
});
