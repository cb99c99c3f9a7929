// Opens the two sides of a pair, so that shaping follows the pair's column settings.

import { TieoutError } from '../base/errors.ts';
import { lazy } from '../base/lazy.ts';
import type { Session } from '../base/session.ts';
import { alike, type Both, both, otherSide, SIDES, type Side } from '../base/sides.ts';
import { openDataset, openStored } from '../datasets/open.ts';
import { datasetOf, type StepKind } from '../project/dataset.ts';
import type { Pair } from '../project/project.ts';
import type { InPair, PairSettings } from '../shaping/shape.ts';
import type { Guesses } from '../shaping/step.ts';
import { type DatasetScope, resolveDataset } from '../sources/context.ts';
import type { Source } from '../sources/source.ts';
import { withPairDefaults } from '../table/rules.ts';
import type { ColumnSettings } from '../table/table.ts';
import { findName, type MappingSettings, pairColumns } from './map-columns.ts';

/** What a pair says about each column of one side. Without the `other` side, a setting goes by its name alone. */
export function columnSettings(pair: MappingSettings, side: Side, source: Source, other?: Source): ColumnSettings[] {
  const { columns = [] } = pair;
  const byOwnName = columns.map((setting) => ({
    ...setting,
    [side]: setting[side] ?? setting[otherSide(side)],
    [otherSide(side)]: undefined,
  }));
  const sources = both((one) => (one === side ? source : (other ?? source)));
  const pairings = other ? pairColumns(columns, sources).pairings : [];
  // A setting may also name a column that the other side has yet to compute.
  const alone = pairColumns(byOwnName, alike(source)).pairings;
  return source.columns.map(({ name }) => {
    const [paired, own] = [pairings, alone].map((found) => found.find(({ names }) => names[side] === name));
    const counterpart = other?.columns.find((column) => column.name === paired?.names[otherSide(side)]);
    return { ...withPairDefaults({ ...own?.setting, ...paired?.setting }, pair), counterpart };
  });
}

const groupsRows = (step: StepKind): boolean => step === 'group' || step === 'pivot';

function inPair(pair: Pair, side: Side, { project }: DatasetScope, settingsOf: PairSettings): InPair {
  const keys = (pair.columns ?? []).flatMap((one) => (one.key && (one[side] ?? one[otherSide(side)])) || []);
  const bothLookUp = SIDES.every((one) => datasetOf(project, pair[one]).lookups?.length);
  return {
    settingsOf,
    isKey: (name) => keys.some((key) => findName([name], key) !== undefined),
    markEnding: bothLookUp ? ` (${side})` : undefined,
  };
}

/**
 * Opens each side once, when it is first asked for. Rows group as keys pair, which depends on the other side's types, so
 * a grouping waits for the other side to be ready for its own. If that fails, its own tests say why.
 */
export function pairOpeners(
  session: Session,
  pair: Pair,
  scope: DatasetScope,
  guesses?: Guesses,
): Both<() => Promise<Source>> {
  const ungrouped = both(() => Promise.withResolvers<Source>());
  const openers: Both<() => Promise<Source>> = both((side) =>
    lazy(async () => {
      const ref = pair[side];
      if (ref === undefined) {
        const message = `This test needs a ${side} dataset, and ${pair.name} has none.`;
        throw new TieoutError('definition', message, { side, setting: 'file' });
      }
      const settingsOf: PairSettings = async (source, step) => {
        if (!groupsRows(step)) return columnSettings(pair, side, source);
        ungrouped[side].resolve(source);
        const other = Promise.race([ungrouped[otherSide(side)].promise, openers[otherSide(side)]()]);
        return columnSettings(pair, side, source, await other.catch(() => undefined));
      };
      return openDataset(session, ref, scope, { ...inPair(pair, side, scope, settingsOf), guesses });
    }),
  );
  return openers;
}

/** The same settings for a preview, which cannot wait for the other side to be shaped and takes it as it is stored. */
export function previewSettings(session: Session, pair: Pair, side: Side, scope: DatasetScope): InPair {
  const openOther = async (): Promise<Source> =>
    openStored(session, resolveDataset(pair[otherSide(side)] ?? {}, scope), scope, 1);
  return inPair(pair, side, scope, async (source, step) =>
    columnSettings(pair, side, source, groupsRows(step) ? await openOther().catch(() => undefined) : undefined),
  );
}
