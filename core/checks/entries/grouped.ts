import * as z from 'zod';
import { bothAsync } from '../../base/sides.ts';
import { datasetRefSchema } from '../../project/dataset.ts';
import type { Threshold } from '../../project/threshold.ts';
import { loadSource } from '../../sources/source.ts';
import { type Entry, entry, type Heading } from '../entry.ts';
import { aggregateName, aggregateSchema, FUNCTIONS } from '../groups/aggregate.ts';
import { groupBoth } from '../groups/groups.ts';
import { compareRelations } from '../groups/relations.ts';
import { requireKey } from '../groups/require-key.ts';
import type { Sets } from '../groups/sets.ts';
import { compareTimeframes } from '../groups/timeframes.ts';
import { compareWindows, WINDOWS } from '../groups/windows.ts';
import { amountOf } from '../measure.ts';
import {
  type Amount,
  amountOption,
  columnOption,
  filter,
  on,
  option,
  optionalColumn,
  optionalSql,
  severity,
  thresholdOption,
  togetherWith,
} from '../options.ts';
import { runComparison } from '../rows/compare.ts';
import { compareOptions } from '../rows/compare-test.ts';
import { twoInputs } from '../tables/test-input.ts';
import type { PairContext } from '../test-kind.ts';

const rows = { shape: 'rows', datasets: 2 } as const;

const groupBy = option(z.array(z.string()).optional(), {
  label: 'Group by',
  control: 'columns',
  placeholder: 'One total of all rows',
});

const recordOptions = {
  threshold: thresholdOption('On the failed records'),
  join: option(compareOptions.join, {
    label: 'One-sided rows that count',
    help: 'Those of both sides (full), of one, or of neither (inner)',
    advanced: true,
  }),
  divideBy: option(compareOptions.divideBy, { label: 'A percent is of', advanced: true }),
};

const aggregatedCompare = entry({
  ...rows,
  type: 'compare-aggregated',
  name: 'Compare Aggregated',
  question: 'totals',
  summary: 'Rolls both sides up by some columns, and compares several aggregates of each group.',
  options: {
    groupBy,
    aggregates: option(z.array(aggregateSchema).min(1), { label: 'Aggregates', control: 'aggregates' }),
    fields: option(compareOptions.fields, {
      label: 'Thresholds of the aggregates',
      help: 'By the aggregate’s name, such as sum(amount)',
      control: 'fields',
    }),
    ...recordOptions,
  },
  plan: async (test, context) => async () =>
    compareRelations(context, await groupBoth(context, await twoInputs(context), test), test),
});

const dataIntegrity = entry({
  ...rows,
  type: 'data-integrity',
  name: 'Data Integrity',
  question: 'rows',
  summary: 'Every key is on both sides, whatever the other columns hold.',
  options: recordOptions,
  plan: async (test, context) => async () => {
    requireKey(context);
    const columns = (await context.mapping()).columns.filter(({ key }) => key);
    const sources = await bothAsync(async (side) => loadSource(context.session, await context.source(side)));
    return runComparison(test, context, sources, { columns });
  },
});

const aggregateOptions = {
  function: option(z.enum(FUNCTIONS).optional(), { label: 'Aggregate' }),
  column: optionalColumn('Column', { placeholder: 'None: count the rows' }),
  expression: optionalSql('Or an aggregate in SQL', { placeholder: 'sum(price * quantity)', advanced: true }),
};

function leeway(test: { lower?: Amount; upper?: Amount }, context: PairContext, unit: 'number' | 'percent'): Threshold {
  const size = (amount: Amount = 0): ReturnType<typeof amountOf> => amountOf(amount, context, 'The tolerance').abs();
  return { rule: 'center-is-good', bounds: [size(test.lower).neg().toFixed(), size(test.upper).toFixed()], unit };
}

