import { Decimal } from '../base/decimal.ts';
import { type Both, both, bothAsync, SIDES, type Side } from '../base/sides.ts';
import type { Source } from '../sources/source.ts';
import type { Total } from '../values/sum.ts';
import type { EvidenceLayout } from './layout.ts';
import { type PlacedColumn, placedColumns } from './records.ts';
import { writeTotals } from './totals.ts';

/**
 * Keeps the totals of a comparison whose equal rows never left the server, by asking it for the sums. Only columns of
 * exact numbers get one, since a server's sum of floats would not tie out. There is no sample, and so no clusters.
 */
export async function keepServerTotals(sources: Both<Source>, layout: EvidenceLayout, folder: string): Promise<void> {
  const indexOf = ({ sides }: PlacedColumn, side: Side): number =>
    sources[side].columns.findIndex(({ name }) => name === sides[side]?.name);
  const isExact = (column: PlacedColumn, side: Side): boolean =>
    column.sides[side]?.reading.type === 'number' && sources[side].columns[indexOf(column, side)]?.type === 'number';
  const summed = placedColumns(layout).filter((column) => !column.key && SIDES.every((side) => isExact(column, side)));
  const { measureOnServer } = await import('../databases/server-metrics.ts');
  const answers = await bothAsync((side) =>
    measureOnServer(
      sources[side],
      summed.flatMap((column) =>
        (['sum', 'values'] as const).map((metric) => ({ metric, column: indexOf(column, side) })),
      ),
    ),
  );
  if (!answers.master || !answers.compared) return;
  const totalOf = (side: Side, position: number): Total => {
    const [sum, numbers] = answers[side]?.slice(2 * position) ?? [];
    return { sum: Decimal(sum ?? 0).toFixed(), numbers: Number(numbers), others: 0 };
  };
  const columns = summed.map(({ index }, position) => [index, both((side) => totalOf(side, position))]);
  await writeTotals(folder, { version: 1, columns: Object.fromEntries(columns), sample: [] });
}
