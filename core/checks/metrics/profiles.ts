// Gives a live dataset and a saved baseline one interface.

import { must, TieoutError } from '../../base/errors.ts';
import { type Both, bothAsync, type Side } from '../../base/sides.ts';
import type { TypeClass } from '../../catalogue/options.ts';
import { findNamed } from '../../mapping/map-columns.ts';
import type { Baseline } from '../../project/baseline.ts';
import { isSetAside } from '../../project/column.ts';
import type { Lazy } from '../lazy.ts';
import { columnIndex, describeBaseline, findColumn, type Place, pairingOf } from '../tables/columns.ts';
import { tableOf } from '../tables/fields.ts';
import { misfit } from '../tables/fit.ts';
import { inputOn, type TestInput, twoInputs } from '../tables/test-input.ts';
import type { PairContext } from '../test-kind.ts';
import { currencyOf } from './currency.ts';
import { placesIn } from './difference.ts';
import { textHash } from './hashes.ts';
import { askRowCount, askStatistic } from './read.ts';
import type { Statistic, Value } from './statistic.ts';

/** What is known about a dataset: measured now, or saved earlier. Columns go by the master's names. */
export interface Profile {
  /** Absent for a baseline. */
  input?: TestInput;
  /** The columns that are not ignored, under the dataset's own names. */
  columns(): Promise<string[]>;
  rows(): Promise<Lazy<Value>>;
  statistic(statistic: Statistic, column: string, key?: string): Promise<Lazy<Value>>;
  /** Undefined if it has no such column. `ambiguity` says why a column that may hold dates or numbers stayed text. */
  type(column: string): Promise<{ typeClass: TypeClass; ambiguity?: TieoutError } | undefined>;
  /** Whether the column holds binary floats, whose sums differ in their last digits between systems. */
  isFloat(column: string): Promise<boolean>;
  currency(column: string): Promise<string | undefined>;
}

async function notIgnored(place: Place, columns: { name: string }[]): Promise<string[]> {
  const pairings = await Promise.all(columns.map(({ name }) => pairingOf(place, name)));
  return columns.filter((_, index) => !isSetAside(pairings[index]?.setting)).map(({ name }) => name);
}

export function liveProfile(input: TestInput): Profile {
  const { source } = input;
  return {
    input,
    columns: () => notIgnored(input, source.columns),
    rows: () => askRowCount(input),
    currency: (column) => currencyOf(input, column),
    statistic: (statistic, column, key) => askStatistic(input, statistic, column, key),
    type: async (column) => {
      const index = await findColumn(input, column);
      if (index === undefined) return undefined;
      const field = must((await tableOf(input)).columns[index]);
      return { typeClass: field.typeClass, ambiguity: field.column.ambiguous && misfit(field, []) };
    },
    isFloat: async (column) => {
      const { type } = must(source.columns[await columnIndex(input, column)]);
      return type === 'real' || type === 'double' || Boolean(source.sourceFormat.spreadsheet);
    },
  };
}

function savedProfile(baseline: Baseline, checked: TestInput): Profile {
  const find = (column: string): Baseline['columns'][number] | undefined => findNamed(baseline.columns, column);
  const lacks = (what: string): TieoutError =>
    new TieoutError('definition', `The baseline has no ${what}. Save it again, or remove this test.`);
  return {
    columns: () => notIgnored({ ...checked, side: 'master' }, baseline.columns),
    rows: async () => async () => String(baseline.rows),
    statistic: async (statistic, column, key) => {
      if (statistic.keyed && key !== baseline.key) throw lacks(`hashes with the key ${key}`);
      const saved = find(column);
      const merged = checked.source.sourceFormat.emptyIsNull ? saved?.withoutEmpty : undefined;
      const value = (merged ?? saved?.statistics)?.[statistic.id];
      if (value === undefined) throw lacks(`${statistic.name} of ${column}`);
      return async () => value;
    },
    type: async (column) => find(column) && { typeClass: must(find(column)).type },
    currency: async (column) => find(column)?.currency,
    isFloat: async (column) => Boolean(find(column)?.float),
  };
}

/** A column that was saved as text is still text while its text is the same, though its spelling is now known. */
function keepingSavedText(live: Profile, baseline: Baseline): Profile {
  const type: Profile['type'] = async (column) => {
    const [saved, found] = [findNamed(baseline.columns, column), await live.type(column)];
    if (saved?.type !== 'text' || !found || found.typeClass === 'text') return found;
    const hash = await live.statistic(textHash, column).then(
      (answer) => answer(),
      () => undefined,
    );
    return hash && hash === saved.statistics[textHash.id] ? { typeClass: 'text' } : found;
  };
  return { ...live, type };
}

export interface Profiles extends Both<Profile> {
  places: Both<string>;
  baseline?: Baseline;
}

/** The two sides of a Match test. A saved baseline takes the master's place, which is then not opened. */
export async function profilesOf(context: PairContext, against?: 'master' | 'baseline'): Promise<Profiles> {
  const { baseline } = context.pair;
  if (against === 'baseline' && !baseline) throw new TieoutError('definition', 'This pair has no saved baseline.');
  if (!baseline || against === 'master') {
    const { master, compared } = await twoInputs(context);
    return { master: liveProfile(master), compared: liveProfile(compared), places: placesIn(context.pair) };
  }
  const checked = { ...(await inputOn(context, {})), against: describeBaseline(baseline) };
  return {
    baseline,
    master: savedProfile(baseline, checked),
    compared: keepingSavedText(liveProfile(checked), baseline),
    places: { master: 'in the baseline', compared: 'now' },
  };
}

/** Asks both sides for something, and later measures them at the same time. */
export async function askBoth<Asked, T>(
  sides: Both<Asked>,
  ask: (asked: Asked, side: Side) => Promise<Lazy<T>>,
): Promise<Lazy<Both<T>>> {
  const asked = await bothAsync((side) => ask(sides[side], side));
  return () => bothAsync((side) => asked[side]());
}
