// The columns in which the scan cannot go by bytes alone, since the sides write their values differently.

import { both } from '../../../base/sides.ts';
import { fastParserFor } from '../../../values/fast-parsers.ts';
import { sameValuePattern } from '../../../values/same-value.ts';
import type { Field } from '../../field.ts';
import type { Input } from '../../input.ts';
import type { Plan } from '../../plan.ts';
import type { RespelledColumn } from './scan/job.ts';

function patternFor({ position, format, column }: Field, { firstCells }: Input): string | undefined {
  if (column.key) return undefined;
  const { master, compared } = both((side) => fastParserFor(firstCells[side][position] ?? [], format[side]));
  return master && compared && sameValuePattern({ master, compared });
}

export async function respelledColumns(plan: Plan): Promise<RespelledColumn[]> {
  const input = await plan.input();
  return plan.fields
    .filter(({ trustsText, position }) => !trustsText || input.reformatted.has(position))
    .map((field) => ({ place: field.position, trustsText: field.trustsText, sameValue: patternFor(field, input) }));
}
