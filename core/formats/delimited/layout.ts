import { must, TieoutError } from '../../base/errors.ts';
import { uniqueNames } from '../../sources/column-names.ts';
import type { LeftOut } from '../../sources/left-out.ts';
import { extent, findHeader, HEAD_ROWS, type Line, margin } from '../layout/header.ts';
import { type RepeatableHeader, repeatableHeader } from '../layout/header-repeats.ts';
import { AS_LINES, type Region, spanOf } from '../layout/left-out-rows.ts';
import { describeUpperHeadings, type StackedHeader, stackedHeader } from '../layout/stacked-header.ts';
import { describeTitles } from '../layout/titles.ts';
import { checkLimit, LIMITS } from '../limits.ts';
import type { FileRequest } from '../table.ts';
import type { FileText } from '../text.ts';
import { type Dialect, Parser } from './parser.ts';

/** Where the table is in a file of delimited text, and how it is written. */
export interface Layout extends Dialect {
  /** The last line of the header, or of the first row if there is none. */
  headerRow: number;
  /** The header's first line and its number of lines, as the dataset's settings give them. */
  headerPlace: { headerRow: number; headerLines?: number };
  header: boolean;
  names: string[];
  /** The header's cells as they were written; none if there is no header. */
  headings: string[];
  /** Empty columns to the left of the table. */
  margin: number;
  /** Cells are written as `="007"`, so that Excel keeps them as text. */
  formulas: boolean;
  repeatable?: RepeatableHeader;
  /** What stands above the table. */
  titles: LeftOut[];
}

/** The name of a row's field, counted with the margin. */
export function nameOfField({ names, margin }: Layout, field: number): string {
  return names[field - margin] ?? `column ${field + 1}`;
}

export interface Head {
  text: string;
  /** The text is the whole file. */
  whole: boolean;
  /** The file starts with a byte order mark, which is not in the text. */
  isMarked?: boolean;
}

/** In order of preference: a comma is the likeliest to be in a file that it does not separate. */
const DELIMITERS = ['\t', ';', '|', ','];
/** Those of older systems, Hive's Ctrl-A among them. One counts only if every row fits it. */
const RARE_DELIMITERS = ['\x01', '\x1f', '~', '^', '¦'];
const SEP_LINE = /^"?sep=(.)"?[\t;|,]*(?:\r|\n|$)/i;
export const TEXT_FORMULA = /^="([^"]*)"$/;
const HEAD_CHARACTERS = 64 * 1024;

/** The start of a file: at least a few lines past `firstLine`, however long they are. */
export async function readHead(file: FileRequest, content: FileText): Promise<Head> {
  let text = '';
  let lines = 0;
  for await (const chunk of content.chunks()) {
    const isEnough = text.length >= HEAD_CHARACTERS && lines >= (file.dataset.headerRow ?? 1) + 20;
    if (isEnough || text.length > LIMITS.record.most) return { text, whole: false, isMarked: content.isMarked };
    text += chunk;
    lines += chunk.split(/\r\n?|\n/, 1000).length - 1;
  }
  return { text, whole: true, isMarked: content.isMarked };
}

interface Trial {
  dialect: Dialect;
  /** The rows from the header down. */
  lines: Line[];
  /** A header of several lines, of which `lines` has only the last. */
  stacked?: StackedHeader;
  /** The rows above the header, unless a setting skipped them. */
  above: Line[];
  /** The share of those rows that fit the header. */
  fit: number;
  fault?: unknown;
}

function parseHead(head: Head, dialect: Dialect, label: string, firstLine: number): Pick<Trial, 'lines' | 'fault'> {
  const lines: Line[] = [];
  const parser = new Parser(dialect, label, firstLine, (line) => lines.push(line));
  try {
    for (let at = 0, step = 4096; at < head.text.length && lines.length < HEAD_ROWS; at += step, step *= 2) {
      parser.push(head.text.slice(at, at + step));
    }
    if (head.whole && lines.length < HEAD_ROWS) parser.end();
    return { lines: lines.slice(0, HEAD_ROWS) };
  } catch (fault) {
    return { lines, fault };
  }
}

