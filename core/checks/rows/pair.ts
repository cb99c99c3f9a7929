import type { Session } from '../../base/session.ts';
import { SIDES } from '../../base/sides.ts';
import type { MappedColumn } from '../../mapping/mapping.ts';
import type { Field } from './field.ts';
import { siftAsPlanned } from './join.ts';
import type { Sifted } from './join-job.ts';
import type { Plan } from './plan.ts';
import { type Remainder, remainderOf } from './summarise.ts';

/** What the sift leaves when the sides are read as these fields say. */
export type RemainderFor = (fields: readonly Field[]) => Promise<Remainder>;

/** Whether a key can change with the decimal mark or date order. One that a lean `auto` reading took cannot. */
export function dependsOnReading({ key, type }: MappedColumn, { leanKeys }: Sifted): boolean {
  return key && !(leanKeys && type === 'auto');
}

/** Keeps the last sift and pairing, and does either again only if something that it relied on has changed. */
export function remainders(session: Session, plan: Plan): RemainderFor {
  let last: { sift: string; pairing: string; remainder: Remainder } | undefined;
  return async (fields) => {
    const basisOf = (sifted: Sifted): string => {
      const relied = fields.map(({ column, position, trustsText, reading }) => {
        if (!trustsText || plan.respelled.has(position)) return [trustsText, reading];
        return dependsOnReading(column, sifted) && reading;
      });
      return JSON.stringify([plan.byKey, [...plan.respelled], relied]);
    };
    const pairing = JSON.stringify(fields.map(({ reading }) => reading));
    const isCurrent =
      last && last.sift === basisOf(last.remainder.sifted) && SIDES.every((side) => plan.watched[side].size === 0);
    if (last && isCurrent && (!last.remainder.sifted.loose || last.pairing === pairing)) return last.remainder;
    const sifted = last && isCurrent ? last.remainder.sifted : await siftAsPlanned(session, plan, fields);
    last = { sift: basisOf(sifted), pairing, remainder: await remainderOf(session, sifted, fields) };
    return last.remainder;
  };
}
