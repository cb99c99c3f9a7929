import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { saveSnapshot } from '../../core/datasets/save-snapshot.ts';
import { testFolder } from '../support/files.ts';
import { postgresMissing, startPostgres } from '../support/postgres.ts';

describe.skipIf(postgresMissing)('shaping a database table', () => {
  const files = testFolder();
  let server: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    server = await startPostgres();
    vi.stubEnv('TIEOUT_CONNECTION_BOOKS', server.url);
    await server.run(`create table lines (invoice int, amount numeric(20,2), rate float8, note text);
      insert into lines values (1, 0.10, 0.1, 'NA'), (1, 99999999999999999.91, 0.2, 'x'), (2, 5, 1, 'x')`);
  }, 60_000);
  afterAll(() => server.stop());

  it('filters on the server, then marks nulls, computes, groups and saves a snapshot', async () => {
    const dataset = {
      connection: 'books',
      table: 'lines',
      filter: 'invoice = 1',
      nullMarkers: ['NA'],
      computed: [{ name: 'amount', column: 'amount', times: '-1' }],
      group: {
        by: ['invoice'],
        totals: [
          { take: 'sum', column: 'amount' },
          { take: 'sum', column: 'rate' },
          { take: 'count', column: 'note' },
        ],
      },
    };
    const rows = [['1', '-100000000000000000.01', '0.3', '1']];
    expect((await files.open(dataset)).rows).toEqual(rows);
    await saveSnapshot(dataset, [], files.scope, join(files.folder, 'lines.parquet'), {});
    expect((await files.open({ file: 'lines.parquet' })).rows).toEqual(rows);
  });
});
