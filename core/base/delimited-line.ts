// Makes lines of delimited text in SQL. DuckDB's writer tests every cell for quotes, and takes several times as long.

import { any, cases, list, type Sql, sql } from './sql.ts';

/** The options of a `copy` whose one column holds finished lines. */
export const WRITE_LINES = sql`format csv, quote '', escape '', header false`;

export const holdsAny = (text: Sql, marks: string): Sql =>
  any([...marks].map((mark) => sql`contains(${text}, ${mark})`));

/** An empty string is quoted, which tells it from null. */
export function quoted(text: Sql, delimiter: string): Sql {
  const needsQuotes = sql`${holdsAny(text, `${delimiter}"\r\n`)} or ${text} = ''`;
  return cases([[needsQuotes, sql`concat('"', replace(${text}, '"', '""'), '"')`]], text);
}

/** The cells with the delimiter between them, and no quotes. */
export function bareLine(cells: readonly Sql[], delimiter: string): Sql {
  return sql`concat(${list(cells, sql`, ${delimiter}, `)})`;
}

export interface LineCell {
  text: Sql;
  /** It is known to hold no delimiter, quote or line end. */
  isPlain: boolean;
}

/** The line of these cells. `bare` is their {@link bareLine}, in which one search shows that most need no quotes. */
export function delimitedLine(bare: Sql, cells: readonly LineCell[], delimiter: string): Sql {
  // A delimiter that is a wildcard makes this true of more lines, which only costs time.
  const hasExtraDelimiter = sql`${bare} like ${`${`%${delimiter}`.repeat(cells.length)}%`}`;
  const texts = cells.map(({ text, isPlain }) => (isPlain ? text : quoted(text, delimiter)));
  return cases([[any([holdsAny(bare, '"\r\n'), hasExtraDelimiter]), bareLine(texts, delimiter)]], bare);
}
