import { sql } from '../../base/sql.ts';
import { valueColumn } from '../../evidence/layout.ts';
import { sampleCells } from '../../evidence/side-totals.ts';
import { readTotals } from '../../evidence/totals.ts';
import { isNamedAsCode } from '../../mapping/code-names.ts';
import type { OpenResult } from '../open-result.ts';
import { columnAt } from './selection.ts';

const ROWS_SEEN = 20_000;

/** Codes have no sign, fraction or grouping, though a spreadsheet may give one a `.0`. */
const AMOUNT = /^[-(]\d|\d[.,]\d*[1-9]|\d[.,]\d\d/;

/** Those of the numeric `columns` whose numbers name things, so that their sum means nothing. */
export async function codeColumns({ session, evidence, folder }: OpenResult, columns: number[]): Promise<number[]> {
  const named = columns.filter((index) => isNamedAsCode(columnAt(evidence, index).name));
  if (named.length === 0) return [];
  const cells = named.map((index) => valueColumn('master', index));
  const kept = await sampleCells(session, sql`(from ${evidence.records} limit ${ROWS_SEEN})`, cells);
  const { sample = [] } = (await readTotals(folder)) ?? {};
  return named.filter(
    (index, i) => ![...(kept[i] ?? []), ...(sample[index] ?? [])].some((text) => AMOUNT.test(text ?? '')),
  );
}
