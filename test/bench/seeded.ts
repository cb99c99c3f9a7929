import { existsSync, renameSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';
import type { Bench } from './harness.ts';

// DuckDB's hash of two values is linear in each, so `hash(n, salt)` would shuffle both sides in nearly one order.
const noise = (salt: number): string => `hash(n * 1024 + ${salt})`;

/** A whole number that is fixed by the row's number, `n`, and the salt. */
export const random = (salt: number, below: number): string => `(${noise(salt)} % ${below})::bigint`;

export const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** Runs statements in a DuckDB of their own, and gives the last one's rows. */
export async function query(bench: Bench, statements: string) {
  const instance = await DuckDBInstance.create(':memory:', { temp_directory: bench.path('spill') });
  const connection = await instance.connect();
  const rows = (await connection.runAndReadAll(statements)).getRowObjectsJson();
  connection.closeSync();
  instance.closeSync();
  return rows;
}

export interface SeededSide {
  extension: string;
  /** Select items over `n`. */
  columns: string[];
  /** Options of COPY. */
  format: string;
  /** The rows keep the order of their numbers. */
  ordered?: boolean;
}

/** Writes both sides, unless they are there, and gives their paths. Each lacks its own 0.1% of the rows. */
export async function seededFiles(
  bench: Bench,
  name: string,
  rows: number,
  sideOf: (compared: boolean) => SeededSide,
): Promise<[string, string]> {
  const write = async (i: number): Promise<string> => {
    const { extension, columns, format, ordered } = sideOf(i === 1);
    const path = bench.path(`${name}-${i === 1 ? 'compared' : 'master'}.${extension}`);
    if (existsSync(path)) return path;
    await query(
      bench,
      `create table chosen as select n from range(${rows}) as numbers(n) where ${random(20 + i, 1000)} <> 0
         order by ${ordered ? 'n' : noise(30 + i)};
       copy (select ${columns} from chosen) to ${literal(`${path}.part`)} (${format})`,
    );
    renameSync(`${path}.part`, path);
    return path;
  };
  return [await write(0), await write(1)];
}
