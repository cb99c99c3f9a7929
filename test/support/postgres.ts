import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import pg from 'pg';
import { freePort } from './free-port.ts';
import { startServer } from './server-process.ts';
import { temporaryFolder } from './temporary-folder.ts';

const DEBIAN = '/usr/lib/postgresql';
const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];

/** The folder of PostgreSQL's programs. */
export const postgresBin = [
  ...(process.env.PATH ?? '').split(delimiter),
  ...versions.map((version) => join(DEBIAN, version, 'bin')),
].find((folder) => existsSync(join(folder, 'initdb')) && existsSync(join(folder, 'postgres')));

/** For `skipIf`. Never true in CI, where a missing server must fail. */
export const postgresMissing = !postgresBin && process.env.CI !== 'true';

/** PostgreSQL refuses to run as root. */
function serverUser() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

/**
 * Starts a private PostgreSQL on a free loopback port. `connection` goes into a project; `url` holds the password
 * too, for TIEOUT_CONNECTION_<NAME>. With `tls` ({ key, cert } as PEM) it also offers TLS.
 */
export async function startPostgres({ tls = undefined, settings = {} } = {}) {
  if (!postgresBin) throw new Error("PostgreSQL's initdb and postgres are not installed");
  const [user, password, database, host] = ['analyst', 'pw-7Qx-secret', 'postgres', '127.0.0.1'];
  const owner = serverUser();
  const { folder, remove } = temporaryFolder('postgres');
  const own = (path) => owner.uid && chownSync(path, owner.uid, owner.gid);
  const file = (name, text) => {
    writeFileSync(join(folder, name), text, { mode: 0o600 });
    own(join(folder, name));
    return join(folder, name);
  };
  own(folder);
  const data = join(folder, 'data');
  const options = { ...owner, cwd: folder };
  const initial = ['-D', data, '-U', user, '--pwfile', file('password', password), '-A', 'scram-sha-256'];
  execFileSync(join(postgresBin, 'initdb'), [...initial, '-E', 'UTF8', '--locale=C', '--no-sync'], options);
  const port = await freePort();
  const all = {
    ...{ port, listen_addresses: host, unix_socket_directories: '', fsync: 'off' },
    ...(tls && { ssl: 'on', ssl_key_file: file('key.pem', tls.key), ssl_cert_file: file('cert.pem', tls.cert) }),
    ...settings,
  };
  const flags = Object.entries(all).flatMap(([name, value]) => ['-c', `${name}=${value}`]);

  /** Runs statements as the owner, and gives the last one's rows. */
  async function run(text, inDatabase = database) {
    const client = new pg.Client({ host, port, user, password, database: inDatabase, ssl: false });
    await client.connect();
    try {
      return [await client.query(text)].flat().at(-1).rows;
    } finally {
      await client.end();
    }
  }

  const isReady = () => run('select 1').catch(() => false);
  const stop = await startServer(join(postgresBin, 'postgres'), ['-D', data, ...flags], {
    ...options,
    signal: 'SIGQUIT',
    isReady,
    pollMs: 50,
  });
  return {
    connection: { type: 'postgres', host, port, database, user, tls: 'off' },
    password,
    url: `postgres://${user}:${password}@${host}:${port}/${database}?tls=off`,
    run,
    async stop() {
      await stop();
      remove();
    },
  };
}
