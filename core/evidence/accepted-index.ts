// Which differences a pair's acceptances cover. The differences are digested once, and each acceptance is looked up once.
import { lazy } from '../base/lazy.ts';
import type { Session } from '../base/session.ts';
import { type Sql, sql, unionAll } from '../base/sql.ts';
import { type Acceptance, hasExpired } from '../project/acceptance.ts';
import { differenceDigests, oneSidedCellDigests, rowKeyDigest, unpackDigests, WHOLE_ROW } from './accepted.ts';
import { earlierForms } from './earlier-forms.ts';
import type { Evidence } from './layout.ts';
import { countRecords, IS_ONE_SIDED, placedColumns } from './records.ts';

const APPLYING = 'Applying accepted differences';

const textsIn = (texts: readonly string[]): Sql => sql`unnest(from_json(${JSON.stringify(texts)}, '["varchar"]'))`;

/** A group's different values. `list_distinct` is slow for each row, and most records are accepted once. */
const different = (value: Sql): Sql =>
  sql`case when count(*) > 1 then list_distinct(list(${value})) else list(${value}) end`;

class AcceptedIndex {
  readonly #session: Session;
  readonly #evidence: Evidence;
  /** The acceptances that are in `covered`, by id. */
  readonly #lookedUp = new Set<string>();
  /** The last two answers. The one before the last may still be being read. */
  readonly #answers: { ids: string[]; table: Sql }[] = [];
  #turn: Promise<unknown> = Promise.resolve();

  constructor(session: Session, evidence: Evidence) {
    this.#session = session;
    this.#evidence = evidence;
  }

  /** `id`, `col`, `digest`, and the number of differences `in_record`. */
  readonly differences = lazy(() =>
    this.#session.table(
      'differences',
      sql`select *, count(*) over (partition by id) as in_record from ${differenceDigests(this.#evidence)}`,
      APPLYING,
    ),
  );

  /** The same, with each digest that 0.1.0 may have given a difference. */
  readonly #everyForm = lazy(async () => {
    const differences = await this.differences();
    const forms = await earlierForms(this.#session, this.#evidence);
    if (forms.length === 0) return differences;
    const digests = unionAll(forms.map((form) => sql`from ${differenceDigests(form)}`));
    const earlier = await this.#session.table(
      'earlier',
      sql`select distinct id, col, earlier.digest, in_record from (${digests}) earlier join ${differences} now using (id, col)
        where earlier.digest <> now.digest`,
      APPLYING,
    );
    return sql`(from ${differences} union all from ${earlier})`;
  });

  readonly #rowKeys = lazy(() => {
    const { layout, records } = this.#evidence;
    return this.#session.table(
      'row_keys',
      sql`select sort_key as id, ${rowKeyDigest(layout)} as digest from ${records} where ${IS_ONE_SIDED}`,
    );
  });

  /** `id`, `col`, `in_record` and `acceptance`, for the acceptances that have been looked up. */
  readonly #covered = lazy(async () =>
    this.#session.table(
      'covered',
      sql`select id, col, in_record, '' as acceptance from ${await this.differences()} limit 0`,
    ),
  );

  /** The one-sided rows whose key and cells are all in one acceptance. */
  async #coveredByCells(given: Sql): Promise<Sql[]> {
    const { layout } = this.#evidence;
    if (countRecords(layout, ['only-master', 'only-compared']) === 0) return [];
    const isCandidate = sql`sort_key in (select id from ${await this.#rowKeys()} semi join ${given} using (digest))`;
    const digestsInRow = placedColumns(layout).filter(({ key }) => !key).length + 1;
    return [
      sql`select id, ${WHOLE_ROW}, 1, acceptance from ${oneSidedCellDigests(this.#evidence, isCandidate)} join ${given} using (digest)
        group by id, acceptance having count(distinct digest) = ${digestsInRow}`,
    ];
  }

  async #lookUp(acceptances: readonly Acceptance[]): Promise<void> {
    const ids = acceptances.map(({ id }) => id);
    const digests = acceptances.map((acceptance) => unpackDigests(acceptance.digests));
    const given = sql`given`;
    const byDigest = sql`select id, col, in_record, acceptance from ${await this.#everyForm()} join ${given} using (digest)`;
    await this.#session.run(
      sql`insert into ${await this.#covered()} with ${given} as materialized (
          select acceptance, unnest(string_split(digests, ',')) as digest
          from (select ${textsIn(ids)} as acceptance, ${textsIn(digests)} as digests))
        ${unionAll([byDigest, ...(await this.#coveredByCells(given))])}`,
      APPLYING,
    );
    for (const id of ids) this.#lookedUp.add(id);
  }

  async #answer(acceptances: readonly Acceptance[]): Promise<Sql> {
    const ids = acceptances.map(({ id }) => id);
    const last = this.#answers.at(-1);
    if (last?.ids.length === ids.length && last.ids.every((id, i) => id === ids[i])) return last.table;
    const added = acceptances.filter(({ id }) => !this.#lookedUp.has(id));
    if (added.length > 0) await this.#lookUp(added);
    const isInForce =
      new Set(ids).size === this.#lookedUp.size ? sql`true` : sql`acceptance in (select ${textsIn(ids)})`;
    const table = await this.#session.table(
      'accepted',
      sql`select id, ${different(sql`col`)} as cols, ${different(sql`acceptance`)} as acceptances,
          len(cols) = any_value(in_record) as whole
        from ${await this.#covered()} where ${isInForce} group by id`,
    );
    this.#answers.push({ ids, table });
    for (const old of this.#answers.splice(0, this.#answers.length - 2)) {
      await this.#session.run(sql`drop table ${old.table}`);
    }
    return table;
  }

  /** One question waits for another, since each may add to the tables. */
  accepted(acceptances: readonly Acceptance[]): Promise<Sql> {
    const answer = this.#turn.then(() => this.#answer(acceptances));
    this.#turn = answer.catch(() => {});
    return answer;
  }
}

const indexes = new WeakMap<Session, WeakMap<Evidence, AcceptedIndex>>();

function indexOf(session: Session, evidence: Evidence): AcceptedIndex {
  const ofSession = indexes.getOrInsertComputed(session, () => new WeakMap());
  return ofSession.getOrInsertComputed(evidence, () => new AcceptedIndex(session, evidence));
}

/** A table of what can be accepted: see {@link differenceDigests}. */
export function acceptableDifferences(session: Session, evidence: Evidence): Promise<Sql> {
  return indexOf(session, evidence).differences();
}

/**
 * A table of the records that acceptances touch: `id`, the accepted `cols`, the `acceptances` by id, and whether the
 * `whole` record is accepted. There is none if no acceptance holds on that day. It lasts until the acceptances have
 * changed twice more.
 */
export async function findAccepted(
  session: Session,
  evidence: Evidence,
  acceptances: readonly Acceptance[],
  asOf: Date,
): Promise<Sql | undefined> {
  const inForce = acceptances.filter((acceptance) => !hasExpired(acceptance, asOf));
  return inForce.length > 0 ? indexOf(session, evidence).accepted(inForce) : undefined;
}
