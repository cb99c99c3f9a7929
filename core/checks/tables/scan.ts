// Gathers the aggregates that all tests ask of a relation into one query.
import type { Session } from '../../base/session.ts';
import { ident, list, type Sql, sql } from '../../base/sql.ts';
import type { TypedColumn } from '../../table/typed-table.ts';
import { Batch, type Lazy } from '../lazy.ts';

const running = new WeakMap<Session, Promise<unknown>[]>();

/** Each query uses every core. Two at a time keep them busy, and hundreds would hold as many hash tables. */
function inTurn<T>(session: Session, work: () => Promise<T>): Promise<T> {
  const [first, second] = running.get(session) ?? [];
  const result = Promise.resolve(first).then(work);
  running.set(session, [Promise.resolve(second), result.catch(() => {})]);
  return result;
}

/** A relation, and how to make a quicker copy of it when it is first needed. */
interface Scanned extends Pick<TypedColumn, 'session' | 'rows' | 'batch'> {
  copy?(): Promise<Sql>;
}

/** The aggregates of one relation, and the values that are worked out once a row for them. */
class Scan {
  readonly #layers: Map<string, { name: Sql; value: Sql }>[] = [];
  readonly #batch: Batch<Sql>;

  constructor({ session, rows, copy }: Scanned, stage: string) {
    this.#batch = new Batch(async (aggregates) => {
      const from = this.#layers.reduce(
        (inner, layer) => {
          const columns = [...layer.values()].map(({ name, value }) => sql`${value} as ${name}`);
          return sql`(select ${list([...columns, sql`*`])} from ${inner})`;
        },
        (await copy?.()) ?? rows,
      );
      const [answers = []] = await inTurn(session, () =>
        session.arrays(sql`select ${list(aggregates)} from ${from}`, stage),
      );
      return answers;
    });
  }

  /** A name for a value that is used several times. It may use those of lower layers. */
  shared(value: Sql, layer = 0): Sql {
    this.#layers[layer] ??= new Map();
    const known = this.#layers[layer];
    return known.getOrInsert(value.text, { name: ident(`tieout shared ${layer} ${known.size}`), value }).name;
  }

  ask<T = string | null>(aggregate: Sql): Lazy<T> {
    return this.#batch.ask(aggregate.text, aggregate);
  }
}

const made = new WeakMap<Session, Map<string, unknown>>();

function once<T>(session: Session, key: string, make: () => T): T {
  const known = made.getOrInsertComputed(session, () => new Map());
  return known.getOrInsertComputed(key, make) as T;
}

/** The one scan of a relation, or of a batch of its columns, that all tests share. */
export function scanOf(scanned: Scanned, stage = 'Measuring'): Scan {
  const { session, rows, batch = 0 } = scanned;
  return once(session, `${stage} ${batch} ${rows.text}`, () => new Scan(scanned, stage));
}

/** A scan for what must be known about a column before its aggregates can be asked for. */
export function firstScanOf({ session, rows, batch }: Scanned): Scan {
  return scanOf({ session, rows, batch }, 'Looking at the columns');
}

/** Answers at once, together with whatever the other columns ask in the same turn of the event loop. */
export async function askNow<T = string | null>(scanned: Scanned, aggregate: Sql): Promise<T> {
  const answer = firstScanOf(scanned).ask<T>(aggregate);
  await new Promise((resume) => setTimeout(resume));
  return answer();
}

/** A query's result as a table, which is made once however many tests ask. */
export function storedOnce(session: Session, query: Sql): Promise<Sql> {
  return once(session, `table ${query.text}`, () => inTurn(session, () => session.table('shared', query)));
}

/** The same for a few rows of text, which are fetched. */
export function fetchedOnce(session: Session, query: Sql): Promise<string[][]> {
  return once(session, `rows ${query.text}`, () => inTurn(session, () => session.arrays<string>(query)));
}
