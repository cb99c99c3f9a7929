import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Session } from '../../core/base/session.ts';
import { both, bothAsync } from '../../core/base/sides.ts';
import { sql } from '../../core/base/sql.ts';
import { compareRows } from '../../core/compare/pipeline.ts';
import { openDatabaseDataset } from '../../core/databases/open.ts';
import { prefilterOnServer } from '../../core/databases/prefilter/prefilter.ts';
import { measureOnServer } from '../../core/databases/server-metrics.ts';
import { mapColumns } from '../../core/mapping/map-columns.ts';
import { scopeOf } from './reading.ts';

const TEXTS = ['', ' ', 'a', 'A', 'a ', '\u00a0a', '\u00e9', 'e\u0301', '1', '1.0', '\\N', 'a\tb'];
const NUMBERS = ['0', '1', '1.0', '1.005', '-1', '12345678901234567890.1', '12345678901234567890.2'];
const FLOATS = ['0', '-0', '0.1', '0.100000009', '0.30000000000000004', '0.3', 'NaN', 'Infinity'];
const MOMENTS = ['2000-01-01 00:00:00', '2000-01-01 00:00:00.000001', '2024-03-10 02:30:00'];
const INSTANTS = ['2000-01-01 00:00:00 +00:00', '2000-01-01 01:00:00 +01:00', '2000-01-01 01:00:00 +00:00'];

