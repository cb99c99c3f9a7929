import { describe, expect, it } from 'vitest';
import { pairSheets } from '../../../core/mapping/workbooks.ts';
import { definitionText } from '../../../core/runs/test-definition.ts';
import { testFolder } from '../../support/files.ts';
import { workbook } from '../../support/workbook.ts';

const files = testFolder();
const column = (...cells) => cells.map((cell) => [cell]);
const TABLE = [
  ['id', 'item', 'price'],
  [1, 'nut', 0.1],
  [2, 'bolt', 0.25],
];
const COVER = column('Stock list', 'Ask the warehouse before you order.');
const hidden = (rows) => ({ rows, hidden: true });
const leftOut = async (sheets, settings) => (await files.read('book.xlsx', await workbook(sheets), settings)).leftOut();

describe('a sheet that is not read', () => {
  it.each([
    ['Rates', column('rate', 0.2, 0.05), ['data']],
    ['Rate', column(0.2), ['data']],
    ['Staff', column('name', 'Ann', 'Bo'), ['data']],
    ['Firms', column('Firm', 'North Sea Trading Company Ltd', 'Harbour and Canal Works plc'), ['data']],
    ['Old', hidden(TABLE), ['data']],
    ['Notes', hidden(TABLE), ['data']],
    [
      'Towns',
      hidden([
        ['name', 'town'],
        ['Ann', 'Ayr'],
      ]),
      ['data'],
    ],
    ['Cover', column('Stock list', 'Warehouse', 'Draft'), ['prose']],
    [
      'Cover',
      [
        ['Currency', 'USD'],
        ['Owner', 'Ann'],
      ],
      ['labels'],
    ],
    [
      'Sheet2',
      [
        ['Currency:', 'USD'],
        ['Owner:', 'Ann'],
      ],
      ['labels'],
    ],
    ['Sheet2', column('Stock list'), ['prose']],
    ['Sheet2', column('name', 'Ann'), ['lines']],
    ['Blank', [], []],
  ])('%s with %j is listed as %j', async (name, sheet, kinds) => {
    const parts = await leftOut({ [name]: sheet, Stock: TABLE });
    const listed = { part: `sheet:${name}`, by: 'guess', compare: { as: 'pair', settings: { sheet: name } } };
    expect(parts).toMatchObject(kinds.map((kind) => ({ kind, ...listed })));
  });

  it('has a digest of all its rows, unless a sheet was chosen', async () => {
    const long = (last) => ({ Stock: TABLE, Old: hidden(column('n', ...Array(500).keys(), last)) });
    const [[one], [same], [other]] = [await leftOut(long(1)), await leftOut(long(1)), await leftOut(long(2))];
    expect([same.digest === one.digest, other.digest === one.digest]).toEqual([true, false]);
    expect(await leftOut(long(1), { sheet: 'Stock' })).toMatchObject([{ by: 'setting', digest: '', kind: 'data' }]);
  });

  it('is described whole, whatever range is read of the other', async () => {
    const parts = await leftOut({ Stock: TABLE, Old: hidden(TABLE) }, { sheet: 'Stock', range: 'B:C' });
    expect(parts.find(({ part }) => part === 'sheet:Old').sample[0]).toEqual(TABLE[0]);
  });

  it('is data that matches nothing if it cannot be read', async () => {
    const broken = hidden([[{ type: 's', xml: '<v>999</v>' }]]);
    expect(await leftOut({ Stock: TABLE, Old: broken })).toMatchObject([{ kind: 'data', digest: '' }]);
  });
});

describe('pairing the sheets of two workbooks', () => {
  async function paired(master, compared, settings = {}) {
    const datasets = {
      master: { file: files.write('a.xlsx', await workbook(master)), ...settings },
      compared: { file: files.write('b.xlsx', await workbook(compared)) },
    };
    const pairs = await pairSheets(datasets, files.scope, new AbortController().signal);
    return pairs?.map((pair) => `${pair.master.sheet}/${pair.compared.sheet}`);
  }

  it.each([
    ['by name', { A: TABLE, B: TABLE }, { ' b': TABLE, A: TABLE }, ['A/A', 'B/ b']],
    ['exactly before loosely', { A: TABLE, 'A ': TABLE }, { 'A ': TABLE, A: TABLE }, ['A/A', 'A /A ']],
    ['hidden ones too', { A: TABLE, B: hidden(TABLE) }, { A: TABLE, B: TABLE }, ['A/A', 'B/B']],
    ['one-sided ones last', { X: TABLE, A: TABLE }, { Y: TABLE, A: TABLE }, ['A/A', 'X/X', 'Y/Y']],
    ['no covers', { Cover: COVER, A: TABLE, B: TABLE }, { Cover: COVER, A: TABLE, B: TABLE }, ['A/A', 'B/B']],
    ['data with a mere header', { A: TABLE, B: TABLE }, { A: TABLE, B: [TABLE[0]] }, ['A/A', 'B/B']],
    ['lone visible ones', { May: TABLE }, { June: TABLE, Old: hidden(TABLE) }, ['May/June', 'Old/Old']],
    ['nothing for one data sheet each', { Cover: COVER, May: TABLE }, { June: TABLE }, undefined],
  ])('pairs %s', async (_, master, compared, expected) => {
    expect(await paired(master, compared)).toEqual(expected);
  });

  it('keeps to a chosen sheet, and skips one that is left out on purpose', async () => {
    const sheets = { A: TABLE, B: TABLE, C: TABLE };
    expect(await paired(sheets, sheets, { sheet: 'A' })).toBeUndefined();
    expect(await paired(sheets, sheets, { leaveOut: ['sheet:B'] })).toEqual(['A/A', 'C/C']);
  });
});

it("outdates a whole workbook's verdict when another sheet loses its pair, but not when pairs are moved", () => {
  const [north, south] = ['North', 'South'].map((sheet) => ({
    name: sheet,
    master: { file: 'a.xlsx', sheet, wholeWorkbook: true },
    compared: { file: 'b.xlsx', sheet, wholeWorkbook: true },
    tests: [{ type: 'compare' }],
  }));
  const among = (...pairs) => definitionText({ pairs }, {}, north, north.tests[0]);
  expect(among(south, north)).toBe(among(north, south));
  expect(among(north)).not.toBe(among(north, south));
  expect(among(north, { ...south, tests: [{ type: 'compare', enabled: false }] })).toBe(among(north));
});
