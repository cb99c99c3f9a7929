import { workbook } from '../support/workbook.ts';
import { expect, test } from './app.ts';
import { button, expectVerdict, sidebar, step } from './steps.ts';

const stock = (bolts) => [
  ['sku', 'item', 'units'],
  ['A1', 'nut', 40],
  ['A2', 'bolt', bolts],
  ['A3', 'washer', 40],
];
const NORTH_AND_SOUTH = { Cover: [['Stock count']], North: stock(7), South: stock(9) };

const rowOf = (page, name) =>
  page
    .getByRole('table', { name: 'Pairs' })
    .getByRole('row')
    .filter({ has: button(page, name) });

test('two dropped workbooks are compared sheet by sheet, and a sheet that comes later is noticed', async ({ app }) => {
  const { page } = app;
  const zone = (name) => page.getByRole('region', { name });
  const counted = { ...NORTH_AND_SOUTH, North: stock(8), West: stock(1) };
  await app.drop(zone('Master'), app.file('books.xlsx', await workbook(NORTH_AND_SOUTH)));
  await app.drop(zone('Compared'), app.file('counted.xlsx', await workbook(counted)));
  await expect(zone('Compared')).toContainText('4 sheets: Cover, North, South, West');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await button(page, 'Compare').click();

  await expectVerdict(page, 'West', 'Warning');
  // With no key, the changed row would count twice: once on each side.
  await expect(rowOf(page, 'North')).toContainText(/Failed.*1 of 3 records failed/);
  await expect(rowOf(page, 'South')).toContainText('Passed');
  await expect(rowOf(page, 'West')).toContainText('Only the compared workbook has the sheet West');
  await expect(button(sidebar(page), 'Cover')).toHaveCount(0);
  await app.screenshot('workbooks-overview');

  const next = { ...counted, East: stock(2) };
  await button(rowOf(page, 'South'), 'South').click();
  await step(page, 'Datasets');
  for (const side of ['Master', 'Compared']) {
    await app.drop(zone(side), app.file(`next-${side}.xlsx`, await workbook(next)));
    await expect(zone(side).getByLabel('File path')).toHaveValue(/next-/);
  }
  await button(sidebar(page), 'Overview').click();
  await button(page, 'Run all').click();
  await expectVerdict(page, 'North', 'Warning');
  await expect(rowOf(page, 'West')).toContainText(/All 3 records passed.*sheet East: not checked/);
});
