// Lets the candidates of each row compete, with "no partner" as one of them, by belief propagation.

/** Pairs of a master and a compared row, in order of the master. The master's rows are numbered first. */
export interface Pairs {
  /** A master row's pairs are those from `start[row]` up to `start[row + 1]`. */
  start: Int32Array;
  /** The compared row of each pair. */
  partner: Int32Array;
  rowCount: number;
}

/** Beyond this, subtracting a pair's odds from a row's total would lose the other pairs. */
const HIGHEST_WEIGHT = 32;

export function oddsOf(weight: number): number {
  return Math.exp(Math.min(weight, HIGHEST_WEIGHT));
}

/** A pair with lower odds than this is no rival to any. */
const NEGLIGIBLE_ODDS = 1e-3;

/** Each pair's probability, given its odds against both of its rows having no partner. Odds of 0 leave a pair out. */
export function compete(pairs: Pairs, odds: Float64Array, rounds: number): Float64Array {
  // Most pairs have no rival, and only the others need to pass messages.
  const probability = new Float64Array(odds.length);
  const { start, contested } = settleUnrivalled(pairs, odds, probability);
  const [partner, ownOdds] = [new Int32Array(contested.length), new Float64Array(contested.length)];
  for (let at = 0; at < contested.length; at++) {
    partner[at] = pairs.partner[contested[at]!]!;
    ownOdds[at] = odds[contested[at]!]!;
  }
  const found = propagate({ start, partner, rowCount: pairs.rowCount }, ownOdds, rounds);
  for (let at = 0; at < contested.length; at++) probability[contested[at]!] = found[at]!;
  return probability;
}

function countRivals({ partner, rowCount }: Pairs, odds: Float64Array): Int32Array {
  const rivals = new Int32Array(rowCount);
  for (let pair = 0; pair < odds.length; pair++) if (odds[pair]! > NEGLIGIBLE_ODDS) rivals[partner[pair]!]!++;
  return rivals;
}

/** Sets the probability of each pair that has no rival. Gives the others, and where each master row's begin. */
function settleUnrivalled(pairs: Pairs, odds: Float64Array, probability: Float64Array) {
  const { start, partner } = pairs;
  const rivals = countRivals(pairs, odds);
  const contested = new Int32Array(odds.length);
  const starts = new Int32Array(start.length);
  let [count, rows] = [0, 0];
  for (let row = 0; row < start.length - 1; row++) {
    const first = count;
    for (let pair = start[row]!; pair < start[row + 1]!; pair++)
      if (odds[pair]! > NEGLIGIBLE_ODDS) contested[count++] = pair;
    if (count === first + 1 && rivals[partner[contested[first]!]!] === 1) {
      const only = contested[--count]!;
      probability[only] = odds[only]! / (1 + odds[only]!);
    }
    if (count > first) starts[++rows] = count;
  }
  return { start: starts.subarray(0, rows + 1), contested: contested.subarray(0, count) };
}

interface Messages {
  /** How much each pair's master row wants it. */
  claim: Float64Array;
  /** 1 and all the claims on each compared row. */
  claims: Float64Array;
}

/** Lets each master row claim its candidates anew, by how free they were of other rows' claims in the round before. */
function passMessages(
  { start, partner }: Pairs,
  odds: Float64Array,
  { claim, claims }: Messages,
  next: Float64Array,
  probability: Float64Array,
): void {
  for (let row = 0; row < start.length - 1; row++) {
    const end = start[row + 1]!;
    let total = 1;
    for (let pair = start[row]!; pair < end; pair++) {
      const rivalClaims = claims[partner[pair]!]! - claim[pair]!;
      probability[pair] = rivalClaims > 1 ? odds[pair]! / rivalClaims : odds[pair]!;
      total += probability[pair]!;
    }
    for (let pair = start[row]!; pair < end; pair++) {
      const others = total - probability[pair]!;
      claim[pair] = others > 1 ? odds[pair]! / others : odds[pair]!;
      next[partner[pair]!]! += claim[pair]!;
      probability[pair]! /= total;
    }
  }
}

function propagate(pairs: Pairs, odds: Float64Array, rounds: number): Float64Array {
  const [claim, probability] = [new Float64Array(odds.length), new Float64Array(odds.length)];
  let [claims, next] = [new Float64Array(pairs.rowCount), new Float64Array(pairs.rowCount)];
  for (let round = 0; round <= rounds; round++) {
    passMessages(pairs, odds, { claim, claims }, next.fill(1), probability);
    [claims, next] = [next, claims];
  }
  return probability;
}

/** A pair that is the likeliest of those left for both of its rows. */
export interface Choice {
  pair: number;
  master: number;
  compared: number;
  probability: number;
  /** The probability that one of its rows belongs with another row instead. */
  rivalry: number;
}

const ROUNDS = 24;
const LEAST_PROBABILITY = 0.2;

/** The pairs that may be chosen, and the probability that each row has a partner at all. */
function likelyPairs({ start, partner, rowCount }: Pairs, probability: Float64Array) {
  const partnered = new Float64Array(rowCount);
  const likely: Choice[] = [];
  for (let master = 0; master < start.length - 1; master++) {
    for (let pair = start[master]!; pair < start[master + 1]!; pair++) {
      const compared = partner[pair]!;
      const own = probability[pair]!;
      partnered[master]! += own;
      partnered[compared]! += own;
      if (own >= LEAST_PROBABILITY) likely.push({ pair, master, compared, probability: own, rivalry: NaN });
    }
  }
  return { likely, partnered };
}

/** Chooses at most one pair for each row, likeliest first. */
export function choosePairs(pairs: Pairs, odds: Float64Array): Choice[] {
  const { likely, partnered } = likelyPairs(pairs, compete(pairs, odds, ROUNDS));
  // No two pairs of one row can both be this likely, so these need no sorting.
  const isClear = (choice: Choice): boolean => choice.probability > 0.9;
  const contested = likely.filter((choice) => !isClear(choice)).sort((a, b) => b.probability - a.probability);
  const chosenFor = new Array<Choice | undefined>(pairs.rowCount).fill(undefined);
  const chosen = likely
    .filter(isClear)
    .concat(contested)
    .filter((choice) => {
      if (chosenFor[choice.master] || chosenFor[choice.compared]) return false;
      chosenFor[choice.master] = chosenFor[choice.compared] = choice;
      return true;
    });
  chosen.forEach((choice) => {
    const elsewhere = Math.max(partnered[choice.master]!, partnered[choice.compared]!) - choice.probability;
    const swapped = oddsOfSwap(pairs, odds, choice, chosenFor);
    choice.rivalry = Math.max(elsewhere, swapped / (1 + swapped));
    choice.probability = Math.min(choice.probability, 1 / (1 + swapped));
  });
  return chosen;
}

/** Belief propagation is too sure of two pairs that could as well exchange partners, so that is worked out exactly. */
function oddsOfSwap(
  { start, partner }: Pairs,
  odds: Float64Array,
  choice: Choice,
  chosenFor: (Choice | undefined)[],
): number {
  let total = 0;
  for (let pair = start[choice.master]!; pair < start[choice.master + 1]!; pair++) {
    const other = chosenFor[partner[pair]!];
    if (!other || other === choice || odds[pair] === 0) continue;
    for (let back = start[other.master]!; back < start[other.master + 1]!; back++) {
      if (partner[back] === choice.compared)
        total += (odds[pair]! * odds[back]!) / (odds[choice.pair]! * odds[other.pair]!);
    }
  }
  return total;
}
