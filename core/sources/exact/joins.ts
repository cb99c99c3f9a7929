import { must } from '../../base/errors.ts';
import type { Node } from '../syntax-tree.ts';
import { keepingPlaces } from './alternatives.ts';
import { type Draft, recast, type Twins } from './draft.ts';
import { columnsOver, narrow } from './tables.ts';
import { isNested } from './type-words.ts';

/** Whether it is a join on the columns that its sides share. */
export const mergesColumns = ({ ref_type: pairing, using_columns: shared = [] }: Node): boolean =>
  shared.length > 0 || pairing === 'NATURAL';

/** Keeps the places of both sides in a shared column that comes from either, or that is a list or a struct. */
export async function mendJoin(draft: Draft, twins: Twins): Promise<void> {
  const { left, right, join_type: kind, using_columns: named = [] } = twins[0];
  const shared = named.map((name) => name.toLowerCase());
  const others = await columnsOver(draft, must(right));
  const merged = (await columnsOver(draft, must(left))).flatMap(({ name, type }) => {
    const other = others.find((column) => column.name.toLowerCase() === name.toLowerCase());
    const mayRound =
      (shared.length === 0 || shared.includes(name.toLowerCase())) && (kind === 'FULL' || isNested(type));
    return other && mayRound ? [{ name, types: keepingPlaces([type, other.type]) }] : [];
  });
  for (const [at, side] of (['left', 'right'] as const).entries()) {
    const casts = merged.flatMap(({ name, types: { [at]: type } }) => (type ? [{ name, type }] : []));
    if (casts.length > 0) for (const twin of twins) await narrow(draft, must(twin[side]), recast(casts));
  }
}
