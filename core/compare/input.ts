// The rows to compare, and what a sample of them suggests about the quickest route. No answer depends on the sample.

import { must } from '../base/errors.ts';
import { lazy } from '../base/lazy.ts';
import type { Session } from '../base/session.ts';
import { type Both, both, bothAsync, otherSide, SIDES, type Side } from '../base/sides.ts';
import { list, type Sql, sql } from '../base/sql.ts';
import { type MappedColumn, shownIndexes } from '../mapping/mapping.ts';
import { cell, cellText, type Source } from '../sources/source.ts';
import { hintColumns } from '../table/formats.ts';
import type { JoinMethod } from './pair/join.ts';
import type { Settings } from './plan.ts';
import { expectScan } from './prefilter/same-cells/spare-threads.ts';

/** Both sides must have fewer rows than this for their equal rows to be kept unasked. */
export const SMALL_ROWS = 200_000;
export const SAMPLE_ROWS = 4096;
/** A file's head is parsed in JavaScript, so it has fewer. */
const HEAD_ROWS = 1024;
/** A wide table's sample has fewer rows, to keep to about this many cells. */
const SAMPLE_CELLS = 100_000;
/** The rows that are brought into JavaScript, to see how their cells are written. */
const FIRST_ROWS = 200;
/** A hash join reads the rows of repeated keys twice, which pays only while they are this rare. */
const FEW_REPEATS = 0.01;

export interface Input {
  /** It waits to be asked, since a source may check all its text first, and a prefilter may spare that. */
  readonly rows: () => Promise<Both<Sql>>;
  /** All of one source's rows, for a prefilter that needs no query over the other. */
  readonly whole: Both<() => Promise<Sql>>;
  /** Set by a prefilter: the sides whose rows have `source_row`, `source_file` and every cell, and need no second look. */
  readonly withEveryColumn?: readonly Side[];
  /** Set by a prefilter that left each row with all those of its side that are the same in the compared columns. */
  readonly hasEveryCopy?: boolean;
  /** The sides whose rows have `source_row`, since it costs them nothing. */
  readonly numbered: readonly Side[];
  /** Roughly how many rows there are. */
  readonly size: Both<number>;
  readonly sample: Both<Sample>;
  /** The sample is all that there is. */
  readonly isTiny: boolean;
  /** Equal pairs are kept, as evidence or because they do not pass. */
  readonly keepEqual: boolean;
  readonly joinMethod: JoinMethod;
  /** The filled cells in the first rows of each column, by position. */
  readonly firstCells: Both<string[][]>;
  /** The positions of the columns that the sides seem to write differently. */
  readonly reformatted: ReadonlySet<number>;
}

interface Sample {
  table: Sql;
  /** The relation that the source gave for it. */
  takenFrom: Sql;
  rows: number;
  /** The source has no more rows than these. */
  isWhole: boolean;
  /** The share of its rows whose key is an earlier row's. */
  repeats: number;
}

export async function openInput(settings: Settings, { hasEveryHint = false } = {}): Promise<Input> {
  const { session, sources, columns, tuning } = settings;
  const needed = both((side) => {
    const indexes = [
      ...columns.map(({ index }) => index[side]),
      ...shownIndexes(settings.shown, side),
      ...(hasEveryHint ? [] : hintColumns(sources[side], side, columns)),
    ];
    return [...new Set(indexes)].sort((a, b) => a - b);
  });
  const whole = both((side) => lazy(() => sources[side].rows(needed[side])));
  const sample = await bothAsync((side) => takeSample(settings, side, whole[side], needed[side]));
  const isTiny = SIDES.every((side) => sample[side].isWhole);
  const size = await bothAsync(async (side) =>
    sample[side].isWhole ? sample[side].rows : (sources[side].estimatedRows ?? session.count(await whole[side]())),
  );

  const isSmall = async (): Promise<boolean> => {
    if (SIDES.some((side) => size[side] > 3 * SMALL_ROWS)) return false;
    const small = await bothAsync(async (side) => {
      // Counting delimited text takes a pass, and its estimate is close. A server's may be from before the table was loaded.
      if (sample[side].isWhole || (sources[side].bytes && 3 * size[side] < SMALL_ROWS)) return true;
      return (await session.count(sql`(from ${await whole[side]()} limit ${SMALL_ROWS})`)) < SMALL_ROWS;
    });
    return small.master && small.compared;
  };
  const hasKey = columns.some(({ key }) => key);
  const suitsHash = (hasKey || !isTiny) && SIDES.every((side) => sample[side].repeats < FEW_REPEATS);
  const firstCells = await bothAsync(async (side) => (isTiny ? [] : firstCellsOf(settings, side, sample[side])));
  const numbered = both((side) =>
    settings.sourceRows && !sample[side].isWhole ? sources[side].withRowNumbers?.(sample[side].takenFrom) : undefined,
  );
  return {
    rows: () =>
      bothAsync(async (side) => (sample[side].isWhole ? sample[side].table : (numbered[side] ?? whole[side]()))),
    whole,
    numbered: SIDES.filter((side) => numbered[side]),
    size,
    sample,
    isTiny,
    keepEqual: settings.keepEqual === 'always' || (settings.keepEqual === 'small' && (await isSmall())),
    joinMethod: tuning.joinMethod ?? (suitsHash ? 'hash' : 'group'),
    firstCells,
    reformatted: reformattedColumns(firstCells, columns, Math.min(FIRST_ROWS, tuning.sampleRows ?? FIRST_ROWS)),
  };
}

