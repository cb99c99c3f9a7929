// Writes what the engine says of the rows and their groups to scratch files, for DuckDB to put beside the rows' own cells.
import { writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { escapeGlob } from '../base/path-pattern.ts';
import type { Session } from '../base/session.ts';
import { type Both, both, type Side } from '../base/sides.ts';
import { ident, list, type Sql, sql } from '../base/sql.ts';
import { amountText } from './amounts.ts';
import type { Matching } from './engine.ts';
import type { Group } from './groups.ts';
import type { ReadSides } from './read/read-sides.ts';
import { type Rows, rowsIn, type Span } from './rows.ts';

/** Each column's type, and its cells. */
type Columns = Record<string, ['integer' | 'varchar', readonly (string | number | null | undefined)[]]>;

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

  /** Some of a side's rows. An amount or a day that could not be read is null, and so is the group of a row in none. */
  rows(side: Side, { from, to }: Span): Sql {
    const { amounts, days } = this.#read.sides[side].rows;
    const rowOf = this.#rowOf[side];
    const [nth, numbers]: [number[], (number | null)[]] = [[], []];
    for (let id = from; id < to; id++) {
      const row = rowOf[id]!;
      const group = row < 0 ? -1 : this.#groupOf[row]!;
      nth.push(row < 0 ? ++this.#unreadable : this.#nth[row]!);
      numbers.push(group < 0 ? null : this.#numbers[group]!);
      if (group >= 0) this.#wanted[group] = 1;
    }
    const { scale } = this.#read;
    return this.#write({
      id: ['integer', rowsIn({ from, to })],
      amount: [
        'varchar',
        amounts.slice(from, to).map((amount) => (amount === null ? null : amountText(amount, scale))),
      ],
      day: ['integer', days.slice(from, to)],
      nth: ['integer', nth],
      match_group: ['integer', numbers],
    });
  }

  /** The groups of the rows that have been staged since the last call. */
  groups(): Sql {
    const wanted: number[] = [];
    for (let at = 0; at < this.#wanted.length; at++) if (this.#wanted[at]) wanted.push(at);
    this.#wanted.fill(0);
    const groups = wanted.map((at) => this.#groups[at]!);
    // DuckDB refuses JSON with half a surrogate pair, which a name or a remark in a project may have.
    return this.#write({
      match_group: ['integer', wanted.map((at) => this.#numbers[at])],
      match_status: ['varchar', groups.map(({ status }) => status)],
      pass: ['integer', groups.map(({ pass }) => pass)],
      decision: ['varchar', groups.map(({ decision }) => decision?.toWellFormed())],
      rule: ['varchar', groups.map(({ rule }) => rule.toWellFormed())],
      difference: ['varchar', groups.map(({ difference }) => amountText(difference, this.#read.scale))],
      reason: ['varchar', groups.map((group) => group.reason(group.rows).toWellFormed())],
    });
  }

  /** Removes the files that have been written so far. */
  async clear(): Promise<void> {
    for (const path of this.#paths.splice(0)) await rm(path);
  }

  /** A line of JSON for each column is written several times quicker than one for each row. */
  #write(columns: Columns): Sql {
    const path = this.#session.scratchFile('jsonl');
    this.#paths.push(path);
    writeFileSync(
      path,
      Buffer.concat(Object.values(columns).map(([, cells]) => Buffer.from(`${JSON.stringify(cells)}\n`))),
    );
    const items = Object.entries(columns).map(
      ([name, [type]], at) => sql`unnest(from_json(lines[${at + 1}], ${`["${type}"]`})) as ${ident(name)}`,
    );
    return sql`(select ${list(items)} from (select string_split(content, chr(10)) as lines from read_text(${escapeGlob(path)})))`;
  }
}
