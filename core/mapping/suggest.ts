// Suggests a key and renamed columns from the first rows. They are offered, and no answer depends on them.
import { must } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { type Both, both, bothAsync, SIDES } from '../base/sides.ts';
import { firstTexts, readWhole, type Source } from '../sources/source.ts';
import type { MappedColumn } from './mapping.ts';
import { looseName } from './names.ts';

/** The first cells of each column, by position. */
export type ColumnSamples = (string | null)[][];

const SAMPLED_CELLS = 120_000;
const LONGEST_KEY = 4;
/** The search takes a pass over the sample for each try, so only the best columns join a key, and fewer start one. */
const MOST_CANDIDATES = 12;
const MOST_STARTS = 6;
/** A key must tell apart this share of the rows. */
const LEAST_DISTINCTNESS = 0.9;
/** A few repeats of a key that is this nearly unique are more likely duplicates to report than a missing part. */
const NEARLY_UNIQUE = 0.97;
const KEY_NAME =
  /(^|[^a-z])(id|key|code|no|nr|num|number|ref|reference|sku|symbol|uuid|guid|isin|pk|account)([^a-z]|$)/;
/** These are named like keys, but they are details that change, and a comparison should show such a change. */
const DETAIL_NAME = /bank.?account|phone|mobile|fax|(post|postal|zip|sort).?code/;
const MEASURE_NAME =
  /amount|total|price|balance|qty|quantity|value|cost|\brate\b|\bsum\b|\bcount\b|updated|modified|loaded/;

async function sampleColumns(session: Session, source: Source): Promise<ColumnSamples> {
  const limit = Math.max(200, Math.min(12_000, Math.floor(SAMPLED_CELLS / source.columns.length)));
  const rows = await readWhole([source], () => firstTexts(session, source, limit, 200));
  return source.columns.map((_, index) => rows.map((row) => row[index] ?? null));
}

function wordsOf(name: string): string {
  return name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
}

/** The share of the smaller set that is in the larger. */
function overlap<T>(first: ReadonlySet<T>, second: ReadonlySet<T>): number {
  const shared = first.intersection(second).size;
  return shared === 0 ? 0 : shared / Math.min(first.size, second.size);
}

interface Candidate {
  column: MappedColumn;
  cells: Both<(string | null)[]>;
  /** How much it looks like part of a key. */
  score: number;
}

/** A number with a fraction that is not zero, unlike a dotted date or version. */
function isAmount(text: string): boolean {
  return /^[^\p{L}]*\d[.,]\d*[1-9]\d*[^\p{L}\d.,]*$/u.test(text) && !/^\d+\.\d+\.\d+$/.test(text);
}

/** Undefined for a column that is no part of a key: a flag, a measure, or one that is mostly empty. */
function candidateOf(column: MappedColumn, samples: Both<ColumnSamples>): Candidate | undefined {
  const cells = both((side) => must(samples[side][column.index[side]]));
  const filled = cells.master.filter((text): text is string => Boolean(text));
  const share = (test: (text: string) => boolean): number => filled.filter(test).length / filled.length;
  const name = wordsOf(column.name);
  const named = KEY_NAME.test(name) && !DETAIL_NAME.test(name);
  if (filled.length < cells.master.length / 2 || filled.length === 0 || column.type === 'boolean') return undefined;
  if (!named && (share(isAmount) > 0.2 || MEASURE_NAME.test(name))) return undefined;
  const shared = overlap(new Set(cells.master), new Set(cells.compared));
  const prose = share((text) => text.length > 24 && text.includes(' '));
  const earliness = 1 / (1 + column.index.master);
  const fullness = filled.length / cells.master.length;
  const score = (named ? 3 : 0) + 2 * shared + 2 * earliness + 4 * fullness - 2 * prose;
  return { column, cells, score };
}

