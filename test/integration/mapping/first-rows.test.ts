import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withSources } from '../../../core/datasets/open.ts';
import { describeMapping } from '../../../core/mapping/describe.ts';
import { pairNames } from '../../../core/mapping/names.ts';
import { catalogueBench } from '../../support/catalogue.ts';

const bench = catalogueBench();
let files = 0;

function file(lines, extension = 'csv') {
  const path = join(bench.folder, `first-${++files}.${extension}`);
  writeFileSync(path, `${lines.replaceAll(' / ', '\n')}\n`);
  return { file: path };
}

async function compare(master, compared, pair = {}) {
  const [result] = await bench.run({
    master: file(master),
    compared: file(compared),
    tests: [{ type: 'compare' }],
    ...pair,
  });
  return result;
}

test.each([
  ['Fee ($)', 'Fee (€)'],
  ['Fee ($)', 'Fee'],
  ['Margin', 'Margin %'],
  ['-3,00 CHF', '3,00 CHF'],
  ['3,00 CHF-', '3,00 CHF'],
  ['2/12/2026', '21/2/2026'],
  ['1.5 kg', '15 kg'],
  ['A+', 'A-'],
  ['Age <18', 'Age >18'],
])('%s does not pair with %s', (first, second) => expect(pairNames([first], [second]).size).toBe(0));

test.each([
  ['Fee ($)', 'fee_$'],
  ['Net - Amount', 'net_amount'],
  ['orders-2026-01', 'ORDERS_2026_01'],
  ['Address 1', 'address1'],
])('%s pairs with %s', (first, second) => expect(pairNames([first], [second]).get(first)).toBe(second));

test.each([
  ['case', 'Ann,Leeds', 'ANN,Leeds', 'Bob,York'],
  ['case beside a figure', 'Ann,7', 'ann,7', 'Bob,8'],
  ['case beside a year', 'Ann,2025', 'ann,2025', 'Bob,2026'],
  ['case beside a missing figure', 'Ann,n/a', 'ann,n/a', 'Bob,8'],
  ['case beside a code', 'Ann,K7', 'ann,K7', 'Bob,K8'],
  ['an inner space', 'Ann,New York', 'Ann,NewYork', 'Bob,York'],
  ['an outer space', 'Ann ,7', 'Ann,7', 'Bob,8'],
  ['punctuation', "O'Neil,Leeds", 'ONeil,Leeds', 'Bob,York'],
  ['a decimal mark', 'Ann;1.500 kg', 'Ann;1,500 kg', 'Bob;2 kg'],
  ['brackets', 'Ann,(7 EUR)', 'Ann,7 EUR', 'Bob,8 EUR'],
  ['a word', 'Ann,Leeds', 'Ann,Hull', 'Bob,York'],
  ['a blank that is named by its place', 'Ann,,x', 'Ann,2,x', 'Bob,8,y'],
  ['a repeat that is numbered', 'a,a', 'a,a#2', 'b,c'],
  ['two cells that change places', 'Ann,Bob', 'Bob,Ann', 'Cy,Cy'],
  ['the first entry of a list', 'Ann', 'Anne', 'Bob'],
  ['the case of the first entry of a list', 'Ann', 'ann', 'Bob'],
])('with no header, a change of %s in the first row is a Warning', async (_, first, changed, rest) => {
  expect(await compare(`${first} / ${rest}`, `${changed} / ${rest}`)).toMatchObject({ status: 'warning' });
  expect(await compare(`${first} / ${rest}`, `${first} / ${rest}`)).toMatchObject({ status: 'passed' });
});

test('the same holds for JSON arrays and for the tests of one column', async () => {
  const [master, compared] = ['Ann', 'ann'].map((name) => file(`[["${name}", "Leeds"], ["Bob", "York"]]`, 'json'));
  const tests = ['Ann', 'Leeds'].map((column) => ({ type: 'match-text-hash', column }));
  expect(await bench.run({ master, compared, tests })).toMatchObject([
    { status: 'warning', reason: expect.stringContaining('differ: "Ann" against "ann"') },
    { status: 'passed' },
  ]);
});

test.each([
  ['a word stands over figures', 'Name,Unit Price / Bob,8', 'NAME,unit_price / Bob,8', {}],
  ['columns have only moved', 'name,town / Bob,York', 'town,name / York,Bob', {}],
  ['a key is named', 'Name,Town / Bob,York', 'name,town / Bob,York', { columns: [{ master: 'Name', key: true }] }],
  ['the columns are mapped', 'code / x', 'ref / x', { columns: [{ master: 'code', compared: 'ref' }] }],
])('names may differ where %s', async (_, master, compared, pair) => {
  expect(await compare(master, compared, pair)).toMatchObject({ status: 'passed' });
});

test('names may differ where a side is known to have them', async () => {
  const compared = file('name,town / Bob,York');
  const parquet = await bench.parquetFile({ columns: { Name: 'varchar', Town: 'varchar' }, rows: [['Bob', 'York']] });
  for (const master of [parquet, { ...file('Name,Town / Bob,York'), header: true }])
    expect(await bench.run({ master, compared, tests: [{ type: 'compare' }] })).toMatchObject([{ status: 'passed' }]);
});

test('a key does not vouch for a first row with numbers, or for single columns', async () => {
  const keyed = (master) => ({ columns: [{ master, key: true }] });
  expect((await compare('Ann,Hull,7 / Bob,York,8', 'Ann,HULL,7 / Bob,York,8', keyed('Ann'))).status).toBe('warning');
  expect((await compare('code / 7', 'ref / 7', keyed('code'))).status).toBe('warning');
});

test('no key is suggested that would vouch for an ambiguous first row', async () => {
  const describe = (compared) =>
    withSources(
      [file('Ann,Hull / Bob,York / Cy,Bath'), file(compared)],
      { project: {}, variables: {}, folder: '/' },
      {},
      (session, [master, compared]) => describeMapping(session, {}, { master, compared }),
    );
  expect(await describe('Ann,Hull / Bob,York / Cy,Bath')).toMatchObject({ suggestedKey: ['Ann'], ambiguities: [] });
  expect(await describe('Ann,HULL / Bob,York / Cy,Bath')).toMatchObject({
    suggestedKey: [],
    ambiguities: [{ why: 'spelled' }],
  });
});
