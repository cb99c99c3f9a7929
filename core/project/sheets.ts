// The names of sheets, and which sheets of a workbook a project accounts for.
import { SIDES } from '../base/sides.ts';
import type { Dataset, DatasetRef } from './dataset.ts';
import type { Pair, Project } from './project.ts';

const PART_PREFIX = 'sheet:';

/** The name by which `leaveOut` knows a sheet. */
export const sheetPart = (sheet: string): string => PART_PREFIX + sheet;

/** The sheet that a left-out part is, if it is one. */
export function sheetOfPart(part: string): string | undefined {
  return part.startsWith(PART_PREFIX) ? part.slice(PART_PREFIX.length) : undefined;
}

/** The sheet, table or array that a name means: the same one, or the only one that is so but for case and outer spaces. */
export function nameMeant(names: readonly string[], wanted: string): string | undefined {
  if (names.includes(wanted)) return wanted;
  const loosely = (name: string): string => name.trim().toLowerCase();
  const alike = names.filter((name) => loosely(name) === loosely(wanted));
  return alike.length === 1 ? alike[0] : undefined;
}

type Definitions = Pick<Project, 'pairs' | 'datasets'>;

export interface WorkbookUse {
  /** The pairs that compare a named sheet of the workbook, in the project's order. */
  pairs: Pair[];
  /** Those sheets, as the pairs name them. */
  sheets: string[];
  /** What is left out on purpose, wherever the workbook is compared as a whole. */
  leaveOut: string[];
}

/** What a project's pairs do with the file that a dataset reads. A pair whose tests are all off compares nothing. */
export function workbookUse({ pairs, datasets }: Definitions, { file }: Dataset): WorkbookUse {
  const resolved = (ref: DatasetRef | undefined): Dataset => (typeof ref === 'string' ? datasets?.[ref] : ref) ?? {};
  const sheetsIn = (pair: Pair): Dataset[] =>
    SIDES.map((side) => resolved(pair[side])).filter((one) => one.file === file && one.sheet !== undefined);
  const compares = ({ compared, tests }: Pair): boolean =>
    compared !== undefined && tests.some(({ enabled }) => enabled !== false);
  const using = pairs.filter((pair) => compares(pair) && sheetsIn(pair).length > 0);
  const read = using.flatMap(sheetsIn);
  return {
    pairs: using,
    sheets: read.flatMap(({ sheet }) => sheet ?? []),
    leaveOut: read.flatMap(({ wholeWorkbook, leaveOut = [] }) => (wholeWorkbook ? leaveOut : [])),
  };
}
