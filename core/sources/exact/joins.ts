import { must } from '../../base/errors.ts';
import type { Node } from '../syntax-tree.ts';
import { commonType } from './alternatives.ts';
import { type Draft, recast, type Twins } from './draft.ts';
import { columnsOver, narrow } from './tables.ts';

/** Whether it is a join whose shared columns come from either side. */
export const mergesColumns = ({ join_type: kind, ref_type: pairing, using_columns: shared = [] }: Node): boolean =>
  kind === 'FULL' && (shared.length > 0 || pairing === 'NATURAL');

/** Gives each shared column a type that keeps the places of both sides. */
export async function mendJoin(draft: Draft, twins: Twins): Promise<void> {
  const { left, right, using_columns: named = [] } = twins[0];
  const shared = named.map((name) => name.toLowerCase());
  const others = await columnsOver(draft, must(right));
  const casts = (await columnsOver(draft, must(left))).flatMap(({ name, type: own }) => {
    const other = others.find((column) => column.name.toLowerCase() === name.toLowerCase());
    const type = other && (shared.length === 0 || shared.includes(name.toLowerCase())) && commonType([own, other.type]);
    return type ? [{ name, type }] : [];
  });
  if (casts.length === 0) return;
  for (const side of twins.flatMap((twin) => [twin.left, twin.right])) await narrow(draft, must(side), recast(casts));
}
