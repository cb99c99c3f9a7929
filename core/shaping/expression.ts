import { must, TieoutError } from '../base/errors.ts';
import { ident, list, type Sql, sql } from '../base/sql.ts';
import { seenValue } from '../table/inferred-types.ts';
import { blankColumns, strayCell } from '../table/loose-columns.ts';
import { withExactArithmetic } from '../user-sql/exact/arithmetic.ts';
import { columnUse, eachOf, misusesText, overflows, userExpression, userSqlError } from '../user-sql/parse.ts';
import { refuseTextOrder } from '../user-sql/text-order.ts';
import { toClock } from '../values/clock.ts';
import { withInstants } from './elapsed.ts';
import { type Step, typed, written } from './step.ts';
import { withTypes } from './typed-rows.ts';

/** A user's expression, and rows that have the typed values it names. */
export async function evaluated(step: Step, text: string): Promise<{ value: Sql; relation: Sql }> {
  const { session, source, variables, place } = step;
  const uses = await columnUse(session, await userExpression(session, text, variables, place));
  const names = source.columns.map(({ name }) => name);
  const used = [...names.keys()].filter((index) => uses(must(names[index])));
  const folded = used.map((index) => must(names[index]).toLowerCase());
  const twin = folded.find((name, index) => folded.indexOf(name) !== index);
  if (twin)
    throw new TieoutError('definition', `${place}: SQL cannot tell apart two columns named ${twin} in different case`);
  const { relation, typing, instants } = await withTypes(step, used);
  const blank = await blankColumns(session, source, typing, used);
  const texts = typing.columns.filter(({ type }) => type === 'text').map(({ name }) => name);
  const parsed = await userExpression(session, text, variables, place, texts);
  await refuseTextOrder(session, source, typing, parsed, place);
  const value = await withInstants(
    session,
    parsed,
    new Map(instants.map((index) => [must(names[index]).toLowerCase(), typed(index)])),
  );
  const seen: Sql[] = [];
  for (const index of used)
    if (!blank.has(index)) seen[index] = await seenValue(session, source, typing, index, typed(index));
  for (const index of instants) seen[index] = toClock(typed(index), 'TIMESTAMPTZ', step.zone);
  let fault: unknown;
  // Functions of dates refuse a bare NULL, so each blank column in turn, and then all, are tried as timestamps.
  for (const dates of [[], ...[...blank].map((index) => [index]), ...(blank.size > 1 ? [[...blank]] : [])]) {
    // The other names are there for DuckDB to suggest when one is mistyped.
    const named = names.map(
      (name, index) => sql`${seen[index] ?? (dates.includes(index) ? sql`null::timestamp` : null)} as ${ident(name)}`,
    );
    const rows = sql`(select ${list([...names.map((_, index) => written(index)), ...instants.map(typed), ...named])} from ${relation})`;
    try {
      await session
        .run(sql`describe select ${value} from ${rows}`)
        .catch((error) => overflows(error) || Promise.reject(error));
      return { value: await withExactArithmetic(session, value, eachOf(rows, step.zone)), relation: rows };
    } catch (error) {
      fault ??= error;
    }
  }
  throw userSqlError(fault, place, misusesText(fault) ? await strayCell(session, source, typing, used) : undefined);
}
