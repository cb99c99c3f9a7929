// Compares two sets of values.
import { type Both, both, SIDES, type Side } from '../../base/sides.ts';
import { all, ident, list, type Sql, sql } from '../../base/sql.ts';
import type { TypedPair } from '../../table/column-pair.ts';
import { ordered } from '../../values/canonical.ts';
import { type Allowance, type Counted, judgeCount } from '../judge-count.ts';
import { type ListedColumn, listRows, rawCell } from '../list-rows.ts';
import type { Outcome } from '../outcome.ts';
import type { PairContext } from '../test-kind.ts';

export interface Sets extends Pick<Counted, 'noun' | 'verb'> {
  /** Relations with the columns of the tables' `rawRows`. */
  rows: Both<Sql>;
  pairs: TypedPair[];
  /** The sides whose members must be in the other's set. */
  contained: readonly Side[];
}

const identity = (index: number): Sql => ident(`k${index}`);
const example = (index: number): Sql => ident(`w${index}`);

/** Compares two sets of values or of combinations. Null is one member, and how often a member occurs does not count. */
export async function compareSets(
  context: PairContext,
  test: Allowance & { evidenceLimit?: number },
  sets: Sets,
): Promise<Outcome> {
  const { session } = context;
  const { pairs, contained } = sets;
  const members = both((side) => {
    const raw = list(pairs.map(({ fields }) => fields[side].origin.raw));
    const parts = pairs.flatMap((pair, i) => [
      sql`${pair.identity(side)} as ${identity(i)}`,
      sql`min(${pair.fields[side].origin.raw}) as ${example(i)}`,
    ]);
    return sql`(select ${list(parts)}, count(*) > 0 as present from (select distinct ${raw} from ${sets.rows[side]}) group by all)`;
  });
  const same = all(pairs.map((_, i) => sql`master.${identity(i)} is not distinct from compared.${identity(i)}`));
  const parts = SIDES.flatMap((side) => [
    sql`${ident(side)}.present is not null as ${ident(`in ${side}`)}`,
    ...pairs.map((_, i) => sql`${ident(side)}.${example(i)} as ${ident(`${side} ${i}`)}`),
  ]);
  const identities = pairs.map(
    (_, i) => sql`coalesce(master.${identity(i)}, compared.${identity(i)}) as ${identity(i)}`,
  );
  const union = await session.table(
    'members',
    sql`select ${list([...parts, ...identities])} from ${members.master} master full join ${members.compared} compared on ${same}`,
    'Comparing the sets',
  );
  const has = (side: Side): Sql => ident(`in ${side}`);
  const counts = list(contained.map(has), sql` or `);
  const missing = sql`(${counts}) and not (${has('master')} and ${has('compared')})`;
  const [[examined, count, ...sizes] = []] = await session.arrays<string>(
    sql`select ${list([counts, missing, ...SIDES.map(has)].map((condition) => sql`count(*) filter (where ${condition})`))} from ${union}`,
  );
  const outcome = judgeCount(context, test, { ...sets, count: Number(count), examined: Number(examined) });
  const columns = pairs.map(({ column, fields }, i): ListedColumn => {
    return {
      name: column.name,
      key: true,
      cells: both((side) => ({ ...rawCell(fields[side]), text: ident(`${side} ${i}`) })),
    };
  });
  const evidence = await listRows(session, {
    columns,
    rows: sql`(from ${union} where ${missing})`,
    status: sql`case when ${has('master')} then 'only-master' else 'only-compared' end`,
    order: list(pairs.map((_, i) => ordered(identity(i)))),
    limit: count === '0' ? 0 : test.evidenceLimit,
  });
  return { ...outcome, values: { master: sizes[0], compared: sizes[1] }, evidence };
}
