import { appendFileSync } from 'node:fs';
import { escapeGlob } from '../base/path-pattern.ts';
import type { Session } from '../base/session.ts';
import { list, type Sql, sql } from '../base/sql.ts';
import { cell } from '../sources/source.ts';
import { sourceRowItems } from '../sources/source-row.ts';

export type Cells = (string | null)[];

const BATCH_CHARACTERS = 2 ** 20;
const LEAST_LINE_BYTES = 2 ** 24;

/**
 * Rows that were read in TypeScript, on their way to DuckDB. They go to a scratch file as JSON arrays, one a line,
 * which keeps null apart from the empty string and lets rows differ in length. Each starts with its source row.
 */
export class Stage {
  count = 0;
  readonly #path: string;
  #batch = '';
  #longest = 0;

  constructor(session: Session) {
    this.#path = session.scratchFile('jsonl');
  }

  /** `row` is the record's line or its row in a sheet. By default it is its number. */
  add(cells: Cells, row = this.count + 1): void {
    const line = `["${row}"${cells.length > 0 ? ',' : ''}${JSON.stringify(cells).slice(1)}`;
    this.#longest = Math.max(this.#longest, line.length);
    this.#batch += `${line}\n`;
    this.count++;
    if (this.#batch.length > BATCH_CHARACTERS) this.#flush();
  }

  #flush(): void {
    appendFileSync(this.#path, this.#batch);
    this.#batch = '';
  }

  finish(): Staged {
    this.#flush();
    return { path: this.#path, count: this.count, longest: this.#longest };
  }
}

export interface Staged {
  path: string;
  count: number;
  /** The characters in the longest line. */
  longest: number;
}

/** Staged rows as a relation of VARCHAR columns, taken from these positions in each row, and then any `more`. */
export function stagedRelation({ path, longest }: Staged, positions: readonly number[], ...more: Sql[]): Sql {
  const cells = positions.map((position, index) => sql`json[${position + 2}] as ${cell(index)}`);
  return sql`(select ${list([...cells, ...more])} from read_json(${escapeGlob(path)}, format = 'newline_delimited',
    records = false, columns = {json: 'varchar[]'}, hive_partitioning = false,
    maximum_object_size = ${Math.max(LEAST_LINE_BYTES, 3 * longest + 1)}))`;
}

/** The same, with their source rows. */
export function numberedRelation(staged: Staged, positions: readonly number[]): Sql {
  return stagedRelation(staged, positions, sourceRowItems(sql`json[1]`));
}
