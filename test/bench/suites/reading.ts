import { existsSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Session } from '../../../core/base/session.ts';
import { sql } from '../../../core/base/sql.ts';
import { previewDataset } from '../../../core/datasets/preview.ts';
import { workbookParts, zip } from '../../support/workbook.ts';
import { tieoutCompare } from '../contenders.ts';
import { type Bench, type Lap, ROOT } from '../harness.ts';
import { withLargeCsv } from '../large-csv.ts';
import { ledgerFiles } from '../ledger.ts';

/** The ledger as Excel would store it: numbers, date serials and shared texts. */
async function ledgerWorkbook(bench: Bench, csv: string, rows: number): Promise<string> {
  const path = bench.path(`ledger-${rows}.xlsx`);
  if (existsSync(path)) return path;
  const read = sql`from read_csv(${csv}, all_varchar = true, header = false)`;
  const texts = await Session.with({ files: [csv] }, (session) => session.arrays(read));
  const stored = (text: string | null) => {
    if (/^\d{4}-\d\d-\d\d$/.test(text ?? '')) return { value: Date.parse(text) / 86_400_000 + 25_569, format: 14 };
    return /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text ?? '') ? Number(text) : text;
  };
  await writeFile(`${path}.part`, await zip(workbookParts({ Ledger: texts.map((row) => row.map(stored)) })));
  await rename(`${path}.part`, path);
  return path;
}

/** Each contender goes from the workbook to a Parquet file. */
async function excel(bench: Bench, work: string): Promise<void> {
  const rows = bench.rows(5e5);
  const path = await ledgerWorkbook(bench, (await ledgerFiles(bench, { rows }))[0], rows);
  const pandas = (engine: string, module: string): (() => Promise<Lap>) | undefined => {
    const python = bench.python('pandas', 'pyarrow', module);
    const script = `import sys, pandas; pandas.read_excel(sys.argv[1], engine="${engine}").to_parquet("pandas.parquet")`;
    return python ? () => bench.command(python, ['-c', script, path]) : undefined;
  };
  await bench.race(work, {
    Tieout: () =>
      bench.command(process.execPath, [join(ROOT, 'dist/cli/tieout.js'), 'snapshot', path, 'sheet.parquet']),
    'pandas with openpyxl': pandas('openpyxl', 'openpyxl'),
    'pandas with calamine': pandas('calamine', 'python_calamine'),
  });
}

function preview(bench: Bench, work: string): Promise<void> {
  return withLargeCsv(bench, (file) => {
    const show = async (session: Session): Promise<void> => {
      const { problem } = await previewDataset(session, { file }, { project: {}, variables: {}, folder: bench.folder });
      if (problem) throw new Error(problem.message);
    };
    return bench.race(work, { Tieout: () => bench.time(() => Session.with({ files: [file] }, show)) });
  });
}

/** The same comparison with the master saved in other ways. */
async function untidy(bench: Bench, work: string): Promise<void> {
  const [master, compared] = await ledgerFiles(bench, { rows: bench.rows(1e6) });
  const text = await readFile(master, 'utf8');
  const saved = async (name: string, content: string | Buffer): Promise<() => Promise<Lap>> => {
    await writeFile(bench.path(name), content);
    return tieoutCompare(bench, [bench.path(name), compared], ['id']);
  };
  await bench.race(work, {
    clean: tieoutCompare(bench, [master, compared], ['id']),
    'titles and CRLF': await saved('titled.csv', `Ledger\n\n${text}`.replaceAll('\n', '\r\n')),
    'UTF-16': await saved('utf16.csv', Buffer.from(`\ufeff${text}`, 'utf16le')),
    'mixed line ends': await saved('mixed.csv', text.replace('\n', '\r\n')),
  });
}

const WORK = { 'Excel, 500,000 x 12': excel, 'Preview of 5 GB of CSV': preview, 'Untidy CSV, 1M x 12': untidy };

export default async function reading(bench: Bench): Promise<void> {
  for (const [work, run] of Object.entries(WORK)) if (bench.wants(work)) await run(bench, work);
}
