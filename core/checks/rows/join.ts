import type { Session } from '../../base/session.ts';
import { type Both, both, SIDES } from '../../base/sides.ts';
import { leanFirst } from '../../values/lean.ts';
import { type Field, leanField } from './field.ts';
import { siftByRow } from './group-join.ts';
import { siftByKey } from './hash-join.ts';
import type { Sifted, SiftJob } from './join-job.ts';
import { planLanes, withTexts } from './join-layout.ts';
import { noteSurveyed, type Plan } from './plan.ts';
import { siftByLine } from './scan-keys.ts';

type Input = Pick<SiftJob, 'rows' | 'mostRows' | 'watched'>;

const mostRowsOf = (size: Both<number>): number => Math.ceil(1.5 * (size.master + size.compared)) + 100_000;

function jobOf(session: Session, plan: Plan, fields: readonly Field[], input: Input): SiftJob {
  const { request, keepEqual, pack, respelled, firstCells } = plan;
  const marksNulls = SIDES.some((side) => !request.sources[side].spelling.emptyIsNull);
  const rows = both((side) => withTexts(fields, side, input.rows[side]));
  return {
    ...input,
    rows,
    session,
    fields,
    keepEqual,
    lanes: planLanes(fields, { pack, respelled, marksNulls, firstCells }),
  };
}

async function siftCells(session: Session, plan: Plan, fields: readonly Field[], input: Input): Promise<Sifted> {
  const sifted = await leanFirst((lean) => {
    const read = fields.map((field) => leanField(field, lean));
    return (plan.byKey ? siftByKey : siftByRow)(jobOf(session, plan, read, input));
  });
  if (typeof sifted !== 'string') return sifted;
  plan[sifted === 'pack-spoiled' ? 'pack' : 'byKey'] = false;
  return siftCells(session, plan, fields, input);
}

async function siftLinesFirst(session: Session, plan: Plan, fields: readonly Field[], input: Input): Promise<Sifted> {
  if (plan.lines && fields.every(({ trustsText }) => trustsText)) {
    const sifted = await siftByLine(jobOf(session, plan, fields, input), plan.lines, ({ rest, left }) =>
      siftCells(session, plan, fields, { rows: rest, mostRows: mostRowsOf(left), watched: both(() => new Map()) }),
    );
    if (sifted) return sifted;
    plan.lines = undefined;
  }
  return siftCells(session, plan, fields, input);
}

/** Sifts by the quickest route that the data allows, and notes in the plan what was learned on the way. */
export async function siftAsPlanned(session: Session, plan: Plan, fields: readonly Field[]): Promise<Sifted> {
  const sifted = await siftLinesFirst(session, plan, fields, {
    rows: plan.rows,
    mostRows: mostRowsOf(plan.size),
    watched: both((side) => new Map([...plan.watched[side]].map((index) => [index, plan.clues[side][index] ?? 0]))),
  });
  for (const side of SIDES) {
    for (const index of plan.watched[side]) noteSurveyed(plan, side, index, sifted.clues[side]);
    plan.watched[side].clear();
  }
  return sifted;
}
