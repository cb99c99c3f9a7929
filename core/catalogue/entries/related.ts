// Declares the tests that the values of a row, or of two joined rows, agree.

import * as z from 'zod';
import {
  amountOption,
  column,
  columnOfOtherTable,
  columnOption,
  option,
  optionalColumn,
  sqlOption,
} from '../options.ts';
import { rangeChecks } from '../range.ts';
import type { Declarations } from '../test-kind.ts';
import { allowNull, conditionTest, twoTableTest } from './conditions.ts';

export const gapOptions = {
  min: amountOption('Gap of at least'),
  max: amountOption('Gap of at most', {
    help: 'In whole units, with any fraction dropped; with neither bound the gap must be 0',
  }),
  unit: option(z.enum(['days', 'hours', 'minutes', 'seconds']).optional(), { label: 'Unit' }),
  direction: option(z.enum(['column-minus-other', 'other-minus-column']).optional(), { label: 'The gap is' }),
};

const timely = { question: 'timely', fits: ['date'], checks: rangeChecks(() => 'number') } as const;

export const relatedTests = {
  'time-expression': conditionTest({
    ...timely,
    name: 'Time Against an Expression',
    summary: 'A date is close enough to the business date, or to any other expression.',
    options: {
      column,
      expression: sqlOption('Against', { help: 'A date or timestamp in SQL', placeholder: `\${bizdate}` }),
      ...gapOptions,
      allowNull,
    },
  }),
  'time-difference': conditionTest({
    ...timely,
    name: 'Time Difference',
    summary: 'Two dates of a row are close enough, such as ordered and shipped.',
    options: { column, otherColumn: columnOption('Other column', { types: ['date'] }), ...gapOptions, allowNull },
  }),
  'two-table-time': twoTableTest({
    ...timely,
    name: 'Two-Table Time Difference',
    summary: 'A date is close enough to one in the joined row of another table.',
    options: { column, otherColumn: columnOfOtherTable, ...gapOptions },
  }),
  'columns-equal': conditionTest({
    name: 'Columns Equal',
    question: 'consistent',
    summary: 'Two columns have the same value in every row.',
    options: { column, otherColumn: columnOption('Other column') },
  }),
  'business-rule': conditionTest({
    name: 'Business Rule',
    question: 'consistent',
    summary: 'Every row meets a condition in SQL.',
    options: {
      expression: sqlOption('Condition', { help: 'True for a normal row', placeholder: 'total = price * quantity' }),
      column: optionalColumn('Column', { help: 'The one that it is about', placeholder: 'None' }),
    },
  }),
  'two-table-value': twoTableTest({
    name: 'Two-Table Value',
    question: 'consistent',
    summary: 'A value equals one in the joined row of another table.',
    options: { column, otherColumn: columnOfOtherTable },
  }),
  'two-table-rule': twoTableTest({
    name: 'Two-Table Business Rule',
    question: 'consistent',
    summary: 'Every joined row of two tables meets a condition in SQL.',
    options: {
      expression: sqlOption('Condition', {
        help: 'True for a normal row',
        placeholder: 'T1.total = T2.price * T2.quantity',
      }),
    },
  }),
} satisfies Declarations;
