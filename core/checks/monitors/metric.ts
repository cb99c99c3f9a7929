import { parseDecimal } from '../../base/decimal.ts';
import { TieoutError } from '../../base/errors.ts';
import type { Aggregate, MetricTest } from '../../catalogue/monitors/options.ts';
import type { MonitoredColumn } from '../../connectors/connector.ts';
import { misusesText, userSqlError } from '../../user-sql/parse.ts';
import type { Arrivals } from './backfill.ts';
import { DUCKDB_SQL } from './dialects.ts';
import { aggregates, columnOf, type WatchedTable } from './table.ts';

/** Filling in a metric's history scans the table once for each day, so past this size it must be asked for. */
const MOST_ROWS_UNASKED = 1_000_000;

/** Trino refuses a query of more than 150 stages, and each day takes up to three. */
const DAYS_A_QUERY = 24;

/** An expression that looks at the clock, a variable or another table meant something else on an earlier day. */
const NOT_REPEATABLE = /\b(now|today|current_\w+|localtime\w*|get(utc)?date|sys\w*(date|time)\w*|select)\b|@/i;

const place = (test: MetricTest): string => test.name ?? 'The metric';

function aggregateOf(aggregate: Aggregate, column: MonitoredColumn, table: WatchedTable): string {
  if (aggregate === 'nulls') return `count(case when ${column.sql} is null then 1 end)`;
  if (aggregate === 'distinct') return `count(distinct ${column.sql})`;
  if (column.ambiguous) throw new TieoutError('ambiguous', column.ambiguous.message, column.ambiguous.remedy);
  if (!['number', 'real', 'double'].includes(column.type)) {
    throw new TieoutError(
      'definition',
      `${table.label}: ${column.name} holds more than numbers, so it has no ${aggregate}.`,
    );
  }
  const name = { sum: 'sum', average: 'avg', minimum: 'min', maximum: 'max' }[aggregate];
  return `${name}(${table.dialect.widened?.(column) ?? column.sql})`;
}

async function expressionOf(test: MetricTest, table: WatchedTable): Promise<string> {
  const text = test.expression?.trim();
  if (Boolean(text) === (test.column !== undefined)) {
    throw new TieoutError('definition', `${place(test)} needs either a column or an expression, such as avg(amount).`);
  }
  if (!text) {
    const aggregate = aggregateOf(test.aggregate ?? 'sum', columnOf(table, test.column ?? ''), table);
    // DuckDB's own average is a float.
    const inexact = test.aggregate === 'average' && table.dialect === DUCKDB_SQL;
    return inexact ? table.expression(aggregate, place(test)) : aggregate;
  }
  const ambiguous = table.columns.find((column) => column.ambiguous && text.includes(column.name))?.ambiguous;
  if (ambiguous) throw new TieoutError('ambiguous', ambiguous.message, ambiguous.remedy);
  return table.expression(text, place(test));
}

function numberOf(test: MetricTest, cell: string | null | undefined): string | null {
  if (cell === null || cell === undefined) return null;
  const value = parseDecimal(cell);
  if (!value)
    throw new TieoutError('definition', `${place(test)} must give a number, and gave "${cell.slice(0, 40)}".`);
  return value.toFixed();
}

export async function measureMetric(
  test: MetricTest,
  table: WatchedTable,
): Promise<{ value: string | null; rows: number }> {
  // Beside a count, an expression that is no aggregate is refused, and never fetched row by row.
  const selected = [await expressionOf(test, table), table.dialect.countRows];
  const [value, rows] = await aggregates(table, selected).catch(async (error) => {
    const hint = misusesText(error) ? await table.strayCell?.(test.expression ?? '') : undefined;
    throw userSqlError(error, place(test), hint);
  });
  return { value: numberOf(test, value), rows: Number(rows) };
}

export async function pastMetrics(
  test: MetricTest,
  table: WatchedTable,
  { days }: Arrivals,
): Promise<(string | null)[] | undefined> {
  const large = (days.at(-1)?.rows ?? 0) > MOST_ROWS_UNASKED && test.dateColumn === undefined;
  if (large || NOT_REPEATABLE.test(test.expression ?? '')) return undefined;
  const expression = await expressionOf(test, table);
  const selects = days.map(
    ({ condition }, day) =>
      `select ${day} as d, ${expression} as v, count(*) as n from ${table.from} where ${condition}`,
  );
  const values = new Map<number, string | null | undefined>();
  for (let first = 0; first < selects.length; first += DAYS_A_QUERY) {
    const rows = await table.query(selects.slice(first, first + DAYS_A_QUERY).join(' union all '));
    for (const [day, value] of rows) values.set(Number(day), value);
  }
  return days.map((_, day) => parseDecimal(values.get(day) ?? '')?.toFixed() ?? null);
}
