// What the amounts and the dates of a pair say, against what two unrelated rows would show.
import type { Rows, Span } from '../rows.ts';
import type { Terms } from '../terms.ts';
import type { Candidates } from './candidates.ts';
import type { Pairs } from './compete.ts';
import type { Feature } from './learn.ts';
import { Levels } from './levels.ts';

export function featureOf(
  { start, partner }: Pairs,
  assumed: number[],
  judge: (master: number, compared: number) => [level: number, chance: number],
): Feature {
  const [level, logChance] = [new Uint8Array(partner.length), new Float32Array(partner.length)];
  for (let master = 0; master < start.length - 1; master++) {
    for (let pair = start[master]!; pair < start[master + 1]!; pair++) {
      const judged = judge(master, partner[pair]!);
      level[pair] = judged[0];
      logChance[pair] = Math.log(Math.min(judged[1], 1));
    }
  }
  return { levels: new Levels(assumed), level, logChance };
}

/**
 * The share of some rows that has each row's key, which is a small whole number.
 * `unseen` rows are added, so that a short file makes nothing look common.
 */
function sharesOf({ from, to }: Span, keyOf: (row: number) => number, unseen: number): (row: number) => number {
  const keys = new Int32Array(to);
  let [lowest, highest] = [0, 0];
  for (let row = from; row < to; row++) {
    keys[row] = keyOf(row);
    lowest = Math.min(lowest, keys[row]!);
    highest = Math.max(highest, keys[row]!);
  }
  const counts = new Int32Array(highest - lowest + 1);
  for (let row = from; row < to; row++) counts[keys[row]! - lowest]!++;
  return (row) => counts[keys[row]! - lowest]! / (to - from + unseen);
}

const MOST_DAY_LEVELS = 64;

/** The days between the rows. A long window has several days to a level. */
export function daysFeature(rows: Rows, pairs: Pairs, { within }: Terms): Feature {
  const days = within.to - within.from + 1;
  const daysInLevel = Math.ceil(days / MOST_DAY_LEVELS);
  const shareOfDays = sharesOf(rows.spans.compared, (row) => Math.floor(rows.day[row]! / daysInLevel), 30);
  return featureOf(pairs, new Array(Math.ceil(days / daysInLevel)).fill(1), (master, compared) => [
    Math.floor((rows.day[compared]! - rows.day[master]! - within.from) / daysInLevel),
    shareOfDays(compared),
  ]);
}

/** The bounds of the levels of a difference, as shares of the larger amount. */
const DIFFERENCES = [0, 0.001, 0.0025, 0.005, 0.01, 0.02, 0.03, 0.045, 0.06, 0.08, 0.1, 0.15, 0.25, 0.5, 2.01];
const BANDS = DIFFERENCES.length - 1;
/** Amounts are counted in bins of this width on a scale of logarithms. */
const BIN_WIDTH = 0.5;

/** How many zeros an amount ends in. */
function zerosOf(size: number): number {
  let zeros = 0;
  for (let rest = Math.abs(size) / 10; rest >= 1 && Number.isInteger(rest); rest /= 10) zeros++;
  return zeros;
}

/** The largest power of ten that divides an amount, up to the amount itself. */
export const roundness = (size: number): number => 10 ** zerosOf(size);

/** The same amount, or a lower or a higher one by how far it is off. A common or round amount says less than a rare one. */
export function amountFeature(rows: Rows, candidates: Candidates): Feature {
  const { size, rank } = rows;
  const every = { from: 0, to: rows.count };
  const binOf = (row: number): number =>
    Math.sign(size[row]!) * Math.ceil(Math.log1p(Math.abs(size[row]!)) / BIN_WIDTH);
  const shareOfBin = sharesOf(every, binOf, 20);
  const shareAsRound = sharesOf(every, (row) => zerosOf(size[row]!), 0);
  const chanceOfSame = (row: number): number => {
    const others = rows.countWithRank('master', rank[row]!) + rows.countWithRank('compared', rank[row]!) - 2;
    const step = roundness(size[row]!) / Math.max(Math.abs(size[row]!), 1);
    return others / (rows.count + 20) + (shareOfBin(row) / BIN_WIDTH) * step * shareAsRound(row);
  };
  const assumed = [2 * BANDS, ...new Array(2 * BANDS).fill(1)];
  return featureOf(candidates, assumed, (master, compared) => {
    if (rank[master] === rank[compared]) return [0, chanceOfSame(compared)];
    const larger = Math.max(Math.abs(size[master]!), Math.abs(size[compared]!));
    const difference = Math.abs(size[compared]! - size[master]!) / larger;
    let band = 0;
    while (DIFFERENCES[band + 1]! < difference) band++;
    const widest = Math.min(DIFFERENCES[band + 1]!, candidates.allowed[master]! / larger);
    const width = Math.max(widest - DIFFERENCES[band]!, widest / 4);
    const isHigher = Math.abs(size[compared]!) === larger;
    return [1 + band + (isHigher ? BANDS : 0), (shareOfBin(compared) / BIN_WIDTH) * width];
  });
}

/** Whether an amount has four digits or more before its last zeros, so that another is unlikely to equal it by chance. */
export const isUnusual = (size: number): boolean => Math.abs(size) / roundness(size) >= 1000;
