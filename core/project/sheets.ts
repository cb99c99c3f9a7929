// The names of sheets, and which sheets of a workbook a project accounts for.

import { SIDES, type Side } from '../base/sides.ts';
import { type Dataset, datasetOf } from './dataset.ts';
import { readToItsEnd } from './next-file.ts';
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
export function workbookUse(project: Definitions, { file }: Dataset): WorkbookUse {
  const sheetsIn = (pair: Pair): Dataset[] =>
    SIDES.map((side) => datasetOf(project, pair[side])).filter((one) => one.file === file && one.sheet !== undefined);
  const compares = ({ compared, tests }: Pair): boolean =>
    compared !== undefined && tests.some(({ enabled }) => enabled !== false);
  const using = project.pairs.filter((pair) => compares(pair) && sheetsIn(pair).length > 0);
  const read = using.flatMap(sheetsIn);
  return {
    pairs: using,
    sheets: read.flatMap(({ sheet }) => sheet ?? []),
    leaveOut: read.flatMap(({ wholeWorkbook, leaveOut = [] }) => (wholeWorkbook ? leaveOut : [])),
  };
}

/** What the verdicts of a pair over whole workbooks take from the project's other pairs. */
export function sheetsAccountedFor(project: Definitions, pair: Pair): string[][] {
  const whole = SIDES.map((side) => datasetOf(project, pair[side])).filter(({ wholeWorkbook }) => wholeWorkbook);
  return whole.flatMap((dataset) => {
    const { sheets, leaveOut } = workbookUse(project, dataset);
    return [sheets, leaveOut].map((names) => [...new Set(names)].sort());
  });
}

/** Gives every sheet of a whole workbook, on one side of a project, the file that one of them is being given. */
export function replaceWorkbook(draft: Definitions, side: Side, before: Dataset, after: Dataset): void {
  const { file } = before;
  if (!before.wholeWorkbook || !after.wholeWorkbook || after.file === undefined || after.file === file) return;
  for (const pair of draft.pairs) {
    const dataset = datasetOf(draft, pair[side]);
    if (!dataset.wholeWorkbook || dataset.file !== file) continue;
    dataset.file = after.file;
    readToItsEnd(dataset);
  }
}
