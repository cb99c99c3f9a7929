import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { Session } from '../../core/base/session.ts';
import { sql, trusted } from '../../core/base/sql.ts';
import { catalogueBench } from '../support/catalogue.ts';
import { postgresMissing, startPostgres } from '../support/postgres.ts';

describe.skipIf(postgresMissing)("PostgreSQL's arrays, intervals and XML", () => {
  const { folder, csvFile, run } = catalogueBench();
  let server: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    server = await startPostgres();
    vi.stubEnv('TIEOUT_CONNECTION_DB', server.url);
  }, 60_000);
  afterAll(() => server?.stop());

  const inServer = (value) => ({ connection: 'db', query: `select 1 as id, ${value} as v` });
  const inCsv = (cell) => csvFile({ columns: { id: 'integer', v: 'varchar' }, rows: [[1, cell]] });
  async function inParquet(value) {
    const file = join(folder, `${crypto.randomUUID()}.parquet`);
    await Session.with({ folders: [folder] }, (session) =>
      session.run(sql`copy (select 1 as id, ${trusted(value)} as v) to ${file}`),
    );
    return { file };
  }

  test.each(
    [
      ["'{1.0,2.50,NULL}'::numeric[]", inServer, "'{1,2.5,NULL}'::float8[]", 'passed'],
      ["'{9007199254740993}'::bigint[]", inServer, "'{9007199254740992}'::bigint[]", 'failed'],
      ["'{1.0}'::text[]", inServer, "'{1}'::text[]", 'failed'],
      ["'{NULL}'::text[]", inServer, "array['NULL']", 'failed'],
      ["array['a,b']", inServer, "array['a', 'b']", 'failed'],
      ["'[0:1]={1,2}'::int[]", inServer, "'{1,2}'::int[]", 'failed'],
      ["'{{1,2},{3,4}}'::int[]", inParquet, '[[1, 2], [3, 4]]', 'passed'],
      ["'{1,2}'::int[]", inParquet, '[2, 1]', 'failed'],
      [String.raw`array['a "b\', '', '{7}']`, inParquet, String.raw`['a "b\', '', '{7}']`, 'passed'],
      ['array[true, false]', inCsv, '[true, false]', 'passed'],
      ["'{}'::int[]", inCsv, '[]', 'passed'],
      ["interval '1 day'", inServer, "interval '24 hours'", 'passed'],
      ["interval '1 month'", inServer, "interval '30 days'", 'failed'],
      ["interval '14 months 3 days 1.5 seconds'", inParquet, "interval '14 months 3 days 1.5 seconds'", 'passed'],
      ["interval '14 months 3 days 1.5 seconds'", inCsv, 'P1Y2M3DT1.5S', 'passed'],
      ["interval '-1 hour'", inCsv, '-1 days +23:00:00', 'passed'],
      ["interval '-27 hours'", inCsv, '-1 03:00:00.000', 'passed'],
      ["interval '-21 hours'", inCsv, '-1 03:00:00.000', 'failed'],
      ["interval '-14 months'", inCsv, '-1-02', 'passed'],
      ["interval '1 second'", inCsv, '00:00:01.000001', 'failed'],
      ["'<a>1</a>'::xml", inCsv, '<a>1</a>', 'passed'],
      ["'<a>1</a>'::xml", inServer, "'<a>1 </a>'::xml", 'failed'],
    ].map(([master, hold, compared, status]) => ({ master, hold, compared, status })),
  )('$master against $compared', async ({ master, hold, compared, status }) => {
    const sides = { master: inServer(master), compared: await hold(compared) };
    const [result] = await run({ ...sides, columns: [{ master: 'id', key: true }], tests: [{ type: 'compare' }] });
    expect(result.status, result.reason).toBe(status);
  });
});
