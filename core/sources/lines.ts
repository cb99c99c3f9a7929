// A source's rows as whole lines, for the prefilter that drops shared lines.
import type { Sql } from '../base/sql.ts';

/** Delimited text as whole lines, which are read in a quarter of the time that cells take. */
export interface Lines {
  /** A relation whose one column is `line`, without the lines of separators alone. A quoted line break ends a line. */
  relation: Sql;
  /** The same for two files in which equal lines hold equal cells. */
  dialect: string;
  /** The rows, blank ones too. A query over these pays only for the cells that it uses, and still fails at a ragged line. */
  records: Sql;
  /** Reads some of the lines into a table of cells. Throws unless each line is one whole row. */
  parse(lines: Sql): Promise<Sql>;
}
