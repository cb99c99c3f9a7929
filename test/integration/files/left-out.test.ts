import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { saveSnapshot } from '../../../core/datasets/save-snapshot.ts';
import { nameInPlace } from '../../../core/sources/left-out.ts';
import { comparingBench } from '../../support/comparing.ts';
import { workbook } from '../../support/workbook.ts';

const bench = comparingBench();
const compare = bench.compareContents;

const HEADER = 'code,payee,posted,net\n';
const RECORDS = 'K1,Oak,2026-04-13,12.25\nK2,Yew,2026-04-14,100.00\nK3,Elm,2026-04-15,-2.05\n';
const TABLE = HEADER + RECORDS;

const cellsOf = (text) =>
  text
    .split('\n')
    .map((line) => line.split(',').map((cell) => (/^-?[\d.]+$/.test(cell) ? Number(cell) : cell || null)));
const padded = (text) => text.replace(/^.*$/gm, (line) => line + ','.repeat(Math.max(4 - line.split(',').length, 0)));
const FORMS = {
  text: (text) => text,
  'padded, gzipped text with CRLF': (text) => gzipSync(padded(text).replaceAll('\n', '\r\n')),
  'a sheet': (text) => workbook({ Data: cellsOf(text) }),
};
const kinds = ({ leftOut }) => leftOut.map(({ kind }) => kind);

