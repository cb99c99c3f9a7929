// Finds the header and the columns of text that is lined up: under a rule as in a spool or a list, or by spaces alone.
import { TieoutError } from '../../base/errors.ts';
import type { Dataset } from '../../project/dataset.ts';
import type { Head } from '../delimited/layout.ts';
import { findHeader, HEAD_ROWS, type Line } from '../layout/header.ts';
import { filledCells, headsFigures, isFigure, isValue } from '../layout/shapes.ts';
import type { FileRequest } from '../table.ts';
import { byDashes, byGaps, bySeparator, byWidths, type Cutter } from './cutters.ts';
import { isClientMessage, isRule, LineSplitter, looseCells, rowCountIn, type TextLine } from './lines.ts';

export interface FixedLayout {
  cutter: Cutter;
  /** The lines of the header, or the first record if there is none. */
  heading: TextLine[];
  /** The line that is drawn under the header. */
  rule?: string;
  above: TextLine[];
  /** The first lines under the heading. */
  below: TextLine[];
}

/** How far down the header may be. */
const MOST_LINES_ABOVE = 60;
const MOST_TITLE_LINES = 6;
/** The share of the first lines under a rule that must fit its columns. The rest may be the titles of pages. */
const LEAST_FIT = 0.6;

export const asLine = (line: TextLine): Line => ({ ...line, cells: looseCells(line.text) });

const mayBeRow = ({ text }: TextLine): boolean =>
  !isRule(text) && !isClientMessage(text) && rowCountIn(text) === undefined;

/** The first filled lines of a file. */
export function headLines({ text, whole }: Head, label: string, firstLine = 1): TextLine[] {
  const lines: TextLine[] = [];
  const splitter = new LineSplitter(label, (line) => lines.push(line));
  const isFull = (): boolean => (lines.at(-HEAD_ROWS)?.number ?? 0) >= firstLine;
  for (let at = 0, step = 4096; at < text.length && !isFull(); at += step, step *= 2)
    splitter.push(text.slice(at, at + step));
  if (whole && !isFull()) splitter.end();
  return lines;
}

/** The lines that follow one another from the first on, up to a blank line, a rule or a message. */
function firstBlock(lines: readonly TextLine[]): string[] {
  const end = lines.findIndex((line, index) => !mayBeRow(line) || (index > 0 && line.afterBlank));
  return lines.slice(0, end < 0 ? undefined : end).map(({ text }) => text);
}

/** The columns that a header and the rule under it show. */
function cutterUnder(header: string, rule: string, below: readonly TextLine[]): Cutter | undefined {
  const separator = header.includes('|') ? '|' : /-([,;\t])-/.exec(rule)?.[1];
  if (separator) {
    const cutter = bySeparator(header, separator);
    // Delimited text may have dashes for a first record, and quotes that only its own reader understands.
    const isQuoted = below.some(({ text }) => text.startsWith('"') || text.includes(`${separator}"`));
    return cutter.isFramed || (rule.length >= header.length && !isQuoted) ? cutter : undefined;
  }
  const rows = firstBlock(below);
  if (/^ *[-=]+( +[-=]+)+$/.test(rule)) {
    // sqlcmd can leave out the padding, and draws the rule as wide as the names then.
    const isUnpadded = rule === header.replace(/\S/g, '-') && !rows.every(byDashes(rule).cut);
    return isUnpadded ? bySeparator(header, ' ') : byDashes(rule);
  }
  if (!/^ *[-=]+$/.test(rule) || below.some(({ text }) => isRule(text) && text !== rule)) return undefined;
  // The top of a frame has a title above it.
  if (rows[0]?.includes('|')) return undefined;
  if (looseCells(header).length > 1) {
    const cutter = byGaps(header, rows);
    const [first = ''] = rows;
    return looseCells(first).length > 1 && !first.includes('\t') && !/[,;\t]/.test(header) ? cutter : undefined;
  }
  // One column. A title that is underlined looks the same, but has no count after it and is as long as its rule.
  const isCounted = below.some(({ text }) => rowCountIn(text) === rows.length);
  const isUnderRule = ({ text }: TextLine): boolean => text.length <= rule.length && !/[,;\t]/.test(text);
  const isPadded = header.trim().length < rule.length && rows.length > 0 && below.filter(mayBeRow).every(isUnderRule);
  return isCounted || isPadded ? byDashes(rule) : undefined;
}

