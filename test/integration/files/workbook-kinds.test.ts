// Workbooks other than .xlsx. Each must read as the .xlsx with the same cells does.

import * as SheetJS from '@e965/xlsx';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { sql } from '../../../core/base/sql.ts';
import { openDataset } from '../../../core/datasets/open.ts';
import { comparingBench } from '../../support/comparing.ts';
import { testFolder } from '../../support/files.ts';
import { savedAs as savedAgain } from '../../support/saved-as.ts';
import { workbook, zip } from '../../support/workbook.ts';

const files = testFolder();
const { compareContents, compare, write } = comparingBench();
let count = 0;
const read = async (content, settings) => files.read(`book-${++count}.xls`, await content, settings);

const savedAs = async (bookType, sheets, options) => savedAgain(bookType, await workbook(sheets, options));

const CELLS = [
  [0.1 + 0.2, '0.3'],
  [{ value: 1234.5678, format: '#,##0.00' }, '1234.5678'],
  [123456789012345, '123456789012345'],
  [{ value: 5, format: '"$"#,##0.00' }, '$5'],
  [{ value: -5, format: '0.00" Dr";0.00" Cr"' }, '5 Cr'],
  [{ value: 123, format: '00000' }, '00123'],
  [{ value: 46095, format: 14 }, '2026-03-14'],
  [{ value: 46095.75, format: 'yyyy-mm-dd hh:mm' }, '2026-03-14 18:00:00'],
  [{ value: 1.5, format: '[h]:mm' }, '36:00:00'],
  [true, 'TRUE'],
  ['007', '007'],
  ['Zoë 日本 <&>', 'Zoë 日本 <&>'],
  [{ type: 'e', xml: '<v>#N/A</v>' }, '#N/A'],
];
const TABLE = [['Stock'], [], ['id', 'value'], ...CELLS.map(([cell], index) => [index, cell])];
const rowsOf = (amount) => [
  ['id', 'amount'],
  [1, 10],
  [2, amount],
];

describe.each(['biff8', 'xlsb', 'xlml'])('%s', (kind) => {
  it('has the cells, the layout and the source rows of the original', async () => {
    const file = files.write(`cells.${kind}`, await savedAs(kind, { Data: TABLE }));
    const session = await files.shared;
    const source = await openDataset(session, { file }, files.scope);
    const rows = await session.arrays(sql`select c1, source_row::integer from ${await source.numberedRows()}`);
    expect(rows).toEqual(CELLS.map(([, text], index) => [text, index + 4]));
    expect(source.leftOut()).toMatchObject([{ kind: 'prose', sample: [['Stock']] }]);
  });

  it('pairs its sheets with those of an .xlsx', async () => {
    const master = write(`master.${kind}`, await savedAs(kind, { North: rowsOf(20), South: rowsOf(30) }));
    const compared = write(`${kind}.xlsx`, await workbook({ South: rowsOf(31), North: rowsOf(20) }));
    const { tests } = await compare(master, compared, { key: ['id'] });
    expect(tests.map(({ status }) => status)).toEqual(['passed', 'failed']);
  });

  it('warns of a hidden sheet with data', async () => {
    const book = savedAs(kind, { Shown: rowsOf(20), Kept: { rows: rowsOf(5), hidden: true } });
    const result = await compareContents(book, 'id,amount\n1,10\n2,20\n');
    expect(result).toMatchObject({ status: 'warning', leftOut: [{ why: 'a hidden sheet with data' }] });
  });

  it('is refused if it is cut short', async () => {
    const whole = await savedAs(kind, { Data: [['n'], ...Array.from({ length: 900 }, (_, n) => [n])] });
    for (const share of [0.3, 0.6, 0.9])
      await expect(read(whole.subarray(0, Math.floor(whole.length * share)))).rejects.toThrow('damaged or cut short');
  });
});

