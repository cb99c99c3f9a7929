// Reads delimited text row by row, so that any untidy form is understood and any fault has its line.

import type { Sql } from '../../base/sql.ts';
import type { LeftOut } from '../../sources/left-out.ts';
import type { WantedRows } from '../../sources/source-row.ts';
import type { Line } from '../layout/header.ts';
import { spanOf } from '../layout/left-out-rows.ts';
import { TableBody } from '../layout/table-body.ts';
import { numberedRelation, stagedRelation } from '../stage.ts';
import type { FileRequest } from '../table.ts';
import type { FileText } from '../text.ts';
import { type Layout, nameOfField } from './layout.ts';
import { Parser } from './parser.ts';
import { RowShapes } from './row-shapes.ts';

/** The records of delimited text, and what was left out below its header. */
export interface Body {
  rows: Sql;
  numberedRows(wanted?: WantedRows): Promise<Sql>;
  leftOut: LeftOut[];
}

/** A head needs far fewer characters than a chunk has, so it is parsed this many at a time. */
const HEAD_STEP = 2 ** 14;

export async function readRowByRow(file: FileRequest, layout: Layout, text: FileText, limit?: number): Promise<Body> {
  const { label } = file;
  const shapes = new RowShapes(file, layout);
  const body = new TableBody<Line>(file, {
    header: layout.repeatable,
    where: spanOf('line'),
    nameOf: (column) => nameOfField(layout, column),
    admit: (line, above) => shapes.admit(line, above),
  });
  const isFull = (): boolean => body.count === limit;
  const parser = new Parser(layout, label, layout.headerRow, (line) => {
    const isHeader = layout.header && line.number === layout.headerRow;
    if (!isHeader && !isFull()) body.add(line);
  });
  try {
    for await (const chunk of text.chunks(limit === undefined ? `Reading ${label}` : undefined)) {
      const step = limit === undefined ? chunk.length : HEAD_STEP;
      for (let at = 0; at < chunk.length && !isFull(); at += step) parser.push(chunk.slice(at, at + step));
      if (isFull()) break;
    }
    if (!isFull()) parser.end();
  } catch (error) {
    if (!isFull()) throw error;
  }
  const belowTable = shapes.finish();
  const leftOut = isFull() ? body.stop() : [...(await body.finish()), ...belowTable];
  const staged = body.records.finish();
  const positions = layout.names.map((_, column) => layout.margin + column);
  return {
    rows: stagedRelation(staged, positions),
    numberedRows: async () => numberedRelation(staged, positions),
    leftOut,
  };
}
