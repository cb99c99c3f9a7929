import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { sql } from '../../../core/base/sql.ts';
import { withCsvLine } from '../../../core/results/export/csv-line.ts';
import { asSpreadsheetText } from '../../../core/results/export/spreadsheet-text.ts';

const PIECES = [...'a1-+=@ ,;."\r\n\t\0$(#>＋＝é😀', '-1', '12', 'e5', '%'];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 3 }).map((some) => some.join(''));
const cell = fc.oneof(text, fc.constantFrom(null, 'plain', '-1.50', '12'));
const rows = await fc.sample(fc.tuple(cell, cell, cell), { seed: 1, numRuns: 5000 });

test.each([1, 1e9])('a line is its cells as a spreadsheet must have them, among %i records', (count) =>
  Session.with({}, async (session) => {
    const records = sql`(select unnest(from_json(${JSON.stringify(rows)}, '[["varchar"]]')) as cells)`;
    const columns = [1, 2, 3].map((i) => ({ role: 'value', value: sql`cells[${i}]` }));
    const lines = await session.arrays(sql`select csv_line from ${withCsvLine(records, columns, count)}`);
    const written = (text) => (text === '' ? '""' : asSpreadsheetText(text ?? '', ','));
    expect(lines.flat()).toEqual(rows.map((row) => row.map(written).join(',')));
  }),
);

test('a formula after a semicolon or a line break stays text where semicolons part the cells', () => {
  expect(asSpreadsheetText('a;=1+1;b', ',')).toBe("a;'=1+1;b");
  expect(asSpreadsheetText('a\n"@b', ',')).toBe(`"a\n""'@b"`);
  expect(asSpreadsheetText('a; b;c', ',')).toBe('a; b;c');
  expect(asSpreadsheetText('a;=1', '\t')).toBe('a;=1');
});
