import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { tableComparisonTests } from '../../../core/checks/metrics/generate.ts';
import { catalogueBench } from '../../support/catalogue.ts';
import { workbook } from '../../support/workbook.ts';

vi.setConfig({ testTimeout: 120_000 });

const { folder, column, ofColumns, parquetFile, run, baselineOf } = catalogueBench();

const AGGREGATES = [
  ...['sum', 'min', 'max', 'avg', 'count-distinct'],
  ...['sum', 'min', 'avg'].map((name) => ({ type: 'aggregate-balance', function: name })),
  { type: 'two-table-statistic', statistic: 'sum' },
];

const notPassed = (results) => results.filter(({ status }) => status !== 'passed').map(({ reason }) => reason);

async function sheet(cells) {
  const file = join(folder, `${crypto.randomUUID()}.xlsx`);
  writeFileSync(file, await workbook({ Data: [['n', 'x'], ...cells.map((cell, i) => [i + 1, cell])] }));
  return { file };
}

const REALS = [0.1, 1234.56, -7.3, null];
const WIDENED = REALS.map((real) => real && Math.fround(real));
const DOUBLES = [0.1 + 0.2, 0.3, 1 / 3, 1100 * 1.1];

test.each([
  ['a REAL and its widening to DOUBLE', () => column(REALS, 'real'), () => column(WIDENED, 'double'), '1227.36'],
  ['a widening written as text and its REAL', () => column(WIDENED), () => column(REALS, 'real'), '1227.36'],
  [
    'a DOUBLE and its export to a workbook',
    () => column(DOUBLES, 'double'),
    () => sheet(DOUBLES),
    '1210.933333333333333',
  ],
])('%s agree in every aggregate', async (_, master, compared, sum) => {
  const pair = { master: await master(), compared: await compared() };
  const results = await ofColumns(pair.master, pair.compared, AGGREGATES);
  expect(notPassed(results)).toEqual([]);
  expect(results[0].values).toEqual({ master: sum, compared: sum });
  expect(notPassed(await run(pair, { generate: tableComparisonTests }))).toEqual([]);
});

test.each([
  ['REALs', () => column(REALS, 'real'), WIDENED],
  ['a workbook', () => sheet(DOUBLES), DOUBLES],
])('a baseline of %s agrees with the same numbers as DOUBLEs', async (_, original, doubles) => {
  const baseline = await baselineOf(original());
  const results = await run({ master: await column(doubles, 'double'), baseline }, { generate: tableComparisonTests });
  expect(results.map(({ type }) => type)).toContain('match-maximum-value');
  expect(notPassed(results)).toEqual([]);
});

test('a DOUBLE that is only near a REAL still differs, and so do two DOUBLEs in their last digit', async () => {
  const [near] = await ofColumns(column([0.1], 'real'), column([0.1000000015], 'double'), ['sum']);
  expect(near).toMatchObject({ status: 'failed', measure: '0.0000000015' });
  const [last] = await ofColumns(column([0.3], 'double'), column([0.1 + 0.2], 'double'), ['sum']);
  expect(last).toMatchObject({ status: 'failed', measure: '0.00000000000000004' });
});

test('the partner is the column that the test names, not the one that is mapped', async () => {
  const widened = Math.fround(0.1);
  const master = await parquetFile({ columns: { x: 'double' }, rows: [[widened]] });
  const compared = await parquetFile({ columns: { x: 'real', y: 'double', z: 'double' }, rows: [[0.1, 0.1, widened]] });
  const results = await ofColumns(master, compared, [
    { type: 'sum', comparedColumn: 'y' },
    { type: 'sum', comparedColumn: 'z' },
    { type: 'columns-statistic', otherColumn: 'z', statistic: 'sum' },
  ]);
  expect(results.map(({ status }) => status)).toEqual(['failed', 'passed', 'passed']);
});
