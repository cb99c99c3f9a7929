import { must } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { SIDES } from '../../base/sides.ts';
import { any, ident, list, sql } from '../../base/sql.ts';
import { ALL_CLUES, clueOf, DOUBTS } from '../../values/clues.ts';
import type { Comparison } from './comparison.ts';
import type { Field } from './field.ts';
import type { OpenChoice } from './formats.ts';
import { valueColumns } from './join-job.ts';
import { cellsOf, judgeCells } from './judge.ts';
import type { RemainderFor } from './pair.ts';
import { fieldsOf, type Plan } from './plan.ts';
import { conclude, type Remainder } from './summarise.ts';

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

/** Where the same pairs are left under both readings, only their doubtful cells can change. */
async function movedCell(
  session: Session,
  plan: Plan,
  { cells }: Remainder,
  reversed: readonly OpenChoice[],
): Promise<OpenChoice | undefined> {
  const { columns } = plan.request;
  const open = reversed
    .map(({ column }) => columns.indexOf(column))
    .filter((position) => cells.positions.has(position));
  if (open.length === 0) return undefined;
  const isDoubtful = any(SIDES.map((side) => sql`${clueOf(ident(side), ALL_CLUES & ~DOUBTS)} & ${DOUBTS} > 0`));
  const doubtful = await cellsOf(session, sql`from ${cells.table} where position in (${list(open)}) and ${isDoubtful}`);
  const [before, after] = [
    await judgeCells(session, doubtful, fieldsOf(plan).fields),
    await judgeCells(session, doubtful, fieldsOf(plan, reversed).fields),
  ];
  const [[moved] = []] = await session.arrays<number | null>(sql`
    select min(position) from ${before} as one join ${after} as other using (id, position)
    where one.status is distinct from other.status`);
  return reversed.find(({ column }) => columns.indexOf(column) === moved);
}

/** Where other pairs are left, the whole outcomes are held against each other. */
async function movedOutcome(
  session: Session,
  [one, other]: [Comparison, Comparison],
  fields: readonly Field[],
  reversed: readonly OpenChoice[],
): Promise<OpenChoice | undefined> {
  const moved = reversed.find(({ column }) => countsOf(one, column.name) !== countsOf(other, column.name));
  if (moved) return moved;
  const keys = fields.filter(({ column }) => column.key);
  const digest = async (comparison: Comparison): Promise<string> =>
    JSON.stringify([comparison.duplicates, await checksumOf(session, comparison, keys.length > 0 ? keys : fields)]);
  if ((await digest(one)) === (await digest(other))) return undefined;
  return reversed.find(({ column }) => column.key) ?? reversed[0];
}

/** An open question on which some status or count depends, found by judging again under the other answers. */
export async function decisiveChoice(
  session: Session,
  plan: Plan,
  remainderFor: RemainderFor,
  [remainder, comparison]: [Remainder, Comparison],
): Promise<OpenChoice | undefined> {
  for (const reversed of alternatives(fieldsOf(plan).open)) {
    const { fields } = fieldsOf(plan, reversed);
    const other = await remainderFor(fields);
    const moved =
      other === remainder
        ? await movedCell(session, plan, remainder, reversed)
        : await movedOutcome(session, [comparison, await conclude(session, other, fields)], fields, reversed);
    if (moved) return moved;
  }
  return undefined;
}
