// Learns, for each word and reference of a row, how likely the row's partner is to have it too.
// A cheque's number is nearly always carried over, and a bank's own trace number never is.
import { type Both, both, otherSide, SIDES, type Side } from '../../base/sides.ts';
import type { Texts, Tokens } from './tokens.ts';

/** A token on this many rows of a side has a rate of its own. Rarer ones take that of their class. */
export const FREQUENT = 5;
const COMMON = 30;
/** How many pairs it takes to move a class, or a frequent token, half way from what was assumed of it. */
const CLASS_INERTIA = 10;
const TOKEN_INERTIA = 3;
const ASSUMED = { word: 0.3, common: 0.9, reference: 0.95, shortNumber: 0.1, unlikeAnyAcross: 0.02 };
/** The class of the one or two letters that end a longer text, which may be what is left of any word. */
const FRAGMENT = 0;
const HIGHEST_RATE = 0.995;

/** How often something was seen in pairs, and how often the partner had it too. */
interface Tally {
  seen: Float32Array;
  carried: Float32Array;
}

const emptyTally = (size: number): Tally => ({ seen: new Float32Array(size), carried: new Float32Array(size) });

export class CarryRates {
  /** The rate of each of `tokens.ids`. */
  readonly rate: Float32Array;
  readonly #tokens: Tokens;
  readonly #spans: Texts['spans'];
  /** The class of each of `tokens.ids`. */
  readonly #classes: Int32Array;
  readonly #assumed = [ASSUMED.word];
  /** A token on this many rows of a side is left out of its class's tally. */
  readonly #tooManyRows: Both<number>;
  #byClass: Tally;
  #byToken: Both<Tally>;

  constructor(tokens: Tokens, { spans }: Texts) {
    this.#tokens = tokens;
    this.#spans = spans;
    const halfOf = (side: Side): number => (spans[side].to - spans[side].from) / 2;
    this.#tooManyRows = both((side) => Math.max(FREQUENT, Math.min(FREQUENT * 4, halfOf(side))));
    this.rate = new Float32Array(tokens.ids.length);
    this.#classes = new Int32Array(tokens.ids.length);
    for (const side of SIDES) this.#classify(side);
    this.#byClass = emptyTally(this.#assumed.length);
    this.#byToken = both(() => emptyTally(tokens.names.length));
    this.#setRates(false);
  }

