// Finds the references that just one open row has on each side.
import { both, SIDES } from '../../base/sides.ts';
import { OBJECTION } from '../score/objection.ts';
import type { PassContext } from './pass.ts';

export interface LoneReference {
  id: number;
  master: number;
  compared: number;
  /** The most rows that have it on either side, open or not. */
  holders: number;
}

/** A reference on more rows than this is an account's or a customer's, and not a payment's. */
const MOST_HOLDERS = 12;
const SEVERAL = -1;

/** With `of: 'amount'`, the rows have the same amount, and others may have the reference with another. */
export function loneReferences({ rows, groups, text }: PassContext, of: 'side' | 'amount'): LoneReference[] {
  const { counts, names } = text.tokens;
  const found = both((side) => {
    const byKey = new Map<number, number>();
    for (const row of groups.openOn(side)) {
      if (!text.hasLongReference(row)) continue;
      for (const id of text.references(row)) {
        const key = id + (of === 'amount' ? rows.rank[row]! * names.length : 0);
        byKey.set(key, byKey.has(key) ? SEVERAL : row);
      }
    }
    return byKey;
  });
  return [...found.master].flatMap(([key, master]) => {
    const [id, compared] = [key % names.length, found.compared.get(key) ?? SEVERAL];
    if (master === SEVERAL || compared === SEVERAL) return [];
    const holders = Math.max(...SIDES.map((side) => counts[side][id]!));
    const isObjected = text.weigh(master, compared).objection !== OBJECTION.none;
    return holders > MOST_HOLDERS || isObjected ? [] : [{ id, master, compared, holders }];
  });
}
