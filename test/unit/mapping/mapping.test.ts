import { afterAll, describe, expect, test } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { keyStatistics } from '../../../core/compare/key-statistics.ts';
import { configurePair } from '../../../core/mapping/common-settings.ts';
import { describeMapping } from '../../../core/mapping/describe.ts';
import { mapColumns } from '../../../core/mapping/map-columns.ts';
import { tableSource } from '../../support/tables.ts';
import { workspace } from '../../support/workspace.ts';

const session = await Session.open();
afterAll(() => session.close());

const side = (label, names) => ({ label, sourceFormat: {}, columns: names.map((name) => ({ name, type: 'untyped' })) });
const map = (master, compared, columns) =>
  mapColumns({ columns }, { master: side('a.csv', master), compared: side('b.csv', compared) });
const paired = (master, compared, columns) =>
  map(master, compared, columns).columns.map(({ name, index }) => `${name}=${compared[index.compared]}`);

describe('columns pair', () => {
  test('by name, then loosely where that is unambiguous', () => {
    expect(paired(['id', 'Unit Price', 'a b', 'AB'], ['ab', 'unit_price', 'id'])).toEqual([
      'id=id',
      'Unit Price=unit_price',
    ]);
    expect(paired(['score', 'score#2'], ['Score2', 'SCORE', 'SCORE#2'])).toEqual(['score=SCORE', 'score#2=SCORE#2']);
  });

  test('as the user maps them, keys first and in their order', () => {
    const columns = [
      { master: 'b', key: true },
      { master: 'a', compared: 'x' },
      { master: 'a', key: true },
    ];
    expect(paired(['c', 'a', 'b'], ['a', 'b', 'c', 'x'], columns)).toEqual(['b=b', 'a=x', 'c=c']);
  });

  test('only exactly if their names are numbers, as the first values of files with no header are', () => {
    const master = ['Ann', '-10.50', '2.5', '(7)', '2026-01', '5 %'];
    expect(paired(master, ['Ann', '10.50', '25', '7', '2026/01', '5%'])).toEqual([
      'Ann=Ann',
      '2026-01=2026/01',
      '5 %=5%',
    ]);
  });

  test.each([
    ['a', 'b'],
    ['1', 'id'],
    ['col1', 'col2'],
    ['sha256', 'hash'],
    ['Sales 2025', 'Sales 2026'],
    ['1001', '1001'],
  ])('if each side has one: %s and %s', (a, b) => expect(paired([a], [b])).toEqual([`${a}=${b}`]));

  test.each([
    ['1001', '9999', undefined],
    ['id', '2026-01-31', 'compared'],
    ['ann@example.com', 'email', 'master'],
    ['INV-001', 'INV-017', undefined],
  ])('only when mapped if the single names %s and %s look like data', (master, compared, side) => {
    expect(() => paired([master], [compared])).toThrow(
      expect.objectContaining({ code: 'ambiguous', remedy: { setting: 'header', side } }),
    );
    expect(paired([master], [compared], [{ master, compared }])).toEqual([`${master}=${compared}`]);
  });
});

test('a column is ignored on whichever side has it, and the rest are listed', () => {
  const ignoring = ['m', 'c', 'both'].map((master) => ({ master, ignore: true }));
  expect(map(['id', 'm', 'both', 'left'], ['id', 'c', 'both', 'right'], ignoring)).toMatchObject({
    ignored: { master: ['m', 'both'], compared: ['both', 'c'] },
    notCompared: { master: ['left'], compared: ['right'] },
  });
});

test.each([
  ['Margin', 'Margin %'],
  ['id', '_id'],
])('%s is still compared when %s is ignored', (kept, extra) => {
  const ignoring = [{ master: extra, ignore: true }];
  expect(map(['n', kept], ['n', kept, extra], ignoring).ignored).toEqual({ master: [], compared: [extra] });
  expect(map(['n', kept, extra], ['n', kept], ignoring).ignored).toEqual({ master: [extra], compared: [] });
});

test('a name may be typed loosely, but a sign in it must be there', () => {
  const ignored = (names, master) => map(['id', names[0]], ['id', names[1]], [{ master, ignore: true }]).ignored;
  expect(ignored(['Loaded at', 'LOADED_AT'], 'LOADED_AT')).toEqual({ master: ['Loaded at'], compared: ['LOADED_AT'] });
  expect(ignored(['Fee ($)', 'fee_$'], 'fee')).toEqual({ master: ['Fee ($)'], compared: ['fee_$'] });
  expect(() => ignored(['Margin', 'Margin'], 'Margin %')).toThrow('no column named Margin %');
});

