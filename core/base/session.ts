// The one way in to DuckDB: a capped, confined database for each job, with progress and cancelling.
import { join } from 'node:path';
import type { DuckDBConnection, DuckDBInstance, DuckDBResultReader } from '@duckdb/node-api';
import { takeDatabase } from './database.ts';
import { must, TieoutError } from './errors.ts';
import { keepLeadingBom } from './leading-bom.ts';
import { keyword, log } from './log.ts';
import { coreCount, memoryLimitMib } from './machine.ts';
import { escapeGlob } from './path-pattern.ts';
import { createScratchFolder, removeScratchFolder, scratchDiskFull } from './scratch.ts';
import { ident, type Sql, sql } from './sql.ts';

export interface Progress {
  /** Starts with a verb, which is all that is logged: the rest may name a file or a server. */
  stage: string;
  rows?: number;
  /** From 0 to 1 within the stage, where that is known. */
  fraction?: number;
}

export interface SessionOptions {
  /** The only files and folders that SQL may touch, besides the session's scratch folder. */
  files?: readonly string[];
  folders?: readonly string[];
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

keepLeadingBom();

const POLL_MS = 100;

/** With fewer threads, DuckDB grows a grouping's hash table in place instead of spilling it, and runs out of memory. */
const FEWEST_THREADS = 3;

const DISK_FULL =
  /No space left on device|Disk quota exceeded|File too large|not enough space on the disk|max_temp_directory_size/;

/** The error to show if DuckDB ran out of disk or memory. */
function exhaustion(error: unknown): TieoutError | undefined {
  const message = error instanceof Error ? error.message : '';
  if (/^(IO|Out of Memory) Error/.test(message) && DISK_FULL.test(message)) return scratchDiskFull();
  if (!message.startsWith('Out of Memory Error')) return undefined;
  return new TieoutError(
    'limit',
    `This needs more than ${memoryLimitMib()} MiB of memory. TIEOUT_MEMORY_MB raises the cap.`,
  );
}

/** An in-memory DuckDB for one job, with a private scratch folder. Queries may run at the same time. */
export class Session {
  readonly signal: AbortSignal;
  readonly #instance: DuckDBInstance;
  readonly #scratch: string;
  readonly #onProgress: SessionOptions['onProgress'];
  readonly #closing = new AbortController();
  readonly #running = new Set<Promise<unknown>>();
  readonly #loggedStages = new Set<string>();
  #names = 0;

  private constructor(instance: DuckDBInstance, scratch: string, options: SessionOptions) {
    this.#instance = instance;
    this.#scratch = scratch;
    this.#onProgress = options.onProgress;
    this.signal = options.signal ? AbortSignal.any([options.signal, this.#closing.signal]) : this.#closing.signal;
  }

  static async open(options: SessionOptions = {}): Promise<Session> {
    const scratch = createScratchFolder();
    const session = new Session(await takeDatabase(), scratch, options);
    // Our SQL names the values that it uses twice. One optimizer searches for them in quadratic time, and the other
    // puts them back in line.
    await session
      .run(sql`
        set memory_limit = ${`${memoryLimitMib()}MiB`};
        set threads = ${Math.max(FEWEST_THREADS, coreCount())};
        set temp_directory = ${join(scratch, 'spill')};
        set global TimeZone = 'UTC';
        set global Calendar = 'gregorian';
        set global parquet_metadata_cache = true;
        set disabled_optimizers = 'common_subexpressions,partial_aggregate_pushdown';
        set allowed_paths = ${options.files ?? []};
        set allowed_directories = ${[scratch, escapeGlob(scratch), ...(options.folders ?? [])]};
        set enable_external_access = false;
        set allowed_configs = ['enable_progress_bar', 'enable_progress_bar_print'];
        set lock_configuration = true`)
      .catch(async (error) => {
        await session.close();
        throw error;
      });
    return session;
  }

  /** Opens a session for the length of `work`. */
  static async with<T>(options: SessionOptions, work: (session: Session) => Promise<T>): Promise<T> {
    const session = await Session.open(options);
    try {
      return await work(session);
    } finally {
      await session.close();
    }
  }

  /** Lends a connection of its own to `work`, for appenders and streams. Cancelling interrupts it. */
  async connected<T>(work: (connection: DuckDBConnection) => Promise<T>, stage?: string): Promise<T> {
    this.signal.throwIfAborted();
    if (stage) this.#logStage(stage);
    const job = this.#watch(work, this.#onProgress && stage);
    this.#running.add(job);
    try {
      return await job;
    } catch (error) {
      this.signal.throwIfAborted();
      throw exhaustion(error) ?? error;
    } finally {
      this.#running.delete(job);
    }
  }

  async #watch<T>(work: (connection: DuckDBConnection) => Promise<T>, stage?: string): Promise<T> {
    const connection = await this.#instance.connect();
    // An interrupt is lost if it comes between two statements, so it is repeated.
    const timer = setInterval(() => {
      if (this.signal.aborted) connection.interrupt();
      else if (stage) this.report({ stage, fraction: Math.max(connection.progress.percentage, 0) / 100 });
    }, POLL_MS);
    try {
      if (stage) await connection.run('set enable_progress_bar = true; set enable_progress_bar_print = false');
      return await work(connection);
    } finally {
      clearInterval(timer);
      connection.closeSync();
    }
  }

  #read(query: Sql, stage?: string): Promise<DuckDBResultReader> {
    return this.connected((connection) => connection.runAndReadAll(query.text), stage);
  }

  /** Runs statements. With a `stage`, their progress is reported under that name. */
  async run(query: Sql, stage?: string): Promise<void> {
    await this.connected((connection) => connection.run(query.text), stage);
  }

  /** Rows as objects. BIGINT and DECIMAL arrive as strings, so no digit is lost; lists and structs as JSON. */
  async rows<Row>(query: Sql, stage?: string): Promise<Row[]> {
    return (await this.#read(query, stage)).getRowObjectsJson() as Row[];
  }

  /** Rows as arrays, by position. */
  async arrays<Cell = string | null>(query: Sql, stage?: string): Promise<Cell[][]> {
    return (await this.#read(query, stage)).getRowsJson() as Cell[][];
  }

  async one<Row>(query: Sql, stage?: string): Promise<Row> {
    return must((await this.rows<Row>(query, stage))[0]);
  }

  async count(relation: Sql): Promise<number> {
    return Number((await this.one<{ n: string }>(sql`select count(*) as n from ${relation}`)).n);
  }

  /** An unused table name. */
  name(purpose: string): Sql {
    return ident(`${purpose}_${++this.#names}`);
  }

  /** Stores a query's result, and gives the table's name. */
  async table(purpose: string, query: Sql, stage?: string): Promise<Sql> {
    const name = this.name(purpose);
    await this.run(sql`create table ${name} as ${query}`, stage);
    return name;
  }

  /** An unused path in the scratch folder. */
  scratchFile(extension: string): string {
    return join(this.#scratch, `${++this.#names}.${extension}`);
  }

  #logStage(stage: string): void {
    if (this.#loggedStages.has(stage)) return;
    this.#loggedStages.add(stage);
    log('stage', { name: keyword(stage.replace(/ .*/s, '')) });
  }

  report(progress: Progress): void {
    this.#logStage(progress.stage);
    this.#onProgress?.(progress);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled(this.#running);
    this.#instance.closeSync();
    removeScratchFolder(this.#scratch);
  }
}
