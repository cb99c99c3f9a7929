import { must } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { SIDES } from '../../base/sides.ts';
import { list, sql } from '../../base/sql.ts';
import { conclude } from './attempt.ts';
import type { Comparison } from './comparison.ts';
import type { Field } from './field.ts';
import { fieldsOf, type Plan } from './plan.ts';
import type { OpenChoice } from './readings.ts';
import type { RemainderFor } from './remainders.ts';
import { valueColumns } from './sift.ts';

/** The other ways to answer the open questions: for one side at a time, and for both. */
function alternatives(open: readonly OpenChoice[]): OpenChoice[][] {
  const alone = SIDES.map((side) => open.filter(({ sides }) => sides.length === 1 && sides[0] === side));
  return [[...open], ...alone.filter((choices) => choices.length < open.length)].filter(
    (choices) => choices.length > 0,
  );
}

function countsOf({ columns }: Comparison, name: string): string {
  const { failed, warned, tolerated } = must(columns.find((column) => column.name === name));
  return `${failed} ${warned} ${tolerated}`;
}

/** A number that differs if any record's status does, even where the counts happen to agree. */
async function checksumOf(session: Session, { evidence }: Comparison, keys: readonly Field[]): Promise<string> {
  const row = list([sql`status`, ...valueColumns(keys)]);
  const query = sql`select coalesce(sum(md5_number_lower(to_json([${row}]))), 0) from ${evidence.records} where status <> 'equal'`;
  return must((await session.arrays<string>(query))[0]?.[0]);
}

/** An open question on which some record's status or a count depends, found by judging again under the other answers. */
export async function decisiveChoice(
  session: Session,
  plan: Plan,
  remainderFor: RemainderFor,
  comparison: Comparison,
): Promise<OpenChoice | undefined> {
  for (const reversed of alternatives(fieldsOf(plan).open)) {
    const { fields } = fieldsOf(plan, reversed);
    const other = await conclude(session, await remainderFor(fields), fields);
    const moved = reversed.find(({ column }) => countsOf(comparison, column.name) !== countsOf(other, column.name));
    if (moved) return moved;
    const keys = fields.filter(({ column }) => column.key);
    const doubtful = keys.length > 0 ? keys : fields;
    const [before, after] = [
      await checksumOf(session, comparison, doubtful),
      await checksumOf(session, other, doubtful),
    ];
    const duplicatesMove = JSON.stringify(comparison.duplicates) !== JSON.stringify(other.duplicates);
    if (before !== after || duplicatesMove) return reversed.find(({ column }) => column.key) ?? reversed[0];
  }
  return undefined;
}
