import { must, TieoutError } from '../../base/errors.ts';
import { type Both, both, bothAsync, SIDES } from '../../base/sides.ts';
import { cases, sql } from '../../base/sql.ts';
import { isQuantity } from '../../table/loose-columns.ts';
import { spellingOf } from '../groups/spellings.ts';
import type { Later } from '../lazy.ts';
import { columnIndex, pairingOf } from '../tables/columns.ts';
import { onClock } from '../tables/dates.ts';
import { fieldOf, tableOf } from '../tables/fields.ts';
import { survey } from '../tables/scan.ts';
import type { Field } from '../tables/table.ts';
import type { Subject } from '../tables/test-input.ts';
import type { PairContext } from '../test-kind.ts';
import type { SideValues } from './difference.ts';
import { askBoth } from './profiles.ts';
import { askStatistic } from './read.ts';
import type { Statistic, Value } from './statistic.ts';

// Each side is typed by itself, which alone would tell apart some spellings of one value.

/** The columns, if `matters` holds for either as its source declares it. Any others may stay on their server. */
async function fieldsIf(
  context: PairContext,
  subjects: Both<Subject>,
  names: Both<string>,
  matters: (type: string, subject: Subject) => boolean,
): Promise<Both<Field> | undefined> {
  const index = await bothAsync((side) => columnIndex(context, subjects[side], names[side]));
  const wanted = SIDES.some((side) => matters(must(subjects[side].source.columns[index[side]]).type, subjects[side]));
  return wanted ? bothAsync((side) => fieldOf(context, subjects[side], names[side])) : undefined;
}

/** The subjects with one spelling for each number and date, if a stray cell has left those in a column of text. */
export async function byValue(
  context: PairContext,
  subjects: Both<Subject>,
  names: Both<string>,
): Promise<Both<Subject> | undefined> {
  const fields = await fieldsIf(context, subjects, names, (type) => type === 'untyped');
  const isMixed = async (field?: Field): Promise<boolean> =>
    field?.general === 'text' && field.guessed && survey<boolean>(field, sql`bool_or(${isQuantity(field.value)})`);
  const mixed = await bothAsync((side) => isMixed(fields?.[side]));
  if (!mixed.master && !mixed.compared) return undefined;
  const isKey = (await pairingOf(context, subjects.master.side, must(fields).master.column.name))?.setting.key;
  const spelling = await spellingOf(context, subjects, names, isKey ? 'key' : 'value').catch((error) =>
    error instanceof TieoutError && error.code === 'ambiguous' ? undefined : Promise.reject(error),
  );
  // A dataset that faces itself shares its doubts with no one.
  if (!spelling || (spelling.doubtful && subjects.master === subjects.compared)) return undefined;
  return bothAsync(async (side) => {
    const { writtenRows: rows } = await tableOf(context, subjects[side]);
    const view = (field: Field): Field => {
      const value = cases([[isQuantity(field.value), spelling.identity(side)]], field.value);
      return { ...field, value, rows, alone: undefined, ascii: false, asWritten: true };
    };
    return mixed[side] ? { ...subjects[side], view } : subjects[side];
  });
}

/** Against a column of dates, timestamps go by their own clock, since a date is midnight of that day. */
async function byClock(context: PairContext, subjects: Both<Subject>, names: Both<string>): Promise<Both<Subject>> {
  const mayMove = (type: string, { source }: Subject): boolean =>
    Boolean(source.spelling.zone) && (type === 'timestamp' || type === 'untyped');
  const fields = await fieldsIf(context, subjects, names, mayMove);
  const hasDays = SIDES.some((side) => fields?.[side].column.type === 'date');
  return hasDays ? both((side) => ({ ...subjects[side], view: onClock })) : subjects;
}

/** Asks two datasets for a statistic. Where only spellings set them apart, it is that of the values. */
export async function askSides(
  context: PairContext,
  subjects: Both<Subject>,
  statistic: Statistic,
  names: Both<string>,
  key?: string,
): Promise<Later<SideValues>> {
  const ask = (sides: Both<Subject>): Promise<Later<Both<Value>>> =>
    askBoth(sides, (subject, side) => askStatistic(context, subject, statistic, names[side], key));
  const asked = await ask(statistic.types?.includes('date') ? await byClock(context, subjects, names) : subjects);
  return unlessRespelled(statistic, asked, async () => {
    const respelled = await byValue(context, subjects, names);
    return respelled && (await ask(respelled))();
  });
}

/** A statistic of two sides, or the one that `again` takes by value if only that agrees. */
export function unlessRespelled(
  statistic: Statistic,
  asked: Later<Both<Value>>,
  again: Later<Both<Value> | undefined>,
): Later<SideValues> {
  return async () => {
    const found = await asked();
    const mayBeSpelling = found.master !== found.compared && (statistic.types?.includes('text') ?? true);
    const values = mayBeSpelling && (await again());
    return values && values.master === values.compared ? { ...values, byValue: true } : found;
  };
}
