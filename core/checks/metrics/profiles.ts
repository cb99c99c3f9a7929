import { must, TieoutError } from '../../base/errors.ts';
import { type Both, bothAsync, type Side } from '../../base/sides.ts';
import { findName } from '../../mapping/map-columns.ts';
import type { Baseline } from '../../project/baseline.ts';
import type { Later } from '../lazy.ts';
import type { General } from '../options.ts';
import { columnIndex, describeBaseline, findColumn, pairingOf } from '../tables/columns.ts';
import { tableOf } from '../tables/fields.ts';
import { misfit } from '../tables/fit.ts';
import { type Subject, subjectOn, twoSubjects } from '../tables/test-input.ts';
import type { PairContext } from '../test-kind.ts';
import { currencyOf } from './currency.ts';
import { PLACES } from './difference.ts';
import { textHash } from './hashes.ts';
import { askRowCount, askStatistic } from './read.ts';
import type { Statistic, Value } from './statistic.ts';

/** What is known about a dataset: measured now, or saved earlier. Columns go by the master's names. */
export interface Profile {
  /** Absent for a baseline. */
  subject?: Subject;
  /** The columns that are not ignored, under the dataset's own names. */
  columns(): Promise<string[]>;
  rows(): Promise<Later<Value>>;
  statistic(statistic: Statistic, column: string, key?: string): Promise<Later<Value>>;
  /** Undefined if it has no such column. `doubt` says why a column that may hold dates or numbers stayed text. */
  type(column: string): Promise<{ general: General; doubt?: TieoutError } | undefined>;
  /** Whether the column holds binary floats, whose sums differ in their last digits between systems. */
  isFloat(column: string): Promise<boolean>;
  currency(column: string): Promise<string | undefined>;
}

async function notIgnored(context: PairContext, side: Subject['side'], columns: { name: string }[]): Promise<string[]> {
  const pairings = await Promise.all(columns.map(({ name }) => pairingOf(context, side, name)));
  return columns.filter((_, index) => !pairings[index]?.setting.ignore).map(({ name }) => name);
}

export function liveProfile(context: PairContext, subject: Subject): Profile {
  const { source } = subject;
  return {
    subject,
    columns: () => notIgnored(context, subject.side, source.columns),
    rows: () => askRowCount(context, subject),
    currency: (column) => currencyOf(context, subject, column),
    statistic: (statistic, column, key) => askStatistic(context, subject, statistic, column, key),
    type: async (column) => {
      const index = await findColumn(context, subject, column);
      if (index === undefined) return undefined;
      const field = must((await tableOf(context, subject)).fields[index]);
      return { general: field.general, doubt: field.column.unsettled && misfit(field, []) };
    },
    isFloat: async (column) => {
      const { type } = must(source.columns[await columnIndex(context, subject, column)]);
      return type === 'real' || type === 'double' || Boolean(source.spelling.spreadsheet);
    },
  };
}

export function savedColumn({ columns }: Baseline, column: string): Baseline['columns'][number] | undefined {
  const names = columns.map(({ name }) => name);
  return columns[names.indexOf(findName(names, column) ?? '')];
}

function savedProfile(context: PairContext, baseline: Baseline, checked: Subject): Profile {
  const find = (column: string): Baseline['columns'][number] | undefined => savedColumn(baseline, column);
  const lacks = (what: string): TieoutError =>
    new TieoutError('definition', `The baseline has no ${what}. Save it again, or remove this test.`);
  return {
    columns: () => notIgnored(context, 'master', baseline.columns),
    rows: async () => async () => String(baseline.rows),
    statistic: async (statistic, column, key) => {
      if (statistic.keyed && key !== baseline.key) throw lacks(`hashes with the key ${key}`);
      const saved = find(column);
      const merged = checked.source.spelling.emptyIsNull ? saved?.withoutEmpty : undefined;
      const value = (merged ?? saved?.statistics)?.[statistic.id];
      if (value === undefined) throw lacks(`${statistic.name} of ${column}`);
      return async () => value;
    },
    type: async (column) => find(column) && { general: must(find(column)).type },
    currency: async (column) => find(column)?.currency,
    isFloat: async (column) => Boolean(find(column)?.float),
  };
}

/** A column that was saved as text is still text while its text is the same, though its spelling is now known. */
function keepingSavedText(live: Profile, baseline: Baseline): Profile {
  const type: Profile['type'] = async (column) => {
    const [saved, found] = [savedColumn(baseline, column), await live.type(column)];
    if (saved?.type !== 'text' || !found || found.general === 'text') return found;
    const hash = await live.statistic(textHash, column).then(
      (later) => later(),
      () => undefined,
    );
    return hash && hash === saved.statistics[textHash.id] ? { general: 'text' } : found;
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
    const { master, compared } = await twoSubjects(context);
    return { master: liveProfile(context, master), compared: liveProfile(context, compared), places: PLACES };
  }
  const checked = { ...(await subjectOn(context, {})), against: describeBaseline(baseline) };
  return {
    baseline,
    master: savedProfile(context, baseline, checked),
    compared: keepingSavedText(liveProfile(context, checked), baseline),
    places: { master: 'in the baseline', compared: 'now' },
  };
}

/** Asks both sides for something, and later measures them at the same time. */
export async function askBoth<Asked, T>(
  sides: Both<Asked>,
  ask: (asked: Asked, side: Side) => Promise<Later<T>>,
): Promise<Later<Both<T>>> {
  const asked = await bothAsync((side) => ask(sides[side], side));
  return () => bothAsync((side) => asked[side]());
}
