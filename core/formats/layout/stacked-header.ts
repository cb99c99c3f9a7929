// Headers of several lines, in text and in sheets whose cells are not merged.
import { must } from '../../base/errors.ts';
import type { Dataset } from '../../project/dataset.ts';
import type { LeftOut } from '../../sources/left-out.ts';
import type { Cells } from '../stage.ts';
import { extent, type Line } from './header.ts';
import { AS_LINES, digestOfRows, sampleOf } from './left-out-rows.ts';
import { filledCells, isFigure, isValue } from './shapes.ts';

/** The names of the columns, and the upper headings that are in none of them. */
export interface StackedNames {
  names: (string | undefined)[];
  unused: string[];
}

const hasRepeats = (names: readonly (string | null | undefined)[]): boolean => {
  const filled = names.filter(Boolean);
  return new Set(filled).size < filled.length;
};

const holdsValues = ({ cells }: Line): boolean => cells.some(isValue);

/** Each column's headings from the top down. */
function levelsOf(rows: readonly Cells[]): string[][] {
  const width = Math.max(...rows.map(({ length }) => length));
  return Array.from({ length: width }, (_, column) => filledCells(rows.map((cells) => cells[column] ?? null)));
}

/** The rows with each upper heading repeated over the names to its right, as a merged cell would cover them. */
function spreadOut(rows: readonly Cells[]): Cells[] {
  const lowest = rows.at(-1) ?? [];
  const spread = (cells: Cells): Cells => {
    let heading: string | null = null;
    return Array.from({ length: Math.max(cells.length, lowest.length) }, (_, column) => {
      const own = cells[column]?.trim() || null;
      heading = lowest[column] ? (own ?? heading) : null;
      return own ?? heading;
    });
  };
  return [...rows.slice(0, -1).map(spread), lowest];
}

/** Names made of all the lines, as `Net` over `Pay` makes `Net Pay`. If they repeat, upper headings are of groups. */
export function joinedNames(rows: readonly Cells[]): string[] {
  const joined = (some: readonly Cells[]): string[] => levelsOf(some).map((levels) => levels.join(' '));
  return hasRepeats(joined(rows)) ? joined(spreadOut(rows)) : joined(rows);
}

/** Under groups of columns, a column takes its lowest name, or, if those repeat, all of them: `Q1 Sales`. */
export function groupedNames(
  levels: readonly string[][],
  isNamed: (column: number) => boolean = () => true,
): StackedNames {
  const repeated = hasRepeats(levels.filter((_, column) => isNamed(column)).map((level) => level.at(-1)));
  return {
    unused: repeated ? [] : [...new Set(levels.flatMap((level) => level.slice(0, -1)))],
    names: levels.map((level) => (repeated ? level.join(' ') : level.at(-1))),
  };
}

/** How many headings of the upper line stand over two different names, each of which heads figures. */
function countGroups(upper: Line, lower: Line, records: readonly Line[]): number {
  if (lower.number !== upper.number + 1 || holdsValues(upper) || holdsValues(lower)) return 0;
  const headsFigures = (column: number): boolean => {
    const cells = filledCells(records.map((line) => line.cells[column] ?? null));
    return Boolean(lower.cells[column]) && 2 * cells.filter(isFigure).length > cells.length;
  };
  const startsGroup = (heading: string | null, column: number): boolean =>
    Boolean(heading) &&
    upper.cells[column - 1] !== heading &&
    (upper.cells[column + 1] ?? heading) === heading &&
    lower.cells[column] !== lower.cells[column + 1] &&
    headsFigures(column) &&
    headsFigures(column + 1);
  return upper.cells.filter(startsGroup).length;
}

/** Whether some column outside the groups has a different text in each line, as a name over a record's cell has. */
function hasNameOverCell({ cells: upper }: Line, { cells: lower }: Line): boolean {
  const isAlone = (heading: string, column: number): boolean =>
    upper[column - 1] !== heading && (upper[column + 1] ?? heading) !== heading;
  return upper.some((heading, column) => heading && isAlone(heading, column) && (lower[column] ?? heading) !== heading);
}

export interface StackedHeader extends StackedNames {
  lines: Line[];
}

/** `headerLines` lines that take in the one at `index`. Upper lines that are mostly blank were taken for titles. */
function givenLines(lines: readonly Line[], index: number, count: number, isTopGiven: boolean): Line[] {
  let top = index;
  const reachesRecords = (): boolean => lines.slice(index + 1, top + count).some(holdsValues);
  while (!isTopGiven && top > 0 && !lines[top]?.afterBlank && reachesRecords()) top--;
  const given = lines.slice(top, top + count);
  // A blank line among them is the header's last, and what follows it are records.
  const end = given.findIndex(({ afterBlank }, at) => at > 0 && afterBlank);
  return end < 0 ? given : given.slice(0, end);
}

/** The header that takes in the line at `index`, if it is set to have several lines or cannot be read in another way. */
export function stackedHeader(
  lines: readonly Line[],
  index: number,
  dataset: Dataset,
  isTopGiven: boolean,
): StackedHeader | undefined {
  const { headerLines } = dataset;
  if (headerLines === 1 || dataset.header === false) return undefined;
  if (headerLines) {
    const given = givenLines(lines, index, headerLines, isTopGiven);
    return { lines: given, names: joinedNames(given.map(({ cells }) => cells)), unused: [] };
  }
  const [before, found, next] = [lines[index - 1], lines[index], lines[index + 1]];
  if (!found) return undefined;
  let stack: Line[] | undefined;
  // One group may be only a name that repeats or is missing, over a first record with words for its figures.
  const leastGroups = next && hasNameOverCell(found, next) ? 2 : 1;
  if (next && countGroups(found, next, lines.slice(index + 2)) >= leastGroups) stack = [found, next];
  // A lone heading above the names is a title.
  else if (before && !isTopGiven && hasRepeats(found.cells) && countGroups(before, found, lines.slice(index + 1)) > 1)
    stack = [before, found];
  if (!stack) return undefined;
  const rows = stack.map(({ cells }) => cells.slice(0, extent(cells)));
  const named = groupedNames(levelsOf(spreadOut(rows)));
  if (hasRepeats(named.names)) return undefined;
  // pandas writes the names of its index on a line of their own.
  const last = lines[lines.indexOf(must(stack[1])) + 1];
  if (!last || last.afterBlank || holdsValues(last) || last.cells.some((text, column) => text && named.names[column]))
    return { lines: stack, ...named };
  return {
    ...named,
    lines: [...stack, last],
    names: named.names.map((name, column) => name || last.cells[column] || undefined),
  };
}

/** Headings above the columns' names. They may say what the figures are, as a year or a currency does. */
export function describeUpperHeadings(unused: string[], where: string, settings: Partial<Dataset>): LeftOut[] {
  if (unused.length === 0) return [];
  return [
    {
      kind: 'lines',
      part: 'headings',
      where,
      why: 'merged headings above the names of the columns',
      by: 'guess',
      sample: sampleOf([unused]),
      digest: digestOfRows([unused]),
      compare: { as: 'pair', settings: { ...settings, footerRows: 0, ...AS_LINES } },
    },
  ];
}