/** The share of rows, on the worse side, that the columns tell apart. */
function distinctness(parts: readonly Candidate[]): number {
  const shares = SIDES.map((side) => {
    const keys = must(parts[0]).cells[side].map((_, row) => parts.map(({ cells }) => cells[side][row]).join('\0'));
    return keys.length > 0 ? new Set(keys).size / keys.length : 1;
  });
  return Math.min(...shares);
}

/** Adds to a key, one at a time, the candidate that tells the most rows apart, for as long as that helps. */
function extendKey(parts: Candidate[], candidates: readonly Candidate[]): Candidate[] {
  const now = distinctness(parts);
  if (now === 1 || parts.length === LONGEST_KEY) return parts;
  const tried = candidates
    .filter((candidate) => !parts.includes(candidate))
    .map((next) => ({ next, share: distinctness([...parts, next]) }));
  const best = tried.reduce((a, b) => (b.share > a.share ? b : a), { next: must(parts[0]), share: now });
  return best.share > now && now <= NEARLY_UNIQUE ? extendKey([...parts, best.next], candidates) : parts;
}

/** The names of the columns that seem to identify a row: the primary key, or the fewest that tell the rows apart. */
export function suggestKey(
  columns: readonly MappedColumn[],
  sources: Both<Source>,
  samples: Both<ColumnSamples>,
): string[] {
  for (const side of SIDES) {
    const primary = columns.filter(({ index }) => sources[side].columns[index[side]]?.primaryKey);
    const declared = sources[side].columns.filter(({ primaryKey }) => primaryKey);
    if (primary.length > 0 && primary.length === declared.length) return primary.map(({ name }) => name);
  }
  const candidates = columns
    .flatMap((column) => candidateOf(column, samples) ?? [])
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_CANDIDATES);
  const options = candidates.slice(0, MOST_STARTS).map((start) => {
    const parts = extendKey([start], candidates);
    const mean = parts.reduce((sum, { score }) => sum + score, 0) / parts.length;
    return { parts, merit: distinctness(parts) < LEAST_DISTINCTNESS ? 0 : 10 + mean - parts.length };
  });
  const best = options.reduce((a, b) => (b.merit > a.merit ? b : a), { parts: [], merit: 0 });
  return best.parts.toSorted((a, b) => a.column.index.master - b.column.index.master).map(({ column }) => column.name);
}

function bigrams(name: string): Set<string> {
  const loose = looseName(name);
  return new Set([...loose].slice(1).map((_, i) => loose.slice(i, i + 2)));
}

/** Unpaired columns that are likely one column under two names, by their names and their cells. */
export function suggestRenames(
  unpaired: Both<string[]>,
  sources: Both<Source>,
  samples: Both<ColumnSamples>,
): Both<string>[] {
  const [masters = [], compareds = []] = SIDES.map((side) =>
    unpaired[side].map((name) => {
      const index = sources[side].columns.findIndex((column) => column.name === name);
      return { name, index, letters: bigrams(name), cells: new Set(samples[side][index]?.filter(Boolean)) };
    }),
  );
  const scored = masters.flatMap((master) =>
    compareds.map((compared) => {
      // Columns of one or two values, such as flags, share them by chance.
      const weight = Math.min(master.cells.size, compared.cells.size) > 2 ? 1 : 0.4;
      const byCells = weight * overlap(master.cells, compared.cells);
      return {
        master,
        compared,
        score: overlap(master.letters, compared.letters) + byCells + (master.index === compared.index ? 0.2 : 0),
      };
    }),
  );
  const renames: Both<string>[] = [];
  for (const { master, compared, score } of scored.sort((a, b) => b.score - a.score)) {
    const taken = renames.some((rename) => rename.master === master.name || rename.compared === compared.name);
    if (score >= 0.6 && !taken) renames.push({ master: master.name, compared: compared.name });
  }
  return renames;
}

export function sampleBoth(session: Session, sources: Both<Source>): Promise<Both<ColumnSamples>> {
  return bothAsync((side) => sampleColumns(session, sources[side]));
}
