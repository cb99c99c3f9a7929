// Keeps the results that the window is looking at open between its calls.
import { isDeepStrictEqual } from 'node:util';
import { TieoutError } from '../base/errors.ts';
import { createScratchFolder, removeScratchFolder } from '../base/scratch.ts';
import type { Run } from '../runs/run.ts';
import { withCurrentNotes } from '../store/current-notes.ts';
import { readRun } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import { definitionOf } from './definition.ts';
import { notedRecords } from './notes/noted-records.ts';
import { type KeptRun, type OpenResult, openResult } from './open-result.ts';
import { acceptedRecords, summariseAcceptances } from './sign-off/acceptances.ts';
import type { OpenPack } from './sign-off/pack.ts';
import { storedRun } from './stored-run.ts';

export interface ResultAddress {
  runId: string;
  index: number;
}

interface Held extends ResultAddress {
  opening: Promise<OpenResult>;
  users: number;
  idle?: NodeJS.Timeout;
}

const MOST_OPEN = 3;
const IDLE_MS = 10 * 60_000;

function takeNotes(open: OpenResult, { notes }: OpenResult['pair']): void {
  if (isDeepStrictEqual(notes, open.pair.notes)) return;
  open.pair = { ...open.pair, notes };
  open.forget(notedRecords);
}

/** The results and packs that the window has open. A result keeps its sorted views and causes between calls. */
export class Library {
  readonly #store: Store;
  readonly #packs = new Map<string, OpenPack>();
  /** The most recently used is last. */
  readonly #held = new Set<Held>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** A run of the store, with the project's notes until it is signed, or the run of an open pack. */
  run(runId: string): KeptRun & { checksum?: string } {
    return this.#packs.get(runId) ?? storedRun(this.#store, withCurrentNotes(this.#store, readRun(this.#store, runId)));
  }

  async openPack(path: string, signal: AbortSignal): Promise<Run> {
    const { readPack } = await import('./sign-off/pack.ts');
    const folder = createScratchFolder();
    try {
      const pack = await readPack(path, folder, signal);
      this.#packs.getOrInsert(pack.run.id, pack);
      return pack.run;
    } finally {
      if (![...this.#packs.values()].some(({ run }) => run.folder === folder)) removeScratchFolder(folder);
    }
  }

  async use<T>({ runId, index }: ResultAddress, work: (open: OpenResult) => Promise<T>): Promise<T> {
    const held: Held = [...this.#held].find((other) => other.runId === runId && other.index === index) ?? {
      runId,
      index,
      users: 0,
      opening: openResult(this.run(runId), index),
    };
    this.#held.delete(held);
    this.#held.add(held);
    held.users++;
    clearTimeout(held.idle);
    try {
      return await work(await held.opening);
    } catch (error) {
      await held.opening.catch(() => this.#held.delete(held));
      if (!(error instanceof Error) || error instanceof TieoutError || !error.message.includes('records.parquet'))
        throw error;
      throw new TieoutError('store', 'The rows of this run are missing or damaged. Run it again to see them.');
    } finally {
      if (--held.users === 0) held.idle = setTimeout(() => this.#release(held), IDLE_MS).unref();
      for (const old of [...this.#held].slice(0, -MOST_OPEN)) if (old.users === 0) void this.#release(old);
    }
  }

  /** Brings open results up to date with a run whose acceptances have changed. */
  async revise(run: Run): Promise<void> {
    for (const { opening, index } of [...this.#held].filter(({ runId }) => runId === run.id)) {
      const [open, result] = [await opening.catch(() => undefined), run.tests[index]];
      if (!open || !result) continue;
      const definition = definitionOf(run, result);
      takeNotes(open, definition.pair);
      Object.assign(open, { run, result }, definition);
      open.forget(acceptedRecords);
      open.forget(summariseAcceptances);
    }
  }

  /** Brings an open result up to date with the notes in its project. */
  refreshNotes(open: OpenResult): void {
    takeNotes(open, definitionOf(this.run(open.run.id).run, open.result).pair);
  }

  async #release(held: Held): Promise<void> {
    clearTimeout(held.idle);
    if (this.#held.delete(held)) await held.opening.then(({ session }) => session.close()).catch(() => {});
  }

  /** Lets go of every stored file, as before runs are deleted. Results open again when they are asked for. */
  async release(): Promise<void> {
    await Promise.all([...this.#held].map((held) => this.#release(held)));
  }

  async close(): Promise<void> {
    await this.release();
    for (const { run } of this.#packs.values()) removeScratchFolder(run.folder);
    this.#packs.clear();
  }
}

const libraries = new WeakMap<Store, Library>();

export function libraryOf(store: Store): Library {
  return libraries.getOrInsertComputed(store, () => new Library(store));
}
