import { datacompy, qsvDiff, tieoutCompare } from '../contenders.ts';
import type { Bench } from '../harness.ts';
import { random, type SeededSide, seededFiles } from '../seeded.ts';

// Shapes of data other than the ledger that the engine is tuned on. When one has guided a change, add another.

const oneOf = (salt: number, words: string): string =>
  `string_split('${words}', '|')[1 + ${random(salt, words.split('|').length)}]`;
const changed = (compared: boolean, salt: number, inThousand: number): string =>
  compared ? `(${random(salt, 1000)} < ${inThousand})::int` : '0';
const WORDS = 'printer|does not|start|after the update|please|call back|invoice|is wrong|again|thanks|urgent|login';

/** Every cell quoted, CRLF, a UUID key in the middle, and the same order on both sides. */
const orders = (compared: boolean): SeededSide => ({
  extension: 'csv',
  format: "format csv, force_quote *, new_line '\\r\\n'",
  ordered: true,
  columns: [
    `strftime(date '2024-01-01' + (n // 4000)::int, '%m/%d/%Y') as placed`,
    `${oneOf(1, 'Müller|Nuñez|Łukasz|Smith|山田|Dubois')} || ', ' || ${oneOf(2, 'Ann|José|Zoë|Li')} as buyer`,
    'md5(n::varchar)::uuid as order_id',
    `(${random(3, 900_000)} - 200_000 + ${changed(compared, 4, 2)})::decimal(10, 0) * 0.01 as total`,
    `'+1 555 ' || 1000 + ${random(5, 9000)} as phone`,
    `['open', 'paid', 'sent', 'void'][1 + ${random(6, 3)} + ${changed(compared, 7, 1)}] as state`,
    `${random(8, 9999)} || ' High Street' as address`,
  ],
});

/** Long free text with line breaks and quotes in it. */
const tickets = (compared: boolean): SeededSide => ({
  extension: 'csv',
  format: 'format csv',
  columns: [
    `'TCK-' || lpad(n::varchar, 8, '0') as ticket`,
    `timestamp '2025-01-01' + to_seconds(${random(1, 40_000_000)}) as opened`,
    `${oneOf(2, 'low|normal|high')} as priority`,
    `concat_ws(' ', ${Array.from({ length: 24 }, (_, i) => oneOf(100 + i, `${WORDS}|"now",|and\nso`))}, repeat('!', ${changed(compared, 3, 20)})) as body`,
    `${random(4, 300)} as minutes`,
  ],
});

/** Floats at full length, a key of a code and a time, and the compared side's columns in another order. */
const readings = (compared: boolean): SeededSide => {
  const measure = (salt: number): string => `${random(salt, 1e9)} / 7e6`;
  const columns = [
    `'S' || n % 500 as sensor`,
    `timestamp '2026-01-01' + to_seconds(n // 500 * 10) as taken`,
    `${measure(1)} + ${changed(compared, 2, 50)} as celsius`,
    `${measure(3)} as humidity`,
    `${measure(4)} as volts`,
  ];
  return { extension: 'csv', format: 'format csv', ordered: true, columns: compared ? columns.toReversed() : columns };
};

/** A table exported as CSV, against its copy in Parquet. */
const accounts = (compared: boolean): SeededSide => ({
  extension: compared ? 'parquet' : 'csv',
  format: `format ${compared ? 'parquet' : 'csv'}`,
  columns: [
    'n as account',
    `'user' || ${random(1, 1e8)} || '@example.com' as email`,
    `(${random(2, 1e7)} + ${changed(compared, 3, 5)}) / 100 as balance`,
    `${random(4, 850)} as score`,
    `${oneOf(5, 'DE|FR|GB|US|JP')} as country`,
    `${random(6, 2)} = 0 as active`,
  ],
});

/** Twenty-four columns, times with a fraction and a zone, and changes in several places. */
const trades = (compared: boolean): SeededSide => ({
  extension: 'csv',
  format: 'format csv',
  columns: [
    `'XNYS/' || 2026000000 + n as trade`,
    `strftime(timestamp '2026-03-02' + to_milliseconds(n * 37), '%Y-%m-%dT%H:%M:%S.%gZ') as executed`,
    `${oneOf(1, 'BUY|SELL')} as side`,
    `${random(2, 5000)} + ${changed(compared, 3, 10)} as quantity`,
    `(${random(4, 900_000)} + ${changed(compared, 5, 10)})::decimal(9, 0) * 0.001 as price`,
    `'Desk ' || ${random(6, 40)} + ${changed(compared, 7, 10)} as desk`,
    ...Array.from(
      { length: 18 },
      (_, i) => `case when ${random(40 + i, 3)} = 0 then ${random(60 + i, 1e5)} end as tag${i}`,
    ),
  ],
});

/** Parquet on both sides, with a key of text. */
const parts = (compared: boolean): SeededSide => ({
  extension: 'parquet',
  format: 'format parquet',
  columns: [
    `'P' || hex(n * 7919) as part`,
    `concat_ws(' ', ${[1, 2, 3].map((salt) => oneOf(salt, WORDS))}) as title`,
    `${random(4, 1e6)} / 1000 + ${changed(compared, 5, 3)} as kilos`,
    `date '2015-01-01' + ${random(6, 4000)}::int as listed`,
    `${random(7, 1e4)}::int as stock`,
  ],
});

const WORK: [string, (compared: boolean) => SeededSide, number, string[], 'qsv'?][] = [
  ['Orders', orders, 3e6, ['order_id'], 'qsv'],
  ['Orders', orders, 5e4, ['order_id'], 'qsv'],
  ['Tickets', tickets, 2e6, ['ticket'], 'qsv'],
  ['Readings', readings, 4e6, ['sensor', 'taken']],
  ['Accounts', accounts, 4e6, ['account']],
  ['Trades', trades, 2e6, ['trade'], 'qsv'],
  ['Parts', parts, 6e6, ['part']],
];

export default async function untuned(bench: Bench): Promise<void> {
  for (const [name, sideOf, full, key, qsv] of WORK) {
    const rows = bench.rows(full);
    const work = `${name}, ${rows.toLocaleString('en')} rows`;
    if (!bench.wants(work)) continue;
    const paths = await seededFiles(bench, `${name}-${rows}`, rows, sideOf);
    await bench.race(work, {
      Tieout: tieoutCompare(bench, paths, key),
      ...(qsv && { qsv: qsvDiff(bench, paths, key) }),
      datacompy: datacompy(bench, paths, key),
    });
  }
}
