// Works out the settings that would compare a part that was left out. The window applies them; the command line names them.
import { type Both, both } from '../../base/sides.ts';
import type { LeftOutEntry } from '../../checks/outcome.ts';
import type { Dataset } from '../../project/dataset.ts';
import { sheetOfPart } from '../../project/sheets.ts';
import { type Block, hasWarning, type Part } from './parts.ts';

/** Settings for the dataset that an entry came from, which then reads the entry among its own rows. */
export interface AsRows {
  as: 'rows';
  changes: { side: LeftOutEntry['side']; settings: Dataset }[];
}

/** A further pair over the same files for each block. */
export interface AsPairs {
  as: 'pair';
  pairs: { where: string; settings: Both<Dataset> }[];
  /** The first pair is then to leave the part out on purpose. */
  leavesPartOut: boolean;
}

function settingsOf(entry: LeftOutEntry | undefined, as: 'rows' | 'pair'): Dataset | undefined {
  return entry?.compare?.as === as ? entry.compare.settings : undefined;
}

function asRows(blocks: readonly Block[]): AsRows | undefined {
  // A side has one value for each setting. Its first block is the one that starts highest.
  const bySide = Map.groupBy(blocks.flat(), ({ side }) => side);
  const changes = [...bySide].flatMap(([side, entries]) => {
    const settings = entries.map((entry) => settingsOf(entry, 'rows')).find(Boolean);
    return settings ? [{ side, settings }] : [];
  });
  return changes.length > 0 ? { as: 'rows', changes } : undefined;
}

/** A side that has no entry of its own is read with the other's settings. */
function pairFor(block: Block): AsPairs['pairs'][number] | undefined {
  const leading = block.find((entry) => entry.side && settingsOf(entry, 'pair'));
  const fallback = settingsOf(leading, 'pair');
  if (!leading || !fallback) return undefined;
  const entryOf = (side: LeftOutEntry['side']): LeftOutEntry | undefined => block.find((one) => one.side === side);
  return { where: leading.where, settings: both((side) => settingsOf(entryOf(side), 'pair') ?? fallback) };
}

function asPairs({ name, blocks }: Part): AsPairs | undefined {
  if (!blocks.filter(hasWarning).some(pairFor)) return undefined;
  // A table that is the same on both sides today is left out with the rest of its part, so it needs a pair too.
  const needed = blocks.filter((block) => hasWarning(block) || block.some(({ kind }) => kind === 'data'));
  const pairs = needed.flatMap((block) => pairFor(block) ?? []);
  const hidesNoWarning = pairs.length === needed.length;
  // A run knows which sheets other pairs compare, and warns again if such a pair is deleted.
  return { as: 'pair', pairs, leavesPartOut: hidesNoWarning && sheetOfPart(name) === undefined };
}

/** How to compare a part that has a warning, if its reader knows a way. */
export function comparisonOf(part: Part): AsRows | AsPairs | undefined {
  return asPairs(part) ?? asRows(part.blocks.filter(hasWarning));
}
