// Pairs, one to one, the rows that a join leaves unpaired: those that share a key, or with no key all of them.

import type { Session } from '../../base/session.ts';
import { SIDES, type Side } from '../../base/sides.ts';
import { cases, ident, list, type Sql, sql, unionAll } from '../../base/sql.ts';
import { valueColumn } from '../../evidence/layout.ts';
import { ordered } from '../../values/canonical.ts';
import { cellValue, rowSigns, rowSignsAgree } from '../../values/equality.ts';
import { commonFormsFirst, type Forms } from '../../values/forms.ts';
import { alikeFields, type Field, keyFields, withForms } from '../field.ts';
import { cellsToJudge, judgeCells } from '../judge/cells.ts';
import { rowValue, valueColumns } from '../sql-parts.ts';
import { largestMatching } from './matching.ts';

/** Trying every row against every other is quadratic, so larger groups go straight to the order of their values. */
const LARGEST_TRIED_GROUP = 100;
const CANDIDATES_AT_ONCE = 1_000_000;
const PAIRING = 'Pairing rows that share a key';

interface Pool {
  session: Session;
  fields: readonly Field[];
  /** `id`, `is_master`, `key` and `v{i}`. */
  rows: Sql;
  /** The pairs made so far: `master` and `compared` hold ids. */
  links: Sql;
}

/** A row's values as one sortable blob, which is the same for all ways to write them. */
function rowOrder(fields: readonly Field[], side: Side, forms: Forms): Sql {
  const groups = alikeFields(fields, ({ format }) => format[side]);
  const lists = groups.map((group) => {
    const value = cellValue(withForms(group[0], forms), side, sql`text`);
    const values = sql`list_transform([${list(group.map(rowValue))}], lambda text: ${value})`;
    return sql`list_transform(${values}, lambda value: ${ordered(sql`value`)})`;
  });
  const grouped = groups.flat();
  const inOrder = sql`list_select(list_concat(${list(lists)}, []), ${fields.map((field) => grouped.indexOf(field) + 1)})`;
  return sql`create_sort_key(${inOrder}, 'asc nulls first')`;
}

function unlinked({ links }: Pool, relation: Sql): Sql {
  return sql`(from ${relation} where id not in (select master from ${links} union all select compared from ${links}))`;
}

/** Links the nth master row of each partition with its nth compared row. */
async function linkByRank(pool: Pool, relation: Sql, partition: Sql[], condition = sql`true`): Promise<void> {
  const ranked = (isMaster: boolean): Sql => sql`(
    select *, row_number() over (partition by ${list(partition)} order by value, text) as rank
    from ${unlinked(pool, relation)} where is_master = ${isMaster})`;
  await pool.session.run(
    sql`insert into ${pool.links} select m.id, c.id from ${ranked(true)} as m join ${ranked(false)} as c
        using (${list([...partition, sql`rank`])}) where ${condition}`,
    PAIRING,
  );
}

/** `valued` has each row's `value` and raw `text` as sortable blobs, and its currency `signs`. */
async function linkEqual(pool: Pool, valued: Sql): Promise<void> {
  await linkByRank(pool, valued, [sql`key`, sql`value`, sql`signs`]);
  if ((await pool.session.count(sql`(from ${valued} where signs <> '' limit 1)`)) === 0) return;
  // `$5` equals `5` but not `€5`, so rows with the same signs went first.
  await linkByRank(
    pool,
    valued,
    [sql`key`, sql`value`],
    rowSignsAgree({ master: sql`m.signs`, compared: sql`c.signs` }),
  );
}

function withValues({ fields, rows }: Pool, links: Sql): Sql {
  const values = SIDES.flatMap((side) =>
    fields.map((field) => sql`${ident(side)}.${rowValue(field)} as ${valueColumn(side, field.position)}`),
  );
  return sql`
    select link.*, ${list(values)} from ${links} as link
    left join ${rows} as master on master.id = link.master left join ${rows} as compared on compared.id = link.compared`;
}

/** Among the rows of one batch of small groups, links as many as possible that pass their thresholds together. */
async function linkPassingIn(pool: Pool, batch: Sql): Promise<void> {
  const { session, fields } = pool;
  const candidates = await session.table(
    'candidates',
    sql`select row_number() over () as id, m.id as master, c.id as compared, m.place as master_place, c.place as compared_place
        from ${batch} as m join ${batch} as c on m.key = c.key and m.is_master and not c.is_master`,
  );
  const values = fields.filter(({ column }) => !column.key);
  const cells = await cellsToJudge(session, sql`(${withValues(pool, candidates)})`, values);
  const judged = await judgeCells(session, cells, values);
  // Under some rules an equal cell does not pass.
  const mustDiffer = values.filter(({ whenEqual }) => whenEqual !== 'passed').map(({ position }) => position);
  const passing = await session.arrays<string>(sql`
    select master, compared from ${candidates}
    where id not in (select id from ${judged} where status in ('failed', 'warned'))
      and (${mustDiffer.length === 0} or id in (
        select id from ${judged} where status = 'tolerated' and position in (${list([-1, ...mustDiffer])})
        group by id having count(*) = ${mustDiffer.length}))
    order by master_place, compared_place`);
  const options = new Map<string, string[]>();
  for (const [master = '', compared = ''] of passing) options.getOrInsert(master, []).push(compared);
  const links = JSON.stringify([...largestMatching(options)]);
  await session.run(sql`
    insert into ${pool.links} select link[2], link[1] from (select unnest(from_json(${links}, '[["bigint"]]')) as link);
    drop table ${candidates}; drop table ${cells.table}; drop table ${judged}`);
}

