import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bridgeLines, bridgeNote } from '../../../core/results/explain/wording.ts';
import { workbench } from '../../support/results.ts';

const threshold = { rule: 'center-is-good-with-alert', bounds: ['-1', '-0.01', '0.01', '1'] };
const options = { test: { fields: { amount: { threshold } } } };
const huge = `1${'0'.repeat(45)}`;
const master = [
  [1, `${huge}.5`],
  [2, '1,000.00'],
  [3, '(20.25)'],
  [4, '0.1'],
  [5, '7'],
  [6, 'n/a'],
  [7, '3'],
];
const compared = [
  [1, `${huge}.500000000000000000000000000001`],
  [2, '1000'],
  [3, '20.25'],
  [4, '0.3'],
  [6, '2'],
  [7, null],
  [8, '-0.05'],
];
const steps = [
  { status: 'only-master', rows: 1, amount: '-7' },
  { status: 'only-compared', rows: 1, amount: '-0.05' },
  { status: 'failed', rows: 3, amount: '39.5' },
  { status: 'warned', rows: 1, amount: '0.2' },
  { status: 'tolerated', rows: 1, amount: '0.000000000000000000000000000001' },
];

test('the bridge ties out to the last digit, at any length', async () => {
  const named = (rows) => rows.map((row) => [...row, 'text']);
  const result = await workbench().compare(['id', 'amount', 'memo'], named(master), named(compared), options);
  expect(await result.ask('bridgeColumns')).toEqual({ amounts: [1], codes: [] });
  const bridge = await result.ask('bridge', { column: 1 });
  expect(bridge).toMatchObject({ steps, remainder: '0' });
  expect(bridge.totals).toEqual({
    master: { sum: `${BigInt(huge) + 990n}.35`, numbers: 6, others: 1 },
    compared: { sum: `${BigInt(huge) + 1023n}.000000000000000000000000000001`, numbers: 6, others: 0 },
  });
  expect(bridgeLines(bridge)[3].shown).toBe(`+39.5${'0'.repeat(29)}`);
  expect(bridgeNote(bridge)).toMatch(/^The steps explain the difference/);
  const { compared: total } = bridge.totals;
  expect(bridgeNote({ ...bridge, totals: { master: total, compared: total } })).toMatch(/^The totals tie out/);
});

test('where equal rows are not kept, their totals are, and the sources are not needed again', async () => {
  const equal = Array.from({ length: 200_000 }, (_, i) => [i + 10, '0.01']);
  const bench = workbench();
  const result = await bench.compare(['id', 'amount'], [...master, ...equal], [...compared, ...equal], options);
  expect((await result.result()).layout.records.equal).toBeLessThan(10);
  for (const file of ['master.csv', 'compared.csv']) rmSync(join(bench.folder, file));
  expect(await result.ask('bridgeColumns')).toEqual({ amounts: [1], codes: [] });
  expect(await result.ask('bridge', { column: 1 })).toMatchObject({
    steps,
    remainder: '0',
    totals: { master: { sum: `${BigInt(huge) + 2990n}.35`, numbers: 200_006 } },
  });
});

test('numbers that name things get no bridge in the report, and amounts do whatever their names', async () => {
  const columns = ['id', 'AccountNo', 'account', 'branch', 'year', 'paid', 'paid_on_account', 'number_of_items'];
  const row = (id, paid) => [id, 4000 + id, 7100, `00${id}`, 2026, paid, '12.50', 3];
  const bench = workbench();
  const result = await bench.compare(columns, [row(1, 5), row(2, 6)], [row(1, 5), row(2, 7)]);
  expect(await result.ask('bridgeColumns')).toEqual({ amounts: [5, 6, 7], codes: [1, 2, 4] });
  const path = join(bench.folder, 'report.html');
  await result.ask('report', { path });
  const report = readFileSync(path, 'utf8');
  expect([...report.matchAll(/Totals bridge: (\w+)/g)].map(([, name]) => name)).toEqual(columns.slice(5));
  expect(report).toContain('Not added up, as they seem to be codes: AccountNo, account and year.');
});