describe.each(Object.entries(FORMS))('in %s', (_, form) => {
  const statusOf = async (master, compared, options) => (await compare(form(master), form(compared), options)).status;
  const above = (master, compared, options) => statusOf(master + TABLE, compared + TABLE, options);

  it.each([
    ['Supplier ledger\n\n', 'Creditors\n\n'],
    ['Supplier ledger\n', 'Creditors\n'],
    ['Supplier ledger\nHarbour Ltd\n', ''],
    ['Currency,USD\nOpening balance,10.00\nClosing balance,20.00\n\n', ''],
    ['Currency,USD\n\n', 'Currency,USD\nBranch,York\n\n'],
    ['Exported on,2026-05-01 08:00\n\n', 'Exported on,2026-05-02 09:30\n\n'],
    ['Ledger\nPrinted: 1 May 2026\n', 'Ledger\nPrinted: 2 May 2026\n'],
    ['Opening balance,1000.00\n\n', 'Opening balance,1000\n\n'],
    ['Limit,$5\n\n', 'Limit,USD 5\n\n'],
    ['Ledger,Printed 2026-05-01 08:00 by ann\n\n', 'Ledger,Printed 2026-05-02 09:30 by bob\n\n'],
    ['Erstellt am: 01.05.2026 um 08:00 Uhr\n\n', 'Erstellt am: 02.05.2026 um 09:30 Uhr\n\n'],
    ['Run date,2026-05-01\nRun time,08:00\n\n', 'Run date,2026-05-02\nRun time,09:30\n\n'],
    ['Run: 01/05/2026 08:00\n\n', 'Run: 02/05/2026 09:30\n\n'],
    ['Exported from Harbour ERP: 1 May 2026\n\n', 'Exported from Harbour ERP: 2 May 2026\n\n'],
    ['Accounts for 2025\n\n', 'Accounts for 2026\n\n'],
  ])('passes %j against %j above the table', async (master, compared) => {
    expect(await above(master, compared)).toBe('passed');
  });

  it.each([
    ['Currency,USD\n\n', 'Currency,GBP\n\n'],
    ['Currency: USD\n\n', 'Currency: GBP\n\n'],
    ['Currency - USD\n\n', 'Currency - GBP\n\n'],
    ['Currency,USD\n\n', 'Currency\n\n'],
    ['Brought forward 10.00\n\n', 'Brought forward 11.00\n\n'],
    ['Limit,$5\n\n', 'Limit,€5\n\n'],
    ['Limit,$5\n\n', 'Limit,EUR 5\n\n'],
    ['Export value,100\n\n', 'Export value,101\n\n'],
    ['sort,name\nA,Alder\nB,Birch\n\n', 'sort,name\nA,Alder\nX,Birch\n\n'],
    ['region,sales\nNorth,5\nSouth,6\n\n', ''],
    ['Ann\nBob\n', 'Ann\nRob\n'],
    ['Ann,5\nBob,6\n', 'Cy,5\nDi,6\n'],
    ['Currency,Rate\nUSD,1.1\nGBP,0.8\n\n', ''],
    ['Cash,100\nStock,50\n\n', 'Cash,100\n\n'],
    ['Amounts in USD\n\n', 'Amounts in GBP\n\n'],
    ['Account 40117\n\n', 'Account 40118\n\n'],
    ['Balance at 31/03/2026,5\n\n', 'Balance at 30/04/2026,5\n\n'],
    ['General ledger period,2026-03-31\n\n', 'General ledger period,2026-04-30\n\n'],
    ['Export period,2026-03-01 to 2026-03-31\n\n', 'Export period,2026-04-01 to 2026-04-30\n\n'],
    ['Payroll run date,2026-03-31\n\n', 'Payroll run date,2026-04-30\n\n'],
    ['Printed: 2026-05-01 Currency: USD\n\n', 'Printed: 2026-05-01 Currency: GBP\n\n'],
  ])('warns of %j against %j above the table, until that is left out on purpose', async (master, compared) => {
    expect(await above(master, compared)).toBe('warning');
    expect(await above(master, compared, { leaveOut: ['titles'] })).toBe('passed');
  });

  it.each([
    'Total,,,110.20',
    ',,,110.20',
    'Grand total,3 rows,,110.20',
    ',,,\nTOTAL:,,,110.2\n\nAll amounts are before tax',
    'Total,,,110.20\nEnd of report,,,',
    'Total,,,110.20000000000002',
  ])('takes %j for a control total', async (total) => {
    const result = await compare(form(`${TABLE}${total}\n`), form(TABLE));
    expect(result).toMatchObject({ status: 'passed', rows: { master: 3 } });
    expect(result.leftOut[0]).toMatchObject({ kind: 'control-total', side: 'master' });
  });

  it('checks a closing balance, an average and subtotals as what they are', async () => {
    const rows = 'item,net,balance,rate\nOak,5,105,1\nYew,7,112,2\nSubtotal,12,,\nElm,1,113,2\n';
    expect(kinds(await compare(form(`${rows}Total,13,113,1.67\n`), form(rows)))).toEqual(['control-total']);
    expect(kinds(await compare(form(`${rows}Total,13,114,1.67\n`), form(rows)))).toEqual(['wrong-total']);
  });

  it.each([
    ['item,net,fee\nOak,10,0\nYew,25,0\n', 'Total,25,0\n', 'warning'],
    ['item,debit,credit\nOak,10,5\nYew,25,7\n', 'Total,35,7\n', 'warning'],
    ['item,net,fee\nOak,10,0\nYew,25,0\n', ',25,0\n', 'failed'],
    ['item,net\nOak,10\n', 'Total Wine,10\n', 'failed'],
  ])('does not take the copy of a record for a sum in %j and %j', async (rows, last, status) => {
    expect(await statusOf(rows + last, rows)).toBe(status);
  });

  it.each([
    'region,sales,margin\nNorth,100,50%\nSouth,300,20%\nTotal,400,27.5%\n',
    'item,units,price,net\nOak,1,10,10\nYew,3,20,60\nTotal,4,17.5,70\n',
    'item,net\nOak,0.333\nYew,0.668\nTotal,1\n',
    'Oak,5.25\nYew,7\nElm,1\nTotal,13.25\n',
    'name,hours\nAnn,1:30\nBob,2:45\nTotal,4:15\n',
    'item,net\nOak,5\nTotal,5\nYew,7\nTotal,7\n',
  ])('compares as a record the total that cannot be verified in %j', async (text) => {
    expect(await compare(form(text), form(text))).toMatchObject({ status: 'passed', leftOut: [] });
  });

  it('warns of a labelled total that does not add up, even on both sides', async () => {
    const text = `${TABLE}Total,,,110.21\n`;
    const result = await compare(form(text), form(text));
    expect(result).toMatchObject({ status: 'warning', rows: { master: 3 } });
    expect(result.reason).toContain('110.21 for net, but the rows above add up to 110.20, so rows may be missing');
    expect(await statusOf(text, text, { keepAllRows: true })).toBe('passed');
    expect(await statusOf(text, text, { footerRows: 1 })).toBe('passed');
  });

  it.each([',,,110.21', 'K4,Fir,2026-04-16,110.20', 'Total,France,,110.20', 'K4,Total,,110.20'])(
    'keeps %j as a record',
    async (last) => {
      expect((await compare(form(`${TABLE}${last}\n`), form(TABLE))).rows).toMatchObject({ onlyInMaster: 1 });
    },
  );

  it.each([
    ['id,name\n10,Oak\n20,Yew\n', '30,\n'],
    ['name,id\nOak,1\nYew,2\n', ',3\n'],
  ])('takes no id for a sum in %j', async (rows, last) => {
    expect((await compare(form(rows + last), form(rows))).status).toBe('failed');
  });

  it('compares what the labels of two totals say', async () => {
    const total = (label) => `${TABLE}${label},,,110.20\n`;
    expect(await statusOf(total('Total USD'), total('Total EUR'))).toBe('warning');
    expect(await statusOf(total('Total USD'), total('Total'))).toBe('passed');
  });

  it('leaves out repeats of the header, and warns unless both sides have some', async () => {
    const once = await compare(form(TABLE + TABLE), form(TABLE + RECORDS));
    expect(once).toMatchObject({ status: 'warning', rows: { master: 6, passed: 6 } });
    expect(await statusOf(TABLE + TABLE + TABLE, TABLE + RECORDS + TABLE)).toBe('passed');
    expect(await statusOf(TABLE + TABLE, TABLE + RECORDS, { keepAllRows: true })).toBe('failed');
  });

  it('counts the repeats of a first row that may be a record', async () => {
    expect(await statusOf('Ann,York\nAnn,York\nAnn,York\nBob,Bath\n', 'Ann,York\nAnn,York\nBob,Bath\n')).toBe(
      'warning',
    );
  });

  it.each(['K4,Fir,2026-04-16,7.00', 'K4,,,7.00', ',Fir,2026-04-16,TBC'])(
    'warns when the footer setting removes the record %j',
    async (last) => {
      const files = [form(TABLE), form(`${TABLE}${last}\n`)];
      const { status, leftOut } = await compare(...files, { comparedFooterRows: 1 });
      expect([status, leftOut[0].compare.settings]).toEqual(['warning', { footerRows: 0 }]);
      expect((await compare(...files, { comparedFooterRows: 1, leaveOut: [leftOut[0].part] })).status).toBe('passed');
      expect((await compare(...files, { comparedFooterRows: 1, leaveOut: ['footer:0'] })).status).toBe('warning');
    },
  );

  it.each(['End of report', 'Rows,3', 'Total,,,5.00', ',,,5.00'])('only lists the footer %j', async (last) => {
    const result = await compare(form(TABLE), form(`${TABLE}${last}\n`), { comparedFooterRows: 1 });
    expect([result.status, result.leftOut.length]).toEqual(['passed', 1]);
  });

  it('lists a note below the table', async () => {
    const result = await compare(form(`${TABLE}\nAll amounts are before tax\n`), form(TABLE));
    expect([result.status, kinds(result)]).toEqual(['passed', ['prose']]);
  });

  it('offers settings that compare a first table', async () => {
    const files = ['5', '7'].map((sales) => form(`region,sales\nNorth,${sales}\nSouth,6\n\n${TABLE}`));
    const { leftOut } = await compare(...files);
    const { rows } = await compare(...files, { ...leftOut[0].compare.settings, key: ['region'] });
    expect(rows).toMatchObject({ passed: 1, failed: 1 });
    const inPlace = { leaveOut: [nameInPlace(leftOut[0])] };
    expect((await compare(...files, inPlace)).status).toBe('passed');
    const grown = ['8', '9'].map((sales) => form(`region,sales\nNorth,5\nSouth,6\nWest,${sales}\n\n${TABLE}`));
    expect((await compare(...grown, inPlace)).status).toBe('warning');
  });
});

