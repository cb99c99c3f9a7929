import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { TRINO_PREFIX } from '../../build/toolchain.ts';
import { freePort } from './free-port.ts';
import { startServer } from './server-process.ts';
import { temporaryFolder } from './temporary-folder.ts';

/** Where `npm run setup:trino` puts conda-forge's Trino. */
const home = join(TRINO_PREFIX, 'opt/trino-server');

/** For `skipIf`. Never true in CI, where a missing server must fail. */
export const trinoMissing = !existsSync(home) && process.env.CI !== 'true';

export const TRINO_START_MS = 300_000;

/** Starts a private Trino on a free loopback port, with the writable catalogues `memory` and `other`. */
export async function startTrino() {
  if (!existsSync(home)) throw new Error('Trino is not installed. Run npm run setup:trino');
  const [host, user, port] = ['127.0.0.1', 'analyst', await freePort()];
  const { folder, write, remove } = temporaryFolder('trino');
  mkdirSync(join(folder, 'plugin'));
  symlinkSync(join(home, 'plugin/memory'), join(folder, 'plugin/memory'));
  for (const name of ['memory', 'other']) write(`etc/catalog/${name}.properties`, 'connector.name=memory');
  const settings = {
    coordinator: true,
    'node-scheduler.include-coordinator': true,
    'http-server.http.port': port,
    'discovery.uri': `http://${host}:${port}`,
    'node.environment': 'test',
    'node.bind-ip': host,
    'node.internal-address': host,
    'plugin.dir': join(folder, 'plugin'),
  };
  write(
    'etc/config.properties',
    Object.entries(settings)
      .map((entry) => entry.join('='))
      .join('\n'),
  );
  const java = [
    '-Xmx1G',
    '-XX:+UseG1GC',
    '-XX:TieredStopAtLevel=1',
    '-XX:+ExitOnOutOfMemoryError',
    '-Dfile.encoding=UTF-8',
  ];
  const main = ['-Djdk.attach.allowAttachSelf=true', '-Dconfig=etc/config.properties', '-cp', join(home, 'lib/*')];

  /** Runs statements, split at semicolons that end a line, and gives the last one's rows. */
  async function run(text) {
    let rows = [];
    for (const body of text.split(/;\n/)) {
      rows = [];
      const headers = {
        'X-Trino-User': user,
        'X-Trino-Catalog': 'memory',
        'X-Trino-Schema': 'default',
        'X-Trino-Time-Zone': 'UTC',
      };
      let response = await fetch(`http://${host}:${port}/v1/statement`, { method: 'POST', body, headers });
      for (;;) {
        const page = await response.json();
        if (page.error) throw new Error(page.error.message);
        rows.push(...(page.data ?? []));
        if (!page.nextUri) break;
        response = await fetch(page.nextUri, { headers });
      }
    }
    return rows;
  }

  // Trino answers, and even writes a table, some seconds before its node is known to be able to scan one.
  const probe = [
    'create or replace view ready as select 1 as one',
    'drop table if exists probe',
    'create table probe as select n from unnest(sequence(1, 10)) t (n)',
    'select count(*) from (select n from probe group by n)',
    'drop table probe',
  ].join(';\n');
  let successes = 0;
  const isReady = async () => {
    successes = (await run(probe).catch(() => false)) ? successes + 1 : 0;
    return successes === 4;
  };
  const args = [...java, ...main, 'io.trino.server.TrinoServer'];
  const stop = await startServer(join(TRINO_PREFIX, 'bin/java'), args, {
    cwd: folder,
    signal: 'SIGKILL',
    isReady,
    pollMs: 1000,
  });
  return {
    connection: { type: 'trino', host, port, database: 'memory', user, tls: 'off' },
    url: `trino://${user}@${host}:${port}/memory?tls=off`,
    run,
    async stop() {
      await stop();
      remove();
    },
  };
}
