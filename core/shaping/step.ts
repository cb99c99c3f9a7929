import { must, TieoutError } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { ident, list, type Sql, sql } from '../base/sql.ts';
import { listed } from '../base/words.ts';
import type { Variables } from '../project/variables.ts';
import { cell, derivedSource, loadSource, type Source, type SourceColumn } from '../sources/source.ts';

/** A step of shaping: the rows that it starts from, and what messages call it. */
export interface Step {
  session: Session;
  source: Source;
  variables: Variables;
  place: string;
  /** The zone in which the result's clock readings will be read. */
  zone: string;
}

/** A step works on rows that hold a cell twice: as it was written, which is kept, and as a typed value to reckon with. */
export const written = (index: number): Sql => ident(`#written ${index}`);
export const typed = (index: number): Sql => ident(`#typed ${index}`);

export function columnIndex({ source, place }: Step, name: string): number {
  const names = source.columns.map((column) => column.name);
  const alike = names.filter((candidate) => candidate.toLowerCase() === name.toLowerCase());
  const index = names.indexOf(alike.length === 1 ? must(alike[0]) : name);
  if (index >= 0) return index;
  throw new TieoutError('definition', `${place}: there is no column named ${name}. It has ${listed(names, 12)}.`);
}

/** The step's rows in a table of their own, under new columns. */
export function reshaped(
  { session, source }: Step,
  columns: SourceColumn[],
  values: Sql[],
  from: Sql,
): Promise<Source> {
  const select = list(values.map((value, index) => sql`${value} as ${cell(index)}`));
  return loadSource(session, derivedSource(source, columns, sql`(select ${select} from ${from})`));
}
