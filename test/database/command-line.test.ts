import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { postgresMissing, startPostgres } from '../support/postgres.ts';
import { workspace } from '../support/workspace.ts';

describe.skipIf(postgresMissing)('tieout run on PostgreSQL', () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    vi.stubEnv('TZ', 'America/New_York');
    server = await startPostgres();
    await server.run(`
      create table invoices (id int, period text, code char(4), paid boolean, ref uuid, at timestamptz, amount numeric, rate real, memo text);
      insert into invoices values
        (1, '2026-12', 'a', true, 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '2024-03-10 02:30:00.000001+00', 1234567890123456789.01, 0.1, ''),
        (2, '2026-12', 'b', false, null, null, 1234567890123456789.01, null, null),
        (3, '2027-01', 'c', false, null, null, 0, null, null);
      create table old as select n as id, n as amount from generate_series(1, 200000) n;
      create table new as select id, amount + (id % 1000 = 0)::int as amount from old`);
  });
  afterAll(() => server?.stop());

  async function run(pair, url = server.url, ...options) {
    vi.stubEnv('TIEOUT_CONNECTION_LEDGER', url);
    const { tieout, file } = workspace();
    file(
      'invoices.csv',
      `id,period,code,paid,ref,at,amount,rate,memo
1,2026-12,a,Yes,A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11,2024-03-09T21:30:00.000001-05:00,1234567890123456789.010,0.10,
2,2026-12,b,0,,,1234567890123456789.02,,
`,
    );
    const pairs = [{ name: 'Invoices', columns: [{ master: 'id', key: true }], tests: [{ type: 'compare' }], ...pair }];
    const project = {
      format: 1,
      name: 'Month end',
      variables: { Period: '2026-12' },
      connections: { ledger: server.connection },
      pairs,
    };
    return tieout('run', file('p.tieout.json', JSON.stringify(project)), ...options);
  }

  const AGAINST_FILE = {
    master: { connection: 'ledger', schema: 'public', table: 'invoices', filter: 'period = @Period;' },
    compared: { file: 'invoices.csv' },
  };

  test('a table equals a file that spells its values otherwise, but for the cent', async () => {
    const { status, json } = await run(AGAINST_FILE, server.url, '--json');
    expect([status, json.tests[0].rows]).toMatchObject([1, { master: 2, passed: 1, failed: 1 }]);
  });

  test('without a password it is an error that names the variable to set', async () => {
    const { status, json } = await run(AGAINST_FILE, '', '--json');
    expect([status, json.tests[0].reason]).toEqual([2, expect.stringContaining('TIEOUT_CONNECTION_LEDGER')]);
  });

  test('a column that may not be read fails only the tests that need it', async () => {
    await server.run("create role clerk login password 'clerk-secret'; grant select (id, period) on invoices to clerk");
    const ignored = ['code', 'paid', 'ref', 'at', 'amount', 'rate', 'memo'].map((master) => ({ master, ignore: true }));
    const pair = {
      ...AGAINST_FILE,
      columns: [{ master: 'id', key: true }, ...ignored],
      tests: [{ type: 'match-sum', column: 'amount' }, { type: 'compare' }],
    };
    const { json } = await run(pair, server.url.replace(/\/\/.*@/, '//clerk:clerk-secret@'), '--json');
    expect(json.tests).toMatchObject([
      { status: 'error', reason: expect.stringContaining('not open to this user') },
      { status: 'passed' },
    ]);
  });

  test('two large tables of one database are prefiltered there, and the summary says so', async () => {
    const result = await run({
      master: { connection: 'ledger', table: 'old' },
      compared: { connection: 'ledger', table: 'new' },
    });
    expect(result.out).toMatch(/200 of 200,000 records failed.*400 of 400,000 rows were fetched/s);
  });
});
