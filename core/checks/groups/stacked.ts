// Stacks the groups of two comparisons into one.
import { must } from '../../base/errors.ts';
import { both, SIDES, type Side } from '../../base/sides.ts';
import { ident, list, type Sql, sql, unionAll } from '../../base/sql.ts';
import { cell, type SourceColumn } from '../../sources/source.ts';
import { defaultType } from '../../table/rules.ts';
import { canonicalKey } from '../../values/canonical.ts';
import type { Groups } from './groups.ts';
import { type MadeColumn, type Relations, textKey } from './relations.ts';

/** A side's groups with each key spelled as the master spells it, so that they pair as plain text. */
function withMasterKeys({ relations, columns, keys }: Groups, side: Side): Sql {
  const first = columns.filter(({ key }) => key).length - keys.length;
  const joins = keys.map(({ format }, at) => {
    const [text, names] = [cell(first + at), ident(`names ${at}`)];
    const keyTexts = SIDES.map(
      (one, rank) =>
        sql`select ${canonicalKey(text, format[one])} as id, ${rank} as rank, ${text} as name from ${relations[one]}`,
    );
    // One text can be two values, as 01/02/2026 can, and the second is then numbered.
    return sql`join (
      select id, name || coalesce(' #' || nullif(row_number() over (partition by name order by rank, id), 1), '') as name
      from (select distinct on (id) * from (${unionAll(keyTexts)}) order by id, rank, name)
    ) ${names} on ${names}.id is not distinct from ${canonicalKey(text, format[side])}`;
  });
  const cells = columns.map((_, index) =>
    keys[index - first] ? sql`${ident(`names ${index - first}`)}.name` : cell(index),
  );
  return sql`${list(cells)} from ${joins.reduce((rows, join) => sql`${rows} ${join}`, relations[side])}`;
}

/** A column that holds the aggregates of two comparisons, which may differ in type or in having a currency. */
function holdingBoth(one: MadeColumn, other: MadeColumn): MadeColumn {
  const held = both((side): SourceColumn => {
    return one.held[side].type === other.held[side].type
      ? one.held[side]
      : { name: one.name, type: 'untyped', decimalMark: '.' };
  });
  return { ...one, held, type: defaultType(Object.values(held)) };
}

/** The groups of the master against two datasets, as one comparison whose first key names the dataset. */
export function stacked(second: Groups, third: Groups): Relations {
  const relations = both((side) => {
    const links = [second, third].map(
      (link, i) => sql`select ${`${i + 2}: ${link.origins.compared.label}`}, ${withMasterKeys(link, side)}`,
    );
    return sql`(${unionAll(links)})`;
  });
  const columns = second.columns.map((column, index) =>
    column.key ? textKey(column.name) : holdingBoth(column, must(third.columns[index])),
  );
  const { master, compared } = second.origins;
  const origins = { master, compared: { ...compared, identity: compared.identity + third.origins.compared.identity } };
  return { relations, columns: [textKey('dataset'), ...columns], origins };
}
