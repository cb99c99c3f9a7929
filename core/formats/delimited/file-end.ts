// Looks at the last rows of delimited text without reading the rest, so that DuckDB's reader can be given just the records.
import { copyFile, stat, truncate } from 'node:fs/promises';
import type { Sql } from '../../base/sql.ts';
import type { LeftOut } from '../../sources/left-out.ts';
import { readBytes } from '../file-start.ts';
import { verifyTotal } from '../layout/control-total.ts';
import { extent, type Line } from '../layout/header.ts';
import { repeatsHeader } from '../layout/header-repeats.ts';
import { describeNotes, END_ROWS, splitEnd, type TableEnd } from '../layout/table-end.ts';
import type { FileRequest } from '../table.ts';
import { firstRowStart } from './chunks.ts';
import { type Layout, nameOfField } from './layout.ts';
import { Parser } from './parser.ts';

const END_BYTES = 2 ** 14;
const LEAST_ROWS = 4;
const MOST_END_BYTES = 2 ** 24;

interface FileEnd extends TableEnd {
  /** A copy of the file that stops before one of these rows. */
  copyBefore(line: Line): Promise<string>;
}

/** The last bytes of a file from the start of a row, and where they start. */
async function lastBytes(path: string, length: number): Promise<{ bytes: Buffer; offset: number }> {
  const from = Math.max((await stat(path)).size - length, 0);
  const bytes = await readBytes(path, from, length);
  const start = from === 0 ? 0 : firstRowStart(bytes);
  return { bytes: bytes.subarray(start), offset: from + start };
}

/** Sorts the last rows of a file of plain UTF-8. Throws if they are ragged, which only the row-by-row reader can judge. */
async function readEnd(plain: FileRequest, layout: Layout, length = END_BYTES): Promise<FileEnd> {
  const { bytes, offset } = await lastBytes(plain.path, length);
  const { repeatable, headerRow, header, names } = layout;
  const firstLine = offset === 0 ? headerRow : 1;
  const lines: Line[] = [];
  const parser = new Parser(layout, plain.label, firstLine, (line) => lines.push(line));
  parser.push(bytes.toString().replace(/^\ufeff/, ''));
  parser.end();
  if (offset > 0 && lines.length < END_ROWS + LEAST_ROWS && length < MOST_END_BYTES)
    return readEnd(plain, layout, 8 * length);
  const rows = lines.slice(offset === 0 && header ? 1 : 0);
  const last = rows.filter(({ cells }) => !(repeatable && repeatsHeader(cells, repeatable))).slice(-END_ROWS);
  if (last.some(({ cells }) => cells.length < names.length || extent(cells) > names.length)) {
    throw new Error('The last rows are ragged');
  }
  return {
    ...splitEnd(last),
    async copyBefore({ number }) {
      const linesAbove = bytes.toString('latin1').split(/(?<=\n|\r(?!\n))/, number - 1);
      const path = plain.session.scratchFile('csv');
      await copyFile(plain.path, path);
      await truncate(path, offset + linesAbove.join('').length);
      return path;
    },
  };
}

/** The file, or a copy of it without the control total and the notes at its end. `read` gives the rows of such a copy. */
export async function withoutEnd(
  plain: FileRequest,
  layout: Layout,
  read: (path: string) => Promise<Sql>,
): Promise<{ path: string; leftOut: LeftOut[] }> {
  if (plain.dataset.keepAllRows) return { path: plain.path, leftOut: [] };
  const { records, total, notes, copyBefore } = await readEnd(plain, layout);
  const leftOut = describeNotes(notes);
  if (total) {
    const path = await copyBefore(total.line);
    const verified = await verifyTotal(plain, total.row, {
      relation: await read(path),
      width: layout.names.length,
      last: records.map(({ cells }) => cells),
      nameOf: (column) => nameOfField(layout, column),
    });
    if (verified) return { path, leftOut: [verified, ...leftOut] };
  }
  return { path: notes[0] ? await copyBefore(notes[0]) : plain.path, leftOut };
}