describe('.xls', () => {
  const record = (type, body) => Buffer.concat([Buffer.from(Uint16Array.of(type, body.length).buffer), body]);
  const withRecord = async (added) => {
    const container = SheetJS.CFB.read(await savedAs('biff8', { Data: rowsOf(20) }), { type: 'buffer' });
    const records = Buffer.from(SheetJS.CFB.find(container, '/Workbook').content);
    return Buffer.concat([records.subarray(0, -4), added, records.subarray(-4)]);
  };

  const everyCell = '0000ffff0000ffff';
  const link = record(0x01b8, Buffer.from(`${everyCell}${'00'.repeat(16)}0200000000000000`, 'hex'));
  const tip = record(0x0800, Buffer.from(`0008${everyCell}0000`, 'hex'));

  it('counts days from 1904 if the workbook does', async () => {
    const book = savedAs('biff8', { Data: [['day'], [{ value: 1, format: 14 }]] }, { from1904: true });
    expect((await read(book)).rows).toEqual([['1904-01-02']]);
  });

  it.each([
    ['a password', record(0x2f, Buffer.alloc(6)), 'has a password'],
    ['a blanked stretch', Buffer.alloc(512), 'damaged or cut short'],
    ['formulas that were never worked out', record(0x06, Buffer.alloc(22)), 'cell A1: its formula has no saved result'],
    ['a link over four billion cells, which would take all the memory', link, 'damaged or cut short'],
    [
      'tips over billions of cells, which would take hours',
      Buffer.concat(Array(2000).fill(tip)),
      'damaged or cut short',
    ],
  ])('refuses %s', { timeout: 600_000 }, async (_, added, message) => {
    await expect(read(withRecord(added))).rejects.toThrow(message);
    expect((await read(savedAs('biff8', { Data: rowsOf(20) }))).rows).toHaveLength(2);
  });

  it('is not read as text if its records are', async () => {
    const container = SheetJS.CFB.utils.cfb_new();
    SheetJS.CFB.utils.cfb_add(container, 'Workbook', Buffer.from('id,amount\n1,10\n'));
    await expect(read(SheetJS.CFB.write(container, { type: 'buffer' }))).rejects.toThrow('its start is missing');
  });

  it.each([
    ['EncryptedPackage', 'has a password'],
    ['WordDocument', 'not a workbook'],
  ])('says what a container with %s is', async (stream, message) => {
    const container = SheetJS.CFB.utils.cfb_new();
    SheetJS.CFB.utils.cfb_add(container, stream, Buffer.alloc(100));
    await expect(read(SheetJS.CFB.write(container, { type: 'buffer' }))).rejects.toThrow(message);
  });
});

