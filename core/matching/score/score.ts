// The candidates of a match under some terms, with their learned weights.
import type { Rows } from '../rows.ts';
import type { Terms } from '../terms.ts';
import { type Candidates, findCandidates } from './candidates.ts';
import { amountFeature, daysFeature } from './features.ts';
import { learnWeights, type Weights } from './learn.ts';
import type { TextModel } from './text.ts';

export type Scored = Candidates & Weights;

/** It learns from all rows, whatever has been matched, so that no weight depends on the order of the passes. */
export async function scorePairs(
  rows: Rows,
  text: TextModel,
  terms: Terms,
  pause: () => Promise<void>,
): Promise<Scored> {
  const candidates = findCandidates(rows, text, terms);
  await pause();
  const features = [amountFeature(rows, candidates), daysFeature(rows, candidates, terms)];
  return { ...candidates, ...(await learnWeights(candidates, text, features, pause)) };
}
