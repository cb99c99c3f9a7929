// Learns the weights of pairs from the pairs themselves, with no labels, by expectation maximisation.
import type { Both } from '../../base/sides.ts';
import { compete, oddsOf, type Pairs } from './compete.ts';
import type { Levels } from './levels.ts';
import { OBJECTION } from './objection.ts';
import type { Overlap, TextModel } from './text.ts';

/** Something besides the text that speaks for or against each pair. */
export interface Feature {
  levels: Levels;
  /** Each pair's level, and the log of the chance that two unrelated rows like these are at it. */
  level: Uint8Array;
  logChance: Float32Array;
}

export interface Weights {
  /** Each pair's log of odds against both of its rows having no partner. */
  weight: Float32Array;
  /** What its rows' texts share, and their `OBJECTION`. */
  gain: Float32Array;
  objection: Uint8Array;
  /** The master row's tokens that the compared row has too, as in `Overlap`. */
  inMaster: Int32Array;
}

const ITERATIONS = 3;
const ROUNDS = 8;
/** However well the sides agree, this share of the rows is taken to have no partner. */
const LEAST_UNPAIRED = 0.03;
/** A few pairs that their texts rule out are coincidences. Many of them show that such texts do not matter. */
const TRUST_IN_CONTRADICTED = 0.3;
/** No learning lifts a pair from below this weight, so it is not weighed again. */
const HOPELESS = -10;
const NEGLIGIBLE = 0.01;

/** The log of the odds that two given rows are partners, before anything is known of them. */
function priorWeight(rows: Both<number>, paired: number): number {
  const unpaired = (count: number): number => Math.max(count - paired, count * LEAST_UNPAIRED, 1);
  return Math.log(Math.max(paired, 1) / (unpaired(rows.master) * unpaired(rows.compared)));
}

/** The overlap of each pair's texts, which stays the same while the weights change. */
function keepOverlaps({ start, partner }: Pairs, text: TextModel) {
  const [inMaster, inCompared] = [new Int32Array(partner.length), new Int32Array(partner.length)];
  const [startRows, cutShort] = [new Int32Array(partner.length), new Uint8Array(partner.length)];
  for (let master = 0; master < start.length - 1; master++) {
    for (let pair = start[master]!; pair < start[master + 1]!; pair++) {
      const overlap = text.overlap(master, partner[pair]!);
      inMaster[pair] = overlap.inMaster;
      inCompared[pair] = overlap.inCompared;
      startRows[pair] = overlap.startRows;
      cutShort[pair] = overlap.isCutShort ? 1 : 0;
    }
  }
  const overlapOf = (pair: number): Overlap => ({
    inMaster: inMaster[pair]!,
    inCompared: inCompared[pair]!,
    startRows: startRows[pair]!,
    isCutShort: cutShort[pair] === 1,
  });
  return { inMaster, overlapOf };
}

function addWeights(weights: Float64Array, { levels, level, logChance }: Feature): void {
  for (let pair = 0; pair < level.length; pair++) weights[pair]! += levels.logShare(level[pair]!) - logChance[pair]!;
}

function observeLevels({ levels, level }: Feature, probability: Float64Array): void {
  for (let pair = 0; pair < level.length; pair++) {
    if (probability[pair]! >= NEGLIGIBLE) levels.observe(level[pair]!, probability[pair]!);
  }
}

/** Trains `text` and the features' levels, and gives the weights that result. `pause` lets the work be cancelled. */
export async function learnWeights(
  pairs: Pairs,
  text: TextModel,
  features: readonly Feature[],
  pause: () => Promise<void>,
): Promise<Weights> {
  const { start, partner } = pairs;
  const rows = { master: start.length - 1, compared: pairs.rowCount - start.length + 1 };
  const { inMaster, overlapOf } = keepOverlaps(pairs, text);
  const weights: Weights = {
    weight: new Float32Array(partner.length),
    gain: new Float32Array(partner.length),
    objection: new Uint8Array(partner.length),
    inMaster,
  };
  const odds = new Float64Array(partner.length);
  /** Each pair's weight without its texts. */
  const ofOthers = new Float64Array(partner.length);
  const weighAll = (paired: number): void => {
    ofOthers.fill(priorWeight(rows, paired));
    for (const feature of features) addWeights(ofOthers, feature);
    for (let master = 0; master < rows.master; master++) {
      for (let pair = start[master]!; pair < start[master + 1]!; pair++) {
        if (weights.weight[pair]! < HOPELESS) continue;
        const ofText = text.weigh(master, partner[pair]!, overlapOf(pair));
        weights.weight[pair] = ofOthers[pair]! + ofText.weight;
        weights.gain[pair] = ofText.gain;
        weights.objection[pair] = ofText.objection;
        odds[pair] = oddsOf(weights.weight[pair]!);
      }
    }
  };
  const observeTexts = (probability: Float64Array): number => {
    let paired = 0;
    for (let master = 0; master < rows.master; master++) {
      for (let pair = start[master]!; pair < start[master + 1]!; pair++) {
        if (probability[pair]! < NEGLIGIBLE) continue;
        paired += probability[pair]!;
        const trust = weights.objection[pair] === OBJECTION.contradiction ? TRUST_IN_CONTRADICTED : 1;
        text.observe(master, partner[pair]!, overlapOf(pair), probability[pair]! * trust);
      }
    }
    return paired;
  };
  weighAll(Math.min(rows.master, rows.compared) / 2);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    await pause();
    const probability = compete(pairs, odds, ROUNDS);
    const paired = observeTexts(probability);
    text.rates.update();
    for (const feature of features) observeLevels(feature, probability);
    for (const { levels } of features) levels.update();
    weighAll(paired);
  }
  return weights;
}
