// Reads fixed-width text, and the tables that SAP, SQL*Plus, sqlcmd and their like print.
import { must } from '../../base/errors.ts';
import { uniqueNames, withHeading } from '../../sources/column-names.ts';
import type { Line } from '../layout/header.ts';
import { repeatableHeader } from '../layout/header-repeats.ts';
import { spanOf } from '../layout/left-out-rows.ts';
import { joinedNames } from '../layout/stacked-header.ts';
import { TableBody } from '../layout/table-body.ts';
import { checkLimit } from '../limits.ts';
import { remembered, type StagedTable } from '../staged-table.ts';
import type { FileRequest, FileTable } from '../table.ts';
import type { FileText } from '../text.ts';
import type { FixedLayout } from './layout.ts';
import { LineSplitter, type TextLine } from './lines.ts';
import { PrintedLines } from './printed-lines.ts';

async function readFixed(file: FileRequest, content: FileText, layout: FixedLayout): Promise<StagedTable> {
  const { dataset, label, sample } = file;
  const { cutter, heading, rule } = layout;
  const header = dataset.header !== false;
  const cutAll = (lines: TextLine[]): Line[] =>
    lines.flatMap((line) => {
      const cells = cutter.cut(line.text);
      return cells ? { ...line, cells } : [];
    });
  const headings = joinedNames(cutAll(heading).map(({ cells }) => cells));
  checkLimit('columns', headings.length, label);
  const names = uniqueNames(headings.map((text) => (header ? text : '')));
  const firstRows = cutAll([...heading.slice(-1), ...layout.below]);
  const headerRow = must(heading[0]).number;
  const firstLine = header ? must(heading.at(-1)).number + 1 : headerRow;

  const isFilled: boolean[] = [];
  const body = new TableBody<Line>(file, {
    header: rule ? undefined : repeatableHeader(firstRows, dataset),
    where: spanOf('line'),
    nameOf: (column) => must(names[column]),
    onRecord({ cells }) {
      for (const [column, text] of cells.entries()) isFilled[column] ||= text !== null;
    },
  });
  const printed = new PrintedLines(file, layout, names.length, (row) => body.add(row));
  const isFull = (): boolean => body.count === sample;
  const splitter = new LineSplitter(label, (line) => {
    if (line.number >= firstLine && !isFull()) printed.add(line);
  });
  for await (const chunk of content.chunks(`Reading ${label}`)) {
    splitter.push(chunk);
    if (isFull()) break;
  }
  splitter.end();
  const isWhole = !isFull();
  if (isWhole) printed.end();
  const below = isWhole ? await body.finish() : body.stop();
  // A client counts the records. A setting that leaves some out does not make its count wrong.
  const isCounted = isWhole && !dataset.lastRow && !dataset.footerRows;
  const leftOut = [...printed.leftOut(firstRows, isCounted ? [body.records.count, body.count] : undefined), ...below];
  // SAP starts each row with an empty column, for ticking it.
  const positions = [...names.keys()].filter((column) => !header || headings[column] || isFilled[column]);
  const kept = uniqueNames(positions.map((column) => (header ? headings[column] : '')));

  const settings: StagedTable['settings'] = { format: 'fixed', encoding: content.encoding, header, headerRow };
  if (cutter.widths) settings.widths = cutter.widths.join();
  if (header && heading.length > 1) settings.headerLines = heading.length;
  return {
    columns: positions.map((column, index) =>
      withHeading({ name: must(kept[index]), type: 'untyped' }, header ? headings[column] : undefined),
    ),
    sourceFormat: { emptyIsNull: true },
    settings,
    leftOut,
    staged: body.records.finish(),
    positions,
  };
}

export function openFixed(file: FileRequest, content: FileText, layout: FixedLayout): Promise<FileTable> {
  return remembered(file, () => readFixed(file, content, layout));
}