/** The lines of a header that ends at `index`. Those above it belong to it if they are names in the same columns. */
function headingUpTo(lines: readonly TextLine[], index: number, cutter: Cutter): TextLine[] {
  const isUpperLine = (line: TextLine | undefined): boolean => {
    const cells = line && mayBeRow(line) ? cutter.cut(line.text) : undefined;
    const names = filledCells(cells ?? []);
    return names.length > (cutter.isFramed ? 0 : 1) && !names.some((name) => isFigure(name) || name.includes(':'));
  };
  let top = index;
  while (!lines[top]?.afterBlank && isUpperLine(lines[top - 1])) top--;
  // Names on several lines are set apart from what is above them, which a title need not be.
  const before = lines[top - 1];
  const isSetApart = cutter.isFramed ? before && isRule(before.text) : lines[top]?.afterBlank;
  return lines.slice(isSetApart ? top : index, index + 1);
}

/** A client whose lines are too short for the columns prints the rest of the header, and of each row, underneath. */
function refuseWrapped({ rule, below: [next, second] }: FixedLayout, label: string): void {
  if (!next || !second || next.afterBlank || !isRule(second.text) || second.text === rule) return;
  if (/[|+]/.test(second.text) || looseCells(next.text).some(isFigure)) return;
  const advice = 'Spool it again with wider lines, as with SET LINESIZE 32767.';
  throw new TieoutError('source', `${label}, line ${next.number}: each row runs over several lines. ${advice}`, {
    setting: 'file',
  });
}

/** Whether the lines are only a box or a block of titles, above what is mostly delimited text. */
function headsDelimitedText({ cutter, below }: FixedLayout): boolean {
  const isDelimited = ({ text }: TextLine): boolean =>
    /[,;\t|]/.test(text) && !text.includes('  ') && filledCells(cutter.cut(text) ?? []).length < 2;
  const rows = below.filter(mayBeRow);
  return 2 * rows.filter(isDelimited).length > rows.length;
}

/** Whether the line over a rule is a record of a table that began above it, as over the rule before a total. */
function isAmongRecords(earlier: readonly TextLine[], line: TextLine, { cutter, below }: FixedLayout): boolean {
  const cells = cutter.cut(line.text) ?? [];
  const isAlike = (other: TextLine): boolean =>
    mayBeRow(other) && filledCells(cutter.cut(other.text) ?? []).length >= Math.min(cells.length, 2);
  if (cutter.isFramed || below.some(({ text }) => rowCountIn(text) !== undefined)) return false;
  if (cells.some(isValue)) return earlier.some(isAlike);
  // A title may fall into columns that are told by position alone.
  const mayBeTitle = cutter.widths !== undefined && cells.length > 1;
  return !mayBeTitle && !line.afterBlank && earlier.slice(-1).some(isAlike);
}

/** The table under a rule. Of several, it is the one with the most rows among the first lines. */
function ruledLayout(
  lines: readonly TextLine[],
  start: number,
  { label, dataset }: FileRequest,
): FixedLayout | undefined {
  let best: { layout: FixedLayout; score: number } | undefined;
  for (let index = start; index < start + MOST_LINES_ABOVE; index++) {
    const [header, rule] = [lines[index], lines[index + 1]];
    if (!header || !rule || rule.afterBlank || !mayBeRow(header) || !isRule(rule.text)) continue;
    const below = lines.slice(index + 2, index + HEAD_ROWS);
    const cutter = cutterUnder(header.text, rule.text, below);
    if (!cutter?.cut(header.text)) continue;
    const heading = headingUpTo(lines, index, cutter);
    const layout = { cutter, heading, rule: rule.text, above: lines.slice(0, index + 1 - heading.length), below };
    if (!dataset.headerLines && isAmongRecords(lines.slice(start, index), header, layout)) continue;
    if (!best && !/[|,;]/.test(header.text)) refuseWrapped(layout, label);
    const rows = below.filter(mayBeRow);
    const fitting = rows.filter(({ text }) => cutter.cut(text)).length;
    const isCertain = cutter.isFramed || fitting >= LEAST_FIT * rows.length || firstBlock(below).every(cutter.cut);
    const isWide = (cutter.cut(header.text)?.length ?? 0) > 1 || !best;
    if (isCertain && !headsDelimitedText(layout) && isWide && fitting > (best?.score ?? -1))
      best = { layout, score: fitting };
  }
  return best?.layout;
}

