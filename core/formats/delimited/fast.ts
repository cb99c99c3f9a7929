import { createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { lazy } from '../../base/lazy.ts';
import { escapeGlob } from '../../base/path-pattern.ts';
import { all, any, list, type Sql, sql } from '../../base/sql.ts';
import type { DelimitedBytes } from '../../sources/delimited-bytes.ts';
import type { LeftOut } from '../../sources/left-out.ts';
import { cell } from '../../sources/source.ts';
import { sourceRowItems, type WantedRows } from '../../sources/source-row.ts';
import { describeRepeats, PAGE_MARKS, type RepeatableHeader } from '../layout/header-repeats.ts';
import type { FileRequest } from '../table.ts';
import type { FileText } from '../text.ts';
import { CHUNK_SIZES, type Chunking, chunkOptions, safeChunking } from './chunks.ts';
import { withoutEnd } from './file-end.ts';
import { offsetAfter } from './first-row.ts';
import type { Layout } from './layout.ts';
import { checkQuotes, hasLaterMark, hasSpaceAfterCr } from './misread.ts';
import { numberedCopy } from './numbered-copy.ts';
import type { Body } from './row-by-row.ts';

/**
 * Whether DuckDB's reader can be trusted to give the right rows or else fail. It takes the file's first line end for
 * the only kind and passes over the lines above the data without checking them, so those must be plain.
 */
export function suitsDuckDb(layout: Layout, head: string, { dataset }: FileRequest): boolean {
  const { delimiter, quote, headerRow } = layout;
  if (!/^[\t!-~]$/.test(delimiter) || delimiter === quote || layout.escape !== '"' || quote !== '"') return false;
  if (layout.names.length < 2 || layout.margin > 0 || layout.formulas) return false;
  if (dataset.footerRows || dataset.lastRow) return false;
  const pieces = head.split(/(\r\n?|\n)/, 2 * headerRow);
  const ends = pieces.filter((_, index) => index % 2 === 1);
  if (ends.length < headerRow || ends.some((end) => end !== ends[0]) || ends[0] === '\r') return false;
  if (pieces.slice(0, -2).some((title) => title.includes('"'))) return false;
  const first = pieces.at(-2) ?? '';
  const unquoted = first.replace(/"[^"]*"/g, '\0').split(delimiter);
  return unquoted.every((text) => !text.includes('"') && (!text.includes('\0') || /^\0+$/.test(text)));
}

/** DuckDB reads only UTF-8, and does not check a gzipped file against its checksum. */
async function plainCopy(file: FileRequest, content: FileText): Promise<string> {
  if (content.encoding === 'utf-8' && !file.gzip) return file.path;
  const path = file.session.scratchFile('csv');
  await pipeline(content.chunks(`Reading ${file.label}`), createWriteStream(path));
  return path;
}

/** What a file is taken to hold. DuckDB refuses one that holds more, and the less it is, the less must be checked. */
export interface Marks {
  quotes: 'plain' | 'doubled';
  crlf: boolean;
  /** Rows whose start a thread guesses wrongly. */
  misleads?: boolean;
  /** Some rows repeat the header. */
  repeats?: boolean;
}

export function marksOf(head: string, { delimiter }: Layout): Marks {
  const doubled = head.includes('""') && /[^\r\n]""|""[^\r\n]/.test(head.replaceAll(delimiter, '\n'));
  return { quotes: doubled ? 'doubled' : 'plain', crlf: head.includes('\r') };
}

const HEADER_REPEATED = 'A CSV row may repeat the header';

/** Widens the marks to what DuckDB's error shows. Gives false if it would fail all the same. */
export function admitMore(marks: Marks, fault: string): boolean {
  if (marks.quotes === 'plain' && /unterminated quote/i.test(fault)) marks.quotes = 'doubled';
  else if (!marks.misleads && /parallel/i.test(fault)) marks.misleads = true;
  else if (!marks.repeats && fault.includes(HEADER_REPEATED)) marks.repeats = true;
  else return false;
  return true;
}

/** A file for DuckDB's reader, with the number of lines above its rows. */
interface Text {
  path: string;
  skip: number;
  chunking: Chunking;
  /** Each record starts with a cell that holds its `line` in the file that this is a copy of. */
  isNumbered?: boolean;
}

function readCsv({ path, skip, chunking }: Text, columns: Sql[], dialect: Sql): Sql {
  return sql`read_csv(${escapeGlob(path)}, auto_detect = false, strict_mode = true, hive_partitioning = false,
    compression = 'none', header = false, skip = ${skip}, ${chunkOptions(chunking)}, ${dialect},
    columns = {${list(columns.map((name) => sql`${name}: 'varchar'`))}})`;
}

/** The ways in which a repeat of the header may write one of its cells. */
function repeatedName({ cells: header }: RepeatableHeader, column: number): (string | null)[] {
  const name = header[column] ?? null;
  return column === 0 ? [name, ...PAGE_MARKS.map((mark) => mark + (name ?? ''))] : [name];
}

function headingOf(header: RepeatableHeader): DelimitedBytes['heading'] {
  const column = header.cells.findIndex(Boolean);
  return { column, texts: repeatedName(header, column).filter((text) => text !== null) };
}

/** Conditions on a row for whether it repeats the header: a cheap one that may be wrong when true, and an exact one. */
function repeatConditions(header: RepeatableHeader, width: number): { suspected: Sql; exact: Sql } {
  const holdsName = (column: number): Sql =>
    any(repeatedName(header, column).map((text) => sql`${cell(column)} is not distinct from ${text}`));
  const exact = all(Array.from({ length: width }, (_, column) => holdsName(column)));
  return { suspected: holdsName(header.cells.findIndex(Boolean)), exact };
}

/** A file of which only the start and the end have been looked at. */
export interface FastText {
  /** What is left out at its end. */
  leftOut: LeftOut[];
  bytes(): Promise<DelimitedBytes>;
  /** Its rows through DuckDB's parallel reader, with nothing sniffed or converted. Throws if DuckDB would misread them. */
  read(): Promise<Body>;
}

export async function openFast(
  file: FileRequest,
  layout: Layout,
  content: FileText,
  marks: Marks,
  sizes = CHUNK_SIZES,
): Promise<FastText> {
  const { session } = file;
  const { delimiter, names, repeatable } = layout;
  const plain = { ...file, path: await plainCopy(file, content), gzip: false };
  if (layout.hasMarks && (await hasLaterMark(plain))) throw new Error('DuckDB would keep a byte order mark');
  const check = lazy(async () => {
    if (marks.crlf && (await hasSpaceAfterCr(plain))) throw new Error('DuckDB would drop a space');
    if (marks.quotes === 'doubled') await checkQuotes(plain, layout);
  });

  const cells = names.map((_, index) => cell(index));
  const dialect = sql`delim = ${delimiter}, quote = '"', escape = ${marks.quotes === 'doubled' ? '"' : ''}`;
  const repeat = repeatable && repeatConditions(repeatable, names.length);
  // Counting repeats of the header takes a pass of its own, so the first that may be one stops the query instead.
  const recordsOf = (text: Text): Sql => {
    const read = readCsv(text, text.isNumbered ? [sql`line`, ...cells] : cells, dialect);
    if (!repeat) return read;
    if (marks.repeats) return sql`(from ${read} where not ${repeat.exact})`;
    return sql`(from ${read} where case when ${repeat.suspected} then error(${HEADER_REPEATED}) else true end)`;
  };
  // The condition drops rows of separators alone. It also has every column checked for valid UTF-8.
  const rowsOf = (text: Text): Sql =>
    sql`(from ${recordsOf(text)} where ${any(cells.map((name) => sql`${name} is not null`))})`;
  const linesAbove = layout.headerRow - (layout.header ? 0 : 1);
  const textOf = async (path: string, skip = linesAbove, isNumbered = false): Promise<Text> => {
    await check();
    const read = (copy: string, chunking: Chunking): Sql => rowsOf({ path: copy, skip: 0, chunking, isNumbered });
    const { bytes, parallel } = await safeChunking(session, path, read, sizes);
    return { path, skip, isNumbered, chunking: { bytes, parallel: parallel && !marks.misleads } };
  };

  const { path, leftOut } = await withoutEnd(plain, layout, async (cut) => rowsOf(await textOf(cut)));
  const read = async (): Promise<Body> => {
    const text = await textOf(path);
    const rows = rowsOf(text);
    const numberedRows = async (wanted?: WantedRows): Promise<Sql> => {
      const copy = await textOf(await numberedCopy(session, { ...text, delimiter }, wanted), 1, true);
      return sql`(select ${list(cells)}, ${sourceRowItems(sql`line`)} from ${rowsOf(copy)})`;
    };
    if (!repeat || !marks.repeats) return { rows, numberedRows, leftOut };
    const count = await session.count(sql`(from ${readCsv(text, cells, dialect)} where ${repeat.exact})`);
    return { rows, numberedRows, leftOut: [...describeRepeats(repeatable, count), ...leftOut] };
  };
  const bytes = async (): Promise<DelimitedBytes> => ({
    path,
    start: await offsetAfter(path, linesAbove),
    end: (await stat(path)).size,
    firstLine: linesAbove + 1,
    delimiter,
    width: names.length,
    heading: repeatable && headingOf(repeatable),
  });
  return { leftOut, bytes: lazy(bytes), read };
}
