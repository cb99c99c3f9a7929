// Words for what was left out, which the window, the report and the command line share.
import { counted, listed } from '../../base/words.ts';
import type { LeftOutEntry } from '../../checks/outcome.ts';
import type { LeftOut, LeftOutKind } from '../../sources/left-out.ts';
import { type Block, holdsSameCells } from './parts.ts';

const KIND_WORDS: Record<LeftOutKind, string> = {
  prose: 'titles or notes',
  labels: 'labels',
  lines: 'lines of text',
  data: 'other data',
  'header-repeats': 'repeats of the header',
  'footer-records': 'footer rows',
  'control-total': 'a control total that agrees',
  'wrong-total': 'a total that does not agree',
  unseen: 'rows that a server may hide',
};

/** Such as `titles or notes, and a control total that agrees`, for a list that is folded away. */
export function leftOutSummary(entries: readonly Pick<LeftOut, 'kind' | 'part' | 'onPurpose'>[]): string {
  const kinds = new Set(entries.filter(({ onPurpose }) => !onPurpose).map(({ kind }) => KIND_WORDS[kind]));
  const chosen = new Set(entries.filter(({ onPurpose }) => onPurpose).map(({ part }) => part));
  return [...kinds, ...(chosen.size > 0 ? [`${counted(chosen.size, 'part')} on purpose`] : [])].join(', ');
}

/** Such as `ledger.csv, lines 1–3`. */
export function placeOf({ source, where }: LeftOutEntry): string {
  return `${source}, ${where}`;
}

function reasonOf({ why, by, onPurpose }: LeftOutEntry): string {
  if (onPurpose) return `${why} (on purpose)`;
  return by === 'setting' ? `${why} (by a setting)` : why;
}

/** A block with no warning, in a line: where it is, and why it was left out. */
export function blockSentence(block: Block): string {
  const [first, second] = block;
  const line = (entry: LeftOutEntry): string => `${placeOf(entry)}: ${reasonOf(entry)}`;
  if (!second) return line(first);
  if (reasonOf(first) !== reasonOf(second)) return block.map(line).join('; ');
  const places = first.where === second.where ? `Both sides, ${first.where}` : listed(block.map(placeOf));
  return `${places}: ${reasonOf(first)}${holdsSameCells(block) ? ', the same on both sides' : ''}`;
}

/** A sample has only the first cells of a part, which may not be the ones that differ. */
export function unseenDifference(block: Block): string | undefined {
  const [first, second] = block;
  const looksAlike = JSON.stringify(first.sample) === JSON.stringify(second?.sample);
  const differs = first.digest !== '' && !holdsSameCells(block);
  return looksAlike && differs ? 'The two sides differ beyond the cells that are shown.' : undefined;
}
