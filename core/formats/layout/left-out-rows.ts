// Describes rows that are outside the table: which are prose, which are labels with values, and which may be data.
import { createHash } from 'node:crypto';
import type { Dataset } from '../../project/dataset.ts';
import type { LeftOut, LeftOutKind } from '../../sources/left-out.ts';
import type { Cells } from '../stage.ts';
import { extent, type Line } from './header.ts';
import { alternates, endsInColon, isHeaderOfTwo, isUsualLabel, labelsOf, partsOf } from './labels.ts';
import { tellsPrintTime, withoutPrintTime } from './print-time.ts';
import { filledCells, headsFigures, isFigure } from './shapes.ts';

/** Where some rows are, and how they came to be left out. */
export interface Region extends Pick<LeftOut, 'part' | 'by'> {
  /** Such as `above the table`. */
  position: string;
  /** Words for the rows from one number to another. */
  where(first: number, last: number): string;
  compare?(first: number, last: number, kind: LeftOutKind): LeftOut['compare'];
  /** Prose here may as well be entries of the table, since nothing shows where that starts or ends. */
  mayBeEntries?: boolean;
  /** Titles are often a few words long, but notes are sentences. So below a table, any short line may be an entry. */
  isBelowTable?: boolean;
  /** Whether a row is like the table's records, so that it may be one that has lost or gained a cell. */
  mayBeRecord?(cells: Cells): boolean;
}

/** For a pair over lines that are no table. They have no header, and any row below could pass for one more of them. */
export const AS_LINES: Dataset = { header: false, leaveOut: ['cut-off'] };

const SAMPLE = { rows: 5, cells: 12, characters: 100 };
/** More rows than any titles or cover sheet has. Past this many they are data, and are digested without being held. */
const MOST_DESCRIBED = 60;
/** More rows of two cells than a block of labels has, unless they end in colons. */
const MOST_LABELS = 12;
/** This many lines of a few words each, one under another, may be a list. */
const LEAST_LIST_LINES = 4;

/** Whether a line has too few words to be a sentence, and so may be an entry of a list. */
export const isShortLine = (text: string): boolean => text.split(/\s+/).length <= 3;

const YEAR_OR_DATE = /^(19|20)\d\d($|[-/]|\.\d\d?\.)|[-/. ](19|20)\d\d($|\s)/;

/** A figure other than a year or a date, which titles often have. */
const isAmount = (text = ''): boolean => isFigure(text) && !YEAR_OR_DATE.test(text);

const NOUNS: Partial<Record<LeftOutKind, string>> = {
  prose: 'text',
  labels: 'labels with values',
  lines: 'text that may be entries of a list',
  data: 'what looks like a table or records',
};

export function sampleOf(rows: readonly Cells[]): LeftOut['sample'] {
  const shown = (text: string | null): string | null => text?.slice(0, SAMPLE.characters).toWellFormed() ?? null;
  return rows.slice(0, SAMPLE.rows).map((cells) => Array.from(cells.slice(0, SAMPLE.cells), shown));
}

/** A digest of rows. Empty cells at the end of a row do not count. */
export class RowDigest {
  readonly #hash = createHash('sha256');

  add(cells: Cells): this {
    this.#hash.update(JSON.stringify(cells.slice(0, extent(cells))));
    return this;
  }

  finish(): string {
    return this.#hash.copy().digest('hex').slice(0, 32);
  }
}

export function digestOfRows(rows: readonly Cells[]): string {
  return rows.reduce((digest, cells) => digest.add(cells), new RowDigest()).finish();
}

/** `line 3` or `rows 1–4`. */
export function spanOf(unit: 'line' | 'row'): Region['where'] {
  return (first, last) => (first === last ? `${unit} ${first}` : `${unit}s ${first}–${last}`);
}

interface Row extends Line {
  parts: string[];
}

/** Runs of rows with no blank row between them. */
function blocksOf(rows: readonly Row[]): Row[][] {
  const blocks: Row[][] = [];
  for (const row of rows) {
    const block = blocks.at(-1);
    if (block && !row.afterBlank) block.push(row);
    else blocks.push([row]);
  }
  return blocks;
}

/** Whether rows of several cells, which start a block or follow its headings, are a table and not labels. */
function isTable(rows: readonly Row[]): boolean {
  const unmarked = rows.filter(({ parts }) => parts.length > 1 && !endsInColon(parts[0]));
  const [first] = unmarked;
  if (!first) return false;
  if (unmarked.length > MOST_LABELS || unmarked.some(({ parts }) => isFigure(parts[0]))) return true;
  const wide = unmarked.filter(({ parts }) => parts.length > 2 && !tellsPrintTime(parts.join(' ')));
  const startsWithNames = !first.parts.some(isFigure);
  if (wide.length > 1) return startsWithNames || !wide.every(({ parts }) => alternates(parts));
  if (unmarked.some(({ parts }) => isUsualLabel(parts))) return false;
  const cells = unmarked.map(({ parts }) => parts);
  return (isHeaderOfTwo(first.parts) && cells.length > 1) || (startsWithNames && headsFigures(cells, 2));
}

