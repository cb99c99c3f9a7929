// The columns in which the scan cannot go by bytes alone, since the sides write their values differently.

import { both, SIDES } from '../../../base/sides.ts';
import { sameValuePattern, sameValueWithoutNewHints } from '../../../values/same-value.ts';
import { fastParsersOf } from '../../field.ts';
import type { Plan } from '../../plan.ts';
import type { RespelledColumn } from './scan/job.ts';

export async function respelledColumns(plan: Plan): Promise<RespelledColumn[]> {
  const { reformatted, firstCells } = await plan.input();
  return plan.fields
    .filter(({ trustsText, position }) => !trustsText || reformatted.has(position))
    .map((field) => {
      const parsers = fastParsersOf(field, firstCells);
      const known = both((side) => plan.hints.found[side][field.column.index[side]] ?? 0);
      const cells = SIDES.flatMap((side) => firstCells[side][field.position] ?? []);
      const withKnownHints = parsers && sameValueWithoutNewHints(parsers, known, cells);
      return {
        place: field.position,
        trustsText: field.trustsText,
        sameValue: withKnownHints ?? (parsers && sameValuePattern(parsers)),
        hasKnownHints: withKnownHints !== undefined,
      };
    });
}
