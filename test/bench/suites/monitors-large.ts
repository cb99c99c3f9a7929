import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';
import type { Bench } from '../harness.ts';

const AS_OF = '2026-06-30T12:00:00Z';
const DAYS = 90;

const MONITORS = {
  volume: { type: 'volume' },
  freshness: { type: 'freshness' },
  schema: { type: 'schema' },
  metric: { type: 'metric', column: 'amount', dateColumn: 'created_at' },
  segment: { type: 'metric', expression: "avg(amount) filter (where region = 'north')", dateColumn: 'created_at' },
};

/** Seeded events that have arrived steadily up to the time of the run. */
async function eventFile(bench: Bench, rows: number, format: string): Promise<string> {
  const path = bench.path(`events-${rows}.${format}`);
  if (existsSync(path)) return path;
  const instance = await DuckDBInstance.create(':memory:');
  const connection = await instance.connect();
  await connection.run(`
    copy (
      select n as id, timestamp '${AS_OF}' - to_seconds((${rows} - n) * ${DAYS * 86_400} // ${rows}) as created_at,
        'user-' || hash(n, 1) % 200000 as user_id, ['view', 'click', 'order', 'refund'][1 + (hash(n, 2) % 4)::int] as event,
        ['north', 'south', 'east', 'west'][1 + (hash(n, 3) % 4)::int] as region, (hash(n, 4) % 100000)::decimal(8, 0) * 0.01 as amount,
        hash(n, 5) % 20 as quantity, '/shop/item/' || hash(n, 6) % 50000 as page
      from range(${rows}) t(n)
    ) to '${path.replaceAll("'", "''")}.part' (format ${format})`);
  connection.closeSync();
  instance.closeSync();
  renameSync(`${path}.part`, path);
  return path;
}

/** The first run of a project fills in 70 days of history, and the next one is like any later run. */
async function firstAndNext(bench: Bench, work: string, file: string, tests: object[]): Promise<void> {
  const [project, home] = [bench.path('events.tieout.json'), bench.path('events-home')];
  const pairs = [{ name: 'Events', master: { file }, tests }];
  writeFileSync(project, JSON.stringify({ format: 1, name: 'Events', pairs }));
  const run = async (asOf: string) => {
    const lap = await bench.tieout(['run', project, '--as-of', asOf], { TIEOUT_HOME: home });
    const unjudged = lap.result.tests.find(({ status }) => status === 'error' || status === 'training');
    if (unjudged) throw new Error(unjudged.reason);
    return lap;
  };
  await bench.race(work, {
    'first run': () => {
      rmSync(home, { recursive: true, force: true });
      return run(AS_OF);
    },
    'next run': () => run(AS_OF.replace('T12', 'T13')),
  });
}

export default async function monitorsLarge(bench: Bench): Promise<void> {
  const rows = bench.rows(5_000_000);
  const sets = { 'All five monitors': Object.values(MONITORS), 'Volume alone': [MONITORS.volume] };
  for (const format of ['csv', 'parquet']) {
    for (const [name, tests] of Object.entries(sets)) {
      const work = `${name}, ${rows} x 8 ${format}`;
      if (bench.wants(work)) await firstAndNext(bench, work, await eventFile(bench, rows, format), tests);
    }
  }
}
