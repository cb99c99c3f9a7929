import { expect, it } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { optionFaults } from '../../../core/catalogue/faults.ts';
import { findKind, projectSchema } from '../../../core/catalogue/registry.ts';
import { columnMatches } from '../../../core/checks/entries/match-columns.ts';
import { syntaxFaults } from '../../../core/checks/syntax.ts';
import { catalogueBench } from '../../support/catalogue.ts';

const bench = catalogueBench();
const variables = { Low: '10', Word: 'abc' };
const TYPES = { id: 'number', amount: 'number', day: 'date', at: 'time', code: 'text' };
const table = {
  columns: TYPES,
  rows: [
    [1, '9.5', '2026-06-15', '09:30', 'b'],
    [2, '10', '2026-06-16', '09:45', 'c'],
  ],
};

const range = (column, more) => ({ type: 'value-range', column, ...more });
const format = (more) => ({ type: 'format', column: 'code', ...more });
const sum = (more) => ({ type: 'sum', column: 'amount', ...more });

/** A test, the option that is at fault, and part of what is said of it. */
const FAULTY = [
  [sum({ tolerance: 'abc' }), 'tolerance', '"abc" is not a number'],
  [sum({ tolerance: '-1' }), 'tolerance', 'must be from 0'],
  [sum({ tolerance: '@Word;' }), 'tolerance', '"abc" is not a number'],
  [sum({ tolerance: '@Gone;' }), 'tolerance', 'no variable named Gone'],
  [sum({ threshold: { rule: 'center-is-good', bounds: ['1', '-1'] } }), 'threshold', 'out of order'],
  [{ type: 'table-stability', threshold: { rule: 'high-is-bad', bounds: ['x'] } }, 'threshold', 'not a number'],
  [{ type: 'match-sum', column: 'amount', relativeTolerance: -1 }, 'relativeTolerance', 'cannot be negative'],
  [{ type: 'match-row-count', expected: 'many' }, 'expected', 'not a number'],
  [{ type: 'match-minimum-date', column: 'day', expected: '5' }, 'expected', 'not a date'],
  [{ type: 'aggregate-balance-range', lower: '1,5' }, 'lower', 'not a number'],
  [{ type: 'aggregate-balance', function: 'avg' }, 'column', 'Choose the column whose avg'],
  [{ type: 'compare-aggregated', aggregates: [{ function: 'sum' }] }, 'aggregates', 'Choose the column whose sum'],
  [{ type: 'windowed-comparison', timeColumn: 'day', zone: 'Mars' }, 'zone', 'not a time zone'],
  [format({}), 'pattern', 'either a pattern or'],
  [format({ pattern: 'a', builtIn: 'email' }), 'pattern', 'either a pattern or'],
  [format({ pattern: '(' }), 'pattern', 'not a regular expression'],
  [format({ pattern: 'a(?=b)' }), 'pattern', 'not a regular expression'],
  [format({ pattern: 'code =', method: 'expression' }), 'pattern', 'syntax error'],
  [{ type: 'not-null', column: 'code', filter: 'id >' }, 'filter', 'syntax error'],
  [{ type: 'custom-metric', query: 'delete from data' }, 'query', 'only SELECT'],
  [{ type: 'custom-detail' }, 'query', 'Give a query'],
  [range('amount', {}), 'values', 'Give a least value'],
  [range('amount', { min: 'low', max: 3 }), 'min', 'not a number'],
  [range('amount', { values: ['1', 'two'] }), 'values', 'not a number'],
  [range('amount', { min: '@Low;', max: 9 }), 'max', 'The least value, 10, is above the greatest, 9.'],
  [range('day', { min: '2026-07', max: '2026-06-30' }), 'max', 'is above the greatest'],
  [range('day', { max: '31/12/2026' }), 'max', 'not a date'],
  [range('at', { min: '10:00', max: '9:30' }), 'max', 'is above the greatest'],
  [range('code', { min: '9', max: '10', as: 'text' }), 'max', 'in the order of text'],
  [{ type: 'length', column: 'code', min: 3, max: 2 }, 'max', 'is above the greatest'],
  [{ type: 'time-difference', column: 'day', otherColumn: 'day', min: 1, max: -1 }, 'max', 'is above the greatest'],
];

const SOUND = [
  sum({ tolerance: '@Low;' }),
  { type: 'aggregate-balance-range', lower: '-1' },
  { type: 'match-minimum-date', column: 'day', expected: '2026-06-15' },
  format({ pattern: '(?i)^\\pL[[:alpha:]]*\\z' }),
  format({ pattern: '(', method: 'contains' }),
  format({ pattern: `\${column} <> '@Word;'`, method: 'expression' }),
  { type: 'custom-metric', query: `select count(*) from data where day < \${bizdate};` },
  range('amount', { min: '9', max: '10' }),
  range('amount', { min: '10.0', max: '1e1' }),
  range('amount', { min: 'id', max: '20', as: 'sql' }),
  range('code', { min: '10', max: '9', as: 'text' }),
  range('day', { min: '2026-06', max: '2026' }),
  range('at', { min: '9:30', max: '10:00' }),
  { type: 'time-difference', column: 'day', otherColumn: 'day' },
];

const formFaults = (tests) =>
  Session.with({}, async (session) => {
    const found = [];
    for (const test of tests) {
      const kind = findKind(test.type);
      const own = optionFaults(kind, test, { variables, columnType: TYPES[test.column] });
      found.push({ ...(await syntaxFaults(session, kind, test, variables)), ...Object.fromEntries(own) });
    }
    return found;
  });

async function run(tests) {
  const file = await bench.csvFile(table);
  return bench.run({ master: file, compared: file, tests }, { variables });
}

it('refuses a faulty test in the form and in a run, in the same words', async () => {
  const tests = FAULTY.map(([test]) => test);
  const said = (words) => expect.stringContaining(words);
  expect(await formFaults(tests)).toEqual(FAULTY.map(([, option, words]) => ({ [option]: said(words) })));
  expect(await run(tests)).toMatchObject(FAULTY.map(([, , words]) => ({ status: 'error', reason: said(words) })));
});

it('takes what only looks faulty', async () => {
  expect(await formFaults(SOUND)).toEqual(SOUND.map(() => ({})));
  expect((await run(SOUND)).filter(({ status }) => status === 'error')).toEqual([]);
});

it('still opens a project that holds faulty tests', () => {
  const pair = { name: 'Pair', master: { file: 'a.csv' }, tests: FAULTY.map(([test]) => test) };
  expect(projectSchema.safeParse({ format: 1, name: 'Books', pairs: [pair] }).error).toBeUndefined();
});

it('declares each Match test with the types and the options that its statistic has', () => {
  for (const { type, statistic, relative } of columnMatches) {
    const { fits, options } = findKind(type);
    const declared = [fits, 'key' in options, 'relativeTolerance' in options];
    expect(declared, type).toEqual([statistic.types, Boolean(statistic.keyed), Boolean(relative)]);
  }
});