/** Columns with nothing but spaces between them, from the line at `index` on. */
function spacedFrom(
  lines: readonly TextLine[],
  index: number,
  { header = true, headerLines = 1 }: Dataset,
): FixedLayout {
  const end = index + (header ? headerLines : 1);
  const [heading, below] = [lines.slice(index, end), lines.slice(end, end + HEAD_ROWS)];
  const cutter = header
    ? byGaps(heading.at(-1)?.text, firstBlock(below))
    : byGaps(undefined, firstBlock([...heading, ...below]));
  return { cutter, heading, below, above: lines.slice(0, index) };
}

/** The ways to read spaced text, the likeliest first. The titles of a report are often as wide as its table. */
function spacedLayouts(lines: readonly TextLine[], start: number, dataset: Dataset): FixedLayout[] {
  const rows = lines.slice(start, start + HEAD_ROWS).filter(mayBeRow);
  const isGiven = dataset.headerRow !== undefined || dataset.header === false;
  const found = rows[isGiven ? 0 : findHeader(rows.map(asLine))];
  const secondBlock = isGiven ? undefined : rows.slice(1, MOST_TITLE_LINES + 1).find(({ afterBlank }) => afterBlank);
  return [found, secondBlock].flatMap((first) => (first ? spacedFrom(lines, lines.indexOf(first), dataset) : []));
}

/** Whether spaces alone are beyond doubt what sets columns apart: names with no delimiter among them, over figures. */
function isClearlySpaced(layout: FixedLayout): boolean {
  const { cutter, heading, below } = layout;
  const header = heading.at(-1)?.text ?? '';
  if (/[,;|\t"]/.test(header) || looseCells(header).length < 2 || headsDelimitedText(layout)) return false;
  const [names = [], ...rows] = [header, ...firstBlock(below)].map((text) => cutter.cut(text) ?? []);
  // A first column with nothing in it has lost its cells to the second, which they touch.
  return filledCells(names).length > 1 && rows.some(([first]) => first) && headsFigures([names, ...rows], 2);
}

/** With no header, a rule still shows the columns, but the lines above it that fit them are records. */
function fromFirstRecord(lines: readonly TextLine[], start: number, layout: FixedLayout): FixedLayout {
  const first = lines.findIndex((line, index) => index >= start && mayBeRow(line) && layout.cutter.cut(line.text));
  if (first < 0) return layout;
  const below = lines.slice(first + 1, first + 1 + HEAD_ROWS);
  return { ...layout, above: lines.slice(0, first), heading: lines.slice(first, first + 1), below };
}

/** The layout of text that is set to be fixed-width, or is plainly so. Otherwise nothing. */
export function findFixedLayout(head: Head, file: FileRequest): FixedLayout | undefined {
  const { format, widths, header, headerRow = 1, headerLines } = file.dataset;
  const isSet = format === 'fixed' || widths !== undefined;
  const lines = headLines(head, file.label, headerRow);
  const start = lines.findIndex(({ number }) => number >= headerRow);
  if (start < 0) return undefined;
  let layout = ruledLayout(lines, start, file);
  if (layout && header === false) {
    layout = fromFirstRecord(lines, start, widths ? { ...layout, cutter: byWidths(widths) } : layout);
  } else if (layout && headerLines) {
    const upToRule = [...layout.above, ...layout.heading];
    layout = { ...layout, above: upToRule.slice(0, -headerLines), heading: upToRule.slice(-headerLines) };
  }
  const mayBeSpaced = lines
    .slice(start, start + MOST_LINES_ABOVE)
    .some(({ text }) => /^[^,;|\t]+$/.test(text) && text.includes('  '));
  if (!layout && (isSet || mayBeSpaced)) {
    const spaced = spacedLayouts(lines, start, file.dataset);
    layout = spaced.find(isClearlySpaced) ?? (isSet ? spaced[0] : undefined);
  }
  return layout && widths ? { ...layout, cutter: byWidths(widths) } : layout;
}
