import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workbook } from '../support/workbook.ts';
import { workspace } from '../support/workspace.ts';

const BOOKINGS = 'id,account,net\n1,Rent,5.00\n2,Fees,6.00\n3,Tax,7.00\n';
const twoTables = (amount) => `ref,amount\nC1,500.00\nC2,${amount}\nC3,-30.00\n\n${BOOKINGS}`;

function setUp(master, compared) {
  const space = workspace();
  const files = [space.file('master.csv', master), space.file('compared.csv', compared)];
  return { ...space, files, compare: (...args) => space.tieout('compare', ...files, ...args) };
}

/** The options that the text names after some words. */
const optionsAfter = (words, out) => new RegExp(`${words}.*?: (.*)`).exec(out)[1].split(' ');

test('a warning comes with its cells, and with options that do what they say', async () => {
  const { compare } = setUp(twoTables('-120.00'), twoTables('-999.00'));
  const { status, out } = await compare();
  expect(status).toBe(3);
  expect(out).toContain('  Left out:\n    Warning: Both sides, lines 1–4: not checked');
  expect(out).toContain('      master: master.csv, lines 1–4\n        | ref | amount  |\n');
  expect(out).toContain('        | C2  | -999.00 |\n');

  const compared = await compare('--key', 'ref', ...optionsAfter('To compare it', out));
  expect([compared.status, compared.out]).toEqual([1, expect.stringContaining('amount: -120.00 → -999.00')]);
  const leftOut = await compare(...optionsAfter('To leave it out', out));
  expect([leftOut.status, leftOut.out]).toEqual([0, expect.stringContaining('(on purpose)')]);
});

test('a part of one file gets that file’s options, which add to those for both', async () => {
  const { compare } = setUp(`Currency,USD\n\n${BOOKINGS}`, `Currency,EUR\n\n${BOOKINGS}Total,,25.00\n`);
  const { out } = await compare('--leave-out', 'titles');
  expect(optionsAfter('To compare it', out)).toEqual(['--compared-keep-all-rows']);
  expect(optionsAfter('To leave it out', out)).toEqual(['--compared-leave-out', 'total']);
  const { json } = await compare('--leave-out', 'titles', '--compared-leave-out', 'total', '--json');
  expect(json.tests[0].leftOut.map(({ onPurpose }) => onPurpose)).toEqual([true, true, true]);
  expect(json.status).toBe('passed');
});

test('a control total says that it agrees, and a test that left nothing out has an empty list', async () => {
  const { out } = await setUp(`${BOOKINGS}Total,,18.00\n`, BOOKINGS).compare();
  expect(out).toMatch(/Left out:\n {4}master\.csv, .*a control total, which agrees/);
  const plain = setUp(BOOKINGS, BOOKINGS);
  expect((await plain.compare('--json')).json.tests[0].leftOut).toEqual([]);
  expect((await plain.compare()).out).not.toContain('Left out');
});

test('a project’s pair lists it once for all its tests, and names settings in place of options', async () => {
  const { tieout, file, project } = workspace();
  const side = (name, amount) => ({ file: file(name, twoTables(amount)) });
  const tests = [{ type: 'compare' }, { type: 'not-null', column: 'net' }];
  const definition = project({}, { master: side('a.csv', '1.00'), compared: side('b.csv', '2.00'), tests });
  const { out } = await tieout('run', file('books.tieout.json', definition));
  expect(out.match(/Left out:/g)).toHaveLength(1);
  expect(out).toContain('To leave it out on purpose: {"leaveOut":["titles"]} in both datasets');
});

test('cells and names stay text in the terminal, in a command and in the report', async () => {
  const { tieout, file, path } = workspace();
  const sheets = {
    Books: [
      ['id', 'net'],
      [1, 5],
      [2, 6],
    ],
  };
  const extra = {
    "It's $(here)": [
      ['note', 'net'],
      ['<script>', 1],
      ['\u202e', 2],
    ],
  };
  const files = [file('a.xlsx', await workbook({ ...sheets, ...extra })), file('b.xlsx', await workbook(sheets))];
  const { out } = await tieout('compare', ...files, '--report', 'report.html');
  expect(out).toContain('| \\u202e ');
  expect(out).toContain(`--master-leave-out 'sheet:It'\\''s $(here)'`);
  const report = readFileSync(path('report.html'), 'utf8');
  expect(report).toContain('<h4>Left out of the sources</h4>');
  expect(report).toContain('&#60;script&#62;');
  expect(report).not.toContain('<script');
});

test('cells that are equal but written differently are counted', async () => {
  const { status, out } = await setUp('id,rate\n1,1.10\n', 'id,rate\n1,1.1\n').compare();
  expect([status, out]).toEqual([
    0,
    expect.stringContaining('rate: 1 cell is equal but written differently, such as 1.10 and 1.1'),
  ]);
});
