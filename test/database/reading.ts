import { Session } from '../../core/base/session.ts';
import { list, sql } from '../../core/base/sql.ts';
import { openDatabase } from '../../core/databases/database.ts';
import { createLogin, resolveConnection } from '../../core/databases/login/login.ts';
import { openDatabaseDataset } from '../../core/databases/open.ts';
import { cell, cellText } from '../../core/sources/source.ts';

// A zone with a daylight-saving gap, where drivers shift times by default.
process.env.TZ = 'America/New_York';
process.env.TIEOUT_KEYCHAIN = 'off';

export const scopeOf = (variables = {}, connections = {}) => ({ project: { connections }, variables, folder: '.' });

/** Opens a dataset on the server at `url` for the length of `work`. */
export function withDataset(url, dataset, work, { variables = {}, ...options } = {}) {
  process.env.TIEOUT_CONNECTION_DB = url;
  return Session.with(options, async (session) =>
    work(await openDatabaseDataset(session, { connection: 'db', ...dataset }, scopeOf(variables)), session),
  );
}

/** Opens a query on each server at once, as one run would. Gives `opened`, or the error's message, for each. */
export function openTogether(urls) {
  const scope = scopeOf();
  return Session.with({}, (session) =>
    Promise.all(
      urls.map((url, index) => {
        process.env[`TIEOUT_CONNECTION_DB${index}`] = url;
        return openDatabaseDataset(session, { connection: `db${index}`, query: 'select * from t' }, scope).then(
          () => 'opened',
          ({ message }) => message,
        );
      }),
    ),
  );
}

export function textRows(session, source, relation, needed = [...source.columns.keys()]) {
  const cells = needed.map((index) => cellText(cell(index), source.columns[index]));
  return session.arrays(sql`select ${list(cells)} from ${relation}`);
}

/** All of a dataset's rows, as the engine sees them. */
export function readRows(url, dataset, options = {}) {
  return withDataset(url, dataset, async (source, session) => textRows(session, source, await source.rows()), options);
}

export async function databaseAt(url) {
  process.env.TIEOUT_CONNECTION_DB = url;
  return openDatabase(await createLogin('db', resolveConnection('db', scopeOf()), '.'));
}
