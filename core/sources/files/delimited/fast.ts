import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { any, list, type Sql, sql } from '../../../base/sql.ts';
import { offerLines } from '../../lines.ts';
import { cell } from '../../source.ts';
import { escapeGlob } from '../locate.ts';
import type { FileRequest } from '../table.ts';
import { textChunks } from '../text.ts';
import { CHUNK_SIZES, type Chunking, chunkOptions, safeChunking } from './chunks.ts';
import type { Layout } from './layout.ts';
import { checkQuotes, hasSpaceAfterCr } from './misread.ts';

/**
 * Whether DuckDB's reader can be trusted to give the right rows or else fail. It takes the file's first line end for
 * the only kind and passes over the lines above the data without checking them, so those must be plain.
 */
export function suitsDuckDb(layout: Layout, head: string, { dataset }: FileRequest): boolean {
  const { delimiter, quote, headerRow } = layout;
  if (!/^[\t!-~]$/.test(delimiter) || delimiter === quote || layout.escape !== '"' || quote !== '"') return false;
  if (layout.names.length < 2 || layout.margin > 0 || layout.formulas || dataset.footerRows) return false;
  const pieces = head.split(/(\r\n?|\n)/, 2 * headerRow);
  const ends = pieces.filter((_, index) => index % 2 === 1);
  if (ends.length < headerRow || ends.some((end) => end !== ends[0]) || ends[0] === '\r') return false;
  if (pieces.slice(0, -2).some((title) => title.includes('"'))) return false;
  const first = pieces.at(-2) ?? '';
  const unquoted = first.replace(/"[^"]*"/g, '\0').split(delimiter);
  return unquoted.every((text) => !text.includes('"') && (!text.includes('\0') || /^\0+$/.test(text)));
}

/** DuckDB reads only UTF-8, and does not check a gzipped file against its checksum. */
async function plainCopy(file: FileRequest, encoding: string): Promise<string> {
  if (encoding === 'utf-8' && !file.gzip) return file.path;
  const path = file.session.scratchFile('csv');
  await pipeline(textChunks(file, encoding, `Reading ${file.label}`), createWriteStream(path));
  return path;
}

/** What a file is taken to hold. DuckDB refuses one that holds more, and the less it is, the less must be checked. */
export interface Marks {
  quotes: 'plain' | 'doubled';
  crlf: boolean;
  /** Some cell holds a line break, so lines are not rows. */
  breaks: boolean;
  /** Rows whose start a thread guesses wrongly. */
  misleads?: boolean;
}

export function marksOf(head: string, { delimiter }: Layout): Marks {
  const doubled = /[^\r\n]""|""[^\r\n]/.test(head.replaceAll(delimiter, '\n'));
  const breaks = head
    .split('"')
    .slice(0, -1)
    .some((piece, index) => index % 2 === 1 && piece.includes('\n'));
  return { quotes: doubled ? 'doubled' : 'plain', crlf: head.includes('\r'), breaks };
}

/** Widens the marks to what DuckDB's error shows. Gives false if it would fail all the same. */
export function admitMore(marks: Marks, fault: string): boolean {
  if (marks.quotes === 'plain' && /unterminated quote/i.test(fault)) marks.quotes = 'doubled';
  else if (!marks.misleads && /parallel/i.test(fault)) marks.misleads = true;
  else return false;
  return true;
}

/** A file for DuckDB's reader, with the number of lines above its rows. */
interface Body {
  path: string;
  skip: number;
  chunking: Chunking;
}

function readCsv({ path, skip, chunking }: Body, columns: Sql[], dialect: Sql): Sql {
  return sql`read_csv(${escapeGlob(path)}, auto_detect = false, strict_mode = true, hive_partitioning = false,
    compression = 'none', header = false, skip = ${skip}, ${chunkOptions(chunking)}, ${dialect},
    columns = {${list(columns.map((name) => sql`${name}: 'varchar'`))}})`;
}

/** The file through DuckDB's parallel reader, with nothing sniffed or converted. It is also offered as lines. */
export async function readFast(
  file: FileRequest,
  layout: Layout,
  encoding: string,
  marks: Marks,
  sizes = CHUNK_SIZES,
): Promise<Sql> {
  const { session } = file;
  const { delimiter, names } = layout;
  const plain = { ...file, path: await plainCopy(file, encoding), gzip: false };
  if (marks.crlf && (await hasSpaceAfterCr(plain))) throw new Error('DuckDB would drop a space');
  if (marks.quotes === 'doubled') await checkQuotes(plain, layout);

  const cells = names.map((_, index) => cell(index));
  const dialect = sql`delim = ${delimiter}, quote = '"', escape = ${marks.quotes === 'doubled' ? '"' : ''}`;
  // The condition drops rows of separators alone. It also has every column checked for valid UTF-8.
  const rowsOf = (body: Body): Sql =>
    sql`(from ${readCsv(body, cells, dialect)} where ${any(cells.map((name) => sql`${name} is not null`))})`;
  const bodyOf = async (path: string, skip: number): Promise<Body> => {
    const read = (copy: string, chunking: Chunking): Sql => rowsOf({ path: copy, skip: 0, chunking });
    const { bytes, parallel } = await safeChunking(session, path, read, sizes);
    return { path, skip, chunking: { bytes, parallel: parallel && !marks.misleads } };
  };
  const body = await bodyOf(plain.path, layout.headerRow - (layout.header ? 0 : 1));
  const rows = rowsOf(body);
  if (marks.breaks) return rows;
  const lines = readCsv(body, [sql`line`], sql`delim = chr(10), quote = '', escape = ''`);
  offerLines(rows, {
    relation: sql`(from ${lines} where line <> ${delimiter.repeat(names.length - 1)})`,
    dialect: delimiter + names.length,
    records: readCsv(body, cells, dialect),
    async parse(some) {
      const path = session.scratchFile('csv');
      // The header keeps a first cell's U+FEFF from being taken for a byte order mark.
      const written = await session.one<{ Count: string }>(
        sql`copy (${some}) to ${path} (quote '', escape '', header)`,
      );
      const table = await session.table('parsed', sql`from ${rowsOf(await bodyOf(path, 1))}`);
      if ((await session.count(table)) !== Number(written.Count)) throw new Error('A line is not a row');
      return table;
    },
  });
  return rows;
}
