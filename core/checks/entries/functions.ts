import { both, bothAsync, type Side } from '../../base/sides.ts';
import type { Threshold } from '../../project/threshold.ts';
import { type Entry, entry } from '../entry.ts';
import { compareJoined } from '../groups/joined-values.ts';
import { compareSets } from '../groups/sets.ts';
import { spellingOf } from '../groups/spellings.ts';
import type { Lazy } from '../lazy.ts';
import { bandsOf, toleranceOf, within } from '../measure.ts';
import { average, greatest, least } from '../metrics/aggregates.ts';
import { distinctCount, valueCount } from '../metrics/counts.ts';
import { currencyOf, unlessCurrenciesDiffer } from '../metrics/currency.ts';
import { judgeDifference, PLACES } from '../metrics/difference.ts';
import { sum } from '../metrics/numbers.ts';
import { askBoth } from '../metrics/profiles.ts';
import { askRowCount, askStatistic } from '../metrics/read.ts';
import type { Statistic, Value } from '../metrics/statistic.ts';
import { askSides } from '../metrics/two-sides.ts';
import {
  type Amount,
  column,
  evidenceLimit,
  maxBadRecords,
  optionalColumn,
  thresholdOption,
  tolerance,
} from '../options.ts';
import type { Outcome } from '../outcome.ts';
import { withCounterparts } from '../tables/counterpart.ts';
import { tableOf } from '../tables/fields.ts';
import { type TestInput, twoInputs } from '../tables/test-input.ts';
import type { PairContext } from '../test-kind.ts';

const comparedColumn = optionalColumn('Compared column', {
  from: 'compared',
  placeholder: 'The one that it is mapped to',
  advanced: true,
});
const threshold = thresholdOption('On compared minus master, in place of the absolute threshold', {
  judges: 'difference',
  advanced: true,
});

interface Totalling {
  column?: string;
  comparedColumn?: string;
  tolerance?: Amount;
  threshold?: Threshold;
}

/** One number of each side. A baseline never stands in for the master here. */
function aggregateFunction(type: string, name: string, summary: string, statistic?: Statistic): Entry {
  const plan = async (test: Totalling, context: PairContext): Promise<Lazy<Outcome>> => {
    const bands = bandsOf(test.threshold ?? within(toleranceOf(test.tolerance, context)), context);
    const names = both((side) => (side === 'compared' && test.comparedColumn) || test.column || '');
    const sides = await twoInputs(context);
    const inputs = statistic ? await withCounterparts(context, sides, names) : sides;
    const rows = (input: TestInput): Promise<Lazy<Value>> => askRowCount(context, input);
    const asked = await (statistic ? askSides(context, inputs, statistic, names) : askBoth(inputs, rows));
    const count = await (statistic
      ? askStatistic(context, inputs.compared, valueCount, names.compared)
      : rows(inputs.compared));
    const what = statistic ? `${statistic.name} of ${test.column}` : 'row count';
    return async () => {
      const values = await asked();
      const outcome = { ...judgeDifference({ what, values, places: PLACES }, bands), examined: Number(await count()) };
      if (!statistic?.amount) return outcome;
      return unlessCurrenciesDiffer(outcome, (side) => currencyOf(context, inputs[side], names[side]), PLACES);
    };
  };
  return entry({
    type,
    name,
    summary,
    question: 'totals',
    shape: 'metric',
    datasets: 2,
    fits: statistic?.types,
    options: { ...(statistic && { column, comparedColumn }), tolerance, threshold },
    plan: (test, context) => plan(test as Totalling, context),
  });
}

function valueFunction(type: string, name: string, summary: string, join: 'inner' | 'full'): Entry {
  return entry({
    type,
    name,
    summary,
    question: 'rows',
    shape: 'rows',
    datasets: 2,
    options: { column, comparedColumn, tolerance, maxBadRecords, evidenceLimit },
    plan: async (test, context) => () => compareJoined(context, test, join),
  });
}

function setFunction(type: string, name: string, summary: string, contained: Side[], lacking: string): Entry {
  return entry({
    type,
    name,
    summary,
    question: 'sets',
    shape: 'rows',
    datasets: 2,
    options: { column, comparedColumn, maxBadRecords, evidenceLimit },
    plan: async (test, context) => async () => {
      const inputs = await twoInputs(context);
      const sourceFormat = await spellingOf(
        context,
        inputs,
        { master: test.column, compared: test.comparedColumn ?? test.column },
        'value',
      );
      const rows = await bothAsync(async (side) => (await tableOf(context, inputs[side])).writtenRows);
      const verb = [`is missing from ${lacking}`, `are missing from ${lacking}`] as const;
      return compareSets(context, test, { rows, spellings: [sourceFormat], contained, noun: 'distinct value', verb });
    },
  });
}

export const functionTests: Entry[] = [
  valueFunction('value', 'Value', 'One column agrees on the rows whose keys both sides have.', 'inner'),
  valueFunction(
    'outer-value',
    'Outer Value',
    'One column agrees on every row, and no row is on one side only.',
    'full',
  ),
  aggregateFunction('count-rows', 'Count Rows', 'The numbers of rows agree.'),
  aggregateFunction('count', 'Count', 'The numbers of values that are not null agree.', valueCount),
  aggregateFunction('count-distinct', 'Count Distinct', 'The numbers of different values agree.', distinctCount),
  aggregateFunction('sum', 'Sum', 'The exact totals agree.', sum),
  aggregateFunction('avg', 'Average', 'The exact averages agree.', average),
  aggregateFunction('min', 'Minimum', 'The least values agree.', least),
  aggregateFunction('max', 'Maximum', 'The greatest values agree.', greatest),
  setFunction(
    'set-a-in-b',
    'Set A in B',
    'Every value of the master is in the compared dataset.',
    ['master'],
    'the compared dataset',
  ),
  setFunction(
    'set-b-in-a',
    'Set B in A',
    'Every value of the compared dataset is in the master.',
    ['compared'],
    'the master',
  ),
  setFunction(
    'set-a-equals-b',
    'Set A Equals B',
    'Both sides have the same values, however often each occurs.',
    ['master', 'compared'],
    'one side',
  ),
];
