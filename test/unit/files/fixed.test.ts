// Fixed-width text, printed tables, and headers of several lines.
import { describe, expect, it } from 'vitest';
import { sql } from '../../../core/base/sql.ts';
import { openDataset } from '../../../core/datasets/open.ts';
import { comparingBench } from '../../support/comparing.ts';
import { testFolder } from '../../support/files.ts';
import { workbook } from '../../support/workbook.ts';

const files = testFolder();
const { compareContents } = comparingBench();
let count = 0;
const read = async (content, settings) => files.read(`report-${++count}.txt`, await content, settings);

const NAMES = ['id', 'item name', 'price'];
const ROWS = [
  ['1', 'Nut, big', '1,200.50'],
  ['2', null, '-3.00'],
  ['30', 'Zoë bolt', '7.25'],
];
const CSV = 'id,item name,price\n1,"Nut, big",1200.5\n2,,-3\n30,Zoë bolt,7.25\n';

const SQL_PLUS = `SQL> select id, name "item name", price
  2  from items;

Sat Mar 14                          page    1

        id item name         price
---------- ------------ ----------
\t 1 Nut, big\t  1,200.50
         2                   -3.00
\f
Sat Mar 14                          page    2

        id item name         price
---------- ------------ ----------
        30 Zoë bolt           7.25

3 rows selected.

SQL> spool off
`;

const SAP_PAGE = (page, rows) => `14.03.2026        Stock list        ${page}
-----------------------------
|id |item name  |      price|
|---------------------------|
${rows}
-----------------------------
`;

const PRINTED = {
  'SQL*Plus, with pages, tabs and prompts': SQL_PLUS,
  'SAP, with pages':
    SAP_PAGE(1, '|1  |Nut, big   |  1,200.50 |\n|2  |           |     -3.00 |') +
    SAP_PAGE(2, '|30 |Zoë bolt   |      7.25 |'),
  'SAP, with a total': SAP_PAGE(
    1,
    '|1  |Nut, big   |  1,200.50 |\n|2  |           |     -3.00 |\n|30 |Zoë bolt   |      7.25 |\n|---------------------------|\n|*  |           |  1,204.75 |',
  ),
  'SAP, with one kind of rule': SAP_PAGE(
    1,
    '|1  |Nut, big   |  1,200.50 |\n|2  |           |     -3.00 |\n|30 |Zoë bolt   |      7.25 |',
  ).replace(/\|-+\|/, '-'.repeat(29)),
  sqlcmd: `Changed database context to 'shop'.\r
id          item name  price   \r
----------- ---------- --------\r
          1 Nut, big   1,200.50\r
          2               -3.00\r
         30 Zoë bolt       7.25\r
\r
(3 rows affected)\r
`,
  'sqlcmd with a separator':
    'id;item name;price\n--;---------;-----\n1;Nut, big;1,200.50\n2;;-3.00\n30;Zoë bolt;7.25\n\n(3 rows affected)\n',
  psql: ' id | item name |  price\n----+-----------+---------\n  1 | Nut, big  | 1,200.50\n  2 |           |    -3.00\n 30 | Zoë bolt  |     7.25\n(3 rows)\n',
  mysql:
    '+----+-----------+----------+\n| id | item name | price    |\n+----+-----------+----------+\n|  1 | Nut, big  | 1,200.50 |\n|  2 |           |    -3.00 |\n| 30 | Zoë bolt  |     7.25 |\n+----+-----------+----------+\n3 rows in set (0.00 sec)\n',
  'spaces alone':
    'Stock list\n\nid  item name     price\n1   Nut, big   1,200.50\n2                 -3.00\n30  Zoë bolt       7.25\n',
  'a report with pages and a total': `ACME      STOCK LIST      PAGE 1\n\nid  item name     price\n1   Nut, big   1,200.50\n2                 -3.00\n\fACME      STOCK LIST      PAGE 2\n\nid  item name     price\n30  Zoë bolt       7.25\n\n    TOTAL      1,204.75\n`,
  'Markdown, with an empty column':
    '| | id | item name | price |\n|-|:--|:--|--:|\n| | 1 | Nut, big | 1,200.50 |\n| | 2 | | -3.00 |\n| | 30 | Zoë bolt | 7.25 |\n',
  'one long rule':
    'id  item name     price\n=======================\n1   Nut, big   1,200.50\n2                 -3.00\n30  Zoë bolt       7.25\n',
  'names on two lines':
    '\n    item          \nid  name          price\n--- ---------- --------\n1   Nut, big   1,200.50\n2                 -3.00\n30  Zoë bolt       7.25\n',
};

