// Writes what the engine says of the rows and their groups to scratch files, for DuckDB to put beside the rows' own cells.
import { appendFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { escapeGlob } from '../base/path-pattern.ts';
import type { Session } from '../base/session.ts';
import { type Both, both, type Side } from '../base/sides.ts';
import { type Sql, sql } from '../base/sql.ts';
import { amountText } from './amounts.ts';
import type { Matching } from './engine.ts';
import type { Group } from './groups.ts';
import type { ReadSides } from './read/read-sides.ts';
import type { Rows, Span } from './rows.ts';

const GROUP_COLUMNS = sql`{match_group: 'integer', match_status: 'varchar', pass: 'integer', decision: 'varchar',
  rule: 'varchar', difference: 'varchar', reason: 'varchar'}`;

const LINES_AT_ONCE = 2048;
const LEAST_LINE_BYTES = 2 ** 21;

const quoted = (text: string): string => `"${text.includes('"') ? text.replaceAll('"', '""') : text}"`;

/** Each row's position, from 1, among those with the same content. */
function repeats({ count, rank, day, text, spans }: Rows): Int32Array {
  const nth = new Int32Array(count).fill(1);
  for (let row = 1; row < count; row++) {
    const isSame = rank[row] === rank[row - 1] && day[row] === day[row - 1] && text[row] === text[row - 1];
    if (isSame && row !== spans.compared.from) nth[row] = nth[row - 1]! + 1;
  }
  return nth;
}

/** Each row's position in `groups`, or -1. */
function groupsOfRows({ rows, groups }: Matching): Int32Array {
  const found = new Int32Array(rows.count).fill(-1);
  groups.forEach((group, at) => {
    for (const row of group.rows) found[row] = at;
  });
  return found;
}

/** Groups are numbered from 1 in order of their first date, and then of their first row. */
function numberGroups({ rows: { day, count }, groups }: Matching, groupOf: Int32Array): Int32Array {
  const keys = new Float64Array(groups.length);
  groups.forEach(({ rows }, at) => {
    keys[at] = rows.reduce((first, row) => Math.min(first, day[row]!), Infinity) * count + rows[0]!;
  });
  keys.sort();
  const numbers = new Int32Array(groups.length);
  for (let place = 0; place < keys.length; place++) {
    const firstRow = keys[place]! - Math.floor(keys[place]! / count) * count;
    numbers[groupOf[firstRow]!] = place + 1;
  }
  return numbers;
}

/** The engine's row for each of a side's ids, or -1 for one that could not be read. */
function rowsOfIds({ spans, position }: Rows, side: Side, count: number): Int32Array {
  const found = new Int32Array(count).fill(-1);
  for (let { from: row, to } = spans[side]; row < to; row++) found[position[row]!] = row;
  return found;
}

/** Each of `rows` and `groups` writes one file, and gives it as a relation. */
export class OutcomeStage {
  readonly #session: Session;
  readonly #read: ReadSides;
  readonly #groups: readonly Group[];
  readonly #groupOf: Int32Array;
  readonly #numbers: Int32Array;
  readonly #nth: Int32Array;
  readonly #rowOf: Both<Int32Array>;
  /** Marks the groups of the rows that have been staged since the last call of `groups`. */
  readonly #wanted: Uint8Array;
  readonly #paths: string[] = [];
  #unreadable = 0;

  constructor(session: Session, read: ReadSides, matching: Matching) {
    this.#session = session;
    this.#read = read;
    this.#groups = matching.groups;
    this.#groupOf = groupsOfRows(matching);
    this.#numbers = numberGroups(matching, this.#groupOf);
    this.#nth = repeats(matching.rows);
    this.#rowOf = both((side) => rowsOfIds(matching.rows, side, read.sides[side].rows.amounts.length));
    this.#wanted = new Uint8Array(matching.groups.length);
  }

  /** Some of a side's rows, with `id`, `amount`, `day`, `nth` and `match_group` (0 for none). What is unread is null. */
  rows(side: Side, { from, to }: Span): Sql {
    const { amounts, days } = this.#read.sides[side].rows;
    const rowOf = this.#rowOf[side];
    const [nth, numbers]: [number[], number[]] = [[], []];
    for (let id = from; id < to; id++) {
      const row = rowOf[id]!;
      const group = row < 0 ? -1 : this.#groupOf[row]!;
      nth.push(row < 0 ? ++this.#unreadable : this.#nth[row]!);
      numbers.push(group < 0 ? 0 : this.#numbers[group]!);
      if (group >= 0) this.#wanted[group] = 1;
    }
    const { scale } = this.#read;
    const texts = amounts.slice(from, to).map((amount) => (amount === null ? '' : amountText(amount, scale)));
    // A line for each column is written several times quicker than a line for each row.
    const lines = [days.slice(from, to), nth, numbers].map((column) => JSON.stringify(column).slice(1, -1));
    const path = this.#newFile();
    appendFileSync(path, [texts.join(), ...lines].join('\n'));
    const column = (at: number): Sql => sql`unnest(string_split(lines[${at}], ','))`;
    return sql`(
      select unnest(range(${from}, ${to})) as id, nullif(${column(1)}, '') as amount, try_cast(${column(2)} as integer) as day,
        try_cast(${column(3)} as integer) as nth, try_cast(${column(4)} as integer) as match_group
      from (select string_split(content, chr(10)) as lines from read_text(${escapeGlob(path)})))`;
  }

  /** The groups of the rows that have been staged since the last call, with `GROUP_COLUMNS`. */
  groups(): Sql {
    const wanted: number[] = [];
    for (let at = 0; at < this.#wanted.length; at++) if (this.#wanted[at]) wanted.push(at);
    this.#wanted.fill(0);
    let [last, origin]: [Group | undefined, string] = [undefined, ''];
    const lineOf = (at: number): string => {
      const group = this.#groups[at]!;
      const { status, pass, decision, rule, difference } = group;
      // Groups come in long runs that were made in the same way.
      if (!last || status !== last.status || pass !== last.pass || decision !== last.decision || rule !== last.rule)
        origin = ['', status, pass, decision && quoted(decision), quoted(rule), ''].join();
      last = group;
      return `${this.#numbers[at]}${origin}${amountText(difference, this.#read.scale)},${quoted(group.reason(group.rows))}`;
    };
    const path = this.#newFile();
    let longest = 0;
    for (let from = 0; from === 0 || from < wanted.length; from += LINES_AT_ONCE) {
      const batch = [...wanted.slice(from, from + LINES_AT_ONCE).map(lineOf), ''].join('\n');
      longest = Math.max(longest, batch.length);
      appendFileSync(path, batch);
    }
    // A reader that starts in the middle of a file may take a line break in a quoted cell for the end of a row.
    return sql`read_csv(${escapeGlob(path)}, columns = ${GROUP_COLUMNS}, auto_detect = false, header = false,
      delim = ',', quote = '"', escape = '"', new_line = '\\n', parallel = false, hive_partitioning = false,
      max_line_size = ${Math.max(LEAST_LINE_BYTES, 3 * longest)})`;
  }

  /** Removes the files that have been written so far. */
  async clear(): Promise<void> {
    for (const path of this.#paths.splice(0)) await rm(path);
  }

  #newFile(): string {
    this.#paths.push(this.#session.scratchFile('csv'));
    return this.#paths.at(-1)!;
  }
}
