import { type Both, otherSide, SIDES } from '../base/sides.ts';
import type { Reading, SourceType } from './reading.ts';

/** How the numbers of two columns are taken when they are compared with each other. */
export function floatsOf(columns: Both<{ type: SourceType; spreadsheet?: boolean }>): Reading['floats'] {
  if (SIDES.some((side) => columns[side].type === 'double' && columns[otherSide(side)].spreadsheet)) return 'excel';
  return (columns.master.type === 'real') === (columns.compared.type === 'real') ? 'shortest' : 'real';
}
