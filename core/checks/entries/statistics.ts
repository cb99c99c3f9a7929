import * as z from 'zod';
import type { Both, Side } from '../../base/sides.ts';
import { describeLimit } from '../../project/measure.ts';
import { EXACT, NONE_ALLOWED, type Threshold, thresholdSchema } from '../../project/threshold.ts';
import { type Entry, entry, type Heading } from '../entry.ts';
import type { Lazy } from '../lazy.ts';
import { bandsOf, decimalOf, fraction, judge, parseFraction, ratio, spoken } from '../measure.ts';
import { METHODS, type Method } from '../metrics/aggregates.ts';
import { currencyOf, unlessCurrenciesDiffer } from '../metrics/currency.ts';
import { inWords, judgeDifference } from '../metrics/difference.ts';
import { judgeLevel } from '../metrics/level.ts';
import { askRowCount, askStatistic } from '../metrics/read.ts';
import type { Value } from '../metrics/statistic.ts';
import { askSides } from '../metrics/two-sides.ts';
import { judgeVolatility, periods, TEN_PERCENT } from '../metrics/volatility.ts';
import {
  column,
  columnOfOtherTable,
  columnOption,
  filter,
  on,
  option,
  optionalSql,
  otherDataset,
  thresholdOption,
} from '../options.ts';
import type { Outcome } from '../outcome.ts';
import { withCounterparts } from '../tables/counterpart.ts';
import { checkedAndOther, inputOn, type TestInput } from '../tables/test-input.ts';
import type { PairContext } from '../test-kind.ts';
import { expectsNone } from '../unchecked/expects-none.ts';

const statistic = option(z.enum(Object.keys(METHODS) as Method[]), { label: 'Statistic' });
const limits = option(thresholdSchema, {
  label: 'Threshold',
  help: 'On the value itself',
  control: 'threshold',
  judges: 'value',
  units: ['number'],
  standard: { rule: 'center-is-good', bounds: ['0', '100'] },
});
const change = thresholdOption('On the change since then', { judges: 'difference', standard: TEN_PERCENT });
const oneDataset = { shape: 'metric', datasets: 1 } as const;

interface Measuring {
  column?: string;
  statistic?: Method;
  filter?: string;
  on?: Side;
}

/** A statistic of a column or, without one, the number of rows. */
async function askOne(
  context: PairContext,
  test: Measuring,
): Promise<Lazy<{ what: string; value: Value; examined: number }>> {
  const input = await inputOn(context, test);
  const rows = await askRowCount(context, input);
  const method = test.statistic && METHODS[test.statistic];
  const value = method && test.column ? await askStatistic(context, input, method, test.column) : rows;
  const what = method ? `${method.name} of ${test.column}` : 'row count';
  return async () => ({ what, value: await value(), examined: Number(await rows()) });
}

async function planLevel(test: Measuring & { threshold: Threshold }, context: PairContext): Promise<Lazy<Outcome>> {
  const asked = await askOne(context, test);
  return async () => {
    const { what, value, examined } = await asked();
    return { ...judgeLevel(context, what, value, test.threshold, test.statistic?.endsWith('-rate')), examined };
  };
}

/** The statistics that count what is there. Others, such as the count of nulls, count faults. */
const COUNTS: readonly Method[] = ['count', 'distinct-count', 'group-count'];

function countsNone({ statistic, threshold }: Measuring & { threshold: Threshold }, context: PairContext): boolean {
  return (!statistic || COUNTS.includes(statistic)) && expectsNone(bandsOf(threshold, context));
}

function volatility(heading: Omit<Heading, 'question'>, options: z.ZodRawShape): Entry {
  return entry({
    ...oneDataset,
    ...heading,
    question: 'drift',
    options: { ...options, against: periods, threshold: change, filter, on },
    plan: async (test, context) => {
      const measuring = test as Measuring;
      const asked = await askOne(context, measuring);
      const input = JSON.stringify([measuring.column, measuring.statistic, test.filter, test.on]);
      return async () => {
        const { examined, ...found } = await asked();
        return {
          ...judgeVolatility(context, { ...test, ...found, input, history: context.history(test) }),
          examined,
        };
      };
    },
  });
}

const agreement = {
  measure: option(z.enum(['difference', 'ratio']).optional(), {
    label: 'Measure',
    help: 'The first minus the second, or the first over the second',
  }),
  threshold: thresholdOption('On the difference or the ratio; a ratio in percent is 100 when they agree', {
    judges: 'difference',
  }),
};

interface Agreeing extends z.infer<z.ZodObject<typeof agreement>> {
  statistic: Method;
}

