import type { Session } from '../../base/session.ts';
import { both, SIDES } from '../../base/sides.ts';
import { any, cases, ident, list, type Sql, sql } from '../../base/sql.ts';
import { valueColumn } from '../../evidence/layout.ts';
import { isQuantity } from '../../values/canonical.ts';
import { clueOf, DOUBTS } from '../../values/clues.ts';
import { judgeLongDecimals, withDifferences } from '../../values/difference.ts';
import { areEqual, currenciesClash, differAsText, valuesOf } from '../../values/equality.ts';
import { leanFirst } from '../../values/lean.ts';
import { dropEqualContent } from './equal-content.ts';
import { alikeFields, type Field, leanField } from './field.ts';

export const JUDGING = 'Judging differences';

/** The cells of some pairs that cannot be taken as equal from their text. All later work is in proportion to them. */
export interface Cells {
  /** Rows of `id`, `position`, `master` and `compared`. */
  table: Sql;
  positions: ReadonlySet<number>;
}

/** Stores a query's cells. `narrow` may remove some. */
export async function cellsOf(session: Session, query: Sql, narrow?: (table: Sql) => Promise<void>): Promise<Cells> {
  const table = await session.table('cells', query, JUDGING);
  await narrow?.(table);
  const positions = await session.arrays<number>(sql`select distinct position from ${table}`);
  return { table, positions: new Set(positions.flat()) };
}

export function cellsToJudge(session: Session, pairs: Sql, fields: readonly Field[]): Promise<Cells> {
  return cellsOf(session, differingCells(pairs, fields), (table) => dropEqualContent(session, table, fields));
}

function differingCells(pairs: Sql, fields: readonly Field[]): Sql {
  const positions = fields.map(({ position, trustsText }) => {
    const differs = sql`${valueColumn('master', position)} is distinct from ${valueColumn('compared', position)}`;
    return cases([[trustsText ? differs : sql`true`, `${position} `]]);
  });
  const texts = SIDES.map((side) => {
    const whens = fields.map(({ position }) => sql`when ${position} then ${valueColumn(side, position)}`);
    return sql`case position ${list(whens, sql` `)} end as ${ident(side)}`;
  });
  return sql`
    select id, position, ${list(texts)}
    from (select *, cast(unnest(string_split(case when positions <> '' then left(positions, -1) end, ' ')) as integer) as position
          from (select *, concat(${list(positions)}) as positions from ${pairs}))`;
}

function judgedQuery(cells: Sql, fields: [Field, ...Field[]], lean: boolean): Sql {
  const field = leanField(fields[0], lean);
  const text = both((side) => ident(side));
  const value = both((side) => ident(`${side}_value`));
  const values = valuesOf(field, text);
  const kinds = both((side) => sql`left(${value[side]}, 1)`);
  const subtracts = sql`not equal and ${isQuantity(value.master)} and ${kinds.master} = ${kinds.compared}
    and not ${currenciesClash(text, value)}`;
  const read = sql`(
    select *, case when kind is not null then substr(${value.master}, 2) end as first,
      case when kind is not null then substr(${value.compared}, 2) end as second,
      ${cases([[sql`equal`, differAsText(field, text)]])} as respelled
    from (select *, case when ${subtracts} then ${kinds.master} end as kind
      from (select *, ${areEqual(field, text, value)} as equal
        from (select *, ${values.master} as ${value.master}, ${values.compared} as ${value.compared}
          from ${cells} where position in (${list(fields.map(({ position }) => position))})))))`;
  const ifLong = (name: Sql): Sql => sql`case when status is null then ${name} end as ${name}`;
  const ifRespelled = (name: Sql): Sql => sql`case when respelled then ${name} end as ${name}`;
  const doubtful = any(field.isGuessed ? SIDES.map((side) => sql`${clueOf(text[side])} & ${DOUBTS} > 0`) : []);
  return sql`
    select id, position, case when equal or kind is not null then status else 'failed' end,
      ${cases([[doubtful, null]], sql`difference`)}, ${ifRespelled(text.master)}, ${ifRespelled(text.compared)},
      ${list([sql`kind`, sql`first`, sql`second`].map(ifLong))}
    from ${withDifferences(read, field.bands)} as cells`;
}

/**
 * Gives a table of `id`, `position`, `status` and `difference`. Equal cells have
 * no status, and those that would differ as text keep it in `master` and `compared`.
 */
export async function judgeCells(
  session: Session,
  { table: cells, positions }: Cells,
  fields: readonly Field[],
): Promise<Sql> {
  const groups = alikeFields(
    fields.filter(({ position }) => positions.has(position)),
    ({ reading, bands, isGuessed }) => [reading, bands, isGuessed],
  );
  const texts = ['status', 'difference', ...SIDES, 'kind', 'first', 'second'].map(
    (name) => sql`null::varchar as ${ident(name)}`,
  );
  const judged = await session.table('judged', sql`select id, position, ${list(texts)} from ${cells} limit 0`);
  for (const group of groups) {
    await leanFirst((lean) => session.run(sql`insert into ${judged} ${judgedQuery(cells, group, lean)}`, JUDGING));
    await judgeLongDecimals(session, judged, group[0].bands);
  }
  return judged;
}
