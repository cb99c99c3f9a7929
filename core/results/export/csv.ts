// Exports mismatches as CSV.
import { deliver } from '../../base/deliver.ts';
import { refuseInput } from '../../base/inputs.ts';
import type { Session } from '../../base/session.ts';
import type { Sql } from '../../base/sql.ts';
import type { Evidence } from '../../evidence/layout.ts';
import { exportColumns } from './columns.ts';
import { headerLine, stageLines } from './stage-csv.ts';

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
  const header = headerLine(columns.map((column) => column.header));
  const { staged, count } = await stageLines(session, evidence, columns, { header, view });
  await deliver(staged, path, inputs);
  return count;
}
