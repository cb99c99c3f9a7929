// Finds the two columns that a test compares, and what the pair has set for them.

import { must } from '../../base/errors.ts';
import { type Both, both, bothAsync } from '../../base/sides.ts';
import { pairOf, type TypedPair } from '../../table/column-pair.ts';
import type { Role } from '../../table/parse.ts';
import { withPairDefaults } from '../../table/rules.ts';
import type { PairContext } from '../test-kind.ts';
import { columnIndex, pairingOf } from './columns.ts';
import { tableOf } from './fields.ts';
import type { TestInput } from './test-input.ts';

export async function columnPairOf(
  context: PairContext,
  inputs: Both<TestInput>,
  names: Both<string>,
  role: Role,
): Promise<TypedPair> {
  const index = await bothAsync((side) => columnIndex(context, inputs[side], names[side]));
  const tables = await bothAsync((side) => tableOf(context, inputs[side]));
  const own = both((side) => must(inputs[side].source.columns[index[side]]).name);
  const pairings = await bothAsync((side) => pairingOf(context, inputs[side].side, own[side]));
  const setting = { ...(pairings.master ?? pairings.compared)?.setting, key: role === 'key' };
  return pairOf(tables, index, withPairDefaults(setting, context.pair));
}

/** The same for columns that have one name on both sides. */
export function columnPairsOf(
  context: PairContext,
  inputs: Both<TestInput>,
  names: readonly string[],
  role: Role = 'key',
): Promise<TypedPair[]> {
  return Promise.all(names.map((name) => columnPairOf(context, inputs, { master: name, compared: name }, role)));
}
