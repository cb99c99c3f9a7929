import { describe, expect, test, vi } from 'vitest';
import { tableComparisonTests } from '../../../core/checks/metrics/generate.ts';
import { catalogueBench } from '../../support/catalogue.ts';

vi.setConfig({ testTimeout: 120_000 });

const { column, ofColumns, run } = catalogueBench();

const statuses = (results) => results.map(({ status }) => status);

describe('two spellings of one value pass the generated set', () => {
  const uuid = 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11';
  test.each([
    ['composed and decomposed accents', ['é', 'b'], undefined, ['e\u0301', 'b']],
    ['booleans and digits', [true, false, null], 'boolean', ['1', '0', null]],
    ['booleans and letters', [true, false, true], 'boolean', ['Y', 'no', 'T']],
    ['UUIDs in either case', [uuid], 'uuid', [uuid.toUpperCase()]],
  ])('%s', async (_, master, type, compared) => {
    const pair = { master: await column(master, type), compared: await column(compared) };
    const results = await run(pair, { generate: tableComparisonTests });
    expect(results.filter((result) => result.column === 'x').length).toBeGreaterThan(3);
    expect(results.filter(({ status }) => status !== 'passed')).toEqual([]);
  });
});

test('rules see an accent as one character, and a backslash as itself', async () => {
  const accents = await ofColumns(column(['a']), column(['é', 'e\u0301']), [
    { type: 'length', max: 1 },
    { type: 'value-range', values: ['e\u0301'] },
    { type: 'format', method: 'starts-with', pattern: 'e\u0301' },
    'duplicate-count',
  ]);
  expect(accents.map(({ measure }) => measure)).toEqual(['0', '0', '0', '1']);
  const like = (pattern) => ({ type: 'format', method: 'like', pattern });
  const paths = await ofColumns(column(['a']), column(['C:\\a_\\']), ['C:\\a\\_\\', 'C:a%', '%\\%'].map(like));
  expect(statuses(paths)).toEqual(['passed', 'failed', 'failed']);
});

describe('the greatest value', () => {
  const tests = ['max', { type: 'aggregate-balance', function: 'max' }];

  test('is not that of text where a stray cell lies among numbers or dates', async () => {
    for (const cells of [
      ['9', '10', 'n/a'],
      ['10', '20', 'n/a'],
      ['31.01.2026', '01.12.2026', 'n/a'],
    ]) {
      const results = await ofColumns(column(cells), column(cells), tests);
      expect(statuses(results)).toEqual(['error', 'error']);
      expect(results[0].reason).toContain('holds "n/a" among numbers or dates');
    }
  });

  test('is that of text for names, for codes of digits, and where the type says so', async () => {
    const greatest = async (cells, pair) =>
      (await ofColumns(column(cells), column(cells), tests, pair))[0].values.master;
    expect(await greatest(['Ann', 'Bo', '7'])).toBe('"Bo"');
    expect(await greatest(['01234', '90210', '10001'])).toBe('"90210"');
    expect(await greatest(['9', '10', 'n/a'], { columns: [{ master: 'x', type: 'text' }] })).toBe('"n/a"');
  });
});

test('a group’s average is exact for long numbers and tells very small ones apart', async () => {
  const average = async (master, compared, type) => {
    const tests = [{ type: 'aggregate-balance', function: 'avg' }, 'avg'];
    return ofColumns(column(master, type), column(compared, type), tests);
  };
  const [huge, tiny] = [`1${'0'.repeat(40)}`, `0.${'0'.repeat(44)}`];
  const [long] = await average([huge, '0', '0'], [`-${huge}`, '0', '0.3']);
  expect(Object.values(long.records[0])).toEqual(
    expect.arrayContaining([`${'3'.repeat(40)}.${'3'.repeat(20)}`, `-${'3'.repeat(40)}.2${'3'.repeat(19)}`]),
  );
  const small = await average([`${tiny}1`, '0'], [`${tiny}3`, '0']);
  expect(statuses(small)).toEqual(['failed', 'failed']);
  expect(small[1].measure).toBe(`${tiny}1`);
  const noisy = ['5.551115123125783e-17', '12345678.9'];
  expect(statuses(await average(noisy, noisy.toReversed(), 'double'))).toEqual(['passed', 'passed']);
});

test('an expected value or an aggregate that makes no sense is an error, not a difference', async () => {
  const numbers = await ofColumns(column(['1', '2']), column(['1', '2']), [
    { type: 'match-sum', expected: '3,0' },
    { type: 'aggregate-balance', expression: 'x + 1' },
  ]);
  expect(numbers.map(({ reason }) => reason)).toEqual([
    'The expected value: "3,0" is not a number such as 0.01 or -5.',
    'The aggregate must give one value for many rows, as sum(amount) does: x + 1',
  ]);
  const latest = ['2026-01-02T10:30', '2026-01-02', '02.01.2026'].map((expected) => ({
    type: 'match-maximum-date',
    expected,
  }));
  const dates = await ofColumns(column(['a']), column(['2026-01-02 10:30:00']), latest);
  expect(statuses(dates)).toEqual(['passed', 'failed', 'error']);
});

test('a column with no value fits any use in SQL', async () => {
  const results = await ofColumns(column([null]), column([null]), [
    { type: 'business-rule', expression: "x is null or (x > 0 and lower(x) = 'a')" },
    { type: 'aggregate-balance', expression: 'sum(x)' },
  ]);
  const [metric] = await run({
    master: await column([]),
    tests: [{ type: 'custom-metric', query: 'select coalesce(sum(x), 0) from data' }],
  });
  expect([...results, metric].filter(({ status }) => status !== 'passed')).toEqual([]);
});

test('a variable of digits is text beside a text column, and a number beside numbers', async () => {
  const tests = [
    { type: 'business-rule', expression: 'x = @Account; and n < @Account;' },
    { type: 'business-rule', column: 'x', expression: '$'.concat('{column} = @Account;') },
    { type: 'two-table-rule', joinOn: 'T1.n = T2.n', expression: 'T1.x = @Account;' },
    { type: 'custom-detail', query: 'select * from data where x <> @Account;;' },
  ];
  const dataset = await column(['100', '0100', 'A7']);
  const results = await run({ master: dataset, compared: dataset, tests }, { variables: { Account: '100' } });
  expect(results.map(({ measure, reason }) => measure ?? reason)).toEqual(['2', '2', '2', '2']);
});

test('an aggregate in SQL is in the currency of its column, unless each side has its own', async () => {
  const balance = { type: 'aggregate-balance', expression: 'sum(x) / 2' };
  const tests = [balance, { ...balance, comparedExpression: 'sum(x * 0.5)' }, 'match-keyed-numeric-hash'];
  const against = async (cells) => statuses(await ofColumns(column(['$5', '-$9']), column(cells), tests));
  expect(await against(['€5', '-€9'])).toEqual(['failed', 'passed', 'failed']);
  expect(await against(['5', '-9'])).toEqual(['passed', 'passed', 'passed']);
});

test('a function of text that needs numbers says so', async () => {
  const [{ reason }] = await ofColumns(column(['a']), column(['a']), [
    { type: 'aggregate-balance', expression: 'sum(x)' },
  ]);
  expect(reason).toBe(
    'The aggregate: there is no function sum(VARCHAR). One cell that is not a number or a date makes a column text.',
  );
});