test('the columns to ignore in many pairs are those named, and not their look-alikes', async () => {
  const { file, folder } = workspace();
  const table = { file: file('t.csv', 'id,_id,Margin,Margin %,LOADED_AT,Fee\n1,a,2,3,x,4\n') };
  const { pair } = await configurePair(
    { name: 't', master: table, compared: table, tests: [] },
    { ignore: ['_id', 'margin %', 'loaded at', 'Fee %'] },
    { scope: { project: {}, variables: {}, folder }, findKey: false },
  );
  expect(pair.columns.map(({ master }) => master)).toEqual(['_id', 'Margin %', 'LOADED_AT']);
});

test.each([
  [[{ master: 'gone', key: true }], 'a.csv has no column named gone'],
  [[{ master: 'm', key: true }], 'b.csv has no column named m'],
  [[{ master: 'm', compared: 'gone' }], 'b.csv has no column named gone'],
  [
    [
      { master: 'id', compared: 'c' },
      { master: 'm', compared: 'c' },
    ],
    'is mapped twice',
  ],
  [[{ master: 'id', ignore: true }], 'only ignored or shown columns in common'],
])('%j is refused', (columns, message) => expect(() => map(['id', 'm'], ['id', 'c'], columns)).toThrow(message));

test('with no column in common, the message shows what each side has', () => {
  expect(() => map(['id;qty'], ['id', 'qty'])).toThrow('no column in common. a.csv has id;qty. b.csv has id and qty.');
});

test('a key and likely renames are suggested from the cells', async () => {
  const rows = Array.from({ length: 60 }, (_, i) => [
    `${i}.25`,
    `C${i % 20}`,
    String(2000 + Math.floor(i / 20)),
    `Town ${i % 7}`,
  ]);
  const master = await tableSource(session, 'a', ['amount', 'country code', 'year', 'city'], rows);
  const compared = await tableSource(session, 'b', ['amount', 'country code', 'year', 'place'], rows);
  expect(await describeMapping(session, {}, { master, compared })).toMatchObject({
    suggestedKey: ['country code', 'year'],
    renames: [{ master: 'city', compared: 'place' }],
  });
});

test.each([
  [['Supplier', 'Town', 'Bank account'], 'Supplier'],
  [['Customer', 'Town', 'Phone number'], 'Customer'],
  [['Bank account', 'Town', 'Holder'], 'Bank account'],
  [['Name', 'Town', 'Account no'], 'Account no'],
])('of %j, the key is %s', async (names, key) => {
  const rows = Array.from({ length: 30 }, (_, i) => [`A${i}`, `Town ${i % 7}`, `B${i}`]);
  const [master, compared] = [
    await tableSource(session, 'a', names, rows),
    await tableSource(session, 'b', names, rows),
  ];
  expect(await describeMapping(session, {}, { master, compared })).toMatchObject({ suggestedKey: [key] });
});

test("a key's statistics count spellings of one value as one", async () => {
  const master = await tableSource(session, 'a', ['id'], [['1'], ['1.0'], ['2'], [null]]);
  const compared = await tableSource(session, 'b', ['id'], [['2'], ['3']]);
  const { columns } = mapColumns({ columns: [{ master: 'id', key: true }] }, { master, compared });
  expect(await keyStatistics(session, { master, compared }, columns)).toEqual({
    master: { rows: 4, keys: 3, duplicateKeys: 1, duplicateRows: 2, nullRows: 1 },
    compared: { rows: 2, keys: 2, duplicateKeys: 0, duplicateRows: 0, nullRows: 0 },
    shared: 1,
  });
});

test("a key's statistics read dates by a hint that comes after the first rows", async () => {
  const early = Array(5000).fill(['01/02/2026']);
  const master = await tableSource(session, 'a', ['day'], [...early, ['01/13/2026']]);
  const compared = await tableSource(session, 'b', ['day'], [['2026-01-02'], ['2026-01-13']]);
  const { columns } = mapColumns({ columns: [{ master: 'day', key: true }] }, { master, compared });
  expect((await keyStatistics(session, { master, compared }, columns)).shared).toBe(2);
});
