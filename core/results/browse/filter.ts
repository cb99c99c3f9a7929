import { must } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { any, bind, type Sql, sql } from '../../base/sql.ts';
import { type EvidenceLayout, valueColumn } from '../../evidence/layout.ts';
import { type PlacedColumn, placedColumns, sidesOf } from '../../evidence/records.ts';
import { canonical, ordered } from '../../values/canonical.ts';
import { formatOf, partText, partValue, roughSize } from './cell-values.ts';
import type { Filter } from './view.ts';

function contains(text: Sql, wanted: string): Sql {
  // Text with no letters has no case, which spares a search for a number from lowering every cell.
  if (wanted.toLowerCase() === wanted.toUpperCase()) return sql`contains(${text}, ${wanted})`;
  // Nor need a cell be lowered that is too short, or that lacks the part of the text that has no case.
  const caseless = (wanted.match(/[ -@]+/g) ?? []).reduce((a, b) => (b.length > a.length ? b : a), '');
  const mayHold = caseless ? sql`contains(${text}, ${caseless})` : sql`strlen(${text}) >= ${[...wanted].length}`;
  return sql`case when ${mayHold} then contains(lower(${text}), lower(${wanted})) end`;
}

/** Some cell of the record holds the text, in any case. */
export function searchCondition(layout: EvidenceLayout, wanted: string): Sql {
  return any(
    placedColumns(layout).flatMap((column) => {
      const [first, second] = sidesOf(column).map((side) => valueColumn(side, column.index));
      const inFirst = contains(must(first), wanted);
      // Most compared cells repeat the master's, and need no second look.
      return second
        ? [inFirst, sql`case when ${second} is distinct from ${must(first)} then ${contains(second, wanted)} end`]
        : [inFirst];
    }),
  );
}

/** What was typed, read as the column's own cells are. */
async function typedValue(session: Session, column: PlacedColumn, { part, value }: Filter): Promise<string> {
  const format = formatOf(column, part === 'compared' ? part : undefined);
  const read = canonical(sql`typed`, part === 'difference' ? { ...format, type: 'number' } : format);
  const [[typed] = []] = await session.arrays(sql`select ${read} from (select ${value} as typed)`);
  return typed ?? '';
}

/** Numbers and dates are compared by value, and anything else as text. */
export async function filterCondition(session: Session, column: PlacedColumn, filter: Filter): Promise<Sql> {
  const { part, operator } = filter;
  const text = partText(column, part);
  if (operator === 'contains') return contains(text, filter.value);
  if (operator === 'empty') return sql`coalesce(${text}, '') = ''`;
  if (operator === 'not-empty') return sql`${text} <> ''`;
  const typed = await typedValue(session, column, filter);
  if (operator === 'equals') return sql`${partValue(column, part)} = ${typed}`;
  if (operator === 'not-equals') return sql`${partValue(column, part)} is distinct from ${typed}`;
  const sign = operator === 'at-least' ? sql`>=` : sql`<=`;
  return bind('filtered', partValue(column, part), (value) => {
    const [size, bound] = [roughSize(value), roughSize(sql`${typed}`)];
    const exactly = sql`${ordered(value)} ${sign} ${ordered(sql`${typed}`)}`;
    return sql`prefix(${value}, ${typed.slice(0, 1)})
      and case when ${size} <> ${bound} then ${size} ${sign} ${bound} else ${exactly} end`;
  });
}
