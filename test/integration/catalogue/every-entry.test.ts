import { beforeAll, describe, expect, test } from 'vitest';
import { testKinds } from '../../../core/catalogue/registry.ts';
import { catalogueBench } from '../../support/catalogue.ts';
import { CASES, expectCase, runCases } from '../../support/catalogue-cases.ts';

const bench = catalogueBench();

describe.each([
  ['CSV', bench.csvFile],
  ['Parquet', bench.parquetFile],
])('from %s', (_, make) => {
  let results: unknown;
  beforeAll(async () => {
    results = await runCases(bench, make);
  }, 180_000);

  test.each(CASES.map(({ test: { type } }, index) => [type, index]))('%s passes and fails', (_, index) => {
    expectCase(results, index);
  });
});

test('the tests of empty strings pass and fail where the format has them', async () => {
  const tests = ['match-empty-strings', 'not-empty'];
  const full = bench.column(['a', 'b', null], 'varchar');
  expect(await bench.ofColumns(full, full, tests)).toMatchObject([{ status: 'passed' }, { status: 'passed' }]);
  expect(await bench.ofColumns(full, bench.column(['', '', null], 'varchar'), tests)).toMatchObject([
    { status: 'failed', values: { master: '0', compared: '2' } },
    { status: 'failed', measure: '2' },
  ]);
});

test('Match rows passes and fails', async () => {
  const payments = (second) =>
    bench.csvFile({
      columns: { date: 'date', amount: 'decimal(9, 2)', text: 'varchar' },
      rows: [
        ['2027-03-15', '1250.50', 'Cheque 4410'],
        ['2027-03-16', second, 'Lund invoice 7731'],
      ],
    });
  const against = (compared) => bench.run({ master: payments('980.25'), compared, tests: [{ type: 'match' }] });
  expect(await against(payments('980.25'))).toMatchObject([{ status: 'passed', measure: '0' }]);
  expect(await against(payments('75.10'))).toMatchObject([{ status: 'failed', measure: '2' }]);
});

test('every entry has a case', () => {
  const covered = new Set([...CASES.map(({ test }) => test.type), 'match-empty-strings', 'not-empty', 'match']);
  expect(testKinds.filter((kind) => 'shape' in kind && !covered.has(kind.type)).map(({ type }) => type)).toEqual([]);
});
