// Creates DuckDB's databases. That takes a while on another thread, so one can be started before a job asks for it.
import { DuckDBInstance } from '@duckdb/node-api';

function create(): Promise<DuckDBInstance> {
  return DuckDBInstance.create(':memory:', {
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
  });
}

let spare: Promise<DuckDBInstance> | undefined;

/** Starts the database that the next job will take. */
export function expectDatabase(): void {
  spare ??= create();
  // Whoever takes it hears of a failure.
  spare.catch(() => {});
}

/** An empty database that nothing else has used. */
export function takeDatabase(): Promise<DuckDBInstance> {
  const taken = spare ?? create();
  spare = undefined;
  return taken;
}

/** Waits for a database that is still starting. The process must not end in the middle of that. */
export async function closeSpareDatabase(): Promise<void> {
  if (spare) await takeDatabase().then((database) => database.closeSync(), String);
}