/** Types that may face each other, and values that are easily confused. */
const COMMON = [
  [['varchar', 'varchar(9)', 'char(4)'], TEXTS],
  [['varchar', 'char(4)'], TEXTS],
  [['decimal(30, 3)', 'decimal(38, 10)'], NUMBERS],
  [
    ['integer', 'bigint', 'decimal(20, 2)'],
    ['0', '1', '2', '-1'],
  ],
  [['real'], FLOATS],
  [['double precision'], FLOATS],
  [['date'], ['2000-01-01', '0001-01-01', '9999-12-31']],
  [['timestamp(6)', 'timestamp(0)'], MOMENTS],
  [['timestamp(6) with time zone'], INSTANTS],
  [['time(6)'], ['00:00:00', '00:00:00.000001']],
  [['boolean'], ['true', 'false']],
  [['uuid'], ['00000000-0000-0000-0000-000000000000', 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11']],
];
const KINDS = {
  postgres: [
    ...COMMON,
    [['numeric'], [...NUMBERS, 'NaN']],
    [
      ['money', 'numeric'],
      ['0', '1', '1.5'],
    ],
    [['bytea'], ['', 'a', 'A']],
    [
      ['json', 'jsonb'],
      ['{"a":1}', '{"a": 1}', '{"a": 1.0}'],
    ],
    [['interval'], ['1 day', '24 hours']],
    [['text', 'caseless_text'], TEXTS],
  ],
  trino: [...COMMON, [['varbinary'], ['', 'a', 'A']], [['json'], ['a', 'b']]],
};

function cases(type) {
  const column = fc.constantFrom(...KINDS[type]).chain(([types, values]) =>
    fc.record({
      types: fc.record({ master: fc.constantFrom(...types), compared: fc.constantFrom(...types) }),
      values: fc.constant([null, ...values]),
      key: fc.boolean(),
      trim: fc.boolean(),
      emptyIsNull: fc.boolean(),
      ignoreCase: fc.boolean(),
    }),
  );
  return fc.array(column, { minLength: 1, maxLength: 3 }).chain((columns) => {
    const rows = (minLength) =>
      fc.array(fc.tuple(...columns.map(({ values }) => fc.constantFrom(...values))), { minLength, maxLength: 5 });
    return fc.record({ columns: fc.constant(columns), shared: rows(1), master: rows(0), compared: rows(0) });
  });
}

function queryOf(sample, side) {
  const text = (value) => `cast(${value === null ? 'null' : `'${value}'`} as varchar)`;
  const rows = [...sample.shared, ...sample[side]].map((row) => `(${row.map(text).join(', ')})`);
  const cells = sample.columns.map(({ types }, index) => `cast(t${index} as ${types[side]}) as v${index}`);
  return `select ${cells.join(', ')} from (values ${rows.join(', ')}) t (${sample.columns.map((_, index) => `t${index}`).join(', ')})`;
}

/** The prefilter on the server must give what the engine gives alone, and move few rows. */
export function prefilterSuite(type, getServer, { runs, series }) {
  const withSides = (datasets, work) =>
    Session.with({}, async (session) => {
      process.env.TIEOUT_CONNECTION_DB = getServer().url;
      return work(
        session,
        await bothAsync((side) => openDatabaseDataset(session, { connection: 'db', ...datasets[side] }, scopeOf())),
      );
    });

  async function answer(session, request, tuning) {
    const { rows, duplicates, columns, evidence, route } = await compareRows(session, request, tuning);
    const statuses = await session.arrays(
      sql`select status, count(*) from ${evidence.records} where status <> 'equal' group by all order by all`,
    );
    const byColumn = columns.map(({ failed, warned, tolerated }) => [failed, warned, tolerated]);
    return { route, found: { rows, duplicates, byColumn, statuses } };
  }

  let tables = 0;
  async function datasetOf(sample, side) {
    const query = queryOf(sample, side);
    // PostgreSQL counts the keys of a table first, which is a route of its own.
    if (type !== 'postgres' || sample[side].length % 3 === 0) return { query };
    const table = `sample_${tables++}`;
    await getServer().run(`create table ${table} as ${query}`);
    return { table };
  }

  test('gives the same answers by both routes', { timeout: 600_000 }, async () => {
    let [taken, setAside] = [0, 0];
    const property = fc.asyncProperty(cases(type), async (sample) =>
      withSides(await bothAsync((side) => datasetOf(sample, side)), async (session, sources) => {
        const keyed = sample.columns.some(({ key }) => key);
        const settings = sample.columns.map(({ key, trim, emptyIsNull, ignoreCase }, index) => ({
          master: `v${index}`,
          key,
          trim,
          emptyIsNull,
          ignoreCase,
        }));
        const { columns } = mapColumns({ columns: settings }, sources);
        const tolerant = columns.filter(({ key, type }) => keyed && !key && type === 'number');
        const thresholds = new Map(
          tolerant.map(({ name }) => [name, { rule: 'center-is-good', bounds: ['-0.01', '0.01'] }]),
        );
        const { route, found } = await answer(session, { sources, columns, thresholds });
        const caseBlindKey = columns.some(
          ({ key, ignoreCase, index }) =>
            (key || !keyed) && ignoreCase && sources.master.columns[index.master].type === 'text',
        );
        expect(route.prefilter).toBe(caseBlindKey ? undefined : 'on-server');
        if (caseBlindKey) return;
        taken++;
        setAside += Number(/found (\d+) equal/.exec(route.note)[1]);
        const alone = await answer(session, { sources, columns, thresholds }, { prefilters: [] });
        expect(alone.route.prefilter).toBeUndefined();
        expect(found).toEqual(alone.found);
      }),
    );
    await fc.assert(property, { seed: 8, numRuns: Number(process.env.TIEOUT_TEST_RUNS ?? runs), endOnFailure: true });
    expect(Math.min(taken, setAside)).toBeGreaterThan(runs / 2);
  });

  test('with 0.1% differing, under 1% of the rows travel', async () => {
    const [first, second] = type === 'trino' ? ['memory', 'other'] : [];
    const schema = type === 'trino' ? 'default' : 'public';
    const table = (catalog, name, amount) => `create table ${catalog ? `${catalog}.` : ''}${schema}.${name} as
      select n as id, 'name ' || cast(n as varchar) as name, cast(${amount} as decimal(12, 2)) as amount from ${series(10_000)}`;
    await getServer().run(
      `${table(first, 'old', 'n')};\n${table(second, 'new', 'n + case when n % 1000 = 0 then 1 else 0 end')}`,
    );
    if (type === 'postgres') await getServer().run('alter table old add primary key (id)');
    const datasets = {
      master: { catalog: first, schema, table: 'old' },
      compared: { catalog: second, schema, table: 'new', filter: 'id > 1' },
    };
    await withSides(datasets, async (session, sources) => {
      const { columns } = mapColumns({ columns: [{ master: 'id', key: true }] }, sources);
      const fetched = await prefilterOnServer(session, sources, columns);
      expect(fetched.note).toContain('found 9,989 equal pairs itself, so 21 of 19,999 rows were fetched');
      expect(await bothAsync(async (side) => session.count(await fetched.sources[side].rows()))).toEqual({
        master: 11,
        compared: 10,
      });
      const { rows, route } = await compareRows(session, { sources, columns, keepEqual: 'never' });
      expect(route).toMatchObject({ prefilter: 'on-server', note: fetched.note });
      expect(rows).toMatchObject({ master: 10_000, compared: 9999, passed: 9989, failed: 10, onlyInMaster: 1 });
    });
  });

  test.each([
    ['text that is compared as numbers', "'1,000'", "'1,000'", { type: 'number' }],
    ['numbers that are compared as text', '1.0', '1.00', { type: 'text' }],
    ['text against numbers', "'1'", '1', {}],
    ['a clock reading against an instant', "timestamp '2024-01-01 00:00:00'", 'current_timestamp', {}],
  ])('leaves %s to the engine', async (_, master, compared, setting) => {
    await withSides(
      { master: { query: `select ${master} as v` }, compared: { query: `select ${compared} as v` } },
      async (session, sources) => {
        const { columns } = mapColumns({ columns: [{ master: 'v', ...setting }] }, sources);
        expect(await prefilterOnServer(session, sources, columns)).toBeUndefined();
      },
    );
  });

  test('measures on the server what is sure to be exact, and nothing else', async () => {
    const query = `select cast(n as bigint) + 9000000000000000000 as big, date '2024-01-01' as day,
      nullif(cast(n as varchar), '1') as name, cast(n as real) as ratio from ${series(3)}`;
    await withSides(
      both(() => ({ query })),
      async (_, { master }) => {
        const wanted = [['rows'], ['sum', 0], ['min', 0], ['distinct', 1], ['max', 1], ['values', 2]];
        const measured = await measureOnServer(
          master,
          wanted.map(([metric, column]) => ({ metric, column })),
        );
        expect(measured).toEqual(['3', '27000000000000000006', '9000000000000000001', '1', '2024-01-01', '2']);
        expect(await measureOnServer(master, [{ metric: 'sum', column: 3 }])).toBeUndefined();
        expect(await measureOnServer(master, [{ metric: 'distinct', column: 2 }])).toBeUndefined();
      },
    );
  });
}
