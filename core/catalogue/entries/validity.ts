// Declares the tests that each value of a column is there and is valid.

import * as z from 'zod';
import { TieoutError } from '../../base/errors.ts';
import { datasetRefSchema } from '../../project/dataset.ts';
import { fillVariables } from '../../project/variables.ts';
import {
  amountOption,
  amountSchema,
  column,
  option,
  optionalColumn,
  optionalSql,
  type TypeClass,
  togetherWith,
} from '../options.ts';
import { type Range, rangeChecks } from '../range.ts';
import type { Check, Declarations } from '../test-kind.ts';
import { allowNull, conditionTest } from './conditions.ts';

/** Ready-made regular expressions, each for a whole value. */
export const PATTERNS = {
  email: "[\\p{L}\\d.!#$%&'*+/=?^_`{|}~-]+@([\\p{L}\\d]([\\p{L}\\d-]*[\\p{L}\\d])?\\.)+\\p{L}{2,}",
  phone: '\\+?(\\(?\\d\\)?[ .-]?){6,14}\\d',
  'card-number': '(\\d[ -]?){12,18}\\d',
  iban: '[A-Z]{2}\\d{2}( ?[A-Z\\d]){11,30}',
  uuid: '(?i)[\\da-f]{8}(-[\\da-f]{4}){3}-[\\da-f]{12}',
  'us-social-security-number': '\\d{3}-?\\d{2}-?\\d{4}',
  'china-mobile': '(\\+?86 ?)?1[3-9]\\d{9}',
  'china-landline': '0\\d{2,3}-?\\d{7,8}',
  'china-national-id': '[1-9]\\d{5}(18|19|20)\\d{2}(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])\\d{3}[\\dXx]',
} as const;

const rangeOptions = {
  min: amountOption('At least'),
  max: amountOption('At most'),
  values: option(z.array(amountSchema).optional(), { label: 'Or one of', control: 'list' }),
};

const RANGE_TYPES = ['number', 'date', 'text'] as const;

const checkPattern: Check<{ pattern?: string; builtIn?: string }> = ({ pattern, builtIn }, { variables }) => {
  if (Boolean(builtIn) === Boolean(pattern))
    throw new TieoutError('definition', 'Give either a pattern or a built-in pattern.');
  fillVariables(pattern ?? '', variables, 'The pattern');
};

export const validityTests = {
  'not-null': conditionTest({
    name: 'Not Null',
    question: 'complete',
    summary: 'Every row has a value in the column.',
    options: { column },
  }),
  'not-empty': conditionTest({
    name: 'Not Empty',
    question: 'complete',
    fits: ['text'],
    summary: 'No value is the empty string. In a file that cannot tell it from null, no cell is blank.',
    options: { column },
  }),
  unique: conditionTest({
    name: 'Unique',
    question: 'complete',
    summary: 'No two rows have the same value, or the same combination.',
    options: {
      column,
      columns: togetherWith,
      allowNull,
    },
  }),
  format: conditionTest({
    name: 'Format',
    question: 'valid',
    summary: 'Every value fits a pattern, such as an e-mail address, a regular expression or a prefix.',
    checks: { pattern: checkPattern },
    options: {
      column,
      method: option(z.enum(['regex', 'like', 'starts-with', 'contains', 'ends-with', 'expression']).optional(), {
        label: 'Match by',
      }),
      pattern: option(z.string().optional(), {
        label: 'Pattern',
        help: 'For an expression, a condition in SQL',
        placeholder: '^[A-Z]{2}-\\d{4}$',
        syntax: ({ method = 'regex' }) =>
          method === 'regex' ? 'regex' : method === 'expression' ? 'condition' : undefined,
      }),
      builtIn: option(z.enum(Object.keys(PATTERNS) as (keyof typeof PATTERNS)[]).optional(), {
        label: 'Or a built-in pattern',
        placeholder: 'None',
      }),
      allowNull,
    },
  }),
  length: conditionTest({
    name: 'Length',
    question: 'valid',
    summary: 'Every value has an allowed number of characters.',
    checks: rangeChecks(() => 'number'),
    options: { column, ...rangeOptions, allowNull },
  }),
  'value-range': conditionTest({
    name: 'Value Range',
    question: 'valid',
    summary: 'Every number, date or text is within a range, or is on a list.',
    checks: rangeChecks<Range & { as?: TypeClass | 'sql' }>(({ as }, { columnType }) =>
      as === 'sql' ? undefined : (as ?? columnType),
    ),
    options: {
      column,
      ...rangeOptions,
      as: option(z.enum([...RANGE_TYPES, 'sql']).optional(), {
        label: 'Compare as',
        help: 'With sql, each bound is an expression',
        placeholder: 'The column’s type',
        advanced: true,
      }),
      allowNull,
    },
  }),
  'code-table': conditionTest({
    name: 'Code Table',
    question: 'valid',
    summary: 'Every value is listed in another dataset, of any size and from any source.',
    options: {
      column,
      dataset: option(datasetRefSchema, { label: 'Code table', control: 'dataset' }),
      codeColumn: optionalColumn('Its column', { from: 'dataset', placeholder: 'The one of the same name' }),
      allowNull,
      codeFilter: optionalSql('Only codes where', { placeholder: 'active', advanced: true }),
    },
  }),
} satisfies Declarations;
