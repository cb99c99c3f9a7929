// Lists the cells of some pairs whose text differs, and judges them by value.

import type { Session } from '../../base/session.ts';
import { both, SIDES } from '../../base/sides.ts';
import { any, cases, ident, list, type Sql, sql } from '../../base/sql.ts';
import { valueColumn } from '../../evidence/layout.ts';
import { isQuantity } from '../../values/canonical.ts';
import { judgeLongDecimals, withDifferences } from '../../values/difference.ts';
import { areEqual, currenciesClash, differAsText, valuesOf } from '../../values/equality.ts';
import { commonFormsFirst, type Forms } from '../../values/forms.ts';
import { AMBIGUOUS_HINTS, hintsOf } from '../../values/hints.ts';
import { alikeFields, type Field, withForms } from '../field.ts';
import { sharesOf } from '../sql-parts.ts';
import { dropEqualContent } from './equal-content.ts';

export const JUDGING = 'Judging differences';

/** The cells of some pairs that cannot be taken as equal from their text. All later work is in proportion to them. */
export interface Cells {
  /** Rows of `id`, `position`, `master` and `compared`. */
  table: Sql;
  /** Given if they are a stored table. */
  count?: number;
  positions: ReadonlySet<number>;
}

/** Stores a query's cells. `narrow` may remove some. */
export async function storeCells(session: Session, query: Sql, narrow?: (table: Sql) => Promise<void>): Promise<Cells> {
  const table = await session.table('cells', query, JUDGING);
  await narrow?.(table);
  const counts = await session.arrays(sql`select position, count(*) from ${table} group by position`);
  const count = counts.reduce((sum, [, cells]) => sum + Number(cells), 0);
  return { table, count, positions: new Set(counts.map(([position]) => Number(position))) };
}

/** `listed` are the differing cells of further pairs. */
export function cellsToJudge(session: Session, pairs: Sql, fields: readonly Field[], listed?: Sql): Promise<Cells> {
  const own = differingCells(pairs, fields);
  const cells = listed ? sql`from ${listed} union all ${own}` : own;
  return storeCells(session, cells, (table) => dropEqualContent(session, table, fields));
}

/** Each pair lists the positions that differ in a string, which is then split into a row for each. */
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

/** Judges the cells of fields that are alike. Decimals too long for SQL keep `kind`, `first` and `second`. */
function judgedQuery(cells: Sql, fields: [Field, ...Field[]], forms: Forms): Sql {
  const field = withForms(fields[0], forms);
  const text = both((side) => ident(side));
  const value = both((side) => ident(`${side}_value`));
  const values = valuesOf(field, text);
  const kinds = both((side) => sql`left(${value[side]}, 1)`);
  const subtracts = sql`not equal and ${isQuantity(value.master)} and ${kinds.master} = ${kinds.compared}
    and not ${currenciesClash(text, value, field.format)}`;
  const ofFields = sql`(from ${cells} where position in (${list(fields.map(({ position }) => position))}))`;
  const steps = [
    SIDES.map((side) => sql`${values[side]} as ${value[side]}`),
    [sql`${areEqual(field, text, value)} as equal`],
    [sql`case when ${subtracts} then ${kinds.master} end as kind`],
    [
      sql`case when kind is not null then substr(${value.master}, 2) end as first`,
      sql`case when kind is not null then substr(${value.compared}, 2) end as second`,
      sql`${cases([[sql`equal`, differAsText(field, text)]])} as reformatted`,
    ],
  ];
  const parsed = steps.reduce((from, items) => sql`(select *, ${list(items)} from ${from})`, ofFields);

  const ifLong = (name: Sql): Sql => sql`case when status is null then ${name} end as ${name}`;
  const ifReformatted = (name: Sql): Sql => sql`case when reformatted then ${name} end as ${name}`;
  const isAmbiguous = any(
    field.isGuessed ? SIDES.map((side) => sql`${hintsOf(text[side])} & ${AMBIGUOUS_HINTS} > 0`) : [],
  );
  return sql`
    select id, position, case when equal or kind is not null then status else 'failed' end,
      ${cases([[isAmbiguous, null]], sql`difference`)}, ${ifReformatted(text.master)}, ${ifReformatted(text.compared)},
      ${list([sql`kind`, sql`first`, sql`second`].map(ifLong))}
    from ${withDifferences(parsed, field.bands)} as cells`;
}

/**
 * Gives a table of `id`, `position`, `status` and `difference`. Equal cells have
 * no status, and those that would differ as text keep it in `master` and `compared`.
 */
export async function judgeCells(
  session: Session,
  { table: cells, count = 0, positions }: Cells,
  fields: readonly Field[],
): Promise<Sql> {
  const groups = alikeFields(
    fields.filter(({ position }) => positions.has(position)),
    ({ format, bands, isGuessed }) => [format, bands, isGuessed],
  );
  const texts = ['status', 'difference', ...SIDES, 'kind', 'first', 'second'].map(
    (name) => sql`null::varchar as ${ident(name)}`,
  );
  const judged = await session.table('judged', sql`select id, position, ${list(texts)} from ${cells} limit 0`);
  for (const group of groups) {
    const judgeShare = (share: Sql): Promise<void> =>
      commonFormsFirst((forms) => session.run(sql`insert into ${judged} ${judgedQuery(share, group, forms)}`, JUDGING));
    await Promise.all(sharesOf(cells, count).map(judgeShare));
    await judgeLongDecimals(session, judged, group[0].bands);
  }
  return judged;
}