function tryDialect(head: Head, dialect: Dialect, file: FileRequest, firstLine: number): Trial {
  const { headerRow, lastRow = Number.POSITIVE_INFINITY, header, escape: escaping, footerRows } = file.dataset;
  const { lines: all, fault } = parseHead(head, dialect, file.label, firstLine);
  const parsed = all.filter(({ number }) => number <= lastRow);
  if (fault instanceof TieoutError && fault.remedy?.setting === 'escape' && !escaping) {
    return tryDialect(head, { ...dialect, escape: '\\' }, file, firstLine);
  }
  const body =
    footerRows && parsed.length < HEAD_ROWS ? parsed.slice(0, Math.max(parsed.length - footerRows, 1)) : parsed;
  const found = headerRow || header === false ? 0 : findHeader(body);
  const stacked = stackedHeader(body, found, file.dataset, headerRow !== undefined);
  const top = stacked ? body.indexOf(must(stacked.lines[0])) : found;
  const lines = body.slice(top + (stacked?.lines.length ?? 1) - 1);
  const above = body.slice(0, top);
  const [first] = lines;
  if (!first || first.cells.length < 2) return { dialect, lines, above, stacked, fault, fit: 0 };
  const [least, most] = [extent(first.cells), first.cells.length];
  const fitting = lines.filter(({ cells }) => cells.length >= least && extent(cells) <= most).length;
  const fit = fitting / (lines.length + (fault ? 1 : 0));
  // A single column in which some cells hold this character also looks like titles above a table.
  const titles = above.length;
  const setApart = first.number - firstLine > titles;
  const prose = first.cells.slice(1).every((text) => text?.startsWith(' '));
  const doubtful = titles > 0 && !setApart && (fit <= 0.5 || lines.length < Math.max(titles - 1, 2) || prose);
  return { dialect, lines, above, stacked, fault, fit: doubtful && file.dataset.delimiter === undefined ? 0 : fit };
}

function bestTrial(head: Head, file: FileRequest): Trial {
  const { dataset } = file;
  const declared = SEP_LINE.exec(head.text)?.[1];
  const firstLine = dataset.headerRow ?? (declared ? 2 : 1);
  const hasMarks = head.isMarked || head.text.includes('\n\ufeff');
  const attempt = (delimiter: string): Trial =>
    tryDialect(
      head,
      { delimiter, quote: dataset.quote ?? '"', escape: dataset.escape ?? '"', hasMarks },
      file,
      firstLine,
    );
  const given = dataset.delimiter ?? declared;
  if (given !== undefined) return attempt(given === '\\t' ? '\t' : given);
  const start = (trial: Trial): number => trial.lines[0]?.number ?? 0;
  const [best] = DELIMITERS.filter((delimiter) => head.text.includes(delimiter))
    .map(attempt)
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit || start(a) - start(b));
  if (!best) {
    const rare = RARE_DELIMITERS.filter((delimiter) => head.text.includes(delimiter)).map(attempt);
    const fitsAll = (trial: Trial): boolean => trial.fit === 1 && trial.lines.length > 1 && start(trial) === firstLine;
    return rare.find(fitsAll) ?? attempt('');
  }
  const doubled = ({ cells }: Line): boolean => cells.length > 2 && !cells.some((text, at) => text && at % 2 === 1);
  if (best.dialect.delimiter === '|' && dataset.header !== false && best.lines.every(doubled)) return attempt('||');
  const [, ...later] = best.lines[0]?.cells ?? [];
  const spaced = dataset.header !== false && later.some(Boolean) && later.every((text) => !text || text[0] === ' ');
  return spaced && best.dialect.delimiter !== '\t' ? attempt(`${best.dialect.delimiter} `) : best;
}

