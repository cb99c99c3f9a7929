// The columns in which the scan cannot go by bytes alone, since the sides write their values differently.

import { sameValuePattern } from '../../../values/same-value.ts';
import { fastParsersOf } from '../../field.ts';
import type { Plan } from '../../plan.ts';
import type { RespelledColumn } from './scan/job.ts';

export async function respelledColumns(plan: Plan): Promise<RespelledColumn[]> {
  const { reformatted, firstCells } = await plan.input();
  return plan.fields
    .filter(({ trustsText, position }) => !trustsText || reformatted.has(position))
    .map((field) => {
      const parsers = fastParsersOf(field, firstCells);
      return { place: field.position, trustsText: field.trustsText, sameValue: parsers && sameValuePattern(parsers) };
    });
}
