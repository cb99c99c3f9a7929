// Asks a server whether it needs a password, and whether one is right.
import { problemOf } from '../../base/errors.ts';
import type { DatasetScope } from '../../sources/context.ts';
import { openDatabase, withConnection } from '../database.ts';
import { createLogin, resolveConnection } from './login.ts';
import { findPassword, keepPassword, type PasswordPlace } from './passwords.ts';

interface Attempt {
  name: string;
  scope: Pick<DatasetScope, 'project' | 'folder'>;
  signal?: AbortSignal;
}

async function tryLogin({ name, scope, signal }: Attempt, password?: string): Promise<void> {
  const login = await createLogin(name, { ...resolveConnection(name, scope), password }, scope.folder);
  const database = await openDatabase(login, signal);
  // Trino only checks a login with the first statement.
  await withConnection(database, 'The login', (db) =>
    db.describe(`select 1 as one${database.connector.noTable ?? ''}`),
  );
}

/** Keeps a password once the server has accepted it. */
export async function logIn(attempt: Attempt, password: string, keepIn: PasswordPlace): Promise<PasswordPlace> {
  await tryLogin(attempt, password);
  return keepPassword(resolveConnection(attempt.name, attempt.scope).connection, password, keepIn);
}

/** Whether the server wants a password that is not at hand. Any other failure is left for the run to report. */
export async function needsPassword(attempt: Attempt): Promise<boolean> {
  try {
    const { connection, password } = resolveConnection(attempt.name, attempt.scope);
    if (password === undefined && !(await findPassword(connection))) await tryLogin(attempt);
    return false;
  } catch (error) {
    return problemOf(error).code === 'password';
  }
}
