// What every step of shaping is given, and how a step refuses what it cannot apply to.

import { type Remedy, TieoutError } from '../base/errors.ts';
import { type Sql, sql } from '../base/sql.ts';
import { grouped, listed } from '../base/words.ts';
import type { Variables } from '../project/variables.ts';
import { readWhole } from '../sources/source.ts';
import { SOURCE_FILE, SOURCE_ROW } from '../sources/source-row.ts';
import { refuseAmbiguous } from '../table/stray-cells.ts';
import type { Column, Table } from '../table/table.ts';
import type { TypedTable } from '../table/typed-table.ts';
import { numberedCells } from './tables.ts';

/**
 * Leave for steps to go by a source's first rows: see `guess.ts`. Whoever gives it must read every row, and start again
 * without it after any error, if guesses were made.
 */
export interface Guesses {
  areMade: boolean;
}

export interface Step {
  /** The rows that it starts from. Expressions see them with no setting of the pair's, and on the clock. */
  table: Table;
  /** The same rows with the pair's column settings and the dataset's zone, which decide what cells are equal. */
  compared: Table;
  variables: Variables;
  asOf: Date;
  /** What messages call it. */
  context: string;
  /** The zone in which the result's clock readings will be read. */
  zone: string;
  guesses?: Guesses;
}

const LONGEST_EXAMPLE = 60;

/** The error for a step that cannot apply. */
export function refusal({ context }: Pick<Step, 'context'>, why: string, remedy?: Remedy): TieoutError {
  return new TieoutError('definition', `${context}: ${why}`, remedy);
}

export function columnNamed({ columns }: Table, name: string, context: string): Column {
  const alike = columns.filter((column) => column.name.toLowerCase() === name.toLowerCase());
  const found = alike.length === 1 ? alike[0] : alike.find((column) => column.name === name);
  if (found) return found;
  const names = columns.map((column) => column.name);
  throw refusal({ context }, `there is no column named ${name}. It has ${listed(names, 12)}.`);
}

/** Types some columns, or asks for the setting that their values depend on. */
export async function typedColumns(table: Table, needed: readonly Column[]): Promise<TypedTable> {
  const typed = await table.typed(needed);
  for (const { column } of typed.columns) refuseAmbiguous(column);
  return typed;
}

export interface Example {
  text: string;
  /** Such as ` (row 17)`, to follow the text. Empty where rows have no numbers, as in a database. */
  where: string;
}

/** The `text` of the first row that meets a condition. */
export function firstRow(table: Table, condition: Sql, text: Sql): Promise<Example | undefined> {
  return readWhole([table.source], async () => {
    // Source rows cost more to read, and are seldom needed.
    if ((await table.session.count(sql`(from ${await table.rows()} where ${condition} limit 1)`)) === 0)
      return undefined;
    const [found] = await table.session.arrays(sql`
      select left(${text}, ${LONGEST_EXAMPLE}), ${SOURCE_ROW}, ${SOURCE_FILE} from ${await numberedCells(table)}
      where ${condition} order by 3, 2, 1 limit 1`);
    if (!found) return undefined;
    const [cell, row, file] = found;
    return { text: cell ?? '', where: row ? ` (row ${grouped(row)}${file ? ` of ${file}` : ''})` : '' };
  });
}
