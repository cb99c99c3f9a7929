// How far a file is read that replaces another.
import { expect, test } from 'vitest';
import { parseRange } from '../../../core/formats/excel/range.ts';
import { readToItsEnd } from '../../../core/project/next-file.ts';
import { replaceWorkbook } from '../../../core/project/sheets.ts';
import { relink } from '../../../core/store/relink.ts';
import { withFile } from '../../../renderer/datasets/edit.ts';

const march = { file: 'march.xlsx', headerRow: 3, lastRow: 40, range: 'B3:F200' };
const april = { file: 'april.xlsx', headerRow: 3, range: 'B3:F' };

test.each(['B3:F200', '$B$3:$F$200', 'b3 : f 200', '3:200', '$3:$200', 'B3:200', 'B3:F', 'B:F', 'B3'])(
  'the range %s loses its last row and no other edge',
  (range) => {
    const dataset = { range };
    readToItsEnd(dataset);
    expect(parseRange(dataset.range, '')).toEqual({ ...parseRange(range, ''), bottom: Infinity });
  },
);

test('another file keeps the settings, but not the row at which the earlier one ended', () => {
  expect(withFile(march, 'april.xlsx')).toStrictEqual(april);
  expect(withFile(march, 'march.xlsx')).toStrictEqual(march);
});

test.each([march, april])('the other sheets of a whole workbook follow it to $file', (expected) => {
  const sheet = (dataset) => ({ ...dataset, sheet: 'Rates', wholeWorkbook: true });
  const project = { pairs: [{ master: sheet(march), compared: sheet(march) }] };
  replaceWorkbook(project, 'master', sheet(march), sheet(expected));
  expect(project.pairs).toStrictEqual([{ master: sheet(expected), compared: sheet(march) }]);
});

test.each([march, april])('a file that is relinked to $file keeps its last row only under its own name', (expected) => {
  const projectOf = (dataset) => ({
    format: 1,
    name: 'Books',
    datasets: { Ledger: dataset },
    pairs: [{ name: 'Bank', master: 'Ledger', compared: dataset, tests: [] }],
  });
  const file = `/new/${expected.file}`;
  expect(relink(projectOf(march), '/nowhere', march.file, file)).toEqual(projectOf({ ...expected, file }));
});

test('a dataset that read the chosen file before it was chosen keeps its last row', () => {
  const compared = { ...march, file: '/new/april.xlsx' };
  const project = { format: 1, name: 'Books', pairs: [{ name: 'Bank', master: march, compared, tests: [] }] };
  const [pair] = relink(project, '/nowhere', march.file, compared.file).pairs;
  expect([pair.master.range, pair.compared.range, march.range]).toEqual(['B3:F', 'B3:F200', 'B3:F200']);
});
