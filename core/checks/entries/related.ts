import { both } from '../../base/sides.ts';
import { sql } from '../../base/sql.ts';
import { cellDifference } from '../conditions/cell-difference.ts';
import { allowNull, conditionTest } from '../conditions/condition.ts';
import { gapHolds, gapOptions, OUT_OF_TIME } from '../conditions/time-gap.ts';
import { qualified, T1, T2, twoTableTest } from '../conditions/two-tables.ts';
import type { Entry } from '../entry.ts';
import { spellingOf } from '../groups/spellings.ts';
import { column, columnOfOtherTable, columnOption, optionalColumn, sqlOption } from '../options.ts';
import { instantOf, onClock } from '../tables/dates.ts';
import { fieldOf } from '../tables/fields.ts';
import { BIZDATE, userCondition, userRowValue } from '../tables/user-text.ts';

const BREAKS = ['breaks the rule', 'break the rule'] as const;
const timely = { question: 'timely', fits: ['date'] } as const;

const timeAgainstExpression = conditionTest({
  ...timely,
  type: 'time-expression',
  name: 'Time Against an Expression',
  summary: 'A date is close enough to the business date, or to any other expression.',
  options: {
    column,
    expression: sqlOption('Against', { help: 'A date or timestamp in SQL', placeholder: BIZDATE }),
    ...gapOptions,
    allowNull,
  },
  rule: async (test, { field, context, table }) => {
    const checked = await field(test.column, ['date']);
    const { value, type } = await userRowValue(context, test.expression, table, 'The expression', checked);
    const other = { value: sql`cast(${value} as timestamptz)`, column: { ...checked.column, storage: 'TIMESTAMPTZ' } };
    const own = type.endsWith('WITH TIME ZONE') ? checked : onClock(checked);
    return { normal: await gapHolds(context, test, own, other), fields: [checked], verb: OUT_OF_TIME };
  },
});

const timeDifference = conditionTest({
  ...timely,
  type: 'time-difference',
  name: 'Time Difference',
  summary: 'Two dates of a row are close enough, such as ordered and shipped.',
  options: { column, otherColumn: columnOption('Other column', { types: ['date'] }), ...gapOptions, allowNull },
  rule: async (test, { field, context }) => {
    const [checked, other] = [await field(test.column, ['date']), await field(test.otherColumn, ['date'])];
    return { normal: await gapHolds(context, test, checked, other), fields: [checked, other], verb: OUT_OF_TIME };
  },
});

const twoTableTime = twoTableTest({
  ...timely,
  type: 'two-table-time',
  name: 'Two-Table Time Difference',
  summary: 'A date is close enough to one in the joined row of another table.',
  options: { column, otherColumn: columnOfOtherTable, ...gapOptions },
  rule: async (test, { context, inputs }) => {
    const compared = await fieldOf(context, inputs.compared, test.column, ['date']);
    const master = await fieldOf(context, inputs.master, test.otherColumn ?? test.column, ['date']);
    const [first, second] = [qualified(T1, compared), qualified(T2, master)];
    return {
      normal: await gapHolds(context, test, first, second),
      difference: sql`${instantOf(first)} - ${instantOf(second)}`,
      fields: { master, compared },
      verb: OUT_OF_TIME,
    };
  },
});

const columnsEqual = conditionTest({
  type: 'columns-equal',
  name: 'Columns Equal',
  question: 'consistent',
  summary: 'Two columns have the same value in every row.',
  options: { column, otherColumn: columnOption('Other column') },
  rule: async (test, { context, input, table }) => {
    const { identity, fields } = await spellingOf(
      context,
      both(() => input),
      { master: test.otherColumn, compared: test.column },
      'value',
    );
    const differs = `in ${test.column} and ${test.otherColumn}`;
    const normal = sql`${identity('master')} is not distinct from ${identity('compared')}`;
    return {
      normal,
      rows: table.writtenRows,
      fields: Object.values(fields),
      verb: [`differs ${differs}`, `differ ${differs}`],
    };
  },
});

const businessRule = conditionTest({
  type: 'business-rule',
  name: 'Business Rule',
  question: 'consistent',
  summary: 'Every row meets a condition in SQL.',
  options: {
    expression: sqlOption('Condition', { help: 'True for a normal row', placeholder: 'total = price * quantity' }),
    column: optionalColumn('Column', { help: 'The one that it is about', placeholder: 'None' }),
  },
  rule: async (test, { context, table, field }) => {
    const fields = test.column === undefined ? [] : [await field(test.column)];
    return {
      normal: await userCondition(context, test.expression, table, 'The condition', fields[0]),
      fields,
      verb: BREAKS,
    };
  },
});

const twoTableValue = twoTableTest({
  type: 'two-table-value',
  name: 'Two-Table Value',
  question: 'consistent',
  summary: 'A value equals one in the joined row of another table.',
  options: { column, otherColumn: columnOfOtherTable },
  rule: async (test, { context, inputs }) => {
    const { identity, fields, format } = await spellingOf(
      context,
      inputs,
      { master: test.otherColumn ?? test.column, compared: test.column },
      'value',
    );
    const normal = sql`${identity('compared', T1)} is not distinct from ${identity('master', T2)}`;
    const difference = cellDifference(
      { master: sql`${T2}.${fields.master.written}`, compared: sql`${T1}.${fields.compared.written}` },
      format,
    );
    return { normal, fields, difference, verb: ['differs or has no match', 'differ or have no match'] };
  },
});

const twoTableRule = twoTableTest({
  type: 'two-table-rule',
  name: 'Two-Table Business Rule',
  question: 'consistent',
  summary: 'Every joined row of two tables meets a condition in SQL.',
  options: {
    expression: sqlOption('Condition', {
      help: 'True for a normal row',
      placeholder: 'T1.total = T2.price * T2.quantity',
    }),
  },
  rule: async (test, { condition }) => ({
    normal: await condition(test.expression),
    verb: BREAKS,
  }),
});

export const relatedTests: Entry[] = [
  timeAgainstExpression,
  timeDifference,
  twoTableTime,
  columnsEqual,
  businessRule,
  twoTableValue,
  twoTableRule,
];
