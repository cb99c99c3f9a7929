// Reads delimited text row by row, so that any untidy form is understood and any fault has its line.
import type { Sql } from '../../base/sql.ts';
import type { LeftOut } from '../../sources/left-out.ts';
import type { Lines } from '../../sources/lines.ts';
import type { Line } from '../layout/header.ts';
import { spanOf } from '../layout/left-out-rows.ts';
import { TableBody } from '../layout/table-body.ts';
import { Stage, stagedRelation } from '../stage.ts';
import type { FileRequest } from '../table.ts';
import type { FileText } from '../text.ts';
import { type Layout, nameOfField } from './layout.ts';
import { Parser } from './parser.ts';
import { RowShapes } from './row-shapes.ts';

/** The records of delimited text, and what was left out below its header. */
export interface Body {
  rows: Sql;
  lines?: Lines;
  leftOut: LeftOut[];
}

export async function readRowByRow(file: FileRequest, layout: Layout, text: FileText, limit?: number): Promise<Body> {
  const { label } = file;
  const stage = new Stage(file.session);
  const stored = (width: number, from = 0): Sql =>
    stagedRelation(
      stage.finish(),
      Array.from({ length: width }, (_, column) => from + column),
    );
  const shapes = new RowShapes(file, layout);
  const body = new TableBody<Line>(file, {
    header: layout.repeatable,
    where: spanOf('line'),
    nameOf: (column) => nameOfField(layout, column),
    admit: (line, above) => shapes.admit(line, above),
    keep: ({ cells }) => stage.add(cells),
    stored,
  });
  const isFull = (): boolean => body.count === limit;
  const parser = new Parser(layout, label, layout.headerRow, (line) => {
    const isHeader = layout.header && line.number === layout.headerRow;
    if (!isHeader && !isFull()) body.add(line);
  });
  try {
    for await (const chunk of text.chunks(limit === undefined ? `Reading ${label}` : undefined)) {
      parser.push(chunk);
      if (isFull()) break;
    }
    if (!isFull()) parser.end();
  } catch (error) {
    if (!isFull()) throw error;
  }
  const belowTable = shapes.finish();
  const leftOut = isFull() ? body.stop() : [...(await body.finish()), ...belowTable];
  return { rows: stored(layout.names.length, layout.margin), leftOut };
}
