import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Session } from '../../core/base/session.ts';
import { tableComparisonTests } from '../../core/checks/metrics/generate.ts';
import { catalogueBench, selectOf } from '../support/catalogue.ts';
import { CASES, expectCase, hashSum, ORIGINAL, runCases, SHUFFLED } from '../support/catalogue-cases.ts';
import { postgresMissing, startPostgres } from '../support/postgres.ts';

vi.setConfig({ testTimeout: 240_000, hookTimeout: 120_000 });

const bench = catalogueBench();

describe.skipIf(postgresMissing)('the catalogue on PostgreSQL', () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  let project: object;
  let tables = 0;

  beforeAll(async () => {
    server = await startPostgres();
    vi.stubEnv('TIEOUT_CONNECTION_BOOKS', server.url);
    project = { connections: { books: server.connection } };
  });

  afterAll(() => server?.stop());

  async function stored(content) {
    const table = `table_${++tables}`;
    await server.run(`create table ${table} as ${selectOf(content)}`);
    return { connection: 'books', schema: 'public', table };
  }

  test('every entry finds what it finds in files', async () => {
    const results = await runCases(bench, stored, project);
    for (const index of CASES.keys()) expectCase(results, index);
  });

  test('a filter that leaves no row rules out Passed, also where the server does the measuring', async () => {
    const table = await stored(ORIGINAL);
    const tests = [{ type: 'count-rows' }, { type: 'sum', column: 'amount' }, { type: 'volume' }, { type: 'schema' }];
    const statuses = async (filter) => {
      const results = await bench.run({ master: { ...table, filter }, compared: { ...table, filter }, tests }, project);
      return results.map(({ status }) => status);
    };
    expect(await statuses('id > 9')).toEqual(['warning', 'warning', 'warning', 'warning']);
    expect(await statuses('id > 3')).toEqual(['passed', 'passed', 'training', 'passed']);
  });

  test('times, booleans and numbers have the exact hashes of their CSV export', async () => {
    const content = {
      columns: { id: 'integer', at: 'time', open: 'boolean', rate: 'numeric' },
      rows: [
        [1, '00:00:00', true, '0'],
        [2, '00:00:00.25', false, '-0.50'],
        [3, '23:59:59.000001', null, '100'],
      ],
    };
    const tests = [
      { type: 'match-row-hash' },
      ...['at', 'open'].map((column) => ({ type: 'match-value-hash', column })),
    ];
    const pair = { master: await stored(content), compared: bench.csvFile(content), tests };
    expect(await bench.run(pair, project)).toMatchObject([
      { status: 'passed' },
      { status: 'passed', values: { master: hashSum(['h0', 'h0.25', 'h86399.000001']) } },
      { status: 'passed', values: { master: hashSum(['otrue', 'ofalse']) } },
    ]);
  });

  test('a table passes the generated set against its CSV export', async () => {
    const pair = { master: await stored(ORIGINAL), compared: bench.csvFile(SHUFFLED) };
    const results = await bench.run(pair, { ...project, generate: tableComparisonTests });
    expect(results.length).toBeGreaterThan(90);
    expect(results.filter(({ status }) => status !== 'passed')).toEqual([]);
  });

  test('a sum is not left to the server where its numbers are the widenings of REALs', async () => {
    const sideOf = (type, value) => stored({ columns: { x: type }, rows: [[value]] });
    const [result] = await bench.run(
      {
        master: await sideOf('real', 0.1),
        compared: await sideOf('numeric', Math.fround(0.1)),
        tests: [{ type: 'sum', column: 'x' }],
      },
      project,
    );
    expect(result).toMatchObject({ status: 'passed', values: { master: '0.1', compared: '0.1' } });
  });

  test('counts and exact aggregates are asked of the server, and no row is fetched', async () => {
    const loads = vi.spyOn(Session.prototype, 'table');
    onTestFinished(() => loads.mockRestore());
    const types = ['count', 'count-distinct', 'sum', 'avg', 'min', 'max', 'match-sum', 'match-null-count'];
    const tests = [{ type: 'count-rows' }, ...types.map((type) => ({ type, column: 'amount' }))];
    const results = await bench.run(
      { master: await stored(ORIGINAL), compared: await stored(SHUFFLED), tests },
      project,
    );
    expect(results.map(({ values }) => values.compared)).toEqual([
      '4',
      '4',
      '4',
      '100',
      '25',
      '10.5',
      '39.25',
      '100',
      '0',
    ]);
    expect(results.map(({ details }) => details.onServer)).toEqual(tests.map(() => ['master', 'compared']));
    expect(loads).not.toHaveBeenCalled();
  });

  test('NaN, infinite dates and long numbers are measured here, exactly', async () => {
    const long = `${'9'.repeat(45)}.5`;
    const columns = { long: 'numeric', odd: 'numeric', day: 'date', code: 'char(4)' };
    const master = await stored({
      columns,
      rows: [
        [long, 'NaN', 'infinity', 'a'],
        [long, '1', '1970-01-02', 'b'],
      ],
    });
    const tests = [
      ['sum', 'long'],
      ['sum', 'odd'],
      ['min', 'odd'],
      ['match-epoch-sum', 'day'],
      ['max', 'day'],
      ['match-total-length', 'code'],
    ];
    const results = await bench.run(
      { master, compared: master, tests: tests.map(([type, column]) => ({ type, column })) },
      project,
    );
    expect(results.map(({ values, reason }) => values?.compared ?? reason)).toEqual([
      `1${'9'.repeat(45)}`,
      'NaN',
      '1',
      '86400',
      'infinity',
      '2',
    ]);
  });
});