/** The lines above a header that was set. They may hold stray quotes, so they are only split. */
function skippedLines({ text }: Head, { delimiter }: Dialect, headerRow: number): Line[] {
  const texts = text.split(/\r\n?|\n/, headerRow - 1);
  const rows = texts.map((line) =>
    (delimiter ? line.split(delimiter) : [line]).map((one) => one.replace(/^"|"$/g, '') || null),
  );
  const isBlank = (index: number): boolean => rows[index]?.some(Boolean) === false;
  return rows.flatMap((cells, index) =>
    isBlank(index) ? [] : { cells, number: index + 1, afterBlank: isBlank(index - 1) },
  );
}

/** The settings that compare some lines as a pair of their own. Those that are no table are compared line by line. */
export const settingsForLines: Region['compare'] = (headerRow, lastRow, kind) => {
  const reading = kind === 'data' ? { shortRows: true } : ({ ...AS_LINES, delimiter: '', quote: '' } as const);
  return { as: 'pair', settings: { headerRow, lastRow, footerRows: 0, ...reading } };
};

/** Settles the layout from the dataset's settings and the file's first rows. */
export function findLayout(head: Head, file: FileRequest): Layout {
  const { label, dataset } = file;
  if (/[\r\n"]/.test(dataset.delimiter ?? '')) {
    throw new TieoutError('definition', `${label}: a delimiter cannot be a quote or a line end`, {
      setting: 'delimiter',
    });
  }
  const { dialect, lines, above, stacked, fault } = bestTrial(head, file);
  const [first] = lines;
  if (!first) {
    if (fault) throw fault;
    if (!head.whole) checkLimit('record', head.text.length, `${label}, line 1`);
    if (!dataset.headerRow) throw new TieoutError('source', `${label} is empty`, { setting: 'file' });
    throw new TieoutError('source', `${label} has no rows from line ${dataset.headerRow} on`, { setting: 'headerRow' });
  }
  if (first.cells.some((text) => text?.includes('\0'))) {
    const message = `${label} does not read as text. It may be damaged, or in another format or encoding.`;
    throw new TieoutError('source', message, { setting: 'encoding' });
  }
  const header = dataset.header !== false;
  // Columns at either edge that have neither a name nor a value come from separators alone.
  const table = [...(stacked?.lines ?? [first]), ...lines.slice(1)];
  const left = header ? margin(table) : 0;
  const used = Math.max(...table.map(({ cells }) => extent(cells)));
  const right = header ? Math.min(first.cells.length, used) : first.cells.length;
  checkLimit('columns', right - left, label);
  const cells = Array.from({ length: right }, (_, column) => (stacked?.names ?? first.cells)[column]);
  const written = cells.slice(left).map((text) => (header && text?.replace(TEXT_FORMULA, '$1')) || '');
  const [names, headings] = [uniqueNames(written), header ? written : []];
  const formulas = lines.some(({ cells }) => cells.some((text) => TEXT_FORMULA.test(text ?? '')));
  const repeatable = repeatableHeader(lines, dataset);
  const top = must(table[0]).number;
  const titles = describeTitles(dataset.headerRow ? skippedLines(head, dialect, top) : above, table, {
    by: dataset.headerRow ? 'setting' : 'guess',
    where: spanOf('line'),
    compare: settingsForLines,
  });
  const where = spanOf('line')(top, first.number);
  titles.push(...describeUpperHeadings(stacked?.unused ?? [], where, { headerRow: top, lastRow: first.number }));
  const headerPlace = stacked ? { headerRow: top, headerLines: stacked.lines.length } : { headerRow: top };
  return {
    ...dialect,
    headerRow: first.number,
    headerPlace,
    header,
    names,
    headings,
    margin: left,
    formulas,
    repeatable,
    titles,
  };
}
