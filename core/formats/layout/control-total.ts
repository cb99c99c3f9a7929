// Verifies a last row of totals against the records above it.
import { Decimal } from '../../base/decimal.ts';
import { any, cases, list, type Sql, sql, unionAll } from '../../base/sql.ts';
import { counted, grouped, withCents } from '../../base/words.ts';
import type { LeftOut } from '../../sources/left-out.ts';
import { cell } from '../../sources/source.ts';
import { type DecimalMark, plainFormat } from '../../values/cell-format.ts';
import { addUp, NO_TOTAL, type Total } from '../../values/sum.ts';
import type { Cells } from '../stage.ts';
import type { FileRequest } from '../table.ts';
import { digestOfRows, sampleOf } from './left-out-rows.ts';
import { HOLDS_TOTAL, type TotalRow } from './total-row.ts';

/** The rows of a table above a last row that may be its total. */
export interface Records {
  /** Has a column for every cell of that row, and of the last record. */
  relation: Sql;
  width: number;
  /** The last few of them. */
  last: readonly Cells[];
  nameOf(column: number): string;
}

/** What a row is to a column's figure. Subtotals among the records may or may not be part of a total. */
type Role = 'total' | 'record' | 'subtotal' | 'first' | 'last';

/** A total that was worked out in floating point is out by about this share of itself, and never by much. */
const FLOAT_NOISE = { share: Decimal('1e-12'), least: Decimal('1e-9'), most: Decimal('0.001') };
const FEWEST_AVERAGE_PLACES = 2;

function isSum(figure: Decimal, sum: Decimal): boolean {
  const gap = figure.minus(sum).abs();
  return gap.lte(FLOAT_NOISE.least) || (gap.lte(FLOAT_NOISE.most) && gap.lte(sum.abs().times(FLOAT_NOISE.share)));
}

function isAverage(figure: Decimal, { sum, numbers }: Total): boolean {
  if (numbers < 2) return false;
  const average = Decimal(sum).div(numbers);
  const places = Math.max(figure.toFixed().split('.')[1]?.length ?? 0, FEWEST_AVERAGE_PLACES);
  return average.round(places).eq(figure) || isSum(figure, average);
}

/** What a figure of the total row turns out to be. A closing balance is the last record's, or the first's if those are newest first. */
function meaningOf(totalOf: (role: Role) => Total, count: number): 'sum' | 'other' | undefined {
  if (totalOf('total').numbers === 0) return undefined;
  const figure = Decimal(totalOf('total').sum);
  const records = totalOf('record');
  const sums = [Decimal(records.sum), Decimal(records.sum).plus(totalOf('subtotal').sum)];
  if (sums.some((sum) => isSum(figure, sum))) return 'sum';
  const isBalance = [totalOf('last'), totalOf('first')].some(({ sum, numbers }) => numbers > 0 && figure.eq(sum));
  return isBalance || isAverage(figure, records) || figure.eq(count) ? 'other' : undefined;
}

/** The figures' columns in the records, the total row and the two records at the ends, each row with its role. */
function rowsByRole({ figures }: TotalRow, { relation, width, last }: Records): Sql {
  const columns = list(figures.map(([column]) => cell(column)));
  const labelled = Array.from(
    { length: width },
    (_, column) => sql`regexp_matches(${cell(column)}, ${HOLDS_TOTAL}, 'i')`,
  );
  const closing = figures.map(([column]) => last.findLast((cells) => cells[column])?.[column] ?? null);
  return sql`(${unionAll([
    sql`select ${cases([[any(labelled), 'subtotal']], 'record')} as role, ${columns} from ${relation}`,
    sql`select 'first', ${columns} from ${relation} limit 1`,
    sql`select 'last', ${list(closing)}`,
    sql`select 'total', ${list(figures.map(([, text]) => text))}`,
  ])})`;
}

/** How the figures disagree with the records if cells are read with this decimal mark, or nothing if they agree. */
async function disagreement(
  file: FileRequest,
  row: TotalRow,
  records: Records,
  { mark, count }: { mark: DecimalMark; count: number },
): Promise<string | undefined> {
  const format = { ...plainFormat('number'), decimalMark: { value: mark, fixed: false }, trim: true };
  const addends = row.figures.map(([column]) => ({
    name: sql`role || ${String(column)}`,
    text: cell(column),
    format,
  }));
  const totals = await addUp(file.session, rowsByRole(row, records), addends);
  const checked = row.figures.map(([column, text]) => {
    const totalOf = (role: Role): Total => totals.get(role + column) ?? NO_TOTAL;
    return { column, text, sum: totalOf('record').sum, meaning: meaningOf(totalOf, count) };
  });
  const hasSum = checked.some(({ meaning }) => meaning === 'sum');
  const wrong = checked.find(({ meaning }) => !meaning) ?? (hasSum ? undefined : checked[0]);
  if (!wrong) return undefined;
  const sum = grouped(withCents(wrong.sum));
  return `it gives ${wrong.text} for ${records.nameOf(wrong.column)}, but the rows above add up to ${sum}`;
}

/** Whether every record fills one of the columns that the row leaves blank. */
async function standsOut(file: FileRequest, { blankColumns }: TotalRow, { relation }: Records): Promise<boolean> {
  const filledThroughout = blankColumns.map((column) => sql`count(${cell(column)}) = count(*)`);
  const { found } = await file.session.one<{ found: boolean }>(
    sql`select ${any(filledThroughout)} as found from ${relation}`,
  );
  return found;
}

/** The row as a control total that agrees or does not, or nothing if it is a record. */
export async function verifyTotal(file: FileRequest, row: TotalRow, records: Records): Promise<LeftOut | undefined> {
  if (row.label === undefined && !(await standsOut(file, row, records))) return undefined;
  const count = await file.session.count(records.relation);
  const entry = {
    part: 'total',
    where: 'the last row of the table',
    by: 'guess',
    sample: sampleOf([row.cells]),
    digest: digestOfRows([row.cells]),
    compare: { as: 'rows', settings: { keepAllRows: true } },
  } satisfies Partial<LeftOut>;
  const { decimalMark } = file.dataset;
  const likeliest = row.figures.some(([, text]) => /,\d\d?\D*$/.test(text))
    ? ([',', '.'] as const)
    : (['.', ','] as const);
  let fault: string | undefined;
  for (const mark of decimalMark ? [decimalMark] : likeliest) {
    const found = await disagreement(file, row, records, { mark, count });
    if (!found)
      return {
        ...entry,
        kind: 'control-total',
        why: `a control total, which agrees with the ${counted(count, 'row')} above it`,
      };
    fault ??= found;
  }
  return row.isClearlyTotal ? { ...entry, kind: 'wrong-total', why: `${fault}, so rows may be missing` } : undefined;
}
