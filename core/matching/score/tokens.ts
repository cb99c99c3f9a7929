// Every row's words and references as numbers, with how often each occurs on each side.
import { type Both, both, SIDES, type Side } from '../../base/sides.ts';
import type { Span } from '../rows.ts';
import { hasDigit, isNumber, splitText } from './words.ts';

/** The texts of both sides, the master's first. */
export interface Texts {
  text: readonly string[];
  spans: Both<Span>;
  /** Each row's day since 1970, if the rows have dates. */
  day?: Int32Array;
}

/** A row's tokens are marked by the bits of one integer. */
const MOST_TOKENS = 30;
/** The fewest letters that are taken for a word that was cut short. */
const SHORTEST_CUT = 3;
/** A text of fewer characters is taken to be whole. */
const SHORTEST_FIELD = 12;

const KIND = { word: 0, number: 1, code: 2 } as const;

interface Found {
  token: string;
  column: number;
}

/** Splits each text, and numbers the tokens in the order in which they first occur. */
function numberTokens(text: readonly string[]) {
  const known = new Map<string, number>();
  const start = new Int32Array(text.length + 1);
  const mayBeCut = new Uint8Array(text.length);
  let [ids, columns] = [new Int32Array(text.length + MOST_TOKENS), new Uint8Array(text.length + MOST_TOKENS)];
  let found: Found[] = [];
  const take = (token: string, column: number): void => void found.push({ token, column });
  text.forEach((own, row) => {
    found = [];
    splitText(own, take);
    let at = start[row]!;
    if (at + MOST_TOKENS > ids.length) [ids, columns] = [doubled(ids), doubled(columns)];
    for (const { token, column } of mostTelling(found)) {
      ids[at] = known.getOrInsert(token, known.size);
      columns[at++] = column;
    }
    start[row + 1] = at;
    mayBeCut[row] = own.length >= SHORTEST_FIELD ? 1 : 0;
  });
  return { known, start, mayBeCut, ids: ids.slice(0, start.at(-1)), columns: columns.slice(0, start.at(-1)) };
}

export class Tokens {
  /** Each token's text. */
  readonly names: string[];
  /** A row's tokens are those of `ids` from `start[row]` up to `start[row + 1]`. */
  readonly start: Int32Array;
  readonly ids: Int32Array;
  /** The text column in which each of `ids` stands. */
  readonly columns: Uint8Array;
  /** Marks the rows whose text may have been cut short by the width of a field. */
  readonly mayBeCut: Uint8Array;
  /** How many rows of a side have each token. */
  readonly counts: Both<Int32Array>;
  readonly #kinds: Uint8Array;
  /** Equal for tokens with the same first letters. */
  readonly #stems: Int32Array;
  /** Whether a side has each token, whole or cut short. */
  readonly #occurs: Both<Uint8Array>;

  constructor({ text, spans }: Texts) {
    const { known, start, ids, columns, mayBeCut } = numberTokens(text);
    this.names = [...known.keys()];
    this.start = start;
    this.ids = ids;
    this.columns = columns;
    this.mayBeCut = mayBeCut;
    this.#kinds = new Uint8Array(this.names.length);
    this.#stems = new Int32Array(this.names.length);
    this.names.forEach((name, id) => {
      this.#kinds[id] = isNumber(name) ? KIND.number : hasDigit(name) ? KIND.code : KIND.word;
      this.#stems[id] = name.length < SHORTEST_CUT ? -1 - id : stemOf(name);
    });
    this.counts = both((side) => this.#countRows(spans[side]));
    this.#occurs = this.#findOccurrences(known);
  }

  #countRows({ from, to }: Span): Int32Array {
    const counts = new Int32Array(this.names.length);
    const lastRow = new Int32Array(this.names.length).fill(-1);
    for (let row = from; row < to; row++) {
      for (let at = this.start[row]!; at < this.start[row + 1]!; at++) {
        const id = this.ids[at]!;
        if (lastRow[id] !== row) counts[id]!++;
        lastRow[id] = row;
      }
    }
    return counts;
  }

  #findOccurrences(known: Map<string, number>): Both<Uint8Array> {
    const occurs = both((side) => new Uint8Array(this.counts[side].map(Math.sign)));
    for (let whole = 0; whole < this.names.length; whole++) {
      const name = this.names[whole]!;
      if (this.#kinds[whole] !== KIND.word) continue;
      for (let length = SHORTEST_CUT; length < Math.min(name.length, 24); length++) {
        const cut = known.get(name.slice(0, length));
        if (cut === undefined) continue;
        for (const side of SIDES) {
          if (this.counts[side][cut]) occurs[side][whole] = 1;
          if (this.counts[side][whole]) occurs[side][cut] = 1;
        }
      }
    }
    return occurs;
  }

  of(row: number): number[] {
    const ids: number[] = [];
    for (let at = this.start[row]!; at < this.start[row + 1]!; at++) ids.push(this.ids[at]!);
    return ids;
  }

  /** A number or a code, as against a word. */
  isReference(id: number): boolean {
    return this.#kinds[id] !== KIND.word;
  }

  /** Whether the side across from `side` has the token, whole or cut short. */
  crosses(id: number, side: Side): boolean {
    return (side === 'master' ? this.#occurs.compared : this.#occurs.master)[id] === 1;
  }

  /** Whether one token is the start of the other. A number that merely has one digit more is another number. */
  isStartOf(a: number, b: number): boolean {
    const short = this.names[a]!;
    const long = this.names[b]!;
    return long.startsWith(short) && (this.#kinds[b] !== KIND.number || long.length > short.length + 1);
  }

  /** Whether two tokens are the same, or one is a word or a code of the other cut short. */
  agree(a: number, b: number): boolean {
    if (this.#stems[a] !== this.#stems[b]) return false;
    if (this.#kinds[a] === KIND.number && this.#kinds[b] === KIND.number) return a === b;
    if (a === b) return true;
    // Where both sides write both Martin and Martinez, the one is not short for the other.
    return (this.isStartOf(a, b) || this.isStartOf(b, a)) && !(this.#isOnBothSides(a) && this.#isOnBothSides(b));
  }

  #isOnBothSides(id: number): boolean {
    return this.counts.master[id]! > 0 && this.counts.compared[id]! > 0;
  }
}

function stemOf(name: string): number {
  return (name.charCodeAt(0) * 961 + name.charCodeAt(1) * 31 + name.charCodeAt(2)) | 0;
}

function doubled<T extends Int32Array | Uint8Array>(values: T): T {
  const larger = new (values.constructor as new (length: number) => T)(values.length * 2);
  larger.set(values);
  return larger;
}

/** Of a long text, the references and as many of its first words as fit. */
function mostTelling(found: Found[]): Found[] {
  if (found.length <= MOST_TOKENS) return found;
  const isLongReference = ({ token }: Found): boolean => token.length >= 3 && hasDigit(token);
  let room = Math.max(MOST_TOKENS - found.filter(isLongReference).length, 6);
  return found.filter((token) => isLongReference(token) || room-- > 0).slice(0, MOST_TOKENS);
}
