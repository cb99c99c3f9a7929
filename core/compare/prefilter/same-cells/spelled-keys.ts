// The scan takes keys with different bytes for different keys. This checks that none of them is another one respelled.

import type { Session } from '../../../base/session.ts';
import { SIDES } from '../../../base/sides.ts';
import { ident, type Sql, sql, unionAll } from '../../../base/sql.ts';
import { cellValue } from '../../../values/equality.ts';
import { commonFormsFirst, type Forms } from '../../../values/forms.ts';
import { plainKeyKind, plainKeyPattern } from '../../../values/plain-keys.ts';
import { type Field, keyFields, withForms } from '../../field.ts';
import type { Plan } from '../../plan.ts';
import { readWritten } from './remaining.ts';
import type { Written } from './scan/job.ts';

const part = ({ position }: Field): Sql => ident(`key${position}`);

/** The different ways in which the sides read a `text` of a key's part. */
function readingsOf(field: Field): Sql[] {
  const bySide = SIDES.map((side) => cellValue(field, side, sql`text`));
  return bySide[0]?.text === bySide[1]?.text ? bySide.slice(1) : bySide;
}

/** If not, the same bytes may be two keys: `5.5` is a number under one decimal mark, and text under the other. */
export function readsKeysAlike({ fields }: Plan): boolean {
  return keyFields(fields).every((field) => readingsOf(field).length === 1);
}

/** Whether each text of a key's part has a value of its own, which is the same on both sides. */
function hasOwnValues(field: Field, keys: Sql): Sql {
  const texts = sql`(select ${part(field)} as text from ${keys} where text <> '')`;
  const values = unionAll(readingsOf(field).map((value) => sql`select text, ${value} as value from ${texts}`));
  const oneToOne = sql`count(distinct text) = count(*) and count(distinct value) = count(*)`;
  if (!plainKeyPattern(field.format.master)) return sql`select ${oneToOne} from (select distinct * from (${values}))`;
  // Keys that were not written out are their own values, so no other text may turn into a value of their kind.
  const kind = plainKeyKind(field.format.master);
  const isRewritten = sql`bool_or(value is distinct from ${kind} || text) over (partition by text)`;
  const rewritten = sql`select distinct * from (${values}) qualify ${isRewritten}`;
  return sql`select ${oneToOne} and count(*) filter (prefix(value, ${kind})) = 0 from (${rewritten})`;
}

/** `cellsOf` gives a relation that has a part's texts. */
function formsIfDistinct(
  session: Session,
  keys: readonly Field[],
  cellsOf: (field: Field) => Sql,
): Promise<Forms | undefined> {
  return commonFormsFirst(async (forms) => {
    const checks = keys.map((field) => hasOwnValues(withForms(field, forms), cellsOf(field)));
    const answers = await session.arrays<boolean>(unionAll(checks));
    return answers.every(([holds]) => holds) ? forms : undefined;
  });
}

/** The forms that parse every key. Nothing, if two keys with different bytes may be the same key. */
export async function formsOfDistinctKeys({ session, fields }: Plan, written: Written): Promise<Forms | undefined> {
  if (written.rows === 0) return 'common';
  const keys = keyFields(fields);
  const logged = readWritten(written, keys.map(part));
  return formsIfDistinct(session, keys, () => logged);
}

/** Whether the first rows leave hope that {@link formsOfDistinctKeys} will find the keys distinct. */
export async function keysSeemDistinct({ session, fields, input }: Plan): Promise<boolean> {
  const { firstCells, reformatted } = await input();
  const keys = keyFields(fields);
  if (keys.some(({ position }) => reformatted.has(position))) return false;

  const textsOf = ({ position }: Field): string[] => SIDES.flatMap((side) => firstCells[side][position] ?? []);
  const doubtful = keys.filter((field) => {
    const plain = new RegExp(`^(?:${plainKeyPattern(field.format.master) ?? ''})$`, 'i');
    return !textsOf(field).every((text) => plain.test(text));
  });
  const cellsOf = (field: Field): Sql => sql`(select unnest(${textsOf(field)}) as ${part(field)})`;
  return doubtful.length === 0 || (await formsIfDistinct(session, doubtful, cellsOf)) !== undefined;
}
