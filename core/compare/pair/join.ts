// Joins the rows by the quickest method that the data allows, and falls back to a plainer one if that gives up.

import { both, SIDES } from '../../base/sides.ts';
import { commonFormsFirst } from '../../values/forms.ts';
import { withForms } from '../field.ts';
import type { HintScan } from '../hints.ts';
import type { Input } from '../input.ts';
import type { Plan } from '../plan.ts';
import { groupJoin } from './group-join.ts';
import { hashJoin } from './hash-join.ts';
import type { Fallback, Joined } from './join-job.ts';
import { type JoinLayout, planLayout, withTexts } from './join-layout.ts';

const JOINS = { hash: hashJoin, group: groupJoin };

export type JoinMethod = keyof typeof JOINS;

export interface JoinRoute {
  /** Both are missing if a prefilter left nothing to join. */
  joinMethod?: JoinMethod;
  layout?: JoinLayout;
  /** Why earlier tries gave up, in order. */
  fallbacks: readonly Fallback[];
}

/** A group join of rows that are not packed never gives up, so there are three tries at most. */
export async function joinRows(
  plan: Plan,
  input: Input,
  scans: readonly HintScan[],
  fallbacks: readonly Fallback[],
): Promise<Joined & { route: JoinRoute }> {
  const joinMethod = fallbacks.some((reason) => reason !== 'marker-in-cell') ? 'group' : input.joinMethod;
  // Beside typed columns, as in Parquet, packing the text costs more than it saves.
  const isAllText = plan.fields.every(({ source }) => !source.master.storage && !source.compared.storage);
  const pack = isAllText && !input.isTiny && !fallbacks.includes('marker-in-cell');
  const marksNulls = SIDES.some((side) => !plan.sources[side].sourceFormat.emptyIsNull);
  const sourceRows = await input.rows();
  const rows = both((side) => withTexts(plan.fields, side, sourceRows[side]));

  const { layout, result } = await commonFormsFirst(async (forms) => {
    const fields = plan.fields.map((field) => withForms(field, forms));
    const layout = planLayout(fields, input, { pack, marksNulls });
    const { size, keepEqual, numbered } = input;
    const job = { session: plan.session, rows, size, numbered, fields, layout, keepEqual, scans };
    return { layout, result: await JOINS[joinMethod](job) };
  });
  if (typeof result === 'string') return joinRows(plan, input, scans, [...fallbacks, result]);
  return { ...result, route: { joinMethod, layout, fallbacks } };
}
