// What two rows' texts say about their belonging together, as a log of odds.
// What they share counts for them by its rarity. What one lacks counts against them by how often it is carried over.
import { type Both, both, type Side } from '../../base/sides.ts';
import { CarryRates } from './carry-rates.ts';
import { EXPECTED, eachLacksOne, type Missed, OBJECTION, objectionOf } from './objection.ts';
import { type Texts, Tokens } from './tokens.ts';
import { calendarNumbers } from './words.ts';

/** Added to a side's rows, so that a short file does not make every token look common. */
const UNSEEN_ROWS = 50;
/** The most tokens of a common start whose rarity is known, and how often partners that start alike go on alike. */
const LONGEST_START = 5;
const START_RATE = 0.7;

/** Which tokens two rows have in common, as a bit for each token of the row. */
export interface Overlap {
  inMaster: number;
  inCompared: number;
  /** How many compared rows start with the tokens that both start with, or 0 if those are fewer than two. */
  startRows: number;
  /** One text is the other, cut short. What the other has beyond it is not missed. */
  isCutShort: boolean;
}

export interface TextWeight {
  weight: number;
  /** What they share, by itself. */
  gain: number;
  objection: number;
}

/** The position of a mask's lowest bit, which `bits &= bits - 1` then clears. */
const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

export class TextModel {
  readonly tokens: Tokens;
  readonly rates: CarryRates;
  readonly #rowsOn: Both<number>;
  /** How many compared rows have each start, by its hash. A collision only makes a start look less rare. */
  readonly #starts: Int32Array;
  /** Marks the tokens for which `isLongReference` holds. */
  readonly #longReferences: Uint8Array;
  /** A bit for each of a row's tokens that is one of those. */
  readonly #referencesOf: Int32Array;
  /** Each token's share of the rows, on the side where it is commoner. */
  readonly #share: Float64Array;
  /** Filled anew for each pair. */
  readonly #missed = both((): Missed => ({ any: 0, reference: 0, knownWord: 0 }));

