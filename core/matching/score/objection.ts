// When two texts stand in the way of a pair, however well its amounts and dates agree.
// It takes something on each side that the other lacks: a row that merely says less contradicts nothing.

/** A token with at least this carry rate is expected in the partner. */
export const EXPECTED = 0.25;

/** A pair that is doubted is suggested at most, and one that is contradicted is not made. */
export const OBJECTION = { none: 0, doubt: 1, contradiction: 2 } as const;

/** The highest carry rates among a row's tokens that the other row lacks. */
export interface Missed {
  any: number;
  reference: number;
  /** Of the words that the other side has in other rows, as it has the names of the parties. */
  knownWord: number;
}

/** Texts that share less than this have nothing rare in common. */
const LITTLE_GAIN = 1.5;

/** Whether both rates reach `each`, and one of them `one`. */
function reach(a: number, b: number, each: number, one = each): boolean {
  return Math.min(a, b) >= each && Math.max(a, b) >= one;
}

/** Whether each row has a word or a number that its partner would more likely have than not. */
export const eachLacksOne = (a: Missed, b: Missed): boolean => reach(a.any, b.any, 0.5);

export function objectionOf(a: Missed, b: Missed, gain: number, weight: number): number {
  if (!reach(a.any, b.any, EXPECTED)) return OBJECTION.none;
  const sharesLittle = gain < LITTLE_GAIN;
  const referencesDiffer = reach(a.reference, b.reference, 0.6, 0.8);
  const partiesDiffer = reach(a.knownWord, b.knownWord, 0.4, sharesLittle ? 0.8 : 0.93);
  if (referencesDiffer || partiesDiffer || (eachLacksOne(a, b) && weight <= -4)) return OBJECTION.contradiction;
  const isDoubtful = (eachLacksOne(a, b) && weight < -1) || (sharesLittle && reach(a.reference, b.reference, 0.4));
  return isDoubtful ? OBJECTION.doubt : OBJECTION.none;
}