/** One statistic of the checked column (`compared`) against the same of another (`master`). */
async function planAgreement(
  context: PairContext,
  test: Agreeing,
  inputs: Both<TestInput>,
  names: Both<string>,
): Promise<Lazy<Outcome>> {
  const method = METHODS[test.statistic];
  const counterparts = await withCounterparts(context, inputs, names);
  const asked = await askSides(context, counterparts, method, names);
  const rows = await askRowCount(context, inputs.compared);
  const place = (side: Side): string =>
    `for ${names[side]}${inputs.master.source === inputs.compared.source ? '' : ` in ${inputs[side].source.label}`}`;
  const places = { master: place('master'), compared: place('compared') };
  const judged = async (): Promise<Outcome> => {
    const values = await asked();
    const difference = judgeDifference(
      { what: method.name, values, places },
      bandsOf((test.measure !== 'ratio' && test.threshold) || EXACT, context),
    );
    const outcome = { ...difference, examined: Number(await rows()) };
    const [first, second] = [parseFraction(values.compared), parseFraction(values.master)];
    if (test.measure !== 'ratio' || !first || !second) return outcome;
    const bands = bandsOf(test.threshold ?? { rule: 'center-is-good', bounds: ['1', '1'] }, context);
    const { over, under } = difference.status === 'passed' ? fraction(1) : ratio(first, second);
    const measure = fraction(over.times(bands.unit === 'percent' ? 100 : 1), under);
    const both = `${inWords(values.compared)} ${place('compared')} and ${inWords(values.master)} ${place('master')}`;
    const reason = `The ${method.name} is ${both}, a ratio of ${spoken(measure, bands)}; ${describeLimit(bands)}`;
    return { ...outcome, status: judge(bands, measure), measure: decimalOf(measure), reason };
  };
  const signOf = (side: Side): Promise<string | undefined> => currencyOf(context, inputs[side], names[side]);
  return method.amount ? async () => unlessCurrenciesDiffer(await judged(), signOf, places) : judged;
}

export const statisticTests: Entry[] = [
  entry({
    ...oneDataset,
    type: 'group-count',
    name: 'Group Count',
    question: 'complete',
    summary: 'The column has an expected number of different values, null being one.',
    options: { column, threshold: limits, filter, on },
    expectsNone: countsNone,
    plan: (test, context) => planLevel({ ...test, statistic: 'group-count' }, context),
  }),
  entry({
    ...oneDataset,
    type: 'duplicate-count',
    name: 'Duplicate Count',
    question: 'complete',
    summary: 'Few enough rows are surplus: all rows less the distinct values, as a number or a rate.',
    options: {
      column,
      threshold: thresholdOption('On the surplus rows, or in percent their rate'),
      filter,
      on,
    },
    plan: ({ threshold = NONE_ALLOWED, ...test }, context) =>
      planLevel(
        { ...test, threshold, statistic: threshold.unit === 'percent' ? 'duplicate-rate' : 'duplicate-count' },
        context,
      ),
  }),
  entry({
    ...oneDataset,
    type: 'table-stability',
    name: 'Table Stability',
    question: 'drift',
    summary: 'The number of rows is within fixed limits.',
    options: { threshold: limits, filter, on },
    expectsNone: countsNone,
    plan: planLevel,
  }),
  entry({
    ...oneDataset,
    type: 'column-stability',
    name: 'Column Stability',
    question: 'drift',
    summary: 'A statistic, such as the average or the rate of nulls, is within fixed limits.',
    options: { column, statistic, threshold: limits, filter, on },
    expectsNone: countsNone,
    plan: planLevel,
  }),
  volatility(
    {
      type: 'table-volatility',
      name: 'Table Volatility',
      summary: 'The number of rows is close to that of yesterday, last week or another day.',
    },
    {},
  ),
  volatility(
    {
      type: 'column-volatility',
      name: 'Column Volatility',
      summary: 'A statistic is close to that of yesterday, last week or another day.',
    },
    { column, statistic },
  ),
  entry({
    ...oneDataset,
    type: 'columns-statistic',
    name: 'Statistic of Two Columns',
    question: 'consistent',
    summary: 'A statistic, such as the sum, agrees between two columns of one table.',
    options: { column, otherColumn: columnOption('Other column'), statistic, ...agreement, filter, on },
    plan: async (test, context) => {
      const input = await inputOn(context, test);
      return planAgreement(
        context,
        test,
        { master: input, compared: input },
        { master: test.otherColumn, compared: test.column },
      );
    },
  }),
  entry({
    shape: 'metric',
    datasets: 2,
    type: 'two-table-statistic',
    name: 'Statistic of Two Tables',
    question: 'consistent',
    summary: 'A statistic agrees between two tables, from one source or two, each with its own filter.',
    options: {
      column,
      otherColumn: columnOfOtherTable,
      statistic,
      ...agreement,
      filter,
      otherFilter: optionalSql('Only rows of the other table where', { advanced: true }),
      dataset: otherDataset,
      on,
    },
    plan: async (test, context) => {
      const { checked, other } = await checkedAndOther(context, test);
      const inputs = {
        master: { ...other, filter: test.otherFilter },
        compared: { ...checked, filter: test.filter },
      };
      return planAgreement(context, test, inputs, { master: test.otherColumn ?? test.column, compared: test.column });
    },
  }),
];