describe('.ods', () => {
  const STYLES = `
    <number:number-style style:name="N1"><number:number number:min-integer-digits="6">
      <number:embedded-text number:position="4">-</number:embedded-text></number:number></number:number-style>
    <number:number-style style:name="N2P0"><number:number/><number:text> Dr</number:text></number:number-style>
    <number:number-style style:name="N2"><number:number/><number:text> Cr</number:text>
      <style:map style:condition="value()&gt;=0" style:apply-style-name="N2P0"/></number:number-style>
    <number:currency-style style:name="N3"><number:number/><number:currency-symbol>€</number:currency-symbol></number:currency-style>
    <style:style style:name="code" style:data-style-name="N1"/><style:style style:name="side" style:data-style-name="N2"/>
    <style:style style:name="money" style:data-style-name="N3"/><style:style style:name="bold" style:parent-style-name="money"/>`;
  const text = (inside) => `<table:table-cell office:value-type="string"><text:p>${inside}</text:p></table:table-cell>`;
  const typed = (attributes) => `<table:table-cell ${attributes}><text:p>shown</text:p></table:table-cell>`;
  const number = (value, style) =>
    typed(`office:value-type="float" office:value="${value}" table:style-name="${style}"`);
  const row = (cells, repeats = 1) =>
    `<table:table-row table:number-rows-repeated="${repeats}">${cells}</table:table-row>`;
  const ods = (...rows) =>
    zip({
      'content.xml': `<office:document-content>${STYLES}<office:spreadsheet><table:table table:name="Data">
        ${row(text('value'))}${rows.join('')}</table:table></office:spreadsheet></office:document-content>`,
    });

  it.each([
    [number('0.30000000000000004', ''), '0.3'],
    [number(1234, 'code'), '00-1234'],
    [number(-5, 'side'), '5 Cr'],
    [number(5.5, 'bold'), '€5.5'],
    [typed('office:value-type="date" office:date-value="2026-03-14T18:00:00"'), '2026-03-14 18:00:00'],
    [typed('office:value-type="time" office:time-value="PT36H00M00S"'), '36:00:00'],
    [typed('office:value-type="boolean" office:boolean-value="false"'), 'FALSE'],
    [text('a<text:s text:c="2"/><text:span>b</text:span></text:p><text:p>c'), 'a  b\nc'],
    [text('a').replace('<text:p>', '<office:annotation><text:p>note</text:p></office:annotation>$&'), 'a'],
  ])('%#', async (cell, value) => expect((await read(ods(row(cell)))).rows).toEqual([[value]]));

  it('repeats filled rows, passes over empty ones, and refuses too many at once', async () => {
    const empty = row('<table:table-cell table:number-columns-repeated="16384"/>', 1_000_000);
    expect((await read(ods(row(text('a'), 2), empty))).rows).toEqual([['a'], ['a']]);
    await expect(read(ods(row(text('a'), 2e9)))).rejects.toThrow('more than 10,000,000 filled cells');
  });

  it('refuses a password and a formula with no result', async () => {
    const locked = zip({ 'content.xml': 'x', 'META-INF/manifest.xml': '<m><manifest:encryption-data/></m>' });
    await expect(read(locked)).rejects.toThrow('has a password');
    await expect(read(ods(row('<table:table-cell table:formula="of:=1+1"/>')))).rejects.toThrow('cell A2: its formula');
  });
});

it('places the cells of an XML Spreadsheet by their indexes and spans', async () => {
  const cell = (type, text, more = '') => `<ss:Cell ${more}><ss:Data ss:Type="${type}">${text}</ss:Data></ss:Cell>`;
  const xml = `<?xml version="1.0" encoding="windows-1251"?><ss:Workbook><ss:Worksheet ss:Name="A"><ss:Table>
    <ss:Row>${['a', 'b', 'c'].map((name) => cell('String', name)).join('')}</ss:Row>
    <ss:Row>${cell('String', '<B>Щ</B>и', 'ss:MergeAcross="1"')}${cell('DateTime', '1899-12-31T18:00:00.000')}</ss:Row>
    <ss:Row>${cell('Number', '1.50')}${cell('DateTime', '2026-03-14T00:00:00.000', 'ss:Index="3"')}</ss:Row>
    </ss:Table></ss:Worksheet></ss:Workbook>`;
  expect((await read(iconv.encode(xml, 'windows-1251'))).rows).toEqual([
    ['Щи', null, '18:00:00'],
    ['1.5', null, '2026-03-14'],
  ]);
  await expect(read('<?xml version="1.0"?><orders/>')).rejects.toThrow('is XML, but not a spreadsheet');
});

