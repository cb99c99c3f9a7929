// Finds the pairs of rows that are worth scoring, at a cost for each row that does not grow with the size of the files.
import { lazy } from '../../base/lazy.ts';
import type { Window } from '../../catalogue/match-options.ts';
import type { Rows, Span } from '../rows.ts';
import { firstAtLeast } from '../search.ts';
import { allowance, type Terms } from '../terms.ts';
import type { Pairs } from './compete.ts';
import type { TextModel } from './text.ts';
import { TextIndex } from './text-index.ts';

/** A search that finds more rows than this tells none of them apart, and is dropped. */
const MOST_FOUND = 16;
const MOST_STEPS = 400;

export interface Candidates extends Pairs {
  /** Marks the master rows with too many rows of a like amount and date to list, so only text has found theirs. */
  crowded: Uint8Array;
  /** The difference that each master row's amount allows, as a float. */
  allowed: Float64Array;
}

/** Searches lists of compared rows for those that fit one master row after another. Any list is in the rows' order. */
class Search {
  /** What has been found for all master rows so far. */
  readonly found: number[] = [];
  readonly #rows: Rows;
  /** The last master row for which each row was found. */
  readonly #foundFor: Int32Array;
  readonly #hits = new Int32Array(MOST_FOUND + 1);
  #master = 0;
  #firstDay = 0;
  #lastDay = 0;

  constructor(rows: Rows) {
    this.#rows = rows;
    this.#foundFor = new Int32Array(rows.count).fill(-1);
  }

  begin(master: number, within: Window): void {
    this.#master = master;
    this.#firstDay = this.#rows.day[master]! + within.from;
    this.#lastDay = this.#rows.day[master]! + within.to;
  }

  /** Adds the rows of a part of a list that are in the span and the window, unless they are too many. */
  add(list: Int32Array, part: Span, span: Span): boolean {
    if (span.from === span.to || part.from === part.to) return true;
    const { day, rank } = this.#rows;
    const hits = this.#hits;
    let at = list[part.from]! >= span.from ? part.from : firstAtLeast(list, part.from, part.to, span.from);
    const far = at + MOST_STEPS;
    const hasManyAmounts =
      far < part.to && list[far]! < span.to && rank[list[far]!]! - rank[list[at]!]! > MOST_STEPS / 2;
    if (hasManyAmounts) return false;
    const firstDay = this.#firstDay;
    const lastDay = this.#lastDay;
    const end = part.to;
    let count = 0;
    for (let steps = 0; at < end && list[at]! < span.to; steps++) {
      const row = list[at++]!;
      // The sign bit says whether it is outside the window, with no branch that the processor would have to guess.
      const outside = ((day[row]! - firstDay) | (lastDay - day[row]!)) >>> 31;
      hits[count] = row;
      count += 1 - outside;
      if (at + 4 < end && rank[list[at + 4]!] === rank[row] && outside) {
        at = firstAtLeast(list, at, end, this.#nextWorthTrying(row));
      }
      if (count > MOST_FOUND || steps > MOST_STEPS) return false;
    }
    for (let hit = 0; hit < count; hit++) {
      if (this.#foundFor[hits[hit]!] !== this.#master) this.found.push(hits[hit]!);
      this.#foundFor[hits[hit]!] = this.#master;
    }
    return true;
  }

  /** Where many rows have this one's amount, the search goes straight to the window, or to the next amount. */
  #nextWorthTrying(row: number): number {
    const { day, rank } = this.#rows;
    const { to } = this.#rows.withRank('compared', rank[row]!);
    return day[row]! < this.#firstDay ? firstAtLeast(day, row, to, this.#firstDay) : to;
  }
}

/** Every pair within the terms or, for a row that has too many, those of the very same amount or with text in common. */
export function findCandidates(rows: Rows, text: TextModel, { within, tolerance }: Terms): Candidates {
  const masters = rows.countOn('master');
  const start = new Int32Array(masters + 1);
  const crowded = new Uint8Array(masters);
  const allowed = new Float64Array(masters);
  const everyRow = new Int32Array(rows.count);
  for (let row = masters; row < rows.count; row++) everyRow[row] = row;
  const index = lazy(() => new TextIndex(text, rows.spans.compared));
  const search = new Search(rows);
  const { amounts } = rows;
  // The ranks within the tolerance only move up as the master's amounts do, since a tolerance is below 100%.
  let [lowest, beyond] = [0, 0];
  const searchFor = (row: number): void => {
    const amount = rows.amount(row);
    const slack = allowance(tolerance, amount);
    allowed[row] = Number(slack);
    for (const low = amount - slack; amounts[lowest]! < low; ) lowest++;
    for (const high = amount + slack; beyond < amounts.length && amounts[beyond]! <= high; ) beyond++;
    const exact = rows.withRank('compared', rows.rank[row]!);
    const near = slack === 0n ? exact : rows.withRanks('compared', lowest, beyond);
    search.begin(row, within);
    if (search.add(everyRow, near, near)) return;
    crowded[row] = 1;
    if (near !== exact) search.add(everyRow, exact, exact);
    const lists = index().rows;
    for (const part of index().listsFor(row)) {
      if (!search.add(lists, part, near) && near !== exact) search.add(lists, part, exact);
    }
  };
  for (let row = 0; row < masters; row++) {
    searchFor(row);
    start[row + 1] = search.found.length;
  }
  return { start, partner: new Int32Array(search.found), rowCount: rows.count, crowded, allowed };
}
