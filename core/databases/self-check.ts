// Test connection: checks that awkward values arrive unchanged.
import { TieoutError } from '../base/errors.ts';
import { allRows } from '../connectors/connector.ts';
import { type Database, withConnection } from './database.ts';

export interface ConnectionReport {
  /** The awkward values that arrived exactly. */
  checked: string[];
  caveat?: string;
}

/** Logs in, and reads values that drivers are known to bend by the same route as a dataset's. */
export function testConnection(database: Database): Promise<ConnectionReport> {
  const { knownValues, noTable = '' } = database.connector;
  const select = `select ${knownValues.map(({ sql }, index) => `${sql} as v${index}`).join(', ')}${noTable}`;
  return withConnection(database, 'The check of known values', async (db) => {
    const columns = await db.describe(select);
    const exact = columns.map((column, index) => column.convert?.(`v${index}`) ?? `v${index}`);
    const [row = []] = await allRows(db, `select ${exact.join(', ')} from (${select}) q`);
    for (const [index, { what, text }] of knownValues.entries()) {
      if (row[index] === text) continue;
      const found = `${what} arrived as ${JSON.stringify(row[index])} instead of ${JSON.stringify(text)}`;
      throw new TieoutError('source', `Connected, but ${found}. Do not rely on comparisons through this connection.`);
    }
    return { checked: knownValues.map(({ what }) => what), caveat: db.caveat };
  });
}