describe('a web page', () => {
  const PAGE = '<table><tr><th>id<th>name<tr><td>1<td>Zoë &amp; co<tr><td>2<td>&nbsp;</table>';
  const ROWS = [
    ['1', 'Zoë & co'],
    ['2', null],
  ];

  it.each([
    ['a fragment', `<div>${PAGE}</div>`],
    ['with styles and scripts', `<style>td{}</style><script>"<table>"</script>${PAGE}`],
    ['in UTF-16', iconv.encode(`<html>${PAGE}`, 'utf-16')],
    ['in Windows-1252', iconv.encode(`<meta charset="utf-8">${PAGE}`, 'windows-1252')],
    ['inside a table for layout', `<table><tr><td>${PAGE}</td></tr></table>`],
    ['with spaced-out cells', PAGE.replace('Zoë ', '\n  <b>Zoë</b>\n  ')],
    [
      'in a web archive',
      `MIME-Version: 1.0\nContent-Type: multipart/related; boundary="B"\n\n--B\nContent-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n${PAGE.replace('ë', '=C3=\n=AB')}\n--B--`,
    ],
  ])('%s', async (_, page) => expect(await read(page)).toMatchObject({ names: ['id', 'name'], rows: ROWS }));

  it('has merged headings, a footer written first, and numbers beside what is shown', async () => {
    const { names, rows, leftOut } = await read(`<h1>Sales by quarter</h1><table>
      <thead><tr><th rowspan=2>id<th colspan=2>Q1<th colspan=2>Q2<tr><th>In<th>Out<th>In<th>Out</thead>
      <tfoot><tr><td>Total<td>3.126<td>4<td>6<td>8</tfoot>
      <tbody><tr><td>a<td x:num="2.126">2.13<td>2<td>3<td>4<tr><td>b<td>1<td>2<td>3<td>4</table>`);
    expect(names).toEqual(['id', 'Q1 In', 'Q1 Out', 'Q2 In', 'Q2 Out']);
    expect(rows.map((cells) => cells[1])).toEqual(['2.126', '1']);
    expect(leftOut().map(({ kind }) => kind)).toEqual(['prose', 'control-total']);
  });

  it.each([
    ['1.23457E+12', 1234567890123, '1234567890123'],
    ['3.8E+04', 38001, '38001'],
    ['#####', 123456.7, '123456.7'],
    ['&nbsp;-&nbsp;', 0.4, '0.4'],
    ['&nbsp;$1,234.57 ', 1234.567, '$1234.567'],
    ['$46,126.00', 46126, '$46126'],
    ['(€5.25)', -5.25, '€-5.25'],
    ['1.234 EUR', 1234.4, 'EUR 1234.4'],
    ['5.25 CR', -5.254, '5.254 CR'],
    ['1,235', 1234567, '1234567'],
    ['5.25', -5.25, '-5.25'],
    ['12%', 0.1234, '0.1234'],
    ['1 1/2', 1.52, '1.52'],
    ['00123', 123, '00123'],
    ['INV-00123', 123, 'INV-00123'],
    ['01 23 45 67 89', 123456789, '01 23 45 67 89'],
    ['45.23', 45230, '45230'],
    ['15-Mar', 46096, '2026-03-15'],
    ['30-Mar', 46111, '2026-03-30'],
    ['012-34-5678', 12345678, '012-34-5678'],
    ['03/04/2026', 46115.5, '2026-04-03 12:00:00'],
    ['Apr-26', 46115, '2026-04-03'],
    ['03.04.26', 44653, '2026-04-03'],
    ['20260403', 46115, '2026-04-03'],
    ['2:30 PM', 0.604166666666667, '14:30:00'],
    ['25:00', 1.0416666666666667, '25:00:00'],
  ])('reads a cell that shows %s and stores %d', async (shown, stored, value) => {
    const { rows } = await read(`<table><tr><td>id<td>n<tr><td>a<td x:num="${stored}">${shown}</table>`);
    expect(rows).toEqual([['a', value]]);
  });

  it('compares its text to every digit, and each of its tables', async () => {
    const page = (first, second) =>
      [first, second].map((text) => `<table><tr><td>id<td>n<tr><td>1<td>${text}</table>`).join('');
    const run = await compare(write('m.xls', page(5, '0.30000000000000004')), write('c.xls', page(5, '0.3')));
    expect(run.tests.map(({ status }) => status)).toEqual(['passed', 'failed']);
  });

  it('is refused if it is cut short or has no table', async () => {
    await expect(read(PAGE.replace('</table>', ''))).rejects.toThrow('ends inside a table');
    await expect(read('<html><p>Please log in')).rejects.toThrow('no table');
  });

  it('is not a file of delimited text whose cells hold markup', async () => {
    expect((await files.read('posts.csv', '<p>a</p>,1\n<table>,2\n', { header: false })).rows).toHaveLength(2);
  });
});
