// The totals bridge: the steps, by status, from a column's master total to its compared total.
import { Decimal } from '../../base/decimal.ts';
import { type Both, both, SIDES } from '../../base/sides.ts';
import { cases, sql } from '../../base/sql.ts';
import { type RecordStatus, statusColumn } from '../../evidence/layout.ts';
import type { PlacedColumn } from '../../evidence/records.ts';
import { holdsEveryRow, numericColumns } from '../../evidence/side-totals.ts';
import { addendOf, readTotals } from '../../evidence/totals.ts';
import { addUp, NO_TOTAL, type Total } from '../../values/sum.ts';
import { codeColumns } from '../browse/code-columns.ts';
import { mixedCurrencies } from '../browse/mixed-currencies.ts';
import { columnAt } from '../browse/selection.ts';
import type { OpenResult } from '../open-result.ts';

const STEPS = ['only-master', 'only-compared', 'failed', 'warned', 'tolerated'] as const satisfies RecordStatus[];

export interface BridgeStep {
  /** Of the row if it is one-sided, and otherwise of its cell in this column. */
  status: (typeof STEPS)[number];
  rows: number;
  amount: string;
}

/** From the master's total to the compared one. Every amount is an exact decimal. */
export interface Bridge {
  column: number;
  totals: Both<Total>;
  steps: BridgeStep[];
  /** What the steps leave of the gap between the totals. It is 0 if the bridge ties out. */
  remainder: string;
  /** Present if the totals add up several. */
  currencies?: string[];
}

export function keptEveryRow({ evidence, result }: OpenResult): boolean {
  return result.rows !== undefined && holdsEveryRow(evidence.layout, result.rows.master);
}

function completeNumeric({ session, evidence }: OpenResult): ReturnType<typeof numericColumns> {
  return numericColumns(session, evidence);
}

async function summedColumns(open: OpenResult): Promise<number[] | undefined> {
  const inOrder = (columns: PlacedColumn[]): number[] =>
    columns.toSorted((a, b) => Number(b.judged) - Number(a.judged)).map(({ index }) => index);
  if (keptEveryRow(open)) return inOrder(await open.shared(completeNumeric));
  if (open.result.type !== 'compare') return [];
  const totals = await readTotals(open.folder);
  return totals && inOrder(Object.keys(totals.columns).map((index) => columnAt(open.evidence, Number(index))));
}

/** The columns that have a bridge, those with differences first. Undefined if the run has kept no totals. */
export async function bridgeColumns(open: OpenResult): Promise<Record<'amounts' | 'codes', number[]> | undefined> {
  const columns = await summedColumns(open);
  if (!columns) return undefined;
  const codes = await codeColumns(open, columns);
  return { amounts: columns.filter((index) => !codes.includes(index)), codes };
}

export async function buildBridge(open: OpenResult, index: number): Promise<Bridge | undefined> {
  const { session, evidence } = open;
  const column = columnAt(evidence, index);
  const stored = keptEveryRow(open) ? undefined : await readTotals(open.folder);
  const kept = stored?.columns[index];
  if (!kept && !keptEveryRow(open)) return undefined;
  const step = cases(
    [[sql`status in ('only-master', 'only-compared')`, sql`status`]],
    column.judged ? sql`coalesce(${statusColumn(index)}, 'equal')` : 'equal',
  );
  const addends = SIDES.map((side) => addendOf(column, side, sql`${side} || ' ' || ${step}`));
  const sums = await addUp(session, evidence.records, addends);
  const counted = await session.arrays<string>(sql`select ${step}, count(*) from ${evidence.records} group by all`);
  const counts = new Map(counted.map(([status, rows]) => [status, Number(rows)]));
  const part = (side: string, status: string): Total => sums.get(`${side} ${status}`) ?? NO_TOTAL;
  const totals =
    kept ??
    both((side) =>
      [...STEPS, 'equal']
        .map((status) => part(side, status))
        .reduce((a, b) => ({
          sum: Decimal(a.sum).plus(b.sum).toFixed(),
          numbers: a.numbers + b.numbers,
          others: a.others + b.others,
        })),
    );
  const steps = STEPS.filter((status) => counts.has(status)).map((status) => ({
    status,
    rows: counts.get(status) ?? 0,
    amount: Decimal(part('compared', status).sum).minus(part('master', status).sum).toFixed(),
  }));
  const gap = Decimal(totals.compared.sum).minus(totals.master.sum);
  return {
    column: index,
    totals,
    steps,
    remainder: steps.reduce((left, { amount }) => left.minus(amount), gap).toFixed(),
    currencies: await mixedCurrencies(session, evidence, [column], stored?.sample),
  };
}
