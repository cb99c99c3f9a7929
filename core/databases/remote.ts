// What other folders may ask of the server behind a source.
import { must, TieoutError } from '../base/errors.ts';
import type { ServerColumn } from '../connectors/connector.ts';
import type { Variables } from '../project/variables.ts';
import type { Source } from '../sources/source.ts';
import type { Database } from './database.ts';
import type { Definition, Selection } from './selection.ts';
import { serverCondition } from './user-text.ts';

/** What stands behind a `Server`, for the work in this folder that needs more than its public face. */
export interface Remote {
  database: Database;
  definition: Definition;
  columns: ServerColumn[];
  selection: Selection;
}

/** A user's expression in the SQL of the source's server, checked to be one, with its variables as values. */
export function serverExpression(source: Source, text: string, variables: Variables, context: string): string {
  return serverCondition(text, must(source.server).remote.database.connector, variables, context);
}

/**
 * Gives undefined if the server fails at work that can also be done here: it may be too old, or short of room. If the
 * data itself is at fault, a plain read will say so.
 */
export async function unlessRefused<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof TieoutError && error.code === 'source') return undefined;
    throw error;
  }
}