/** The start of a long file whose bytes a prefilter may take, so that its rows need never be asked for. */
async function headOfBytes(session: Session, source: Source, limit: number): Promise<Sql | undefined> {
  if (!source.bytes || (source.estimatedRows ?? 0) < 8 * limit) return undefined;
  const head = await source.head(limit);
  const bytes = await source.bytes(head);
  if (bytes) expectScan(2 * bytes.end, session.signal);
  return bytes && head;
}

async function takeSample(
  settings: Settings,
  side: Side,
  whole: () => Promise<Sql>,
  needed: number[],
): Promise<Sample> {
  const { session, sources, columns, tuning } = settings;
  const affordable = Math.min(SAMPLE_ROWS, Math.floor(SAMPLE_CELLS / needed.length));
  const most = tuning.sampleRows ?? Math.max(FIRST_ROWS, affordable);
  const head = await headOfBytes(session, sources[side], Math.min(most, HEAD_ROWS));
  const limit = head ? Math.min(most, HEAD_ROWS) : most;
  const rows = head ?? (await whole());
  const table = await session.table('sample', sql`select ${list(needed.map(cell))} from ${rows} limit ${limit}`);

  const keys = columns.filter(({ key }) => key);
  const parts = (keys.length > 0 ? keys : columns).map(({ index }) => cell(index[side]));
  const [counts = []] = await session.arrays(
    sql`select count(*), count(distinct hash(${list([0, ...parts])})) from ${table}`,
  );
  const [count = 0, distinct = 0] = counts.map(Number);
  return { table, takenFrom: rows, rows: count, isWhole: count < limit, repeats: count > 0 ? 1 - distinct / count : 0 };
}

async function firstCellsOf({ session, sources, columns }: Settings, side: Side, sample: Sample): Promise<string[][]> {
  const texts = columns.map(
    ({ index }) => sql`left(${cellText(cell(index[side]), must(sources[side].columns[index[side]]))}, 60)`,
  );
  const rows = await session.arrays(sql`select ${list(texts)} from ${sample.table} limit ${FIRST_ROWS}`);
  return columns.map((_, position) => rows.flatMap((row) => row[position] || []));
}

/** Digits with at most two short words among them, such as a month or a currency. */
const NUMBER_OR_DATE = /^[^\p{L}]*\d[^\p{L}]*(\p{L}{1,3}[^\p{L}]*){0,2}$/u;

/** What is left of a cell when its value is taken away: `1,234.50` gives `9,9.90`. */
function styleOf(text: string, { trim, ignoreCase, type }: MappedColumn): string {
  const padding = trim && text !== text.trim() ? ' ' : '';
  if (type === 'boolean') return text;
  if (type !== 'text' && NUMBER_OR_DATE.test(text)) {
    const zeros = /[.,]\d*0$/.test(text) ? '0' : '';
    const digits = text.replace(/^\d{4}(?=-)/, 'Y').replace(/\d+/g, '9');
    return padding + digits.replace(/\p{L}{3}/gu, 'M') + zeros;
  }
  return padding + (ignoreCase && text === text.toUpperCase() ? 'A' : 'a');
}

/** The positions of the columns in which a style that one in 16 `rows` has on one side is missing from the other. */
function reformattedColumns(firstCells: Both<string[][]>, columns: readonly MappedColumn[], rows: number): Set<number> {
  const differs = (column: MappedColumn, position: number): boolean => {
    const styles = both((side) => Map.groupBy(firstCells[side][position] ?? [], (text) => styleOf(text, column)));
    return SIDES.some((side) =>
      [...styles[side]].some(([style, cells]) => cells.length > rows / 16 && !styles[otherSide(side)].has(style)),
    );
  };
  return new Set(columns.flatMap((column, position) => (differs(column, position) ? [position] : [])));
}
