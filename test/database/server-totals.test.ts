import { expect, onTestFinished, test, vi } from 'vitest';
import { postgresMissing, startPostgres } from '../support/postgres.ts';
import { workbench } from '../support/results.ts';

test.skipIf(postgresMissing)(
  'a comparison that the server prefiltered has a bridge',
  { timeout: 240_000 },
  async () => {
    const server = await startPostgres();
    onTestFinished(() => server.stop());
    vi.stubEnv('TIEOUT_CONNECTION_BOOKS', server.url);
    await server.run(`
    create table old as select n as id, n::float8 as weight, (n * 0.01)::numeric(12, 2) as amount from generate_series(1, 200000) n;
    create table new as select id, weight, amount + case when id = 7 then 0.5 else 0 end as amount from old where id <> 100`);
    const { call, resultOf } = workbench();
    const side = (table) => ({ connection: 'books', schema: 'public', table });
    const pair = {
      id: 'pair',
      name: 'Pair',
      master: side('old'),
      compared: side('new'),
      columns: [{ master: 'id', key: true }],
      tests: [{ type: 'compare' }],
    };
    const connections = { books: server.connection };
    const run = await call('runs.start', {
      project: { format: 1, id: 'project', name: 'Books', connections, pairs: [pair] },
    });
    expect(run.tests[0].details.route).toContain('equal pairs itself');
    await expect
      .poll(async () => (await call('results.run', { runId: run.id })).settled, { timeout: 60_000 })
      .toBe(true);

    const { ask } = resultOf(run.id);
    expect(await ask('bridgeColumns')).toEqual({ amounts: [2], codes: [] });
    // 200,000 × 200,001 / 2 cents.
    expect(await ask('bridge', { column: 2 })).toMatchObject({
      totals: { master: { sum: '200001000', numbers: 200_000 }, compared: { sum: '200000999.5', numbers: 199_999 } },
      steps: [
        { status: 'only-master', rows: 1, amount: '-1' },
        { status: 'failed', rows: 1, amount: '0.5' },
      ],
      remainder: '0',
    });
    expect(await ask('clusters')).toEqual([]);
  },
);
