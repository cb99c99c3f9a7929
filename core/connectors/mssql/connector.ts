// Reads from SQL Server through tedious, in one transaction that is never committed.
import { Connection, Request } from 'tedious';
import {
  allRows,
  BATCH_ROWS,
  type Cell,
  CONNECT_TIMEOUT_MS,
  type Connector,
  type DbConnection,
  type Login,
  LoginRefused,
} from '../connector.ts';
import { portOf } from '../registry.ts';
import { columnOf, dialect, literal } from './dialect.ts';
import { cellOf, type WireColumn } from './values.ts';

const BATCH_CHARACTERS = 2 ** 22;
const CANNOT_OPEN_DATABASE = 4060;

async function openConnection(login: Login): Promise<Connection> {
  const { host = '', port, instance, database, user = '', tls } = login.connection;
  const [, typedDomain, userName = user] = /^(.+)\\(.+)$/.exec(user) ?? [];
  const domain = login.connection.domain || typedDomain;
  const password = await login.password();
  const connection = new Connection({
    server: host,
    authentication: domain
      ? { type: 'ntlm', options: { domain, userName, password } }
      : { type: 'default', options: { userName, password } },
    options: {
      ...(instance && !port ? { instanceName: instance } : { port: portOf(login.connection) }),
      database: database || undefined,
      appName: 'Tieout',
      encrypt: tls !== 'off',
      trustServerCertificate: tls === 'trust',
      cryptoCredentialsDetails: { ca: login.ca },
      connectTimeout: CONNECT_TIMEOUT_MS,
      requestTimeout: 0,
      cancelTimeout: 2_000,
      packetSize: 16_384,
      useUTC: true,
      lowerCaseGuids: true,
    },
  });
  // The running request fails with the same error, and so does any later one.
  connection.on('error', () => {});
  // A database that cannot be opened also ends in "Login failed", though the password is right.
  let closedDatabase: Error | undefined;
  connection.on('errorMessage', ({ number, message }) => {
    if (number === CANNOT_OPEN_DATABASE) closedDatabase = new Error(message);
  });
  await new Promise<void>((resolve, reject) => {
    connection.connect((error) => {
      if (!error) return resolve();
      connection.close();
      reject(closedDatabase ?? (/Login failed/.test(error.message) ? new LoginRefused(error.message) : error));
    });
  });
  return connection;
}

/** One batch of SQL, with at most one result. The socket is not read while a batch of rows waits to be taken. */
async function* run(
  connection: Connection,
  text: string,
  onStart: (ended: Promise<void>) => void,
): AsyncIterable<Cell[][]> {
  let batch: Cell[][] = [];
  let [characters, results, received] = [0, 0, 0];
  let sent: number | undefined;
  let [complete, ended] = [false, false];
  let failure: unknown;
  let wake = (): void => {};
  const ending = Promise.withResolvers<void>();
  const fail = (error: unknown): void => {
    failure ??= error;
    wake();
  };
  const request = new Request(text, (error) => {
    ended = true;
    ending.resolve();
    fail(error ?? undefined);
  });
  request.on('columnMetadata', () => {
    if (++results > 1) fail(new Error('it gave more than one result. Keep one SELECT'));
  });
  request.on('row', (values: { value: unknown; metadata: WireColumn }[]) => {
    if (failure) return;
    try {
      const row = values.map(({ value, metadata }) => cellOf(value, metadata));
      for (const cell of row) characters += cell?.length ?? 0;
      received++;
      if (batch.push(row) < BATCH_ROWS && characters < BATCH_CHARACTERS) return;
      request.pause();
      wake();
    } catch (error) {
      fail(error);
    }
  });
  request.on('done', (count, more) => {
    if (results > 0) sent ??= count;
    complete = !more;
  });
  request.on('doneProc', (_, more) => {
    complete = !more;
  });
  onStart(ending.promise);
  connection.execSqlBatch(request);
  for (let last = false; !last; ) {
    if (!ended && !failure && batch.length === 0) {
      await new Promise<void>((resolve) => {
        wake = resolve;
        request.resume();
      });
    }
    if (failure) throw failure;
    const taken = batch;
    [batch, characters, last] = [[], 0, ended];
    yield taken;
  }
  if (!complete) throw new Error('the server stopped without saying that the result was whole');
  if (sent !== undefined && sent !== received) throw new Error(`the server sent ${sent} rows, and ${received} arrived`);
}

const ISOLATION =
  'select snapshot_isolation_state, is_read_committed_snapshot_on from sys.databases where name = db_name()';

async function connect(login: Login): Promise<DbConnection> {
  const connection = await openConnection(login);
  let latest = Promise.resolve();
  const db: DbConnection = {
    rows: (select) =>
      run(connection, select, (ended) => {
        latest = ended;
      }),
    async describe(select) {
      const rows = await allRows(db, `exec sys.sp_describe_first_result_set ${literal(select)}`);
      // A CLR type, such as geography, may be named only by user_type_name.
      return rows.map((row) => columnOf(row[2] ?? '', row[5] ?? row[13] ?? 'unknown', row[9] ?? ''));
    },
    async close() {
      if (connection.cancel()) await latest;
      // The server rolls the open transaction back.
      connection.close();
    },
  };
  try {
    const [[snapshot, versioned] = []] = await allRows(db, ISOLATION);
    const level = snapshot === '1' ? 'snapshot' : 'read committed';
    await allRows(db, `set nocount off; set transaction isolation level ${level}; begin transaction`);
    if (snapshot !== '1' && versioned !== 'true') {
      db.caveat =
        'The database does not allow snapshot isolation, so rows that change during a read may be missed or repeated.';
    }
    return db;
  } catch (error) {
    await db.close();
    throw error;
  }
}

const ADVICE: [RegExp, string][] = [
  [
    /EINSTLOOKUP|Port for .* not found|SQL Server Browser/,
    "Check the instance's name and that SQL Server Browser is running, or give the port.",
  ],
  [/EENCRYPT/, 'The server and the TLS setting disagree. Check the TLS setting.'],
  [/Cannot open database/, 'Check the name of the database, and your right to use it.'],
  [/Invalid object name/, 'Check the database, the schema and the name.'],
  [/permission was denied/, 'Ask for the right to SELECT from it.'],
  [/modified by a DDL statement/, 'The table was altered during the read. Run it again.'],
  [/Snapshot isolation transaction failed/, 'Connect to the database that holds the table.'],
];

export const connector: Connector = {
  ...dialect,
  connect,
  advice: ({ code, message }) => ADVICE.find(([sign]) => sign.test(`${code} ${message}`))?.[1],
  loginAdvice:
    'Windows single sign-on, Kerberos and Entra logins are not supported: use a SQL login, or a domain with a user and password.',
};
