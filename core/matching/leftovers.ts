// Suggests which one-sided rows of a comparison are one record, by the scoring that a match uses.
import type { Both } from '../base/sides.ts';
import { choosePairs, oddsOf, type Pairs } from './score/compete.ts';
import { featureOf } from './score/features.ts';
import { type Feature, learnWeights } from './score/learn.ts';
import { TextModel } from './score/text.ts';
import { TextIndex } from './score/text-index.ts';

export interface Leftover {
  /** Its cells' canonical values. */
  values: readonly (string | null)[];
  /** Its key as it was written, with a tab between the parts. Empty with no key. */
  keyText: string;
}

/** A value on more compared rows than this tells none of them apart. */
const MOST_FOUND = 16;
const LEAST_PROBABILITY = 0.8;
/** One record's two rows differ in one column, or in at most this share of them. */
const MOST_DIFFERING = 1 / 3;
const ASSUMED = { equal: 0.9, different: 0.1 };

function countDiffering(a: Leftover, b: Leftover): number {
  return a.values.filter((value, column) => value !== b.values[column]).length;
}

/** The pairs that share a rare value, half of their values, or a word of their key, and that differ in few columns. */
function findPairs(rows: readonly Leftover[], masters: number, text: TextModel): Pairs {
  const width = rows[0]!.values.length;
  const keysOf = ({ values }: Leftover): string[] => {
    const [firstHalf, secondHalf] = [values.slice(0, width >> 1), values.slice(width >> 1)];
    const single = values.flatMap((value, column) => (value === null ? [] : `${column}:${value}`));
    // Rows that differ in one column have one half in common.
    return width < 4 ? single : [...single, `first:${firstHalf.join('\0')}`, `second:${secondHalf.join('\0')}`];
  };
  const byKey = new Map<string, number[]>();
  for (let row = masters; row < rows.length; row++)
    for (const key of keysOf(rows[row]!)) byKey.getOrInsert(key, []).push(row);
  const index = new TextIndex(text, { from: masters, to: rows.length });
  const mostDiffering = Math.max(1, width * MOST_DIFFERING);
  const start = new Int32Array(masters + 1);
  const partners: number[] = [];
  for (let row = 0; row < masters; row++) {
    const own = rows[row]!;
    const lists = [
      ...keysOf(own).map((key) => byKey.get(key) ?? []),
      ...index.listsFor(row).map(({ from, to }) => index.rows.subarray(from, to)),
    ];
    for (const other of new Set(lists.flatMap((list) => (list.length <= MOST_FOUND ? [...list] : [])))) {
      if (countDiffering(own, rows[other]!) <= mostDiffering) partners.push(other);
    }
    start[row + 1] = partners.length;
  }
  return { start, partner: Int32Array.from(partners), rowCount: rows.length };
}

/** Whether a column's cells are equal. That says little if the value is short, or others have it too. */
function columnFeature(rows: readonly Leftover[], pairs: Pairs, column: number): Feature {
  const counts = new Map<string | null, number>();
  for (const { values } of rows) counts.set(values[column]!, (counts.get(values[column]!) ?? 0) + 1);
  const chanceOf = (value: string | null): number => {
    // A canonical value starts with its kind.
    const byLength = value === null ? 0.9 : 3 ** -Math.min(value.length - 1, 12);
    return Math.min(Math.max((counts.get(value)! - 2) / rows.length, byLength), ASSUMED.equal);
  };
  return featureOf(pairs, [ASSUMED.equal, ASSUMED.different], (master, compared) => {
    const value = rows[master]!.values[column]!;
    return value === rows[compared]!.values[column] ? [0, chanceOf(value)] : [1, 1 - chanceOf(value)];
  });
}

/** `isKey` says which columns are the key's, which count by their words. The pairs give positions among the leftovers. */
export async function pairLeftovers(
  sides: Both<readonly Leftover[]>,
  isKey: readonly boolean[],
  pause: () => Promise<void>,
): Promise<Both<number>[]> {
  const masters = sides.master.length;
  if (masters === 0 || sides.compared.length === 0) return [];
  const rows = [...sides.master, ...sides.compared];
  const spans = { master: { from: 0, to: masters }, compared: { from: masters, to: rows.length } };
  const text = new TextModel({ text: rows.map(({ keyText }) => keyText), spans });
  const pairs = findPairs(rows, masters, text);
  const features = isKey.flatMap((key, column) => (key ? [] : columnFeature(rows, pairs, column)));
  const { weight } = await learnWeights(pairs, text, features, pause);
  return choosePairs(pairs, Float64Array.from(weight, oddsOf))
    .filter(({ probability }) => probability >= LEAST_PROBABILITY)
    .sort((a, b) => a.master - b.master)
    .map(({ master, compared }) => ({ master, compared: compared - masters }));
}
