import { must } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { type Both, both, bothAsync, SIDES } from '../../base/sides.ts';
import { list, type Sql, sql } from '../../base/sql.ts';
import type { MappedColumn } from '../../mapping/mapping.ts';
import { cell, cellText, type Source } from '../../sources/source.ts';

// The first rows only suggest the quickest plan. No answer depends on them.

export const SAMPLE_ROWS = 4096;
const SAMPLE_CELLS = 100_000;
const STYLED_ROWS = 200;

export interface Sample {
  table: Sql;
  /** The source has no more rows than these. */
  isWhole: boolean;
  rows: number;
  /** The share of its rows whose key is an earlier row's. */
  repeats: number;
}

export async function takeSample(session: Session, rows: Sql, needed: number[], keys: number[]): Promise<Sample> {
  const limit = Math.max(STYLED_ROWS, Math.min(SAMPLE_ROWS, Math.floor(SAMPLE_CELLS / needed.length)));
  const table = await session.table('sample', sql`select ${list(needed.map(cell))} from ${rows} limit ${limit}`);
  const key = sql`hash(${list([0, ...keys.map(cell)])})`;
  const [[count, distinct] = []] = await session.arrays(sql`select count(*), count(distinct ${key}) from ${table}`);
  const size = Number(count);
  return { table, rows: size, isWhole: size < limit, repeats: size > 0 ? 1 - Number(distinct) / size : 0 };
}

/** What is left of a cell when its value is taken away. */
function styleOf(text: string, { trim, ignoreCase, type }: MappedColumn): string {
  const padding = trim && text !== text.trim() ? ' ' : '';
  if (type === 'boolean') return text;
  if (type !== 'text' && /^[^\p{L}]*\d[^\p{L}]*(\p{L}{1,3}[^\p{L}]*){0,2}$/u.test(text)) {
    const zeros = /[.,]\d*0$/.test(text) ? '0' : '';
    const figures = text.replace(/^\d{4}(?=-)/, 'Y').replace(/\d+/g, '9');
    return padding + figures.replace(/\p{L}{3}/gu, 'M') + zeros;
  }
  return padding + (ignoreCase && text === text.toUpperCase() ? 'A' : 'a');
}

/** The filled cells in the first rows of each column, by position. */
export function firstCellsOf(
  session: Session,
  sources: Both<Source>,
  samples: Both<Sample>,
  columns: readonly MappedColumn[],
): Promise<Both<string[][]>> {
  return bothAsync(async (side) => {
    const texts = columns.map(
      ({ index }) => sql`left(${cellText(cell(index[side]), must(sources[side].columns[index[side]]))}, 60)`,
    );
    const rows = await session.arrays(sql`select ${list(texts)} from ${samples[side].table} limit ${STYLED_ROWS}`);
    return columns.map((_, position) => rows.flatMap((row) => row[position] || []));
  });
}

/** The positions of the columns in which a style that is common on one side is missing from the other. */
export function respelledColumns(firstCells: Both<string[][]>, columns: readonly MappedColumn[]): Set<number> {
  const styles = both((side) =>
    columns.map((column, position) => {
      const counts = new Map<string, number>();
      for (const text of firstCells[side][position] ?? []) {
        const style = styleOf(text, column);
        counts.set(style, (counts.get(style) ?? 0) + 1);
      }
      return counts;
    }),
  );
  const differs = (position: number): boolean => {
    const counts = SIDES.map((side) => must(styles[side][position]));
    return counts.some((own, i) => [...own].some(([style, n]) => n > STYLED_ROWS / 16 && !counts[1 - i]?.has(style)));
  };
  return new Set(columns.flatMap((_, position) => (differs(position) ? [position] : [])));
}