function balance(heading: Omit<Heading, 'question'>, unit?: 'number' | 'percent'): Entry {
  const suffix = unit === 'percent' ? ' (%)' : '';
  const bounds = {
    lower: amountOption(`May be lower by${suffix}`, { placeholder: '0' }),
    upper: amountOption(`May be higher by${suffix}`, { placeholder: '0' }),
  };
  return entry({
    ...rows,
    ...heading,
    question: 'totals',
    options: {
      groupBy,
      ...aggregateOptions,
      comparedExpression: optionalSql('The compared side’s aggregate', {
        help: 'If it is another, as when a summary is set against its detail',
        advanced: true,
      }),
      ...((unit ? bounds : {}) as typeof bounds),
      threshold: thresholdOption('On the groups that do not agree'),
      severity,
    },
    plan: async (test, context) => async () => {
      const aggregate = {
        function: test.function,
        column: test.column,
        expression: test.expression,
        comparedExpression: test.comparedExpression,
      };
      const fields = unit && { [aggregateName(aggregate)]: { threshold: leeway(test, context, unit) } };
      const groups = await groupBoth(context, await twoInputs(context), {
        groupBy: test.groupBy,
        aggregates: [aggregate],
      });
      return compareRelations(context, groups, { fields, threshold: test.threshold });
    },
  });
}

const windowed = entry({
  ...rows,
  type: 'windowed-comparison',
  name: 'Windowed Comparison',
  question: 'totals',
  summary: 'An aggregate agrees in each hour, day or other window of time, across two or three datasets.',
  options: {
    timeColumn: columnOption('Time column', { types: ['date'] }),
    window: option(z.enum(['day', ...WINDOWS.filter((window) => window !== 'day')]).optional(), { label: 'Window' }),
    ...aggregateOptions,
    groupBy: option(z.array(z.string()).optional(), { label: 'Also group by', control: 'columns' }),
    zone: option(z.string().optional(), {
      label: 'Time zone',
      help: 'Whose clock the windows follow',
      placeholder: 'That of the datasets',
    }),
    valueThreshold: thresholdOption('On the difference in each window', {
      label: 'Threshold in a window',
      judges: 'difference',
    }),
    threshold: thresholdOption('On the windows that do not agree'),
    every: option(z.int().positive().max(10_000).optional(), {
      label: 'Units in a window',
      placeholder: '1',
      advanced: true,
    }),
    dataset: option(datasetRefSchema.optional(), {
      label: 'Third dataset',
      help: 'Also compared with the master',
      control: 'dataset',
      placeholder: 'None',
    }),
    filter,
  },
  plan: async (test, context) => () => compareWindows(context, test),
});

function timeframe(heading: Omit<Heading, 'question'>, sets: Pick<Sets, 'contained' | 'verb'>): Entry {
  return entry({
    ...heading,
    shape: 'rows',
    datasets: 1,
    question: 'sets',
    options: {
      column: columnOption('Column', { help: 'A code or a category, not a measurement' }),
      columns: togetherWith,
      dateColumn: columnOption('Date column', { types: ['date'] }),
      days: option(z.int().positive(), {
        label: 'Days in a window',
        help: 'The latest window ends on the last day in the data',
      }),
      threshold: thresholdOption('On the values that do not match'),
      filter,
      on,
      severity,
    },
    plan: async (test, context) => () =>
      compareTimeframes(context, { ...test, columns: [test.column, ...(test.columns ?? [])] }, sets),
  });
}

export const groupedTests: Entry[] = [
  dataIntegrity,
  aggregatedCompare,
  balance({
    type: 'aggregate-balance',
    name: 'Aggregate Balance',
    summary: 'An aggregate is exactly the same in every group.',
  }),
  balance(
    {
      type: 'aggregate-balance-percent',
      name: 'Aggregate Balance Percent',
      summary: 'An aggregate is within a percentage of the master’s in every group.',
    },
    'percent',
  ),
  balance(
    {
      type: 'aggregate-balance-range',
      name: 'Aggregate Balance Range',
      summary: 'An aggregate is within a fixed amount of the master’s in every group.',
    },
    'number',
  ),
  windowed,
  timeframe(
    {
      type: 'timeframe-no-drops',
      name: 'Timeframe No Drops',
      summary: 'Every value of the previous days is still there in the latest days.',
    },
    { contained: ['master'], verb: ['is missing from the latest window', 'are missing from the latest window'] },
  ),
  timeframe(
    {
      type: 'timeframe-match',
      name: 'Timeframe Match',
      summary: 'The latest days have just the values of the days before them.',
    },
    { contained: ['master', 'compared'], verb: ['is in only one window', 'are in only one window'] },
  ),
];
