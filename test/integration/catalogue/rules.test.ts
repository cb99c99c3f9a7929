import { describe, expect, test, vi } from 'vitest';
import { catalogueBench } from '../../support/catalogue.ts';

vi.setConfig({ testTimeout: 120_000 });

const { column, run, csvFile } = catalogueBench();

async function check(cells, tests, { type, ...project } = {}) {
  return run({ master: await column(cells, type), tests: tests.map((test) => ({ column: 'x', ...test })) }, project);
}

/** The cells that each rule finds abnormal, or its error. */
async function abnormal(cells, tests, options) {
  const results = await check(cells, tests, options);
  return results.map(({ status, reason, records = [] }) => (status === 'error' ? reason : records.map(({ m1 }) => m1)));
}

const placeholder = (name) => `$\{${name}}`;

describe('conditions', () => {
  test('rows are counted as abnormal or normal, by number or rate, within the filter', async () => {
    const percent = (rule, bound) => ({ rule, bounds: [bound], unit: 'percent' });
    const options = [
      { threshold: percent('high-is-bad', '25') },
      { measure: 'normal', threshold: percent('high-is-good', '75') },
      { measure: 'normal' },
      { filter: 'n > 1' },
      { filter: 'n > 9' },
    ];
    const results = await check(
      [null, 1, 2, 3],
      options.map((own) => ({ type: 'not-null', ...own })),
    );
    expect(results.map(({ status, measure }) => `${status} ${measure}`)).toEqual([
      'passed 25',
      'failed 75',
      'failed 3',
      'passed 0',
      'warning 0',
    ]);
  });

  test('uniqueness counts every row of a group, and duplicates only the surplus', async () => {
    const cells = ['a', 'a', 'a', 'b', null, null];
    const exactly = { rule: 'center-is-good', bounds: ['0', '0'] };
    const tests = [
      { type: 'unique' },
      { type: 'unique', allowNull: true },
      { type: 'unique', columns: ['n'] },
      { type: 'duplicate-count' },
      { type: 'group-count', threshold: exactly },
    ];
    expect((await check(cells, tests)).map(({ measure }) => measure)).toEqual(['5', '3', '0', '4', '3']);
  });

  test('codes that look like numbers are told apart as keys are', async () => {
    const [found] = await abnormal(['4000.10', '4000.1', '7', '7.0'], [{ type: 'unique' }]);
    expect(found.sort()).toEqual(['7', '7.0']);
  });

  test('formats look at the cell as it was written', async () => {
    const tests = [
      { method: 'starts-with', pattern: '+' },
      { method: 'ends-with', pattern: '0' },
      { method: 'contains', pattern: '%' },
      { method: 'like', pattern: '_._%' },
      { method: 'expression', pattern: `${placeholder('column')} > 2` },
      { pattern: '(' },
    ];
    expect(
      await abnormal(
        ['+41', '1.50'],
        tests.map((own) => ({ type: 'format', ...own })),
      ),
    ).toEqual([
      ...[['1.50'], ['+41'], ['+41', '1.50'], ['+41'], ['1.50']],
      expect.stringMatching(/^The pattern is not a regular expression/),
    ]);
  });

  test.each([
    ['email', "o'neil+x@mail.example.org", 'a@b'],
    ['phone', '+44 (20) 7946-0958', '12345'],
    ['card-number', '4111 1111 1111 1111', '4111 1111'],
    ['iban', 'DE89 3704 0044 0532 0130 00', 'DE89'],
    ['uuid', '123E4567-e89b-12d3-a456-426614174000', '123e4567'],
    ['us-social-security-number', '123-45-6789', '123-456-789'],
    ['china-mobile', '13812345678', '12812345678'],
    ['china-landline', '010-12345678', '10-12345678'],
    ['china-national-id', '11010519491231002X', '11010519491331002X'],
  ])('the pattern %s', async (builtIn, good, bad) => {
    expect(await abnormal([good, bad], [{ type: 'format', builtIn }])).toEqual([[bad]]);
  });

  test('number ranges are exact, and include their bounds', async () => {
    const ranges = [
      { min: '-1.005', max: '1.005' },
      { min: '-1.01', max: 1.01 },
      { values: ['1.010', '1.005'] },
      { max: '1e60', allowNull: true },
    ];
    for (const type of [undefined, 'double']) {
      expect(
        await abnormal(
          ['-1.01', '1.01', null],
          ranges.map((range) => ({ type: 'value-range', ...range })),
          { type },
        ),
      ).toEqual([['-1.01', '1.01', null], [null], ['-1.01', null], []]);
    }
  });

  test('a date is compared to the precision of its bound', async () => {
    const cells = ['2021-12-31 23:59:59.5', '2022-02-28 10:00:00'];
    const ranges = [
      { min: 2021, max: 2022 },
      { min: '2022-01', max: '2022-02' },
      { values: ['2021-12-31'] },
      { max: '2021-12-31 23:59:59.4' },
      { min: '31/12/2021' },
    ];
    expect(
      await abnormal(
        cells,
        ranges.map((range) => ({ type: 'value-range', ...range })),
      ),
    ).toEqual([[], [cells[0]], [cells[1]], cells, expect.stringContaining('is not a date')]);
  });

  test('a range of numbers is never judged by the order of text', async () => {
    const ranges = [{ max: 10 }, { values: ['9', 'x'] }, { min: 'a', max: 'z' }, { as: 'sql', values: ["lower('X')"] }];
    expect(
      await abnormal(
        ['9', 'x'],
        ranges.map((range) => ({ type: 'value-range', ...range })),
      ),
    ).toEqual([expect.stringContaining('holds text'), [], ['9'], ['9']]);
  });

  test.for([
    [['09:00:00', '17:00:59', '17:01:00'], { min: '9:00', max: '17:00' }, ['17:01:00']],
    [['09:00:00'], { max: '5pm' }, expect.stringContaining('is not a time')],
    [['TRUE', 'false', 'True'], { values: ['true'] }, ['false']],
    [['TRUE', 'true'], { values: ['true'], as: 'text' }, ['TRUE']],
    [['1', '2'], { as: 'sql', min: "'1.4'" }, ['1']],
    [['9', '100', 'TBC'], { as: 'sql', min: "'50'" }, expect.stringContaining('holds "TBC"')],
    [['10.00', '9.00', 'TBC'], { values: ['10', '9'] }, expect.stringContaining('holds "TBC"')],
    [['10.00', '9.00', 'TBC'], { values: ['10', '9.00'], as: 'text' }, ['10.00', 'TBC']],
    [['$5', '$9', '€50'], { max: '$10' }, expect.stringContaining('holds text')],
  ])('a range goes by the values of %j, not their text: %j', async ([cells, range, found]) => {
    expect(await abnormal(cells, [{ type: 'value-range', ...range }])).toEqual([found]);
  });

  test('a gap in time is cut toward zero, in either direction', async () => {
    const cells = ['2026-01-09 00:00:01', '2026-01-09 00:00:00', '2026-01-10 23:59:59', '2026-01-11 00:00:00'];
    const gaps = [{}, { min: 1, direction: 'other-minus-column' }, { max: 23, unit: 'hours' }];
    const tests = gaps.map((gap) => ({ type: 'time-expression', expression: placeholder('bizdate'), ...gap }));
    expect(await abnormal(cells, tests, { asOf: '2026-01-10T15:00:00Z' })).toEqual([
      [cells[1], cells[3]],
      cells.toSpliced(1, 1),
      [cells[3]],
    ]);
  });

  test('a code table has no cap, and takes a filter', async () => {
    const dataset = csvFile({
      columns: { code: 0, active: 0 },
      rows: Array.from({ length: 3000 }, (_, i) => [i, i !== 5]),
    });
    const rule = { type: 'code-table', dataset, codeColumn: 'code' };
    expect(
      await abnormal(['2999', '3000', '007', '5', null], [rule, { ...rule, codeFilter: 'active', allowNull: true }]),
    ).toEqual([
      ['3000', '007', null],
      ['3000', '007', '5'],
    ]);
  });

  test('SQL is one condition over the dataset, and variables are values', async () => {
    const rules = ['x = @Name;', `x <> '${placeholder('n')}'`, 'n + 1', 'nope > 1', 'true) or (true'];
    const found = await abnormal(
      ['a', "' or true --"],
      rules.map((expression) => ({ type: 'business-rule', expression })),
      { variables: { Name: "' or true --" } },
    );
    expect(found).toEqual([
      ['a'],
      [],
      ...['true or false', 'nope', 'The condition'].map((part) => expect.stringContaining(part)),
    ]);
  });
});