  constructor(texts: Texts) {
    const tokens = new Tokens(texts);
    const { names, counts } = tokens;
    this.tokens = tokens;
    const calendar = calendarNumbers(texts.day ?? []);
    this.#longReferences = new Uint8Array(names.length).map((_, id) =>
      Number(tokens.isReference(id) && names[id]!.length >= 3 && !calendar.has(names[id]!)),
    );
    this.#referencesOf = new Int32Array(texts.text.length);
    for (let row = 0; row < texts.text.length; row++) this.#referencesOf[row] = this.#markReferences(row);
    this.rates = new CarryRates(tokens, texts);
    this.#rowsOn = both((side) => texts.spans[side].to - texts.spans[side].from + UNSEEN_ROWS);
    this.#share = new Float64Array(names.length).map((_, id) =>
      Math.max(counts.master[id]! / this.#rowsOn.master, counts.compared[id]! / this.#rowsOn.compared),
    );
    this.#starts = new Int32Array(2 ** Math.ceil(Math.log2(this.#rowsOn.compared * 8)));
    for (let row = texts.spans.compared.from; row < texts.spans.compared.to; row++) this.#countStarts(row);
  }

  #markReferences(row: number): number {
    const { ids, start } = this.tokens;
    let marks = 0;
    for (let at = start[row]!; at < start[row + 1]!; at++)
      marks |= this.#longReferences[ids[at]!]! << (at - start[row]!);
    return marks;
  }

  #countStarts(row: number): void {
    const longest = Math.min(this.#length(row), LONGEST_START);
    for (let length = 2; length <= longest; length++) this.#starts[this.#startSlot(row, length)]!++;
  }

  #length(row: number): number {
    return this.tokens.start[row + 1]! - this.tokens.start[row]!;
  }

  /** The bits of a mask that stand for tokens of a row. */
  #among(row: number, mask: number): number {
    return mask & ((1 << this.#length(row)) - 1);
  }

  /** A hash of a row's first tokens. */
  startHash(row: number, length: number): number {
    const { ids, start } = this.tokens;
    let hash = length;
    for (let at = start[row]!; at < start[row]! + length; at++) {
      hash = Math.imul(hash ^ ids[at]!, 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return hash;
  }

  #startSlot(row: number, length: number): number {
    return this.startHash(row, length) & (this.#starts.length - 1);
  }

  overlap(master: number, compared: number): Overlap {
    const { tokens } = this;
    const { ids } = tokens;
    const first = tokens.start[master]!;
    const second = tokens.start[compared]!;
    const masterLength = this.#length(master);
    const comparedLength = this.#length(compared);
    let inMaster = 0;
    let inCompared = 0;
    for (let i = 0; i < masterLength; i++) {
      for (let j = 0; j < comparedLength; j++) {
        if (!tokens.agree(ids[first + i]!, ids[second + j]!)) continue;
        inMaster |= 1 << i;
        inCompared |= 1 << j;
      }
    }
    let start = 0;
    while (start < masterLength && start < comparedLength && ids[first + start] === ids[second + start]) start++;
    return {
      inMaster,
      inCompared,
      startRows: start < 2 ? 0 : this.#starts[this.#startSlot(compared, Math.min(start, LONGEST_START))]!,
      isCutShort: start > 0 && (this.#isCutShort(master, compared, start) || this.#isCutShort(compared, master, start)),
    };
  }

  /** Whether a row ends with the common start, or part of the way through the other's next token. */
  #isCutShort(row: number, other: number, start: number): boolean {
    const { tokens } = this;
    if (!tokens.mayBeCut[row] || this.#length(other) === start) return false;
    if (this.#length(row) !== start + 1) return this.#length(row) === start;
    return tokens.isStartOf(tokens.ids[tokens.start[row]! + start]!, tokens.ids[tokens.start[other]! + start]!);
  }

  /** Notes a pair that belongs together with this probability, for the next `rates.update`. */
  observe(master: number, compared: number, overlap: Overlap, probability: number): void {
    const { inMaster, inCompared, isCutShort } = overlap;
    this.rates.observe(master, 'master', isCutShort ? inMaster : -1, inMaster, probability);
    this.rates.observe(compared, 'compared', isCutShort ? inCompared : -1, inCompared, probability);
  }

  weigh(master: number, compared: number, overlap = this.overlap(master, compared)): TextWeight {
    const { inMaster, inCompared, startRows } = overlap;
    const ofTokens = Math.min(
      this.#oddsOfShared(master, inMaster, this.#rowsOn.master),
      this.#oddsOfShared(compared, inCompared, this.#rowsOn.compared),
    );
    const ofStart = startRows > 0 ? (START_RATE * this.#rowsOn.compared) / startRows : 1;
    const gain = Math.log(Math.max(ofTokens, ofStart));
    if (overlap.isCutShort) return { weight: gain, gain, objection: OBJECTION.none };
    const missed = this.#missedBy(master, compared, overlap);
    const weight = gain + Math.log((1 - missed.master.any) * (1 - missed.compared.any));
    const objection = objectionOf(missed.master, missed.compared, gain, weight);
    const isOverruled = objection !== OBJECTION.none && this.#sharesOwnReference(master, inMaster);
    return { weight, gain, objection: isOverruled ? OBJECTION.none : objection };
  }

  /** Whether each has a name of its own, whatever else they share, as Smith Plumbing and Jones Plumbing do. */
  haveOwnNames(master: number, compared: number): boolean {
    const overlap = this.overlap(master, compared);
    if (overlap.isCutShort || this.#sharesOwnReference(master, overlap.inMaster)) return false;
    const missed = this.#missedBy(master, compared, overlap);
    return eachLacksOne(missed.master, missed.compared);
  }

  /** The words of one name come together, so only the rarest token counts in full, and the next by half. */
  #oddsOfShared(row: number, shared: number, rowsOnSide: number): number {
    const { ids, start } = this.tokens;
    let best = 1;
    let second = 1;
    for (let bits = shared, bestId = -1; bits !== 0; bits &= bits - 1) {
      const at = start[row]! + lowestBit(bits);
      if (ids[at] === bestId) continue;
      const odds = Math.max(this.rates.rate[at]!, 1 / rowsOnSide) / this.#share[ids[at]!]!;
      if (odds > best) bestId = ids[at]!;
      second = Math.max(second, Math.min(odds, best));
      best = Math.max(best, odds);
    }
    return best * Math.sqrt(second);
  }

  /** What each row has that the other lacks. It is good until the next call. */
  #missedBy(master: number, compared: number, { inMaster, inCompared }: Overlap): Both<Missed> {
    this.#findMissed(master, 'master', inMaster, this.#missed.master);
    this.#findMissed(compared, 'compared', inCompared, this.#missed.compared);
    return this.#missed;
  }

  #findMissed(row: number, side: Side, shared: number, missed: Missed): void {
    const { tokens } = this;
    missed.any = missed.reference = missed.knownWord = 0;
    for (let bits = this.#among(row, ~shared); bits !== 0; bits &= bits - 1) {
      const at = tokens.start[row]! + lowestBit(bits);
      const rate = this.rates.rate[at]!;
      const id = tokens.ids[at]!;
      missed.any = Math.max(missed.any, rate);
      if (tokens.isReference(id)) missed.reference = Math.max(missed.reference, rate);
      else if (tokens.crosses(id, side)) missed.knownWord = Math.max(missed.knownWord, rate);
    }
  }

  /** Whether they share a reference that hardly any other row has. */
  #sharesOwnReference(master: number, shared: number): boolean {
    const { counts } = this.tokens;
    return this.references(master, shared).some((id) => counts.master[id]! <= 2 && counts.compared[id]! <= 2);
  }

  /** A row's tokens that its partner is expected to have. `among` is a mask. */
  expected(row: number, among = -1): number[] {
    const { ids, start } = this.tokens;
    const found: number[] = [];
    for (let bits = this.#among(row, among); bits !== 0; bits &= bits - 1) {
      const at = start[row]! + lowestBit(bits);
      if (this.rates.rate[at]! >= EXPECTED && !found.includes(ids[at]!)) found.push(ids[at]!);
    }
    return found;
  }

  /** The references among those. */
  references(row: number, among = -1): number[] {
    return this.expected(row, among & this.#referencesOf[row]!);
  }

  hasLongReference(row: number): boolean {
    return this.#referencesOf[row] !== 0;
  }

  /** One or two digits are a day or a quantity as often as a reference, and unrelated rows share a year or a date. */
  isLongReference(id: number): boolean {
    return this.#longReferences[id] === 1;
  }
}
