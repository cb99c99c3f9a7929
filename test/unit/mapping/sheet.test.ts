import { expect, test } from 'vitest';
import { RESULT_HEADERS, sheetLines, suggestChoice } from '../../../core/mapping/sheet/pairs.ts';
import { applySheet } from '../../../renderer/mapping/apply-sheet.ts';

const NAMES = { master: ['NO', 'NM', 'LIM'], compared: ['ref', 'first', 'last', 'limit', 'loaded'] };

function applied(columns, rows, { names = NAMES, master = { file: 'a.csv' } } = {}) {
  const sheet = { columns, rows };
  const computed = { master: master.computed?.map(({ name }) => name) ?? [], compared: [] };
  const lines = sheetLines(sheet, suggestChoice(sheet, names), names, computed);
  const pair = { id: 'p', master, compared: { file: 'b.csv' }, tests: [] };
  applySheet({ pairs: [pair] }, 'p', names, lines);
  return { ...pair, lines };
}

test('the columns with the names are found in any order, and the others become notes', () => {
  const { columns } = applied(
    ['Target', 'Rule', 'Source', 'Owner'],
    [
      ['ref', 'prefixed', 'cust.no', 'Ann'],
      ['Limit', null, 'LIM', null],
      ['loaded', 'set on load', 'n/a', null],
    ],
  );
  expect(columns).toEqual([
    { master: 'NO', compared: 'ref', note: 'Rule: prefixed; Owner: Ann' },
    { master: 'LIM', compared: 'limit' },
    { compared: 'loaded', note: 'Rule: set on load' },
  ]);
});

test('a column with two targets is copied for each, and only once', () => {
  const rows = [
    ['NM', 'first'],
    ['NM', 'last'],
  ];
  const { master, columns } = applied(['From', 'To'], rows);
  expect(master.computed).toEqual(['first', 'last'].map((name) => ({ name, column: 'NM', formula: [] })));
  expect(columns).toEqual([
    { master: 'first', compared: 'first' },
    { master: 'last', compared: 'last' },
    { master: 'NM', ignore: true },
  ]);
  const again = applied(['From', 'To'], rows, {
    master,
    names: { ...NAMES, master: [...NAMES.master, 'first', 'last'] },
  });
  expect(again.master.computed).toHaveLength(2);
  expect(again.columns).toEqual(columns);
});

test('a row that names a column which is not there is shown, and changes nothing', () => {
  const { lines, columns } = applied(
    ['From', 'To'],
    [
      ['NO', 'ref'],
      ['LIM', 'ceiling'],
    ],
  );
  expect(lines.map(({ missing }) => missing)).toEqual([undefined, 'compared']);
  expect(columns).toEqual([{ master: 'NO', compared: 'ref' }]);
});

test('the results in an exported mapping make no notes', () => {
  const { columns } = applied(
    ['Master column', 'Compared column', 'Note', ...RESULT_HEADERS],
    [['NO', 'ref', 'prefixed', 'Compared', 'Passed', '3', '0', '0', '0']],
  );
  expect(columns).toEqual([{ master: 'NO', compared: 'ref', note: 'prefixed' }]);
});

test('a name in any script that the side lacks is missing, and a dash is not', () => {
  const { lines } = applied(
    ['Source', 'Target'],
    [
      ['NO', 'ref'],
      ['NM', '地址'],
      ['LIM', '–'],
    ],
  );
  expect(lines.map(({ missing }) => missing)).toEqual([undefined, 'compared', undefined]);
});