/** The kind of a block in which every row has one cell. */
function kindOfColumn(block: readonly Row[], region: Region): LeftOutKind {
  const texts = block.flatMap(({ parts }) => parts);
  const isCode = (text: string): boolean => /^\S*\d\S*$/.test(text);
  const entries = texts.filter((text) => isFigure(text) || isCode(text));
  if (entries.length > 1) return 'data';
  const hasAmount = entries.some(isAmount);
  const short = texts.filter(isShortLine);
  const mayBeList = short.length >= (region.isBelowTable ? 1 : LEAST_LIST_LINES);
  return region.mayBeEntries || hasAmount || mayBeList ? 'lines' : 'prose';
}

/** The kind of rows that start with one of several cells. */
function kindOfRows(rows: readonly Row[], region: Region): LeftOutKind {
  const unmarked = rows.filter(({ parts }) => parts.length > 1 && !isUsualLabel(parts));
  if (isTable(rows) || unmarked.some(({ cells }) => region.mayBeRecord?.(cells))) return 'data';
  // Names with amounts, none of them a usual label, may as well be a table that has no header.
  const areAmounts = rows.length > 1 && rows.every(({ parts }) => isAmount(parts[1]));
  return (region.mayBeEntries || areAmounts) && unmarked.length === rows.length ? 'lines' : 'labels';
}

/** Splits a block into its headings, which have one cell each, and the labels or the table under them. */
function sortBlock(block: Row[], region: Region): [LeftOutKind, Row[]][] {
  const start = block.findIndex(({ parts }) => parts.length > 1);
  if (start < 0) return [[kindOfColumn(block, region), block]];
  const headings = block.slice(0, start);
  const body = block.slice(start);
  return [
    [kindOfColumn(headings, region), headings],
    [kindOfRows(body, region), body],
  ];
}

/** A row without the time when the file was printed. */
function lastingCells(cells: Cells): Cells {
  const text = filledCells(cells).join(' ');
  return tellsPrintTime(text) ? [withoutPrintTime(text)] : cells;
}

function described(kind: LeftOutKind, rows: readonly Line[], region: Region, last = rows.at(-1)?.number ?? 0): LeftOut {
  const first = rows[0]?.number ?? 0;
  const cells = rows.map((row) => row.cells);
  const lasting = kind === 'lines' ? cells.map(lastingCells).filter((row) => row.some(Boolean)) : cells;
  return {
    kind,
    part: region.part,
    where: region.where(first, last),
    why: `${NOUNS[kind]} ${region.position}`,
    by: region.by,
    sample: sampleOf(cells),
    digest: digestOfRows(lasting),
    compare: region.compare?.(first, last, kind),
  };
}

/** Takes the rows of a region as they are read, in memory that does not grow with them. */
export class LeftOutRows {
  readonly #region: Region;
  readonly #first: Line[] = [];
  readonly #digest = new RowDigest();
  #count = 0;
  #last = 0;

  constructor(region: Region) {
    this.#region = region;
  }

  add(line: Line): void {
    if (this.#count++ < MOST_DESCRIBED) this.#first.push(line);
    this.#digest.add(line.cells);
    this.#last = line.number;
  }

  /** An entry for each block of prose, labels or data among the rows. */
  finish(): LeftOut[] {
    const region = this.#region;
    if (this.#count > MOST_DESCRIBED) {
      return [{ ...described('data', this.#first, region, this.#last), digest: this.#digest.finish() }];
    }
    const rows = this.#first.map((line) => ({ ...line, parts: partsOf(filledCells(line.cells)) }));
    const sorted = blocksOf(rows.filter(({ parts }) => parts.length > 0)).flatMap((block) => sortBlock(block, region));
    return sorted
      .filter(([, some]) => some.length > 0)
      .map(([kind, some]) => {
        const hasLabels = kind !== 'data' && some.some(({ parts }) => parts.length > 1);
        const labels = hasLabels ? some.flatMap(({ parts }) => labelsOf(parts)) : undefined;
        return { ...described(kind, some, region), labels };
      });
  }
}

export function describeRows(lines: readonly Line[], region: Region): LeftOut[] {
  const rows = new LeftOutRows(region);
  for (const line of lines) rows.add(line);
  return rows.finish();
}
