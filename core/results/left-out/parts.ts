// Arranges a result's list of what was left out for showing: by part, with the two sides' entries next to each other.
import type { LeftOutEntry } from '../../checks/outcome.ts';

/** An entry, or the master's entry and the compared side's version of it. */
export type Block = [LeftOutEntry] | [master: LeftOutEntry, compared: LeftOutEntry];

/** All that one name in `leaveOut` stands for, in the pair's two datasets or in one beyond them. */
export interface Part {
  name: string;
  blocks: Block[];
}

export interface Arranged {
  /** The parts that rule out Passed. */
  warned: Part[];
  /** The blocks with no warning, those of warned parts too. */
  listed: Block[];
}

export function hasWarning(block: Block): boolean {
  return block.some(({ warning }) => warning !== undefined);
}

export function holdsSameCells([first, second]: Block): boolean {
  return first.digest !== '' && first.digest === second?.digest;
}

/** How two entries of a part are told to be versions of each other, the surest way first. */
const LIKENESSES: ((master: LeftOutEntry, compared: LeftOutEntry) => boolean)[] = [
  (master, compared) => master.kind === compared.kind && holdsSameCells([master, compared]),
  (master, compared) => master.kind === compared.kind,
  () => true,
];

function blocksOf(entries: readonly LeftOutEntry[]): Block[] {
  const masters = entries.filter(({ side }) => side === 'master');
  const unpaired = new Set(entries.filter(({ side }) => side === 'compared'));
  const counterparts = new Map<LeftOutEntry, LeftOutEntry>();
  for (const isAlike of LIKENESSES) {
    for (const master of masters.filter((entry) => !counterparts.has(entry))) {
      const counterpart = [...unpaired].find((compared) => isAlike(master, compared));
      if (!counterpart) continue;
      counterparts.set(master, counterpart);
      unpaired.delete(counterpart);
    }
  }
  return entries
    .filter((entry) => entry.side !== 'compared' || unpaired.has(entry))
    .map((entry): Block => {
      const counterpart = counterparts.get(entry);
      return counterpart ? [entry, counterpart] : [entry];
    });
}

export function arrangeLeftOut(entries: readonly LeftOutEntry[]): Arranged {
  const byPart = Map.groupBy(entries, ({ side, source, part }) => JSON.stringify(side ? [part] : [part, source]));
  const parts = [...byPart.values()].map((same): Part => ({ name: same[0]?.part ?? '', blocks: blocksOf(same) }));
  return {
    warned: parts.filter(({ blocks }) => blocks.some(hasWarning)),
    listed: parts.flatMap(({ blocks }) => blocks.filter((block) => !hasWarning(block))),
  };
}

/** One list for the tests of a pair, which mostly read the same sources. An entry keeps a warning that any test gave it. */
export function leftOutOfTests(tests: readonly { leftOut?: LeftOutEntry[] }[]): LeftOutEntry[] {
  const merged = new Map<string, LeftOutEntry>();
  for (const entry of tests.flatMap(({ leftOut = [] }) => leftOut)) {
    const key = JSON.stringify([entry.side, entry.source, entry.part, entry.kind, entry.where, entry.digest]);
    if (!merged.get(key)?.warning) merged.set(key, entry);
  }
  return [...merged.values()];
}