describe('volatility', () => {
  /** Runs a test on 200 rows at the end of March, after runs that found the given counts. */
  async function following(counts, options, earlier = options) {
    const master = await column(Array(200).fill(1));
    const runOf = async (own, history) =>
      (
        await run({ master, tests: [{ type: 'table-volatility', ...own }] }, { asOf: '2026-03-31T08:00:00Z', history })
      )[0];
    const first = await runOf(earlier);
    return runOf(options, () =>
      Object.entries(counts).map(([asOf, value]) => ({
        ...first,
        asOf,
        details: { ...first.details, value: String(value) },
      })),
    );
  }

  const HISTORY = {
    '2025-03-31': 50,
    '2026-02-28': 80,
    '2026-03-01': 100,
    '2026-03-24': 400,
    '2026-03-30T01:00Z': 1,
    '2026-03-30T09:00Z': 250,
  };

  test.each([
    ['1-day', '-20'],
    ['7-days', '-50'],
    ['30-days', '100'],
    ['first-of-month', '100'],
    ['last-month', '150'],
    ['last-year', '300'],
  ])('against %s', async (period, measure) => {
    expect(await following(HISTORY, { against: [period] })).toMatchObject({ status: 'failed', measure });
  });

  /** The same count on each of so many days from a day of March. */
  const daily = (first, days, count) =>
    Object.fromEntries(
      Array.from({ length: days }, (_, i) => [new Date(Date.UTC(2026, 2, first + i)).toISOString(), count]),
    );

  test.each([
    ['7-day-average', 3],
    ['30-day-average', 15],
  ])('the %s is Training with runs on %i of its days, and judges with one more', async (period, days) => {
    const options = { against: [period] };
    const early = daily(30 - days, days, 100);
    expect(await following(early, options)).toMatchObject({ status: 'training' });
    // One day's 300 more makes the average 175 over four days, and 118.75 over sixteen.
    const master = days === 3 ? '175' : '118.75';
    expect(await following({ ...early, '2026-03-30': 400 }, options)).toMatchObject({
      status: 'failed',
      values: { master },
    });
  });

  test('a day with no run, as at a weekend, is stood in for by the last run before it', async () => {
    expect(await following({ '2026-03-26': 200, '2026-03-27': 400 }, {})).toMatchObject({
      status: 'failed',
      reason: expect.stringContaining('-50% from the run of 2026-03-27 (400)'),
    });
    expect(await following({ '2026-02-27': 200, '2026-03-02': 1 }, { against: ['first-of-month'] })).toMatchObject({
      status: 'passed',
    });
  });

  test('a job that runs too seldom for its average is warned of a leap since its last run', async () => {
    const options = { against: ['7-day-average'] };
    expect(await following({ '2026-03-17': 200, '2026-03-24': 200 }, options)).toMatchObject({ status: 'training' });
    expect(await following({ '2026-03-17': 900, '2026-03-24': 900 }, options)).toMatchObject({ status: 'warning' });
  });

  test('with no run as early as a day that it needs it is Training, unless another day fails it', async () => {
    const against = ['1-day', '7-days'];
    expect(await following({}, {})).toMatchObject({ status: 'training' });
    expect(await following({ '2026-03-30': 200 }, { against })).toMatchObject({ status: 'training' });
    expect(await following({ '2026-03-30': 0 }, { against })).toMatchObject({ status: 'failed' });
  });

  test('runs that measured something else are not its history', async () => {
    expect(await following({ '2026-03-30': 5 }, {}, { filter: 'n < 6' })).toMatchObject({ status: 'training' });
  });
});

test('custom SQL gives one number, or counts and rows', async () => {
  const detail = { type: 'custom-detail', threshold: { rule: 'high-is-bad', bounds: ['10'], unit: 'percent' } };
  const tests = [
    { type: 'custom-metric', query: 'select sum(x) - 6 from data' },
    { type: 'custom-metric', query: 'select x from data' },
    { type: 'custom-metric', query: "select count(*) from 'other.csv'" },
    { ...detail, query: 'select x, n from master where x > 2' },
    { ...detail, abnormalQuery: 'select count(*) from data where x > 2', totalQuery: 'select 10' },
  ];
  expect(await run({ master: await column([1, 2, 3]), tests })).toMatchObject([
    { status: 'passed', measure: '0' },
    { status: 'error', reason: 'The query must give one row with one number.' },
    { status: 'error' },
    { status: 'failed', records: [{ m0: '3', m1: '3' }] },
    { status: 'passed', measure: '10' },
  ]);
});
