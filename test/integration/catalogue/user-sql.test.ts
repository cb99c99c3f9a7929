import { expect, test, vi } from 'vitest';
import { catalogueBench } from '../../support/catalogue.ts';

vi.setConfig({ testTimeout: 120_000 });

const { csvFile, column, ofColumns, run } = catalogueBench();

const table = (names, rows) => csvFile({ columns: Object.fromEntries(names.map((name) => [name])), rows });
const columns = [{ master: 'n', key: true }];

test('division in a rule or a filter is exact', async () => {
  const rates = table(
    ['n', 'percent', 'share'],
    [
      [1, '1.1', '0.011'],
      [2, '0.7', '0.007'],
      [3, '5', '0.06'],
    ],
  );
  const tests = [
    { type: 'business-rule', expression: 'percent / 100 = share' },
    { type: 'two-table-rule', expression: 'T1.percent / 100 = T2.share' },
    { type: 'value-range', column: 'share', as: 'sql', values: ['percent / 100'] },
    { type: 'table-stability', filter: 'percent / 100 <> share', threshold: { rule: 'high-is-bad', bounds: ['0'] } },
  ];
  const results = await run({ master: rates, compared: rates, columns, tests });
  expect(results.map(({ measure }) => measure)).toEqual(['1', '1', '1', '1']);
});

test('numbers that a stray cell has made text are not put in order as text', async () => {
  const rows = [
    [1, '9'],
    [2, '100'],
    [3, 'TBC'],
  ];
  const pair = {
    master: table(['n', 'amount'], rows),
    compared: table(['n', 'total'], rows),
    columns: [...columns, { master: 'amount', compared: 'total' }],
  };
  const tests = [
    { type: 'business-rule', expression: "total >= '10'" },
    { type: 'business-rule', expression: "amount >= '10'" },
    { type: 'business-rule', column: 'amount', expression: `\${column} >= '10'` },
    { type: 'not-null', column: 'n', filter: "total > '10'" },
    { type: 'two-table-rule', expression: 'T1.total >= T2.amount' },
    { type: 'custom-detail', query: "select * from data where total < '10'" },
    { type: 'aggregate-balance', expression: "count(*) filter (amount > '10')" },
    { type: 'metric', expression: "count(*) filter (total > '10')" },
    { type: 'business-rule', expression: 'total = 100' },
    { type: 'business-rule', column: 'amount', expression: `\${column} = 100` },
    { type: 'not-null', column: 'n', filter: 'total = 100' },
    { type: 'two-table-rule', expression: 'T1.total = T2.n' },
    { type: 'custom-detail', query: 'select * from data where total = n / 2' },
    { type: 'aggregate-balance', expression: 'count(*) filter (amount = 100)' },
    { type: 'metric', expression: 'count(*) filter (total = 100)' },
  ];
  for (const { status, reason } of await run({ ...pair, tests })) {
    expect([status, reason]).toEqual(['error', expect.stringContaining('is text because it holds "TBC"')]);
  }
  const [asText] = await run({ ...pair, tests: [{ type: 'business-rule', expression: "total <> 'TBC' and n > 0" }] });
  expect(asText).toMatchObject({ status: 'failed', measure: '1' });
});

test('the evidence of a two-table test has compared minus master, whichever side is checked', async () => {
  const differences = async (master, compared, type) => {
    const tests = ['compared', 'master'].map((on) => ({ type, on }));
    const results = await ofColumns(column(master), column(compared), tests, { columns });
    return results.map(({ records }) => records.map(({ d1 }) => d1));
  };
  const amounts = ['-0.25', '20', null, null, `-${'9'.repeat(39)}8`, null];
  const long = '9'.repeat(40);
  expect(
    await differences(['10.5', '$1,000', '$5', 'a', long, '1'], ['10.25', '$1,020', '€6', 'b', '1'], 'two-table-value'),
  ).toEqual([amounts, amounts]);
  expect(await differences(['2026-01-31'], ['2026-02-02'], 'two-table-time')).toEqual([['172800'], ['172800']]);
});

test.for([
  `/* it's the first */ \${net amount} = 5 /* and that's all */`,
  `/* a /* nested */ comment isn't over, @Nobody; */ \${net amount} = @Five;`,
  `e'it\\'s' <> '' and\${net amount} between@Five;and 5`,
  `length($$\${net amount}$$) = 13 -- isn't filled in\n and \${net amount} = 5`,
])('placeholders and variables are filled in outside comments and quotes alone: %s', async (expression) => {
  const pair = { master: table(['net amount'], [[5]]), tests: [{ type: 'business-rule', expression }] };
  const [result] = await run(pair, { variables: { Five: '5' } });
  expect(result.status, result.reason).toBe('passed');
});
