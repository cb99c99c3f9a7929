import type { Bench } from './harness.ts';
import { random, seededFiles } from './seeded.ts';

export interface LedgerOptions {
  rows: number;
  format?: 'csv' | 'parquet';
  /** The share of rows whose amount differs. A further 0.1% of the rows is missing from each side. */
  differing?: number;
  columns?: number;
  /** The compared side is a German export: semicolons, decimal commas, thousands marks and day-first dates. */
  german?: boolean;
  /** Customers' names hold a comma, so they are quoted. */
  quoted?: boolean;
  /** Replaces `id` with three columns of text that identify a row together. */
  textKey?: boolean;
}

function columnsOf(
  { differing = 0.01, columns = 12, german, quoted, textKey }: LedgerOptions,
  compared: boolean,
): string[] {
  const local = german && compared;
  const changed = compared ? `(${random(9, 1_000_000)} < ${differing * 1_000_000})::int` : '0';
  const cents = `(${random(3, 10_000_000)} + ${changed})`;
  const amount = `${cents}::decimal(12, 0) * 0.01`;
  const rate = `${random(10, 10_000)}::decimal(8, 0) * 0.0001`;
  const booked = `date '2020-01-01' + ${random(5, 2000)}::int`;
  const seen = `timestamp '2020-01-01' + to_seconds(${random(6, 99_999_999)})`;
  const keys = [
    `'Branch ' || n % 97 as branch`,
    `'ACC-' || n // 97 % 1009 as account`,
    `'Line/' || n // 97873 as line`,
  ];
  const fixed = [
    ...(textKey ? keys : ['10000000 + n as id', `'Customer${quoted ? ',' : ''} ' || ${random(1, 90_000)} as customer`]),
    ...(textKey ? [] : [`['north', 'south', 'east', 'west'][1 + ${random(2, 4)}] as region`]),
    `${local ? `replace(format('{:,}', ${cents} // 100), ',', '.') || format(',{:02d}', ${cents} % 100)` : amount} as amount`,
    `${random(4, 500)} as qty`,
    `${local ? `strftime(${booked}, '%d.%m.%Y')` : booked} as booked`,
    `${local ? `strftime(${seen}, '%d.%m.%Y %H:%M:%S')` : seen} as seen`,
    `'SKU-' || ${random(7, 999_999)} as sku`,
    `${random(8, 2)} = 0 as settled`,
    `${local ? `replace((${rate})::varchar, '.', ',')` : rate} as rate`,
    `case when ${random(11, 5)} > 0 then 'note ' || left(md5(n::varchar), 18) end as note`,
    `['EUR', 'USD', 'GBP'][1 + ${random(12, 3)}] as currency`,
  ];
  const extra = Array.from({ length: columns - fixed.length }, (_, i) => {
    const value = random(100 + i, 100_000);
    return `${[value, `${value}::decimal(8, 0) * 0.01`, `'T' || ${value}`][i % 3]} as extra${i}`;
  });
  return [...fixed, ...extra];
}

/** Two versions of a seeded ledger, each in its own shuffled order. Gives their paths. */
export function ledgerFiles(bench: Bench, options: LedgerOptions): Promise<[string, string]> {
  const { rows, format = 'csv', german } = options;
  return seededFiles(bench, Object.entries(options).sort().flat().join('-'), rows, (compared) => ({
    extension: format,
    columns: columnsOf(options, compared),
    format: `format ${format}${german && compared ? ", delimiter ';'" : ''}`,
  }));
}
