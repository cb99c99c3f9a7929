import * as z from 'zod';
import { must, TieoutError } from '../../base/errors.ts';
import { both } from '../../base/sides.ts';
import { ident, list, sql } from '../../base/sql.ts';
import { datasetRefSchema } from '../../project/dataset.ts';
import { fillVariables } from '../../project/variables.ts';
import { allowNull, conditionTest, type Rule, type RuleScope } from '../conditions/condition.ts';
import { MATCHERS, PATTERNS } from '../conditions/formats.ts';
import {
  asBoolean,
  asDate,
  asNumber,
  asTime,
  asWholeNumber,
  asWords,
  boundText,
  inRange,
  type Reaches,
  rangeOptions,
} from '../conditions/ranges.ts';
import type { Entry } from '../entry.ts';
import { spellingOf, spellingsOf } from '../groups/spellings.ts';
import { type Amount, column, option, optionalColumn, optionalSql, type TypeClass, togetherWith } from '../options.ts';
import { columnIndex } from '../tables/columns.ts';
import { emptyIsNull } from '../tables/counterpart.ts';
import { tableOf } from '../tables/fields.ts';
import { asText, misfit } from '../tables/fit.ts';
import { exactNumbers } from '../tables/numbers.ts';
import type { Field } from '../tables/table.ts';
import { describeQuery, userCondition, userValue } from '../tables/user-text.ts';

const is = (what: string): Rule['verb'] => [`is ${what}`, `are ${what}`];
const has = (what: string): Rule['verb'] => [`has ${what}`, `have ${what}`];

const notNull = conditionTest({
  type: 'not-null',
  name: 'Not Null',
  question: 'complete',
  summary: 'Every row has a value in the column.',
  options: { column },
  rule: async (test, { field }) => {
    const checked = await field(test.column);
    return { normal: sql`${checked.value} is not null`, fields: [checked], verb: is(`null in ${test.column}`) };
  },
});

const notEmpty = conditionTest({
  type: 'not-empty',
  name: 'Not Empty',
  question: 'complete',
  fits: ['text'],
  summary: 'No value is the empty string. In a file that cannot tell it from null, no cell is blank.',
  options: { column },
  rule: async (test, { field, input, context }) => {
    const checked = await field(test.column, ['text']);
    // Where the two are one, the empty string has already been made null.
    const merged = await emptyIsNull(context, input, await columnIndex(context, input, test.column));
    const normal = merged ? sql`${checked.value} is not null` : sql`${checked.value} is distinct from ''`;
    return { normal, fields: [checked], verb: is(`empty in ${test.column}`) };
  },
});

const unique = conditionTest({
  type: 'unique',
  name: 'Unique',
  question: 'complete',
  summary: 'No two rows have the same value, or the same combination.',
  options: {
    column,
    columns: togetherWith,
    allowNull,
  },
  rule: async (test, { field, table, context, input }) => {
    const names = [test.column, ...(test.columns ?? [])];
    const fields = await Promise.all(names.map((name) => field(name)));
    const keys = (
      await spellingsOf(
        context,
        both(() => input),
        names,
      )
    ).map(({ identity }) => identity('compared'));
    const rows = sql`(select count(*) over (partition by ${list(keys)}) as "tieout copies", * from ${table.writtenRows})`;
    return { normal: sql`"tieout copies" = 1`, rows, fields, verb: has(`the same ${names.join(', ')} as another`) };
  },
});

const format = conditionTest({
  type: 'format',
  name: 'Format',
  question: 'valid',
  summary: 'Every value fits a pattern, such as an e-mail address, a regular expression or a prefix.',
  options: {
    column,
    method: option(z.enum(['regex', 'like', 'starts-with', 'contains', 'ends-with', 'expression']).optional(), {
      label: 'Match by',
    }),
    pattern: option(z.string().optional(), {
      label: 'Pattern',
      help: 'For an expression, a condition in SQL',
      placeholder: '^[A-Z]{2}-\\d{4}$',
    }),
    builtIn: option(z.enum(Object.keys(PATTERNS) as (keyof typeof PATTERNS)[]).optional(), {
      label: 'Or a built-in pattern',
      placeholder: 'None',
    }),
    allowNull,
  },
  rule: async (test, { field, table, context }) => {
    const { method = 'regex', pattern, builtIn } = test;
    const typed = await field(test.column);
    const verb = has(`a wrongly formed ${test.column}`);
    if (Boolean(builtIn) === Boolean(pattern))
      throw new TieoutError('definition', 'Give either a pattern or a built-in pattern.');
    if (pattern && method === 'expression') {
      return {
        normal: await userCondition(context, pattern, table, 'The expression', typed),
        fields: [typed],
        verb,
      };
    }
    const text = asText(table, typed);
    const normal = builtIn
      ? sql`regexp_full_match(${text.value}, ${PATTERNS[builtIn]})`
      : MATCHERS[method as keyof typeof MATCHERS](
          text.value,
          fillVariables(must(pattern), context.scope.variables, 'The pattern').normalize(),
        );
    await describeQuery(context, sql`select ${normal} from ${text.rows}`, 'The pattern');
    return { normal, fields: [text], verb };
  },
});

