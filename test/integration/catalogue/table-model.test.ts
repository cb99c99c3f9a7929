// Every feature reads, compares, subtracts and adds up a cell as the row comparison does.
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Decimal } from '../../../core/base/decimal.ts';
import { Session } from '../../../core/base/session.ts';
import { sql } from '../../../core/base/sql.ts';
import { tableComparisonTests } from '../../../core/checks/metrics/generate.ts';
import { plainFormat } from '../../../core/values/cell-format.ts';
import { addUp } from '../../../core/values/sum.ts';
import { catalogueBench } from '../../support/catalogue.ts';

vi.setConfig({ testTimeout: 240_000 });

const { baselineOf, column, ofColumns, run } = catalogueBench();
const notPassed = (results) => results.filter(({ status }) => status !== 'passed').map(({ reason }) => reason);
const keyed = (setting = {}) => ({
  columns: [
    { master: 'n', key: true },
    { master: 'x', ...setting },
  ],
});

test.each([
  ['1.0 beside a boolean', ['true', 'false'], 'boolean', ['1.0', '0.0'], {}],
  ['1.0 in a column set to boolean', ['yes', 'no'], undefined, ['1.0', '0.00'], { type: 'boolean' }],
  ['14-03-26 beside dates', ['2026-03-14', '2026-03-02'], undefined, ['14-03-26', '02-03-26'], {}],
  ['20260314 beside a date', ['2026-03-14', '2026-03-02'], 'date', ['20260314', '20260302'], {}],
  ['007 in a column set to number', ['7', '10'], undefined, ['007', '010'], { type: 'number' }],
  ['a signed number beside a double', ['447700900101', '5'], 'double', ['+447700900101', '5'], {}],
  ['times of day', ['09:30:00', '17:00:00'], 'time', ['9:30 AM', '17:00'], {}],
  ['bytes in hex', ['ab', 'cd'], 'blob', ['0x6162', '6364'], {}],
])('the generated tests read %s as the rows do', async (_, master, type, compared, setting) => {
  const pair = { master: await column(master, type), compared: await column(compared), ...keyed(setting) };
  expect(notPassed(await run({ ...pair, tests: [{ type: 'compare' }] }))).toEqual([]);
  expect(notPassed(await run(pair, { generate: tableComparisonTests }))).toEqual([]);
});

test.each([
  ['boolean', ['true', 'false']],
  ['time', ['09:30:00', '17:00:00']],
  ['blob', ['ab', 'cd']],
])('the generated tests see two values of a %s column change places', async (type, cells) => {
  const pair = { master: await column(cells, type), compared: await column(cells.toReversed(), type) };
  const results = await run(pair, { generate: tableComparisonTests });
  expect(results.find((result) => result.type === 'match-keyed-value-hash').status).toBe('failed');
});

test('a baseline keeps the type that it was saved with', async () => {
  for (const [cells, type] of [
    [['007', '010'], 'number'],
    [['20260314', '20260302'], 'date'],
    [['AB', 'CD'], 'binary'],
  ]) {
    const master = await column(cells);
    const pair = { master, baseline: await baselineOf(master), ...keyed({ type }) };
    expect(notPassed(await run(pair, { generate: tableComparisonTests }))).toEqual([]);
  }
});

test('joined values are equal as the rows are, whatever currency another row has', async () => {
  const [master, compared] = [column(['$5', '$6', '$7']), column(['5', '6 USD', '€7'])];
  const [result] = await ofColumns(master, compared, ['two-table-value'], keyed());
  expect(result.records.map((record) => record.c1)).toEqual(['€7']);
});

test('the Sum test, a group and a monitor add up a column as the totals of a result do', async () => {
  const digits = (most) => fc.bigInt(0n, 10n ** BigInt(most)).map(String);
  const amount = (most) =>
    fc
      .tuple(fc.constantFrom('', '-'), digits(most), digits(most))
      .map(([sign, whole, part]) => `${sign}${whole}.${part}0001`);
  const amounts = fc.constantFrom(3, 12, 30).chain((most) => fc.array(amount(most), { minLength: 1, maxLength: 5 }));
  const examples = [[[`${'9'.repeat(45)}.5`, '0.5']], [[`${'9'.repeat(37)}.5`, `${'9'.repeat(37)}.5`]]];
  const addsUp = fc.asyncProperty(amounts, async (cells) => {
    const expected = cells.reduce((total, cell) => total.plus(cell), Decimal(0)).toFixed();
    const addend = { name: sql`'x'`, text: sql`x`, format: plainFormat('auto') };
    const totals = await Session.with({}, (session) => addUp(session, sql`(select unnest(${cells}) as x)`, [addend]));
    const tests = ['sum', 'aggregate-balance', { type: 'metric', on: 'master' }];
    const [sum, group, monitor] = await ofColumns(column(cells), column([`1${'0'.repeat(50)}`]), tests);
    const found = [totals.get('x').sum, sum.values.master, Decimal(group.records[0].m1).toFixed(), monitor.measure];
    expect(found).toEqual(found.map(() => expected));
  });
  await fc.assert(addsUp, { seed: Number(process.env.TIEOUT_SEED ?? 1), numRuns: 8, examples });
});

test("a dataset's grouping adds up a column as the totals of a result do", async () => {
  for (const cells of [
    ['0.10', '0.20', '-7'],
    ['1,234.50', '(0.005)', '1e3'],
    [`${'9'.repeat(30)}.5`, '0.5'],
  ]) {
    const addend = { name: sql`'x'`, text: sql`x`, format: plainFormat('auto') };
    const totals = await Session.with({}, (session) => addUp(session, sql`(select unnest(${cells}) as x)`, [addend]));
    const master = { ...(await column(cells)), group: { by: [], totals: [{ take: 'sum', column: 'x' }] } };
    const [{ measure }] = await run({ master, tests: [{ type: 'metric', column: 'x' }] });
    expect(measure).toBe(totals.get('x').sum);
  }
});

test.each(['bigint', 'ubigint', 'hugeint', 'uhugeint', 'decimal(20, 1)'])('a %s adds up exactly', async (type) => {
  const computed = [{ name: 'x', sql: `x::${type}` }];
  const master = { ...(await column(['9007199254740993', '2'])), computed };
  const grouped = { ...master, group: { by: [], totals: [{ take: 'sum', column: 'x' }] } };
  for (const dataset of [master, grouped]) {
    const [{ measure }] = await run({ master: dataset, tests: [{ type: 'metric', column: 'x' }] });
    expect(measure).toBe('9007199254740995');
  }
});

test('a monitor records the types of a file as it always has, and a blank column has no sum', async () => {
  const [schema] = await run({ master: await column(['true', 'false']), tests: [{ type: 'schema' }] });
  expect(schema.details.members).toEqual([
    ['n', 'number'],
    ['x', 'text'],
  ]);
  const [metric] = await run({ master: await column([null, null]), tests: [{ type: 'metric', column: 'x' }] });
  expect(metric.reason).toContain('has no value');
});
