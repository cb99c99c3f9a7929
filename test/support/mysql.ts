import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import mysql from 'mysql2/promise';
import { MYSQL_PREFIX } from '../../build/toolchain.ts';
import { freePort } from './free-port.ts';
import { startServer } from './server-process.ts';
import { temporaryFolder } from './temporary-folder.ts';

/** Where `npm run setup:mysql` puts conda-forge's MySQL, and where Debian puts MariaDB. */
const MYSQLD = join(MYSQL_PREFIX, 'bin/mysqld');
const MARIADBD = '/usr/sbin/mariadbd';

/** For `skipIf`. Never true in CI, where a missing server must fail. */
export const mysqlMissing = !existsSync(MYSQLD) && process.env.CI !== 'true';
export const mariadbMissing = !existsSync(MARIADBD) && process.env.CI !== 'true';

const [host, user, password, database] = ['127.0.0.1', 'analyst', 'pw-4Mz-secret', 'books'];

const FIRST_STATEMENTS = `create database ${database} character set utf8mb4;
create user ${user}@'${host}' identified by '${password}';
grant all on *.* to ${user}@'${host}' with grant option;
`;

const SMALL_AND_QUICK = [
  '--performance-schema=off',
  '--innodb-buffer-pool-size=32M',
  '--innodb-doublewrite=0',
  '--innodb-flush-method=nosync',
  '--innodb-flush-log-at-trx-commit=0',
];

async function start({ program, initialise, ownFlags }, { tls = undefined, flags = [] } = {}) {
  if (!existsSync(program)) throw new Error(`${program} is not installed. See docs/databases.md`);
  const { folder, write, remove } = temporaryFolder('mysql');
  const common = ['--no-defaults', `--datadir=${join(folder, 'data')}`, `--user=${userInfo().username}`];
  initialise([...common, ...SMALL_AND_QUICK]);
  const port = await freePort();
  const args = [
    ...common,
    ...SMALL_AND_QUICK,
    `--bind-address=${host}`,
    `--port=${port}`,
    `--socket=${join(folder, 'socket')}`,
    `--init-file=${write('first.sql', FIRST_STATEMENTS)}`,
    '--skip-name-resolve',
    ...(tls ? [`--ssl-key=${write('key.pem', tls.key)}`, `--ssl-cert=${write('cert.pem', tls.cert)}`] : []),
    ...ownFlags,
    ...flags,
  ];

  /** Runs statements as the owner, in UTC, and gives the last one's rows. */
  async function run(text) {
    const client = await mysql.createConnection({
      host,
      port,
      user,
      password,
      database,
      multipleStatements: true,
      allowPublicKeyRetrieval: true,
    });
    try {
      const settings = "set time_zone = '+00:00', sql_mode = '', sql_select_limit = 1000000";
      const [results] = await client.query(`${settings}; ${text}`);
      return results.at(-1);
    } finally {
      await client.end();
    }
  }

  const isReady = () => run('select 1').catch(() => false);
  const stop = await startServer(program, args, { signal: 'SIGKILL', isReady, pollMs: 100, timeoutMs: 60_000 });
  return {
    connection: { type: 'mysql', host, port, database, user, tls: 'off' },
    password,
    url: `mysql://${user}:${password}@${host}:${port}/${database}?tls=off`,
    run,
    async stop() {
      await stop();
      remove();
    },
  };
}

/** Starts a private MySQL on a free loopback port. With `tls` ({ key, cert } as PEM) it offers that certificate. */
export function startMysql(options = {}) {
  const initialise = (flags) => execFileSync(MYSQLD, [...flags, '--initialize-insecure'], { stdio: 'ignore' });
  return start({ program: MYSQLD, initialise, ownFlags: ['--mysqlx=off', '--skip-log-bin'] }, options);
}

export function startMariadb(options = {}) {
  const initialise = (flags) => execFileSync('mariadb-install-db', [...flags, '--skip-test-db'], { stdio: 'ignore' });
  return start({ program: MARIADBD, initialise, ownFlags: [] }, options);
}
