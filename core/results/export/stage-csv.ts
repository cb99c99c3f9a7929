// Writes records as lines of CSV to a session's scratch file, for an export to deliver.

import { writeFile } from 'node:fs/promises';
import { WRITE_LINES } from '../../base/delimited-line.ts';
import type { Session } from '../../base/session.ts';
import { type Sql, sql } from '../../base/sql.ts';
import { type Evidence, RECORD_STATUSES } from '../../evidence/layout.ts';
import { countRecords, IS_MISMATCH } from '../../evidence/records.ts';
import { IS_ACCEPTED, type Review, withReview } from './added-columns.ts';
import type { ExportColumn } from './columns.ts';
import { withCsvLine } from './csv-line.ts';
import { asSpreadsheetText } from './spreadsheet-text.ts';

/** The first line of an export, after the byte order mark that Excel needs. */
export function headerLine(names: readonly string[]): string {
  return `\uFEFF${names.map((name) => asSpreadsheetText(name, ',')).join(',')}\n`;
}

/**
 * Stages every mismatch in key order with the accepted ones last, or the records of `view` in its order.
 * Of a match it stages every row, since what was matched is what its reader has to check.
 */
export async function stageLines(
  session: Session,
  evidence: Evidence,
  columns: readonly ExportColumn[],
  { header = '', view, review = {} }: { header?: string; view?: Sql; review?: Review },
): Promise<{ staged: string; count: number }> {
  const records = view
    ? sql`(select *, row_number() over () as place_in_view from (${view}))`
    : sql`(from ${evidence.records} where ${evidence.layout.match ? true : IS_MISMATCH})`;
  const openFirst = review.accepted ? sql`${IS_ACCEPTED}, sort_key` : sql`sort_key`;
  const lined = withCsvLine(withReview(records, review), columns, countRecords(evidence.layout, RECORD_STATUSES));
  // Sorting lines takes half the time and memory of sorting their cells.
  const isInOrder = evidence.inOrder && !view && Object.keys(review).length === 0;
  const order = isInOrder ? sql`` : sql`order by ${view ? sql`place_in_view` : openFirst}`;
  const lines = sql`select csv_line from ${lined} ${order}`;
  // DuckDB takes a prefix and a suffix only together, and then ends the last line with the suffix alone.
  const framing = header ? sql`, prefix ${header}, suffix ${'\n'}` : sql``;
  const staged = session.scratchFile('csv');
  const written = await session.one<{ Count: string }>(
    sql`copy (${lines}) to ${staged} (${WRITE_LINES} ${framing})`,
    'Exporting',
  );
  const count = Number(written.Count);
  if (count === 0) await writeFile(staged, header);
  return { staged, count };
}