describe('delimited text', () => {
  it('ends a table at a blank line before rows of another width', async () => {
    const fees = (amount) => `${TABLE}\nFees\nday,fee\n2026-04-30,${amount}\n`;
    expect((await compare(fees(3), fees(3))).status).toBe('passed');
    expect((await compare(fees(3), fees(4))).status).toBe('warning');
    expect((await compare(`${TABLE}\nK9,Oak\n${RECORDS}`, TABLE)).reason).toContain('line 6: 2 fields');
  });

  it.each(['K4,Fir', 'K4,Fir,2026-04-16', 'K4,Fir, Ltd,2026-04-16,5.00', 'Total,99.00'])(
    'does not take %j after a blank line for a label',
    async (last) => {
      expect((await compare(`${TABLE}\n${last}\n`, TABLE)).status).toBe('warning');
    },
  );

  it('finds a repeat of the header after a form feed', async () => {
    expect((await compare(`${TABLE}\f${TABLE}`, TABLE + TABLE)).rows).toMatchObject({ master: 6, passed: 6 });
  });

  it('compares a short list below a table', async () => {
    const list = (names) => `Branch,York\nPeriod,2026-03\nOpening balance,5.00\n\nowner\n${names}\n`;
    expect((await compare(list('Oak\nYew'), list('Oak\nYew'))).status).toBe('passed');
    for (const names of ['Oak', 'Oak\nElm'])
      expect((await compare(list('Oak\nYew'), list(names))).status).toBe('warning');
  });

  it('finds a repeated header and a total far into a large file', async () => {
    const rows = Array.from({ length: 30_000 }, (_, index) => `K${index};Oak;1.000,25\n`);
    const header = 'code;payee;net\n';
    const paged = `${header}${rows.with(25_000, header + rows[25_000]).join('')}Summe;;30.007.500,00\n`;
    for (const [master, compared] of [
      [paged, header + rows.join('')],
      [header + rows.join(''), paged],
    ]) {
      const result = await compare(master, compared, { key: ['code'] });
      expect(result.rows).toMatchObject({ master: 30_000, compared: 30_000, passed: 30_000 });
      expect(kinds(result)).toEqual(['header-repeats', 'control-total']);
    }
  });

  it('prefers the delimiter that explains every line', async () => {
    const text = (amount) => `day,net,unit\n2026-04-13,"${amount}"\t,GBP\n2026-04-14,"1,200.00"\t,GBP\n`;
    expect((await compare(text('-5.00'), text('5.00'), { key: ['day'] })).rows).toMatchObject({ passed: 1, failed: 1 });
  });

  it('reads every member of a gzip file, or refuses it', async () => {
    const [first, second, padding] = [gzipSync(HEADER), gzipSync(RECORDS), Buffer.alloc(64)];
    expect((await compare(Buffer.concat([first, second, padding]), TABLE)).status).toBe('passed');
    expect((await compare(Buffer.concat([first, padding, second]), HEADER)).reason).toContain('more data follows');
  });

  it('keeps in a snapshot what its source left out', async () => {
    const [file, target] = [bench.write('usd.csv', `Currency,USD\n\n${TABLE}`), join(bench.folder, 'usd.parquet')];
    await saveSnapshot({ file }, [], { project: {}, variables: {}, folder: bench.folder }, target, {});
    expect((await bench.compare(target, file)).status).toBe('passed');
    expect((await bench.compare(target, bench.write('gbp.csv', `Currency,GBP\n\n${TABLE}`))).status).toBe('warning');
  });
});