describe.each(Object.entries(PRINTED))('%s', (kind, text) => {
  const settings = kind === 'names on two lines' ? { headerLines: 2 } : {};
  it('gives its rows', async () => expect(await read(text, settings)).toMatchObject({ names: NAMES, rows: ROWS }));

  it('passes against the same rows as CSV', async () => {
    const result = await compareContents(text, CSV, { key: ['id'], masterHeaderLines: settings.headerLines });
    expect(result.status, result.reason).toBe('passed');
  });
});

it.each([
  ['\n  COUNT(*)\n----------\n        14\n', [['14']]],
  [
    'id name\n-- ----\n100 Ann\n2 Bob\n',
    [
      ['100', 'Ann'],
      ['2', 'Bob'],
    ],
  ],
  ['id  name\n--- ----\n1   Ann\n'.replaceAll(' ', '\u00a0'), [['1', 'Ann']]],
])('reads %j', async (text, rows) => expect((await read(text)).rows).toEqual(rows));

it('gives each row its line', async () => {
  const session = await files.shared;
  const source = await openDataset(session, { file: files.write('lines.lst', SQL_PLUS) }, files.scope);
  expect((await session.arrays(sql`select source_row::integer from ${await source.numberedRows()}`)).flat()).toEqual([
    8, 9, 15,
  ]);
});

it('cuts at the widths that are set, and leaves the rest of a line to the last column', async () => {
  const { rows, settings } = await read('001Nut😀20260314x\n002Bolt20260315\n', { header: false, widths: [3, 4, 8] });
  expect(rows).toEqual([
    ['001', 'Nut😀', '20260314x'],
    ['002', 'Bolt', '20260315'],
  ]);
  expect(settings).toMatchObject({ format: 'fixed', widths: '3,4,8' });
});

it('keeps a bar that is inside a cell, and counts wide characters as the program did', async () => {
  expect((await read(SAP_PAGE(1, '|1  |a|b        |      1.00 |'))).rows).toEqual([['1', 'a|b', '1.00']]);
  expect((await read('a      b\n------ ---\n日本語 abc\n日本語    def\n')).rows.map(([, b]) => b)).toEqual([
    'abc',
    'def',
  ]);
});

it.each([
  ['a wrong count of rows', SQL_PLUS.replace('3 rows', '4 rows'), 'it counts 4 rows, but there are 3'],
  ['a second result', `${PRINTED.sqlcmd}a   b\n--- ---\n  1   2\n  3   4\n`, 'not checked'],
  [
    'a second table with no count before it',
    `${PRINTED['names on two lines'].replace(/^\n.*\n.*\n/, 'id  item name     price\n')}\na     b\n----- ---\n1     2\n3     4\n`,
    'not checked',
  ],
  [
    'a row that does not fit',
    SQL_PLUS.replace('\n3 rows selected.', '\n123456789012345678  far too long a name  9.00'),
    'not checked',
  ],
])('warns of %s', async (_, text, words) => {
  expect(await compareContents(text, CSV, { key: ['id'] })).toMatchObject({
    status: 'warning',
    reason: expect.stringContaining(words),
  });
});

it.each([
  [SAP_PAGE(1, '|1  |a          |      1.00 |').replace(/\n-+\n$/, '\n|2  |b'), 'line 6: it does not have'],
  ['id name\n-- ----\ncity\n-------\n 1 Ann\nLeeds\n', 'line 3: each row runs over several lines'],
  [`id  n\n${'1   2\n'.repeat(300)}123456\n`, 'line 302: its text does not fit'],
])('refuses what it cannot cut: %#', (text, message) => expect(read(text)).rejects.toThrow(message));

it.each([
  ['Stock list\n----------\n\nid,price\n1,2\n3,4\n', 2],
  ['Stock  list\n-----------\nid,price\n1,2\n3,4\n', 2],
  ['Account  Main\nOpening  100\nClosing  200\n\nid,a,b,c,d\n1,2,3,4,5\n2,2,3,4,5\n3,2,3,4,5\n', 3],
  ['name,remark\n---,---\nb,c\n', 2],
  ['name\nAnn  Lee\nBob  Day\n', 2],
  ['a|b\n---|---\n"x|y"|2\n', 2],
  ['id,name,price\n1,a,5\n2,b,6\n---,---,---\n3,c,7\n4,d,8\n', 5],
  ['name;city\nAnn;Rome\nBob;Oslo\n-----;-----\nCy;Bonn\n', 4],
  ['code\nA\n-----\nB\nC\n', 4],
  ['Stock list    March\n-------------------\nid\tname\tprice\n1\tnut\t5\n2\tbolt\t6\n', 2],
  ['name,amount,amount\nAnn,n/a,none\nBob,1,2\nCy,3,4\n', 3],
  ['name,amount,\nAnn,n/a,late\nBob,1,\nCy,3,2\n', 3],
  ['<table_name>,rows\na,1\nb,2\n', 2],
])('leaves delimited text to its own reader: %j', async (text, rows) => {
  expect(await read(text)).toMatchObject({ settings: { format: 'delimited' }, rows: { length: rows } });
});

