// Lets a step go by a large source's first rows, where it would otherwise read a whole column before any test runs.
// Its result then checks each row against that guess, and fails the query at one that does not fit. The run starts again
// with no guess, so a guess changes the time and never the answer.

import { cases, type Sql, sql } from '../base/sql.ts';
import { Table } from '../table/table.ts';
import type { Step } from './step.ts';
import { isLoaded } from './tables.ts';

const FIRST_ROWS = 2048;

/** A table's first rows, if the step may go by them. */
export async function firstRowsOf({ guesses }: Step, table: Table): Promise<Table | undefined> {
  if (!guesses || (await isLoaded(table))) return undefined;
  const { session, source, columns } = table;
  const rows = await source.head(FIRST_ROWS);
  const settings = columns.map((column) => column.settings);
  return new Table(session, { ...source, rows: async () => rows }, settings);
}

/** Notes that a step has guessed, and gives the condition for its rows. That is true, or else it fails the query. */
export function checkingGuess({ guesses }: Step, fits: Sql): Sql {
  if (guesses) guesses.areMade = true;
  return cases([[fits, true]], sql`error('A row is unlike the first rows')`);
}
