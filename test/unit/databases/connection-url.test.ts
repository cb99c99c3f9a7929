import { expect, test, vi } from 'vitest';
import { createLogin, resolveConnection } from '../../../core/databases/login/login.ts';
import { parseConnectionUrl } from '../../../core/project/connection-url.ts';

test.each([
  [
    'postgres://ann:pw@db:5433/books?tls=off',
    { type: 'postgres', host: 'db', port: 5433, database: 'books', user: 'ann', tls: 'off' },
  ],
  [
    ' postgresql://ann:pw@[::1]/my%20db?sslmode=verify-full\n',
    { type: 'postgres', host: '::1', database: 'my db', user: 'ann' },
  ],
  [
    'jdbc:postgresql://db/books?user=ann@corp&password=pw&sslmode=require',
    { type: 'postgres', host: 'db', database: 'books', user: 'ann@corp', tls: 'trust' },
  ],
  ['postgres://ann@corp:pw@db', { type: 'postgres', host: 'db', user: 'ann@corp' }],
  [
    'jdbc:sqlserver://db\\ONE;databaseName=books;user=ann;password=pw;encrypt=true;trustServerCertificate=true;',
    { type: 'mssql', host: 'db', instance: 'ONE', database: 'books', user: 'ann', tls: 'trust' },
  ],
  ['oracle://ann:pw@db?sid=XE', { type: 'oracle', host: 'db', user: 'ann', sid: 'XE' }],
  ['oracle://ann:pw@?connectString=tcps://db/s', { type: 'oracle', user: 'ann', connectString: 'tcps://db/s' }],
])('reads %s', (url, connection) => {
  expect(parseConnectionUrl(url)).toEqual({ connection, password: 'pw' });
});

test.each(['p@ss', 'a/b#c', '50%off', 'a?b', '12/34', '12;34', '12?34', 'a@b/c', 'a@b?c', 'x:y'])(
  'reads the password %s, escaped or not',
  (password) => {
    for (const written of [password, encodeURIComponent(password)]) {
      expect(parseConnectionUrl(`postgres://ann:${written}@db/books`)).toEqual({
        connection: { type: 'postgres', host: 'db', database: 'books', user: 'ann' },
        password,
      });
    }
  },
);

test.each([
  'mysql://ann:hunter2@db',
  'hunter2',
  'postgres://ann:hunter2@db:99999',
  'postgres://db?tls=hunter2',
  'postgres://db?hunter2',
])('refuses %s without repeating it', (url) => {
  expect(() => parseConnectionUrl(url)).toThrow(/^The URL (?!.*hunter2)/);
});

test('a URL in the environment replaces the connection whole', () => {
  const project = { connections: { 'old ledger': { type: 'mssql', host: 'elsewhere', tls: 'off' } } };
  vi.stubEnv('TIEOUT_CONNECTION_OLD_LEDGER', 'postgres://ann:pw@db');
  expect(resolveConnection('old ledger', { project }).connection).toEqual({
    type: 'postgres',
    host: 'db',
    user: 'ann',
  });
  vi.unstubAllEnvs();
  expect(() => resolveConnection('constructor', { project })).toThrow('The project has old ledger');
});

test.each([
  [{ host: undefined }, 'no host'],
  [{ host: '/var/run/postgresql' }, 'only a name or an IP address'],
  [{ host: 'db:5432' }, 'only a name or an IP address'],
  [{ user: undefined }, 'no user'],
  [{ caFile: 'missing.pem' }, 'not a PEM certificate'],
  [{ type: 'oracle', connectString: 'ann/pw@db' }, 'has a login in its connect string'],
])('refuses a connection with %j', async (changes, message) => {
  const connection = { type: 'postgres', host: 'db', user: 'ann', ...changes };
  await expect(createLogin('ledger', { connection }, '.')).rejects.toThrow(message);
});
