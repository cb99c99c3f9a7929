import type { DatabaseType } from '../project/connection.ts';
import type { Cell, Connector, Link, Login } from '../connectors/connector.ts';
import { explainFailure } from './failure.ts';

/** Each driver loads only when it is used. */
const CONNECTORS: Record<DatabaseType, () => Promise<{ connector: Connector }>> = {
  postgres: () => import('../connectors/postgres/connector.ts'),
  mssql: () => import('../connectors/mssql/connector.ts'),
  oracle: () => import('../connectors/oracle/connector.ts'),
  trino: () => import('../connectors/trino/connector.ts'),
};

/** A server and the way in. */
export interface Database {
  connector: Connector;
  login: Login;
  signal?: AbortSignal;
}

export async function openDatabase(login: Login, signal?: AbortSignal): Promise<Database> {
  const { connector } = await CONNECTORS[login.connection.type]();
  return { connector, login, signal };
}

/** Settles like `work`, or at once on a cancel: a driver may wait on a silent server for ever. */
function untilCancelled<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const cancel = (): void => reject(signal?.reason);
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', cancel));
  });
}

async function useLink<T>({ connector, login, signal }: Database, work: (link: Link) => Promise<T>): Promise<T> {
  signal?.throwIfAborted();
  const connecting = connector.connect(login);
  let link: Link | undefined;
  try {
    link = await untilCancelled(connecting, signal);
    return await untilCancelled(work(link), signal);
  } finally {
    if (link) await link.close();
    else
      connecting.then(
        (late) => late.close(),
        () => {},
      );
  }
}

/** Lends a new connection to `work`. Errors are about `subject`, and a cancel stops the query on the server. */
export async function withLink<T>(database: Database, subject: string, work: (link: Link) => Promise<T>): Promise<T> {
  const { connector, login, signal } = database;
  let connected = false;
  const connectedWork = (link: Link): Promise<T> => {
    connected = true;
    return work(link);
  };
  try {
    return await login.gate.admit(() => useLink(database, connectedWork));
  } catch (error) {
    signal?.throwIfAborted();
    throw explainFailure(error, connector, login, connected ? subject : undefined);
  }
}

/** The whole result of a small query. */
export async function allRows(link: Link, select: string): Promise<Cell[][]> {
  const batches: Cell[][][] = [];
  for await (const batch of link.rows(select)) batches.push(batch);
  return batches.flat();
}
