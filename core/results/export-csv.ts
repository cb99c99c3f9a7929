import { writeFile } from 'node:fs/promises';
import { deliver } from '../base/deliver.ts';
import { refuseInput } from '../base/inputs.ts';
import type { Session } from '../base/session.ts';
import { type Sql, sql } from '../base/sql.ts';
import { type Evidence, RECORD_STATUSES } from '../evidence/layout.ts';
import { countRecords, IS_MISMATCH } from '../evidence/records.ts';
import { withCsvLine } from './csv-line.ts';
import { exportColumns } from './export-columns.ts';
import { asSpreadsheetText } from './spreadsheet-text.ts';

export interface ExportOptions {
  /** The files that were compared, which are never written over. */
  inputs: readonly string[];
  /** A query that gives the records to write, in order. By default, every mismatch in key order. */
  view?: Sql;
}

/** Writes records as CSV for a spreadsheet, and gives their number. */
export async function exportMismatches(
  session: Session,
  evidence: Evidence,
  path: string,
  { inputs, view }: ExportOptions,
): Promise<number> {
  await refuseInput(path, inputs);
  const columns = exportColumns(evidence.layout);
  const records = sql`(${view ?? sql`from ${evidence.records} where ${IS_MISMATCH}`})`;
  const lined = withCsvLine(records, columns, countRecords(evidence.layout, RECORD_STATUSES));
  // Sorting lines takes half the time and memory of sorting their cells.
  const lines = sql`select csv_line from ${lined} ${view ? sql`` : sql`order by sort_key`}`;
  const header = `\uFEFF${columns.map((column) => asSpreadsheetText(column.header, ',')).join(',')}\n`;
  const staged = session.scratchFile('csv');
  const written = await session.one<{ Count: string }>(
    sql`copy (${lines}) to ${staged} (format csv, quote '', escape '', header false, prefix ${header}, suffix ${'\n'})`,
    'Exporting',
  );
  const count = Number(written.Count);
  if (count === 0) await writeFile(staged, header);
  await deliver(staged, path, inputs);
  return count;
}
