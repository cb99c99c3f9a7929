import { bareSql, datacompy, qsvDiff, tieoutCompare } from '../contenders.ts';
import type { Bench } from '../harness.ts';
import { type LedgerOptions, ledgerFiles } from '../ledger.ts';

const WORK: [string, LedgerOptions, string[], ...('qsv' | 'bare')[]][] = [
  ['5M x 12 CSV', { rows: 5e6 }, ['id'], 'qsv', 'bare'],
  ['5M x 12 CSV with quoted cells', { rows: 5e6, quoted: true }, ['id'], 'qsv'],
  ['5M x 12 Parquet', { rows: 5e6, format: 'parquet' }, ['id']],
  ['1M x 12 CSV', { rows: 1e6 }, ['id'], 'qsv', 'bare'],
  ['1,000 x 12 CSV', { rows: 1000 }, ['id'], 'qsv'],
  ['Every row differing, 5M', { rows: 5e6, differing: 1 }, ['id'], 'bare'],
  ['Spelled differently, 5M', { rows: 5e6, german: true }, ['id'], 'bare'],
  ['300 columns, 200,000', { rows: 2e5, columns: 300 }, ['id']],
  ['Three-part text key, 5M', { rows: 5e6, textKey: true }, ['branch', 'account', 'line']],
  ['No key, 5M', { rows: 5e6 }, []],
];

export default async function files(bench: Bench): Promise<void> {
  for (const [work, options, key, ...others] of WORK.filter(([name]) => bench.wants(name))) {
    const paths = await ledgerFiles(bench, { ...options, rows: bench.rows(options.rows) });
    const flags = options.german ? ['--german'] : [];
    await bench.race(work, {
      Tieout: tieoutCompare(bench, paths, key),
      ...(others.includes('qsv') && { qsv: qsvDiff(bench, paths, key) }),
      datacompy: datacompy(bench, paths, key, ...flags),
      ...(others.includes('bare') && { 'bare SQL': bareSql(bench, paths, ...flags) }),
    });
  }
}