it.each([
  'name,price\nAnn,5.00\nBob,6.00\n-----,-----\nTotal,11.00\n',
  'name      price\nAnn        5.00\nBob        6.00\n--------- -----\nTotal     11.00\n',
])('takes no record for the header because a rule is under it: %j', async (text) => {
  const { names, rows } = await read(text);
  expect([names, ...rows.slice(0, 2)].join(' ')).toBe('name,price Ann,5.00 Bob,6.00');
});

it('reads text named .xls as text, though a cell holds a table', async () => {
  const { rows } = await files.read('items.xls', 'sku\ttext\n1\t<table><tr><td>a</td></tr></table>\n2\tb\n');
  expect(rows.map(([sku]) => sku)).toEqual(['1', '2']);
});

describe.each([
  ['text', (rows) => rows.map((cells) => cells.join(',')).join('\n')],
  ['a sheet', (rows) => workbook({ Data: rows })],
])('a header of several lines in %s', (_, file) => {
  const RECORDS = [
    ['a', 1, 2, 3, 4],
    ['b', 5, 6, 7, 8],
  ];
  const GROUPED = ['id', 'Q1 In', 'Q1 Out', 'Q2 In', 'Q2 Out'];
  const LOWER = ['In', 'Out', 'In', 'Out'];

  it.each([
    [
      [
        ['id', 'Q1', null, 'Q2', null],
        [null, ...LOWER],
      ],
      {},
      GROUPED,
    ],
    [
      [
        [null, 'Q1', null, 'Q2', null],
        ['id', ...LOWER],
      ],
      {},
      GROUPED,
    ],
    [
      [
        [null, 'Q1', 'Q1', 'Q2', 'Q2'],
        ['id', ...LOWER],
      ],
      {},
      GROUPED,
    ],
    [
      [
        [null, 'Q1', null, 'Q2', null],
        ['id', ...LOWER],
      ],
      { headerLines: 2 },
      GROUPED,
    ],
    [
      [
        ['Staff', 'Net', 'Tax', 'Hours', 'Days'],
        ['no', 'pay', null, 'worked', 'off'],
      ],
      { headerLines: 2 },
      ['Staff no', 'Net pay', 'Tax', 'Hours worked', 'Days off'],
    ],
  ])('%j', async (header, settings, names) => {
    expect(await read(file([...header, ...RECORDS]), settings)).toMatchObject({ names, rows: { length: 2 } });
  });

  it('takes in the line on which pandas names its index', async () => {
    const { names } = await read(
      file([[null, 'Q1', 'Q1', 'Q2', 'Q2'], [null, ...LOWER], ['id', null, null, null, null], ...RECORDS]),
    );
    expect(names).toEqual(GROUPED);
  });

  it('is not a first record with words for its missing figures', async () => {
    const { rows } = await read(file([[null, 'a', 'b', 'c', 'd'], ['x', 'NA', 'n/a', 'NA', 'NA'], ...RECORDS]));
    expect(rows).toHaveLength(3);
  });

  it('warns if upper headings that are in no name differ', async () => {
    const under = (year) => file([['id', `Plan ${year}`, null, 'Real', null], [null, 'a', 'b', 'c', 'd'], ...RECORDS]);
    expect((await compareContents(under(2025), under(2026))).status).toBe('warning');
  });
});

it('reads the records above a rule when there is no header', async () => {
  const content =
    'A001Anna  North\nA002Bert  South\nA003Cleo  South\n---------------\nB001Carl  East\nB002Dora  West\n';
  const { rows } = await read(content, { header: false, widths: [4, 6, 5] });
  expect(rows.map(([id]) => id)).toEqual(['A001', 'A002', 'A003', 'B001', 'B002']);
});

it.each([
  'ORA-01555: snapshot too old',
  'ERROR:\nORA-01555: snapshot too old\n\n2 rows selected.',
  'Msg 8115, Level 16, State 2, Line 1\nOverflow.',
])('refuses a spool that ends in an error: %j', async (ending) => {
  const spool = `ID   NAME       AMOUNT\n---- ---------- ------\n1    Alder       10.50\n2    Birch       20.00\n\n${ending}\n`;
  await expect(read(spool)).rejects.toThrow('line 6: the query ended in an error');
  expect((await read(spool, { lastRow: 4 })).rows).toHaveLength(2);
});

it('reads a framed table with no header under its title', async () => {
  const content = 'Customer list\n+------+-----+\n| 1001 | Ann |\n| 1002 | Bob |\n| 1003 | Cy  |\n+------+-----+\n';
  expect((await read(content, { header: false })).rows.map(([id]) => id)).toEqual(['1001', '1002', '1003']);
});
