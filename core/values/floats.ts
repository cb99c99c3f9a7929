// Which digits of a binary float count depends on what it is compared with.

import { type Both, otherSide, SIDES } from '../base/sides.ts';
import type { CellFormat, SourceType } from './cell-format.ts';

/** How the numbers of two columns are taken when they are compared with each other. */
export function floatsOf(columns: Both<{ type: SourceType; spreadsheet?: boolean }>): CellFormat['floats'] {
  const facingSheet = SIDES.filter((side) => columns[otherSide(side)].spreadsheet).map((side) => columns[side]);
  if (facingSheet.some(({ type }) => type === 'double')) return 'excel';
  if (facingSheet.some(({ type, spreadsheet }) => type === 'untyped' && !spreadsheet)) return 'excelText';
  return (columns.master.type === 'real') === (columns.compared.type === 'real') ? 'shortest' : 'real';
}