  /** Words go by their column and length. References go by those and by the word before them, such as `Chq` or `Inv`. */
  #classify(side: Side): void {
    const tokens = this.#tokens;
    const { ids, columns, names, start } = tokens;
    const [counts, across] = [tokens.counts[side], tokens.counts[otherSide(side)]];
    const lengthsAcross = new Set<number>();
    names.forEach((name, id) => {
      if (tokens.isReference(id) && across[id]) lengthsAcross.add(name.length);
    });
    const classes = new Map<number, { number: number; assumed: number; size: number; crossing: number }>();
    const classifyRow = (row: number): void => {
      for (let at = start[row]!; at < start[row + 1]!; at++) {
        const id = ids[at]!;
        const { length } = names[id]!;
        const isReference = tokens.isReference(id);
        const isLast = at === start[row + 1]! - 1 && tokens.mayBeCut[row];
        if (isLast && length <= 2) continue;
        const before = at > start[row]! && columns[at - 1] === columns[at] ? ids[at - 1]! : -1;
        const isLabelled = isReference && before >= 0 && counts[before]! >= FREQUENT;
        const shape = isReference ? 4 + Math.min(length, 27) : Math.min(length, 3);
        const key = ((isLabelled ? before + 1 : 0) * 256 + columns[at]!) * 32 + shape;
        let found = classes.get(key);
        if (!found) {
          const assumed = isReference ? assumedOfReference(length, lengthsAcross) : ASSUMED.word;
          found = { number: this.#assumed.push(assumed) - 1, assumed, size: 0, crossing: 0 };
          classes.set(key, found);
        }
        this.#classes[at] = found.number;
        if (!isReference || length < 3) continue;
        found.size++;
        if (tokens.crosses(id, side)) found.crossing++;
      }
    };
    for (let { from: row, to } = this.#spans[side]; row < to; row++) classifyRow(row);
    // Some references, such as those of deposit slips, are in no pair to learn from. But they do occur on both sides.
    for (const { number, assumed, size, crossing } of classes.values()) {
      this.#assumed[number] = (crossing + assumed * CLASS_INERTIA) / (size + CLASS_INERTIA);
    }
  }

  /** Notes a row that is in a pair with this probability. The masks mark its tokens that count, and those carried. */
  observe(row: number, side: Side, counted: number, carried: number, probability: number): void {
    const { start, ids } = this.#tokens;
    const counts = side === 'master' ? this.#tokens.counts.master : this.#tokens.counts.compared;
    const byToken = side === 'master' ? this.#byToken.master : this.#byToken.compared;
    const tooManyRows = side === 'master' ? this.#tooManyRows.master : this.#tooManyRows.compared;
    for (let at = start[row]!, bit = 1; at < start[row + 1]!; at++, bit <<= 1) {
      if (!(counted & bit)) continue;
      const rows = this.#classes[at] === FRAGMENT ? 0 : counts[ids[at]!]!;
      if (rows >= FREQUENT) note(byToken, ids[at]!, probability, carried & bit);
      // What is on every other row, such as `payment`, says nothing of the names in its class.
      if (rows < tooManyRows) note(this.#byClass, this.#classes[at]!, probability, carried & bit);
    }
  }

  /** Takes the rates from what has been observed since the last call. */
  update(): void {
    this.#setRates(true);
  }

  #setRates(isTrained: boolean): void {
    const ofClass = Float64Array.from(this.#assumed, (assumed, at) =>
      estimate(this.#byClass, at, assumed, CLASS_INERTIA),
    );
    for (const side of SIDES) this.#setRatesOn(side, ofClass, isTrained);
    for (const { seen, carried } of [this.#byClass, this.#byToken.master, this.#byToken.compared]) {
      seen.fill(0);
      carried.fill(0);
    }
  }

  #setRatesOn(side: Side, ofClass: Float64Array, isTrained: boolean): void {
    const tokens = this.#tokens;
    const [counts, across, byToken] = [tokens.counts[side], tokens.counts[otherSide(side)], this.#byToken[side]];
    const end = tokens.start[this.#spans[side].to]!;
    for (let at = tokens.start[this.#spans[side].from]!; at < end; at++) {
      const id = tokens.ids[at]!;
      let rate = ofClass[this.#classes[at]!]!;
      if (this.#classes[at] !== FRAGMENT && counts[id]! >= FREQUENT) {
        const isUnseen = isTrained && byToken.seen[id]! < FREQUENT;
        const assumed = isUnseen ? Math.max(rate, assumedOfCommon(counts[id]!, across[id]!)) : rate;
        rate = tokens.crosses(id, side) ? estimate(byToken, id, assumed, TOKEN_INERTIA) : 0;
      } else if (tokens.isReference(id) && across[id]! > 0 && tokens.names[id]!.length >= 5) {
        // An invoice's number may be carried only sometimes. But if the other side quotes it at all, the partner does.
        rate = Math.max(rate, Math.min(rate / this.#assumed[this.#classes[at]!]!, ASSUMED.reference));
      }
      this.rate[at] = Math.min(rate, HIGHEST_RATE);
    }
  }
}

/** Rows that are too many to list give no pairs to learn from. A word that both sides have as often is taken as carried. */
function assumedOfCommon(ownRows: number, rowsAcross: number): number {
  return ownRows < COMMON ? 0 : ASSUMED.common * Math.min(rowsAcross / ownRows, 1);
}

function assumedOfReference(length: number, lengthsAcross: Set<number>): number {
  if (length < 3) return ASSUMED.shortNumber;
  return lengthsAcross.has(length) ? ASSUMED.reference : ASSUMED.unlikeAnyAcross;
}

function note(tally: Tally, index: number, probability: number, wasCarried: number): void {
  tally.seen[index]! += probability;
  if (wasCarried) tally.carried[index]! += probability;
}

function estimate({ seen, carried }: Tally, index: number, assumed: number, inertia: number): number {
  return (carried[index]! + assumed * inertia) / (seen[index]! + inertia);
}
