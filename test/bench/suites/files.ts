import { datacompy, qsvDiff, tieoutCompare } from '../contenders.ts';
import type { Bench } from '../harness.ts';
import { type LedgerOptions, ledgerFiles } from '../ledger.ts';

const WORK: [string, LedgerOptions, string[], 'qsv'?][] = [
  ['5M x 12 CSV', { rows: 5e6 }, ['id'], 'qsv'],
  ['5M x 12 CSV with quoted cells', { rows: 5e6, quoted: true }, ['id'], 'qsv'],
  ['5M x 12 Parquet', { rows: 5e6, format: 'parquet' }, ['id']],
  ['1M x 12 CSV', { rows: 1e6 }, ['id'], 'qsv'],
  ['1,000 x 12 CSV', { rows: 1000 }, ['id'], 'qsv'],
  ['Every row differing, 5M', { rows: 5e6, differing: 1 }, ['id']],
  ['Spelled differently, 5M', { rows: 5e6, german: true }, ['id']],
  ['300 columns, 200,000', { rows: 2e5, columns: 300 }, ['id']],
  ['Three-part text key, 5M', { rows: 5e6, textKey: true }, ['branch', 'account', 'line']],
  ['No key, 5M', { rows: 5e6 }, []],
];

export default async function files(bench: Bench): Promise<void> {
  for (const [work, options, key, qsv] of WORK.filter(([name]) => bench.wants(name))) {
    const paths = await ledgerFiles(bench, { ...options, rows: bench.rows(options.rows) });
    await bench.race(work, {
      Tieout: tieoutCompare(bench, paths, key),
      ...(qsv && { qsv: qsvDiff(bench, paths, key) }),
      datacompy: datacompy(bench, paths, key, ...(options.german ? ['--german'] : [])),
    });
  }
}