/** Links the rows of small groups that pass their thresholds, in batches that bound the candidates held at once. */
async function linkPassing(pool: Pool, valued: Sql): Promise<void> {
  const { session } = pool;
  const left = unlinked(pool, valued);
  const small = await session.table(
    'small',
    sql`select id, is_master, key, batch, row_number() over (order by key, value, text) as place from ${left} join (
          select key, (sum(masters * compareds) over (order by key rows unbounded preceding)) // ${CANDIDATES_AT_ONCE} as batch
          from (select key, count(*) filter (is_master) as masters, count(*) - masters as compareds from ${left} group by key)
          where masters * compareds > 1 and greatest(masters, compareds) <= ${LARGEST_TRIED_GROUP}) using (key)`,
  );
  for (const [batch] of await session.arrays<string>(sql`select distinct batch from ${small}`)) {
    await linkPassingIn(pool, sql`(from ${small} where batch = ${Number(batch)})`);
  }
}

function canTolerate({ column, bands }: Field): boolean {
  const isExact =
    bands.rule.bands.at(0) !== 'passed' && bands.rule.bands.at(-1) !== 'passed' && bands.bounds.every((b) => b.eq(0));
  return !column.key && !isExact;
}

/**
 * Pairs equal rows first; then, with a key, rows that pass their thresholds; then the rest in the
 * order of their values. Gives `in_master`, `in_compared`, `m{i}` and `c{i}`; with no key, `place` is the row's {@link rowOrder}.
 */
async function pairRows(session: Session, fields: readonly Field[], unpaired: Sql): Promise<Sql> {
  const rows = sql`(select rowid as id, * from ${await session.table('unpaired', sql`from ${unpaired}`)})`;
  const links = await session.table('links', sql`select 0::bigint as master, 0::bigint as compared limit 0`);
  const pool: Pool = { session, fields, rows, links };
  const hasKey = keyFields(fields).length > 0;

  const order = (forms: Forms): Sql =>
    cases([[sql`is_master`, rowOrder(fields, 'master', forms)]], rowOrder(fields, 'compared', forms));
  const texts = sql`[${list(fields.map(rowValue))}]`;
  const signs = rowSigns(texts);
  // A key that has one row on each side leaves no choice, so its values are not needed.
  const withChoice = sql`select key from ${rows} group by key having ${hasKey ? sql`count(*) > 2 and count(distinct is_master) = 2` : true}`;
  const valued = await commonFormsFirst((forms) =>
    session.table(
      'valued',
      sql`select id, is_master, key, ${order(forms)} as value, ${signs} as signs, create_sort_key(${texts}, 'asc nulls first') as text
        from ${rows} where key in (${withChoice})`,
      PAIRING,
    ),
  );
  await linkEqual(pool, valued);
  if (hasKey) {
    if (fields.some(canTolerate)) await linkPassing(pool, valued);
    await linkByRank(pool, valued, [sql`key`]);
    await session.run(sql`
      insert into ${links} select min(id) filter (is_master), min(id) filter (not is_master) from ${rows}
      group by key having count(*) = 2 and count(distinct is_master) = 2`);
  }

  const alone = sql`select case when is_master then id end, case when not is_master then id end from ${unlinked(pool, rows)}`;
  const records = sql`(${unionAll([sql`from ${links}`, alone])})`;
  return sql`(select record.*, master is not null as in_master, compared is not null as in_compared, value as place
              from (${withValues(pool, records)}) as record left join ${valued} as valued on valued.id = coalesce(master, compared))`;
}

/** Stores the `unpaired` rows as records, with any pairs of identical rows that are kept. Their ids are negative. */
export async function pairSharedKeys(
  session: Session,
  fields: readonly Field[],
  unpaired: Sql,
  equalRows?: Sql,
): Promise<Sql> {
  const paired = await pairRows(session, fields, unpaired);
  const records = sql`select in_master, in_compared, place, ${list(valueColumns(fields))} from ${paired}`;
  const table = await commonFormsFirst((forms) => {
    if (!equalRows) return session.table('shared', records);
    const place = keyFields(fields).length > 0 ? null : rowOrder(fields, 'master', forms);
    const cells = list(SIDES.flatMap(() => fields.map(rowValue)));
    return session.table('shared', unionAll([records, sql`select true, true, ${place}, ${cells} from ${equalRows}`]));
  });
  return sql`(select -1 - rowid as id, * from ${table})`;
}
