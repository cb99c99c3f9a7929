// JSON values, arrays and intervals are equal by their content, which is parsed in TypeScript.

import { must } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { SIDES } from '../../base/sides.ts';
import { list, type Sql, sql } from '../../base/sql.ts';
import { type ContentReader, contentReader } from '../../databases/content/content.ts';
import type { Field } from '../field.ts';

const BATCH = 10_000;

function readerOf({ column, source }: Field): ContentReader | undefined {
  return column.key || column.typeIsSet ? undefined : contentReader(SIDES.map((side) => source[side].declared));
}

/** Removes from a table of differing cells the JSON values, arrays and intervals that have the same content. */
export async function dropEqualContent(session: Session, cells: Sql, fields: readonly Field[]): Promise<void> {
  const readers = new Map(fields.map((field) => [field.position, readerOf(field)]));
  const positions = [...readers.keys()].filter((position) => readers.get(position));
  if (positions.length === 0) return;
  const count = await session.count(cells);
  const equal = await session.table('equal', sql`select 0::bigint as row_id limit 0`);
  for (let start = 0; start < count; start += BATCH) {
    const batch = await session.arrays<string>(sql`
      select rowid, position, master, compared from ${cells}
      where rowid >= ${start} and rowid < ${start + BATCH} and position in (${list(positions)}) and master <> compared`);
    const rowIds = batch.flatMap(([rowId = '', position, master = '', compared = '']) => {
      const contentOf = must(readers.get(Number(position)));
      const content = contentOf(master);
      return content !== undefined && content === contentOf(compared) ? [rowId] : [];
    });
    await session.run(sql`insert into ${equal} select unnest(from_json(${JSON.stringify(rowIds)}, '["bigint"]'))`);
  }
  await session.run(sql`delete from ${cells} where rowid in (from ${equal})`);
}
