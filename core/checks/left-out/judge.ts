// The one place that decides which of the parts that readers left out rule out Passed.
import type { Session } from '../../base/session.ts';
import { type Both, both, otherSide, type Side } from '../../base/sides.ts';
import { type SideNames, sideSubject } from '../../project/side-names.ts';
import type { Label, LeftOut } from '../../sources/left-out.ts';
import type { Source } from '../../sources/source.ts';
import type { LeftOutEntry } from '../outcome.ts';
import { type LabelDifference, labelDifferences } from './labels.ts';

/** A source that a test read. One that is beyond the pair's two has no side. */
export interface ReadSource {
  side?: Side;
  source: Pick<Source, 'label' | 'identity' | 'leftOut'>;
}

export type LeftOutJudge = (sources: readonly ReadSource[]) => Promise<LeftOutEntry[]>;

/** A folder of parts may leave out something from each. Entries with a warning are kept first. */
const MOST_ENTRIES = 100;
const LONGEST_QUOTE = 60;

/** What a part is held against. Without another side, as in a test of one dataset, `other` is empty. */
interface Counterparts {
  own: readonly LeftOut[];
  other: readonly LeftOut[];
  differences: readonly LabelDifference[];
}

const cut = (text: string): string => (text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);

function labelWarning({ master, compared }: LabelDifference, names: SideNames): string {
  const quoted = ([name, value]: Label): string => `"${cut(`${name} ${value}`.trim())}"`;
  const sides = both((side) => sideSubject(names, side));
  return `Outside the table, ${sides.master} has ${quoted(master)} where ${sides.compared} has ${quoted(compared)}`;
}

/** Whether the other side left out the very same cells, as often as this side did. */
function isMatched({ digest }: LeftOut, { own, other }: Counterparts): boolean {
  const copies = (parts: readonly LeftOut[]): number => parts.filter((part) => part.digest === digest).length;
  return digest !== '' && copies(other) >= copies(own);
}

/** Whether the other side's part may be its version of these lines. A list that has lost an entry can look like a title. */
function maySharePlace(lines: LeftOut, other: LeftOut): boolean {
  if (other.part !== lines.part) return false;
  const texts = new Set(lines.sample.map(String));
  return other.kind === 'lines' || other.kind === 'data' || other.sample.some((cells) => texts.has(String(cells)));
}

/** Why a part rules out Passed, or nothing if it is only listed. */
function warningFor(part: LeftOut, label: string, counterparts: Counterparts, names: SideNames): string | undefined {
  // A setting that ends the table among its records may have outlived the file that it was made for.
  if (part.by === 'setting' && (part.onPurpose || part.kind !== 'footer-records')) return undefined;
  const { other, differences } = counterparts;
  const place = `${label}, ${part.where}`;
  const isOwn = (one: Label): boolean => part.labels?.includes(one) ?? false;
  const difference = differences.find(({ master, compared }) => isOwn(master) || isOwn(compared));
  if (difference) return labelWarning(difference, names);
  switch (part.kind) {
    case 'prose':
    case 'labels':
    case 'control-total':
      return undefined;
    case 'lines': {
      const differs = other.some((one) => maySharePlace(part, one)) && !isMatched(part, counterparts);
      return differs ? `${place}: not compared, and unlike the other side (${part.why})` : undefined;
    }
    case 'data':
      return isMatched(part, counterparts) ? undefined : `${place}: not checked (${part.why})`;
    case 'header-repeats':
      if (other.some(({ kind }) => kind === 'header-repeats')) return undefined;
      return `${label} repeats its header among its rows, as if a header had been loaded as a row`;
    case 'footer-records':
    case 'wrong-total':
    case 'unseen':
      return `${place}: ${part.why}`;
  }
}

async function judgeLeftOut(
  session: Session,
  sources: readonly ReadSource[],
  names: SideNames,
): Promise<LeftOutEntry[]> {
  const found = sources.map(({ side, source }) => ({ side, label: source.label, parts: source.leftOut?.() ?? [] }));
  const sides: Both<LeftOut[]> = both((side) => found.find((one) => one.side === side)?.parts ?? []);
  const differences = await labelDifferences(session, sides);
  const entries = found.flatMap(({ side, label, parts }) => {
    const counterparts = { own: parts, other: side ? sides[otherSide(side)] : [], differences };
    return parts.map((part): LeftOutEntry => {
      const { labels, ...listed } = part;
      return { side, source: label, ...listed, warning: warningFor(part, label, counterparts, names) };
    });
  });
  if (entries.length <= MOST_ENTRIES) return entries;
  return entries.toSorted((a, b) => Number(!a.warning) - Number(!b.warning)).slice(0, MOST_ENTRIES);
}

/** A judge for the tests of one pair, most of which read the same sources. */
export function leftOutJudge(session: Session, names: SideNames = {}): LeftOutJudge {
  const judged = new Map<string, Promise<LeftOutEntry[]>>();
  return (sources) => {
    const key = JSON.stringify(sources.map(({ side, source }) => side ?? source.identity));
    return judged.getOrInsertComputed(key, () => judgeLeftOut(session, sources, names));
  };
}
