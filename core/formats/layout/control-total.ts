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
import { isFigure } from './shapes.ts';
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
const ROLES = ['total', 'record', 'subtotal', 'first', 'last'] as const;
type Role = (typeof ROLES)[number];

/** A total that was worked out in floating point is out by about this share of itself, and never by much. */
const FLOAT_NOISE = { share: Decimal('1e-12'), least: Decimal('1e-9'), most: Decimal('0.001') };
const FEWEST_ROUNDED_PLACES = 2;
/** The names of columns that run on from row to row. In any other, a total that equals one record is wrong. */
const BALANCE = /bal|sald|solde|running|closing|cumul|stock|on.?hand|stand|bakiye|остаток|余额|残高/i;

function isSum(figure: Decimal, sum: Decimal): boolean {
  const gap = figure.minus(sum).abs();
  return gap.lte(FLOAT_NOISE.least) || (gap.lte(FLOAT_NOISE.most) && gap.lte(sum.abs().times(FLOAT_NOISE.share)));
}

/** Whether a figure is a value that has been rounded, to cents at the least. */
function isRounded(figure: Decimal, value: Decimal): boolean {
  const places = Math.max(figure.toFixed().split('.')[1]?.length ?? 0, FEWEST_ROUNDED_PLACES);
  return value.round(places).eq(figure) || isSum(figure, value);
}

/** A figure of the total row, with what its column holds. */
interface Figure {
  text: string;
  name: string;
  totalOf(role: Role): Total;
}

const amountOf = ({ totalOf }: Figure): Decimal => Decimal(totalOf('total').sum);

function isColumnSum(figure: Figure): boolean {
  const { totalOf } = figure;
  const sums = [Decimal(totalOf('record').sum), Decimal(totalOf('record').sum).plus(totalOf('subtotal').sum)];
  return totalOf('total').numbers > 0 && sums.some((sum) => isSum(amountOf(figure), sum));
}

/** The number of rows, an average, or a closing balance: the last record's, or the first's if those are newest first. */
function isOtherSummary(figure: Figure, count: number): boolean {
  const { name, totalOf } = figure;
  if (totalOf('total').numbers === 0) return false;
  const value = amountOf(figure);
  const records = totalOf('record');
  const isAtAnEnd = [totalOf('last'), totalOf('first')].some(({ sum, numbers }) => numbers > 0 && value.eq(sum));
  const isAverage = records.numbers > 1 && isRounded(value, Decimal(records.sum).div(records.numbers));
  return (isAtAnEnd && BALANCE.test(name)) || isAverage || value.eq(count);
}

/** Whether a figure that is not its column's sum gives no sign that rows are missing. */
function cannotBeVerified(figure: Figure, row: readonly Figure[]): boolean {
  const { text, name, totalOf } = figure;
  // A file with no header has given its first record for the names, so the sum lacks it.
  if (isFigure(name) && !/^(19|20)\d\d($|[-/])/.test(name)) return true;
  if (totalOf('total').numbers === 0 || text.endsWith('%')) return true;
  const value = amountOf(figure);
  const sums = row.filter(isColumnSum).map(amountOf);
  const ratios = sums.flatMap((top) => sums.filter((one) => one !== top && !one.eq(0)).map((one) => top.div(one)));
  return [Decimal(totalOf('record').sum), ...ratios].some((exact) => isRounded(value, exact));
}

/** How a row's figures stand to the records: they agree, one is wrong, or some cannot be verified. */
type Finding = 'agrees' | 'unverified' | { wrong: Figure };

function findingOf(figures: readonly Figure[], count: number): Finding {
  const others = figures.filter((figure) => !isColumnSum(figure));
  // A column of zeros adds up whatever rows are missing.
  const isAllZeros = ({ totalOf }: Figure): boolean => ROLES.every((role) => Decimal(totalOf(role).sum).eq(0));
  const hasTellingSum = figures.some((figure) => isColumnSum(figure) && !isAllZeros(figure));
  const unexplained = hasTellingSum ? others.filter((figure) => !isOtherSummary(figure, count)) : others;
  if (unexplained.length === 0) return 'agrees';
  const wrong = unexplained.find((figure) => !cannotBeVerified(figure, figures));
  return wrong ? { wrong } : 'unverified';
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

/** What the figures come to if cells are read with this decimal mark. */
async function checkFigures(
  file: FileRequest,
  row: TotalRow,
  records: Records,
  { mark, count }: { mark: DecimalMark; count: number },
): Promise<Finding> {
  const format = { ...plainFormat('number'), decimalMark: { value: mark, fixed: false }, trim: true };
  const addends = row.figures.map(([column]) => ({
    name: sql`role || ${String(column)}`,
    text: cell(column),
    format,
  }));
  const totals = await addUp(file.session, rowsByRole(row, records), addends);
  const figures = row.figures.map(
    ([column, text]): Figure => ({
      text,
      name: records.nameOf(column),
      totalOf: (role) => totals.get(role + column) ?? NO_TOTAL,
    }),
  );
  return findingOf(figures, count);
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
  const findings: Finding[] = [];
  for (const mark of decimalMark ? [decimalMark] : likeliest) {
    findings.push(await checkFigures(file, row, records, { mark, count }));
    if (findings.includes('agrees')) {
      const why = `a control total, which agrees with the ${counted(count, 'row')} above it`;
      return {
        ...entry,
        kind: 'control-total',
        why,
        labels: row.description ? [['The last row', row.description]] : [],
      };
    }
  }
  const [finding] = findings;
  if (typeof finding !== 'object' || !row.isClearlyTotal) return undefined;
  const { text, name, totalOf } = finding.wrong;
  const sum = grouped(withCents(totalOf('record').sum));
  const why = `it gives ${text} for ${name}, but the rows above add up to ${sum}, so rows may be missing`;
  return { ...entry, kind: 'wrong-total', why };
}
