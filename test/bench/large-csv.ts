import { appendFile, readFile, rm, writeFile } from 'node:fs/promises';
import type { Bench } from './harness.ts';
import { ledgerFiles } from './ledger.ts';

/** Lends `work` 5 GB of CSV, scaled, made of one ledger's rows over and over. */
export async function withLargeCsv(bench: Bench, work: (file: string) => Promise<unknown>): Promise<void> {
  const ledger = await readFile((await ledgerFiles(bench, { rows: bench.rows(5e5) }))[0]);
  const file = bench.path('large.csv');
  const body = ledger.subarray(ledger.indexOf('\n') + 1);
  await writeFile(file, ledger);
  try {
    for (let size = ledger.length; size < 5e9 * bench.scale; size += body.length) await appendFile(file, body);
    await work(file);
  } finally {
    await rm(file);
  }
}
