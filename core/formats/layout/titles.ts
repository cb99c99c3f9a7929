// Describes the rows above a table's header.
import type { LeftOut } from '../../sources/left-out.ts';
import type { Line } from './header.ts';
import { describeRows, type Region } from './left-out-rows.ts';
import { headsFigures } from './shapes.ts';

const LEAST_COLUMNS_OF_A_CLEAR_TABLE = 3;

/** `table` is the header and the first rows under it. */
export function describeTitles(
  above: readonly Line[],
  table: readonly Line[],
  region: Pick<Region, 'by' | 'where' | 'compare'>,
): LeftOut[] {
  const [header] = table;
  const titles = { ...region, part: 'titles', position: 'above the table' };
  if (header?.afterBlank) return describeRows(above, titles);
  // Lines that run on into the header may as well be the first entries of a list, bar one line over a clear table.
  const runningOn = above.slice(
    Math.max(
      above.findLastIndex(({ afterBlank }) => afterBlank),
      0,
    ),
  );
  const isWide = (header?.cells.length ?? 0) >= LEAST_COLUMNS_OF_A_CLEAR_TABLE;
  const isOneTitle = runningOn.length === 1 && isWide && headsFigures(table.map(({ cells }) => cells));
  return [
    ...describeRows(above.slice(0, above.length - runningOn.length), titles),
    ...describeRows(runningOn, { ...titles, mayBeEntries: !isOneTitle }),
  ];
}