const length = conditionTest({
  type: 'length',
  name: 'Length',
  question: 'valid',
  summary: 'Every value has an allowed number of characters.',
  options: { column, ...rangeOptions, allowNull },
  rule: async (test, { field, table, context }) => {
    const text = asText(table, await field(test.column));
    return {
      normal: await inRange(test, asWholeNumber(sql`length(${text.value})`, context)),
      fields: [text],
      verb: has(`another length in ${test.column}`),
    };
  },
});

const RANGE_TYPES = ['number', 'date', 'text'] as const;

const OWN_ORDER: readonly TypeClass[] = ['number', 'date', 'time', 'boolean'];

async function reachesOf(checked: Field, inSql: boolean, { context, table }: RuleScope): Promise<Reaches> {
  if (inSql) {
    return async (direction, bound) => {
      await userValue(context, String(bound), table, 'The range');
      return userCondition(
        context,
        `\${column} ${direction > 0 ? '>=' : '<='} (${bound}\n)`,
        table,
        'The range',
        checked,
      );
    };
  }
  if (checked.typeClass === 'number') return asNumber(await exactNumbers(checked), context);
  if (checked.typeClass === 'time') return asTime(checked, context);
  if (checked.typeClass === 'boolean') return asBoolean(checked, context);
  return checked.typeClass === 'date' ? asDate(checked, context) : asWords(checked.value, context);
}

const valueRange = conditionTest({
  type: 'value-range',
  name: 'Value Range',
  question: 'valid',
  summary: 'Every number, date or text is within a range, or is on a list.',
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
  rule: async (test, scope) => {
    const { as, min, max, values = [] } = test;
    const own = await scope.field(test.column, as && as !== 'sql' ? [as] : undefined);
    const texts = (bounds: (Amount | undefined)[]): string[] =>
      bounds.flatMap((bound) => (bound === undefined ? [] : boundText(bound, scope.context.scope)));
    if (!as && own.typeClass === 'text' && own.guessed) {
      // Text is ordered by its characters, so 9 would be above 10 in a column that one stray cell has made text.
      if (texts([min, max]).some((bound) => /^\P{L}*\d\P{L}*$/u.test(bound))) throw misfit(own, ['number', 'date']);
      const listed = sql`${ident(own.column.name)} in (${list(['', ...texts(values)])})`;
      await scope.table.refuseTextOrder(listed, 'The range', 'set the test to compare as text');
    }
    const checked = as === 'sql' || OWN_ORDER.includes(own.typeClass) ? own : asText(scope.table, own);
    return {
      normal: await inRange(test, await reachesOf(checked, as === 'sql', scope)),
      fields: [checked],
      verb: has(`${test.column} out of range`),
    };
  },
});

const codeTable = conditionTest({
  type: 'code-table',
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
  rule: async (test, { context, input, table, field }) => {
    const codes = { source: await context.dataset(test.dataset), filter: test.codeFilter };
    const [only, ...others] = codes.source.columns;
    const names = {
      master: test.codeColumn ?? (others.length === 0 ? must(only).name : test.column),
      compared: test.column,
    };
    const { identity } = await spellingOf(context, { master: codes, compared: input }, names, 'key');
    const listed = await context.session.table(
      'codes',
      sql`select distinct ${identity('master')} from ${(await tableOf(context, codes)).writtenRows}`,
    );
    const normal = sql`${identity('compared')} in (from ${listed})`;
    return {
      normal,
      rows: table.writtenRows,
      fields: [await field(test.column)],
      verb: has(`a value of ${test.column} that is not in ${codes.source.label}`),
    };
  },
});

export const validityTests: Entry[] = [notNull, notEmpty, unique, format, length, valueRange, codeTable];