describe('a sheet', () => {
  it('warns of merged headings that differ and are in no name', async () => {
    const rows = (unit) => [
      ['code', unit],
      [null, 'net', 'tax'],
      ['K1', 5, 1],
      ['K2', 7, 2],
    ];
    const [usd, gbp] = ['USD', 'GBP'].map((unit) =>
      workbook({ Data: { rows: rows(unit), merges: ['A1:A2', 'B1:C1'] } }),
    );
    expect([(await compare(usd, usd)).status, (await compare(usd, gbp)).status]).toEqual(['passed', 'warning']);
  });

  it('lists the cells outside its range', async () => {
    const { status, leftOut } = await compare(FORMS['a sheet'](`${TABLE}Checked,,,,by Ann`), TABLE, { range: 'A1:D4' });
    expect([status, leftOut[0].sample]).toEqual(['passed', [['Checked', 'by Ann']]]);
  });
});

describe.each([
  ['text', { lastRow: 4 }],
  ['a sheet', { lastRow: 4 }],
  ['a sheet', { range: 'A1:D4' }],
])('%s with %j', (form, end) => {
  const MORE = 'K4,Fir,2026-04-16,1.00\n';
  async function withBelow(below, settings = {}) {
    const master = { file: bench.write('ledger', await FORMS[form](TABLE + below)), ...end, ...settings };
    const pair = { name: 'Ledger', master, compared: { pasted: TABLE }, tests: [{ type: 'compare' }] };
    const run = await bench.run({ format: 1, name: 'Books', pairs: [pair] });
    return run.tests[0];
  }

  it.each([
    [MORE, 'warning'],
    ['K4,Fir,,1\n', 'warning'],
    [`\n${MORE}`, 'warning'],
    [`Subtotal,,,110.20\n\nApril\n${MORE}`, 'warning'],
    [`\n${HEADER}${MORE}`, 'warning'],
    ['\nK4,Fir,,1.00\n', 'warning'],
    [`\nK4,Fir,none,n/a\n${MORE}`, 'warning'],
    ['Total,,,110.20\n\nPrepared by:,J Smith\n', 'passed'],
    ['', 'passed'],
    ['Total,,,110.20\n', 'passed'],
    ['\nPrepared by,Ann\nAll amounts are net.\n', 'passed'],
    [`\nBudget\nline,owner,due,limit\n${MORE}`, 'passed'],
  ])('and %j below gives %s', async (below, status) => expect((await withBelow(below)).status).toBe(status));

  it('warns again when rows that were left out on purpose grow', async () => {
    const [{ part, compare: reading }] = (await withBelow(MORE)).leftOut;
    const longer = `${MORE}K5,Ash,2026-04-17,2.00\n`;
    expect((await withBelow(MORE, { leaveOut: [part] })).status).toBe('passed');
    expect((await withBelow(longer, { leaveOut: [part] })).status).toBe('warning');
    expect((await withBelow(longer, { leaveOut: ['cut-off'] })).status).toBe('passed');
    expect((await withBelow(MORE, reading.settings)).rows).toMatchObject({ master: 4, onlyInMaster: 1 });
  });
});

