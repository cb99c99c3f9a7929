// What a pair's tests share during a run: its sources, each opened once, and its mapping.
import { TieoutError } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { type Both, bothAsync, type Side } from '../base/sides.ts';
import type { PairContext } from '../checks/test-kind.ts';
import { openDataset } from '../datasets/open.ts';
import { mapColumns } from '../mapping/map-columns.ts';
import { pairOpeners } from '../mapping/pair-sources.ts';
import type { DatasetRef } from '../project/dataset.ts';
import type { Pair } from '../project/project.ts';
import type { Guesses } from '../shaping/step.ts';
import type { DatasetScope } from '../sources/context.ts';
import type { Source } from '../sources/source.ts';

/** A dataset that some test has asked for. */
export interface Opened {
  side?: Side;
  opening: Promise<Source>;
  /** Set once it has opened. */
  source?: Source;
  /** Why it could not be read whole. */
  fault?: TieoutError;
}

/** Opens each of a pair's datasets once, when a test first asks, and remembers which could not be read. */
export class PairSources {
  readonly #opened = new Map<string, Opened>();
  readonly #session: Session;
  readonly #scope: DatasetScope;
  readonly #guesses?: Guesses;
  #openers?: Both<() => Promise<Source>>;

  constructor(session: Session, scope: DatasetScope, guesses?: Guesses) {
    this.#guesses = guesses;
    this.#session = session;
    this.#scope = scope;
  }

  get all(): Opened[] {
    return [...this.#opened.values()];
  }

  find(ref: DatasetRef, side?: Side): Opened | undefined {
    return this.#opened.get(side ?? JSON.stringify(ref));
  }

  openSide(pair: Pair, side: Side): Promise<Source> {
    this.#openers ??= pairOpeners(this.#session, pair, this.#scope, this.#guesses);
    // A side that is not there is no failed read.
    return pair[side] === undefined ? this.#openers[side]() : this.#once(side, this.#openers[side], side);
  }

  open(ref: DatasetRef): Promise<Source> {
    return this.#once(JSON.stringify(ref), () => openDataset(this.#session, ref, this.#scope));
  }

  async #once(key: string, open: () => Promise<Source>, side?: Side): Promise<Source> {
    const known = this.#opened.get(key);
    if (known?.fault) throw known.fault;
    if (known) return known.opening;
    const opened: Opened = {
      side,
      opening: open().then(
        (source) => noteFailures(source, opened),
        (error) => {
          throw withSide(error, side);
        },
      ),
    };
    this.#opened.set(key, opened);
    return opened.opening;
  }
}

/** A source does not know which side it is, and the window needs to, to offer the setting that fixes it. */
function withSide(error: unknown, side: Side | undefined): unknown {
  if (error instanceof TieoutError && error.remedy) error.remedy.side ??= side;
  return error;
}

/** Notes a failure to read. The source is changed in place, since caches elsewhere know it by its identity. */
function noteFailures(source: Source, opened: Opened): Source {
  const noting = <Args extends unknown[], T>(read: (...args: Args) => Promise<T>): typeof read => {
    return (...args) =>
      read.apply(source, args).catch((error) => {
        if (error instanceof TieoutError && error.code === 'source') opened.fault ??= error;
        throw withSide(error, opened.side);
      });
  };
  source.rows = noting(source.rows);
  source.numberedRows &&= noting(source.numberedRows);
  source.recover = noting(source.recover);
  source.confirm = noting(source.confirm);
  opened.source = source;
  return source;
}

type Given = Omit<PairContext, 'source' | 'dataset' | 'mapping' | 'shared' | 'sharedBy'>;

async function mappingOf({ pair, source }: PairContext): ReturnType<PairContext['mapping']> {
  return mapColumns(pair, await bothAsync(source));
}

export function pairContext(given: Given, sources: PairSources): PairContext {
  const made = new Map();
  const byKind = (what: string) => made.getOrInsertComputed(what, () => new Map());
  const context: PairContext = {
    ...given,
    source: (side) => sources.openSide(given.pair, side),
    dataset: (ref) => sources.open(ref),
    mapping: () => context.shared(mappingOf),
    shared: <T>(make: (context: PairContext) => T) => made.getOrInsertComputed(make, () => make(context)) as T,
    sharedBy: (what, key, make) => byKind(what).getOrInsertComputed(key, make),
  };
  return context;
}
