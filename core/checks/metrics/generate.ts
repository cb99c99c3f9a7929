// Chooses the tests of the Table Comparison set, which `--profile` runs.

import { must } from '../../base/errors.ts';
import type { TypeClass } from '../../catalogue/options.ts';
import { isNamedAsCode } from '../../mapping/code-names.ts';
import { findNamed } from '../../mapping/map-columns.ts';
import type { Test } from '../../project/project.ts';
import { columnMatches } from '../entries/match-columns.ts';
import { askAll, type Lazy } from '../lazy.ts';
import type { PairContext } from '../test-kind.ts';
import { distinctCount, valueCount } from './counts.ts';
import { defaultKey } from './key.ts';
import { sum } from './numbers.ts';
import { type Profile, profilesOf } from './profiles.ts';
import { savedRowHash } from './row-hash.ts';
import type { Statistic, Value } from './statistic.ts';
import { frequentValues, maximumLength } from './text.ts';

/** The statistics that decide which tests a column gets. */
const DECIDING = [valueCount, distinctCount, sum, maximumLength, frequentValues];

export function statisticsFor(typeClass: TypeClass): Statistic[] {
  const matched = columnMatches.map(({ statistic }) => statistic);
  return [valueCount, ...matched].filter((statistic) =>
    statistic.types ? statistic.types.includes(typeClass) : typeClass !== 'other' || statistic !== distinctCount,
  );
}

/**
 * Asks for what decides the tests, and with it for all else that needs the column's distinct values, so that those are
 * found once. The hashes wait for the key, which is chosen from the answers.
 */
async function askFacts(profile: Profile, column: string, typeClass: TypeClass): Promise<Lazy<Record<string, Value>>> {
  const wanted = statisticsFor(typeClass).filter((statistic) => !statistic.id.endsWith('hash'));
  const asks = wanted.map((statistic) => [statistic.id, profile.statistic(statistic, column)] as const);
  await Promise.all(asks.map(([, ask]) => ask));
  return askAll(asks.filter(([id]) => DECIDING.some((statistic) => statistic.id === id)));
}

export interface TableComparison {
  tests: Test[];
  /** The columns that the compared side lacks or holds as another type. Match Column Type reports each. */
  unlike: string[];
  /** The baseline lacks some hashes, being older than they are or of other columns, so a change may go unseen. */
  baselineLacksHashes: boolean;
}

/** The Table Comparison set, by what the master or the baseline holds. It has only the tests that can run. */
export async function tableComparison(context: PairContext): Promise<TableComparison> {
  const profiles = await profilesOf(context);
  const { master, compared } = profiles;
  const names = await master.columns();
  const columns = await Promise.all(
    names.map(async (column) => {
      const [own, other] = await Promise.all([master.type(column), compared.type(column)]);
      const { typeClass } = must(own);
      return {
        column,
        typeClass,
        other: other?.typeClass,
        facts: await askFacts(master, column, typeClass).catch(() => undefined),
      };
    }),
  );
  // A column that cannot be measured gets every test of its type, and each says why it cannot run.
  const known = await Promise.all(columns.map(({ facts }) => facts?.().catch(() => undefined)));
  const rows = Number(await (await master.rows())());
  const chosen = await defaultKey(profiles);
  const key = columns.find(({ column, other }) => column === chosen && other)?.column;

  const { baseline } = profiles;
  const isSaved = (statistic: Statistic, column: string): boolean =>
    !baseline ||
    !statistic.id.endsWith('value-hash') ||
    findNamed(baseline.columns, column)?.statistics[statistic.id] !== undefined;

  type Column = (typeof columns)[number];
  const runs = ({ typeClass, other }: Column, statistic: Statistic): boolean =>
    other !== undefined && (!statistic.types || other === typeClass || other === 'empty');
  const testsOf = (one: Column, position: number): Test[] => {
    const { column, typeClass, other } = one;
    const facts = (statistic: Statistic): Value => known[position]?.[statistic.id] ?? null;
    const matches = columnMatches
      .filter(({ statistic }) => statisticsFor(typeClass).includes(statistic) && runs(one, statistic))
      .filter(({ statistic }) => isSaved(statistic, column))
      .filter(
        ({ statistic, when }) =>
          (!known[position] || when(facts, rows)) && (!statistic.keyed || (key !== undefined && key !== column)),
      )
      .map(({ type, statistic }) => ({ type, column, ...(statistic.keyed && { key }) }));
    const total = facts(sum);
    const isMeasurement =
      typeClass === 'number' &&
      other === typeClass &&
      column !== key &&
      !isNamedAsCode(column) &&
      /\d/.test(total ?? '');
    const shift = isMeasurement && Number(facts(distinctCount)) > 10 ? [{ type: 'average-shift', column }] : [];
    return [{ type: 'match-column-type', column }, ...matches, ...shift];
  };
  const unlike = columns
    .filter((one) => statisticsFor(one.typeClass).some((statistic) => !runs(one, statistic)))
    .map(({ column }) => column);
  const baselineLacksHashes = baseline !== undefined && !savedRowHash(baseline, names);
  const wholeRows = names.length > 0 && unlike.length === 0 && !baselineLacksHashes ? [{ type: 'match-row-hash' }] : [];
  return {
    tests: [{ type: 'match-row-count' }, { type: 'match-column-count' }, ...columns.flatMap(testsOf), ...wholeRows],
    unlike,
    baselineLacksHashes,
  };
}

export async function tableComparisonTests(context: PairContext): Promise<Test[]> {
  return (await tableComparison(context)).tests;
}