it.each(['text', 'a sheet'])('labels of %s that are compared as a pair are not cut off by the table', async (form) => {
  const [usd, eur] = ['USD', 'EUR'].map((currency) => FORMS[form](`Currency,${currency}\n\n${TABLE}`));
  const { leftOut } = await compare(usd, eur);
  expect((await compare(usd, usd, leftOut[0].compare.settings)).status).toBe('passed');
});

describe('JSON', () => {
  const document = (members) => JSON.stringify({ ...members, lines: [{ sku: 'K1', units: 2 }] });

  it.each([
    [{ order: { number: 7 } }, { order: { number: 8 } }, 'warning'],
    [{ payee: 'Oak' }, { payee: null }, 'warning'],
    [{ tags: ['a', 'b'] }, { tags: ['a'] }, 'warning'],
    [{ rates: [[1, 2]] }, {}, 'warning'],
    [{ rates: [[1, 2]] }, { rates: [[1, 2]] }, 'passed'],
    [{ generatedAt: '2026-05-01T08:00:00Z' }, { generatedAt: '2026-05-02T08:00:00Z' }, 'passed'],
    [{ page: 1 }, {}, 'passed'],
    [{ payee: null }, { payee: { name: 'Oak' } }, 'warning'],
    [{ export: { from: '2026-03-01' } }, { export: { from: '2026-04-01' } }, 'warning'],
  ])('gives the members %j against %j the status %s', async (master, compared, status) => {
    const files = [document(master), document(compared)];
    const result = await compare(...files);
    expect(result.status).toBe(status);
    expect((await compare(...files, { records: 'lines' })).status).toBe('passed');
    if (compared.order) expect((await compare(...files, result.leftOut[0].compare.settings)).status).toBe('failed');
  });
});
