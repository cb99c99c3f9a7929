import { type Sql, sql } from '../base/sql.ts';

// The SQL that reads every written form takes DuckDB tens of milliseconds to plan, which is most of a small job.
// A format with `lean` set parses only the common forms, and stops the query if it meets one.

const SIGNAL = 'tieout: a rare form was met';

/** What a parser of common forms does with any other. */
export const STOP_AT_RARE_FORM: Sql = sql`cast(error(${SIGNAL}) as varchar)`;

/** Runs `work` for common forms only and, if it meets a rare one, again for all. */
export async function commonFormsFirst<T>(work: (commonOnly: boolean) => Promise<T>): Promise<T> {
  try {
    return await work(true);
  } catch (error) {
    if (error instanceof Error && error.message.endsWith(SIGNAL)) return work(false);
    throw error;
  }
}
