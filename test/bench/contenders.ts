import { join } from 'node:path';
import type { Bench, Lap } from './harness.ts';
import { literal, query } from './seeded.ts';

// Each contender goes from two files to a file of every mismatch, as a whole process.

const keyOptions = (key: string[]): string[] => key.flatMap((name) => ['--key', name]);

export function tieoutCompare(bench: Bench, files: string[], key: string[]): () => Promise<Lap> {
  return async () => {
    const { result, ...lap } = await bench.tieout(['compare', ...files, ...keyOptions(key), '--export', 'tieout.csv']);
    const { failed, onlyInMaster, onlyInCompared } = result.tests[0].rows;
    return {
      ...lap,
      counts: { failed, onlyInMaster, onlyInCompared, mismatches: failed + onlyInMaster + onlyInCompared },
    };
  };
}

/** `--force` keeps qsv from first working out statistics of both files, which takes it four times as long. */
export function qsvDiff(bench: Bench, files: string[], key: string[]): (() => Promise<Lap>) | undefined {
  if (!bench.has('qsv')) return undefined;
  return async () => {
    const lap = await bench.command('qsv', ['diff', '--force', '--key', String(key), ...files, '--output', 'qsv.csv']);
    const [counts] = await query(
      bench,
      `select count(*) filter (signs = '+-')::int as failed, count(*) filter (signs = '-')::int as onlyInMaster,
         count(*) filter (signs = '+')::int as onlyInCompared
       from (select string_agg(diffresult, '' order by diffresult) as signs
             from read_csv(${literal(bench.path('qsv.csv'))}, all_varchar = true, parallel = false) group by ${key})`,
    );
    return { ...lap, counts };
  };
}

export function datacompy(
  bench: Bench,
  files: string[],
  key: string[],
  ...options: string[]
): (() => Promise<Lap>) | undefined {
  const python = bench.python('datacompy', 'polars');
  if (!python) return undefined;
  const script = join(import.meta.dirname, 'peers', 'datacompy_export.py');
  return async () => {
    const lap = await bench.command(python, [script, ...files, 'datacompy.csv', ...keyOptions(key), ...options]);
    return { ...lap, counts: JSON.parse(lap.output) };
  };
}

/** No peer, but a bound on what an engine that is built on DuckDB's joins can reach. */
export function bareSql(bench: Bench, files: string[], ...options: string[]): () => Promise<Lap> {
  const script = join(import.meta.dirname, 'peers', 'bare-sql.ts');
  return async () => {
    const lap = await bench.command(process.execPath, [script, ...files, 'bare.csv', ...options]);
    return { ...lap, counts: JSON.parse(lap.output) };
  };
}
