// Writes records as lines of CSV to a session's scratch file, for an export to deliver.
import { writeFile } from 'node:fs/promises';
import type { Session } from '../../base/session.ts';
import { type Sql, sql } from '../../base/sql.ts';
import { type Evidence, RECORD_STATUSES } from '../../evidence/layout.ts';
import { countRecords, IS_MISMATCH } from '../../evidence/records.ts';
import type { ExportColumn } from './columns.ts';
import { withCsvLine } from './csv-line.ts';
import { asSpreadsheetText } from './spreadsheet-text.ts';

/** The first line of an export, after the byte order mark that Excel needs. */
export function headerLine(names: readonly string[]): string {
  return `\uFEFF${names.map((name) => asSpreadsheetText(name, ',')).join(',')}\n`;
}

/** Stages every mismatch in key order, or the records of `view` in its order. */
export async function stageLines(
  session: Session,
  evidence: Evidence,
  columns: readonly ExportColumn[],
  { header = '', view }: { header?: string; view?: Sql } = {},
): Promise<{ staged: string; count: number }> {
  const records = sql`(${view ?? sql`from ${evidence.records} where ${IS_MISMATCH}`})`;
  const lined = withCsvLine(records, columns, countRecords(evidence.layout, RECORD_STATUSES));
  // Sorting lines takes half the time and memory of sorting their cells.
  const lines = sql`select csv_line from ${lined} ${view ? sql`` : sql`order by sort_key`}`;
  // DuckDB takes a prefix and a suffix only together, and then ends the last line with the suffix alone.
  const framing = header ? sql`, prefix ${header}, suffix ${'\n'}` : sql``;
  const staged = session.scratchFile('csv');
  const written = await session.one<{ Count: string }>(
    sql`copy (${lines}) to ${staged} (format csv, quote '', escape '', header false ${framing})`,
    'Exporting',
  );
  const count = Number(written.Count);
  if (count === 0) await writeFile(staged, header);
  return { staged, count };
}
