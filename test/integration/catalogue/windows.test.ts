import { expect, test } from 'vitest';
import { catalogueBench } from '../../support/catalogue.ts';

const { csvFile, run } = catalogueBench();
const table = (...rows) =>
  csvFile({ columns: { at: '', due: '', x: '' }, rows: rows.map((row) => ['2026-01-05', ...row]) });
const windowed = { type: 'windowed-comparison', timeColumn: 'at', groupBy: ['due'], column: 'x' };
const master = table(['2026-02-01', 1], ['2026-01-02', 2], ['2026-01-31', 3]);
const dayFirst = table(['01/02/2026', 1], ['02/01/2026', 2], ['31/01/2026', 3]);

test.for([
  ['passed', table(['02/01/2026', 1], ['01/02/2026', 2], ['01/31/2026', 3])],
  ['failed', table(['02/01/2026', 2], ['01/02/2026', 1], ['01/31/2026', 3])],
  ['passed', table(['2026-02-01', '$1'], ['2026-01-02', '$2'], ['2026-01-31', '$3'])],
])('a third dataset is read in its own way, and has %s', async ([status, dataset]) => {
  const [result] = await run({ master, compared: dayFirst, tests: [{ ...windowed, dataset }] });
  expect(result).toMatchObject({ status, rows: { onlyInMaster: 0, onlyInCompared: 0 } });
});

test('a third dataset has its own decimal mark', async () => {
  const points = table(['1.5', 1], ['2.25', 2]);
  const dataset = { ...table(['1,5', 1], ['2,25', 2]), decimalMark: ',' };
  const columns = [{ master: 'due', type: 'number' }];
  const [result] = await run({ master: points, compared: points, columns, tests: [{ ...windowed, dataset }] });
  expect(result.status, result.reason).toBe('passed');
});

test("a timestamp that an aggregate gives is not moved by its dataset's zone again", async () => {
  const compared = { ...table(['2026-01-05 13:00:00', 1]), zone: 'Europe/Paris' };
  const tests = [{ type: 'compare-aggregated', aggregates: [{ expression: 'max(due)' }] }];
  const [result] = await run({ master: table(['2026-01-05 12:00:00', 1]), compared, tests });
  expect(result.status, result.reason).toBe('passed');
});
