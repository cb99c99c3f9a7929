// Takes a statistic of two datasets, or of a dataset and a baseline, whose cells may be written in different ways.

import { must, TieoutError } from '../../base/errors.ts';
import { alike, type Both, both, bothAsync, SIDES } from '../../base/sides.ts';
import { cases, sql } from '../../base/sql.ts';
import { findNamed } from '../../mapping/map-columns.ts';
import { isTextByDefault, looksLikeQuantity, quantityTests } from '../../table/stray-cells.ts';
import type { TypedColumn } from '../../table/typed-table.ts';
import type { Lazy } from '../lazy.ts';
import { columnPairOf } from '../tables/column-pairs.ts';
import { columnIndex, pairingOf } from '../tables/columns.ts';
import { onClock } from '../tables/dates.ts';
import { fieldOf, tableOf } from '../tables/fields.ts';
import { overRawRows } from '../tables/fit.ts';
import { fetchedOnce } from '../tables/scan.ts';
import type { TestInput } from '../tables/test-input.ts';
import type { SideValues } from './difference.ts';
import { askBoth, type Profiles } from './profiles.ts';
import { askStatistic } from './read.ts';
import { type Statistic, storedFrequencies, type Value } from './statistic.ts';

/** The columns, if `matters` holds for either as its source declares it. Any others may stay on their server. */
async function fieldsIf(
  inputs: Both<TestInput>,
  names: Both<string>,
  matters: (type: string, input: TestInput) => boolean,
): Promise<Both<TypedColumn> | undefined> {
  const index = await bothAsync((side) => columnIndex(inputs[side], names[side]));
  const wanted = SIDES.some((side) => matters(must(inputs[side].source.columns[index[side]]).type, inputs[side]));
  return wanted ? bothAsync((side) => fieldOf(inputs[side], names[side])) : undefined;
}

/** Whether an undeclared column of text holds any number or date. Most are ruled out by the first test. */
async function isMixed(field?: TypedColumn): Promise<boolean> {
  if (!field || !isTextByDefault(field)) return false;
  const values = await storedFrequencies(field);
  for (const test of quantityTests(sql`v`)) {
    const found = await fetchedOnce(field.session, sql`select v from ${values} where ${test} limit 1`);
    if (found.length === 0) return false;
  }
  return true;
}

/** The inputs with one spelling for each number and date, if a stray cell has left those in a column of text. */
export async function byValue(inputs: Both<TestInput>, names: Both<string>): Promise<Both<TestInput> | undefined> {
  const fields = await fieldsIf(inputs, names, (type) => type === 'untyped');
  const mixed = await bothAsync((side) => isMixed(fields?.[side]));
  if (!mixed.master && !mixed.compared) return undefined;
  const isKey = (await pairingOf(inputs.master, must(fields).master.column.name))?.setting.key;
  const pair = await columnPairOf(inputs, names, isKey ? 'key' : 'value').catch((error) =>
    error instanceof TieoutError && error.code === 'ambiguous' ? undefined : Promise.reject(error),
  );
  // A dataset is paired with itself for a baseline, and the other side may then take the other answer to an ambiguity.
  const isAlone = inputs.master === inputs.compared;
  if (!pair || (isAlone && pair.ambiguities.length > 0)) return undefined;
  const identity = isAlone ? pair.savedIdentity : pair.identity;
  return bothAsync(async (side) => {
    const { rawRows } = await tableOf(inputs[side]);
    const view = (field: TypedColumn): TypedColumn =>
      overRawRows(field, rawRows, cases([[looksLikeQuantity(field.value), identity(side)]], field.value));
    return mixed[side] ? { ...inputs[side], view } : inputs[side];
  });
}

/** Against a column of dates, timestamps go by their own clock, since a date is midnight of that day. */
async function byClock(inputs: Both<TestInput>, names: Both<string>): Promise<Both<TestInput>> {
  const mayMove = (type: string, { source }: TestInput): boolean =>
    Boolean(source.sourceFormat.zone) && (type === 'timestamp' || type === 'untyped');
  const fields = await fieldsIf(inputs, names, mayMove);
  const hasDays = SIDES.some((side) => fields?.[side].column.type === 'date');
  return hasDays ? both((side) => ({ ...inputs[side], view: onClock })) : inputs;
}

/** Asks two datasets for a statistic. Where only spellings set them apart, it is that of the values. */
export async function askSides(
  inputs: Both<TestInput>,
  statistic: Statistic,
  names: Both<string>,
  key?: string,
): Promise<Lazy<SideValues>> {
  const ask = (sides: Both<TestInput>): Promise<Lazy<Both<Value>>> =>
    askBoth(sides, (input, side) => askStatistic(input, statistic, names[side], key));
  const asked = await ask(statistic.types?.includes('date') ? await byClock(inputs, names) : inputs);
  return unlessReformatted(statistic, asked, async () => {
    const reformatted = await byValue(inputs, names);
    return reformatted && (await ask(reformatted))();
  });
}

/** A statistic of two sides, or the one that `again` takes by value if only that agrees. */
function unlessReformatted(
  statistic: Statistic,
  asked: Lazy<Both<Value>>,
  again: Lazy<Both<Value> | undefined>,
): Lazy<SideValues> {
  return async () => {
    const found = await asked();
    const mayBeSpelling = found.master !== found.compared && (statistic.types?.includes('text') ?? true);
    const values = mayBeSpelling && (await again());
    return values && values.master === values.compared ? { ...values, byValue: true } : found;
  };
}

/** The input with one spelling for each number and date in a column of text, if its own cells decide what they are. */
export async function byOwnValue(input: TestInput, column: string): Promise<TestInput | undefined> {
  const sides = await byValue(alike(input), alike(column));
  return sides?.master;
}

/**
 * Like `askSides`, with a baseline in the master's place. That cannot be measured again, so it is saved in each way that
 * the side which it faces may call for.
 */
export async function askAgainstBaseline(
  profiles: Profiles,
  statistic: Statistic,
  column: string,
  key?: string,
): Promise<Lazy<SideValues>> {
  const checked = must(profiles.compared.input);
  const saved = findNamed(must(profiles.baseline).columns, column);
  const asSaved = await profiles.master.statistic(statistic, column, key);
  const ask = async (input: TestInput, view?: Record<string, Value>): Promise<Lazy<SideValues>> => {
    const compared = await askStatistic(input, statistic, column, key);
    return async () => ({ master: view?.[statistic.id] ?? (await asSaved()), compared: await compared() });
  };
  const byClock =
    statistic.types?.includes('date') &&
    (saved?.days || (saved?.byClock && (await fieldOf(checked, column)).column.type === 'date'));
  const asked = await (byClock ? ask({ ...checked, view: onClock }, saved?.byClock) : ask(checked));
  return unlessReformatted(statistic, asked, async () => {
    const reformatted = await byOwnValue(checked, column);
    return (reformatted || saved?.byValue) && (await ask(reformatted ?? checked, saved?.byValue))();
  });
}
