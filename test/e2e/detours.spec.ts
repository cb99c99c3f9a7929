// Where an analyst ends up off the usual path, and the way back.
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './app.ts';
import { button, csv, dropBoth, expectVerdict, sidebar, step } from './steps.ts';

const PAIR = 'master vs compared';

test('a run with data missing leads to where it is chosen', async ({ app }) => {
  const { page } = app;
  await button(page, /^From a database/).click();
  await step(page, 'Tests');
  await button(page, 'Run').click();
  await expect(page.getByText('Choose the data to compare first.')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Master' })).toBeVisible();
  await button(sidebar(page), 'History').click();
  await expect(page.getByText('No runs yet')).toBeVisible();

  await page.keyboard.press('ControlOrMeta+n');
  await app.drop(page.getByRole('region', { name: 'Master' }), app.file('master.csv', csv('id', ['1'])));
  await button(page, 'Run').click();
  await expect(page.getByRole('alert').getByRole('button')).toHaveText(['Open Datasets', 'Try again']);
});

test('a moved file is located from its error, and only totals that agree are shown as tying out', async ({ app }) => {
  const { page } = app;
  await dropBoth(app, csv('id,net', ['1,5', '2,6']), csv('id,net', ['1,5', '2,6']));
  await button(page, 'Compare').click();
  await expectVerdict(page, PAIR, 'Passed');

  const moved = app.file('archive/compared.csv', '');
  renameSync(join(app.folder, 'compared.csv'), moved);
  await button(page, 'Run').click();
  await button(page, 'Locate the file…').click();
  await app.answerDialog(moved);
  await button(page, 'Locate compared.csv').click();
  await expect(page.getByText('Every file is in place.')).toBeVisible();
  await button(page, 'Done').click();
  await expectVerdict(page, PAIR, 'Passed');
  const totals = page.getByRole('tab', { name: 'Totals' });
  await totals.click();
  await expect(page.locator('.notice[data-tone=passed]')).toHaveText('The totals tie out to the last digit.');

  app.file('archive/compared.csv', csv('id,net', ['3,5']));
  await button(page, 'Run').click();
  await expectVerdict(page, PAIR, 'Failed');
  await page.getByRole('tab', { name: 'Causes' }).click();
  await expect(page.getByText('No key is on both sides, so no cell was compared.')).toBeVisible();
  await totals.click();
  await expect(page.locator('.notice[data-tone=neutral]')).toContainText('The steps explain the difference');
});

test('long notes of several lines keep their rows level, and show where they differ', async ({ app }) => {
  const { page } = app;
  const notes = (day) => csv('id,note', [`1,"Called twice\nLeft a message\nWill pay the balance on ${day}"`, '2,Paid']);
  await dropBoth(app, notes('Monday'), notes('Friday'));
  await button(page, 'Compare').click();
  const cell = page.getByRole('gridcell', { name: /Fri ?day/ });
  await expect(cell).toHaveText('… pay the balance on Friday');
  await expect(cell.locator('mark')).toBeInViewport({ ratio: 1 });

  await step(page, 'Mapping');
  const heightOf = async (name) => (await page.getByRole('row', { name }).boundingBox()).height;
  expect(await heightOf(/^Select note/)).toBe(await heightOf(/^Select id/));
});

test('the profile names the commonest value of each side, and the smallest window overlaps nothing', async ({
  app,
}) => {
  const { page } = app;
  await dropBoth(app, csv('state', ['Open', 'Open', 'Open', 'Open']), csv('state', ['Open', 'Paid', 'Paid', 'Due']));
  await button(page, 'Preview first').click();
  await step(page, 'Tests');
  await page.getByRole('radio', { name: 'Profile' }).click();
  await expect(page.getByText(/^Commonest/)).toHaveText(['Commonest: Open', 'Commonest: Paid']);

  await app.resize(960, 600);
  await page.waitForFunction(() => window.innerWidth === 960);
  const [redo, save] = await Promise.all(['Redo', 'Save'].map((name) => button(page, name).boundingBox()));
  expect(redo.x + redo.width).toBeLessThanOrEqual(save.x);
  await expect(button(page, 'Run')).toBeInViewport({ ratio: 1 });
});

test('the generated set fails a missing column once, and says that its values are not tested', async ({ app }) => {
  const { page } = app;
  await dropBoth(app, csv('id,net,region', ['1,5,North', '2,6,South']), csv('id,net', ['1,5', '2,6']));
  await button(page, 'Preview first').click();
  await step(page, 'Tests');
  await button(page, 'Generate Table Comparison').click();
  await expect(page.getByText(/on the compared side: region\. Once that is mended, generate again/)).toBeVisible();
  await button(page.getByRole('banner'), 'Run').click();
  await expectVerdict(page, PAIR, 'Failed');
  await step(page, 'Tests');
  await page.getByLabel('Find a test or a column').fill('region');
  await expect(page.locator('tbody tr')).toHaveText([/Match Column Type.*Failed/]);
});

test('a column of codes is added up only when asked', async ({ app }) => {
  const { page } = app;
  await dropBoth(app, csv('id,account_no', ['1,4000', '2,4000']), csv('id,account_no', ['1,4000', '2,4100']));
  await button(page, 'Compare').click();
  await page.getByRole('tab', { name: 'Totals' }).click();
  await button(page, 'Add them up anyway').click();
  await expect(page.getByLabel('Column to add up')).toHaveText('account_no (codes)');
  await expect(page.getByText('8,100')).toBeVisible();
});

test('two lists with no header are asked about, and their first values are then compared', async ({ app }) => {
  const { page } = app;
  await dropBoth(app, csv('INV-001', ['INV-002', 'INV-003']), csv('INV-017', ['INV-002', 'INV-003']));
  await button(page, 'Compare').click();
  await expect(page.getByRole('alert')).toContainText('looks like data');
  await app.screenshot('no-header');
  await button(page, 'There is no header').click();
  await expectVerdict(page, PAIR, 'Failed');
  await expect(page.getByRole('gridcell', { name: 'INV-017' })).toBeVisible();
});

test('two single columns that are named like values can be paired', async ({ app }) => {
  const { page } = app;
  await dropBoth(app, csv('2025', ['5', '6']), csv('2026', ['5', '6']));
  await button(page, 'Compare').click();
  await expectVerdict(page, PAIR, 'Error');
  await step(page, 'Mapping');
  await expect(button(page, 'There is no header')).toHaveCount(1);
  await app.screenshot('names-like-values');
  await button(page, 'They are column names').click();
  await expect(page.getByRole('alert')).toBeHidden();
  await button(page.getByRole('banner'), 'Run').click();
  await expectVerdict(page, PAIR, 'Passed');
});

test('the result says what stood above the compared rows', async ({ app }) => {
  const { page } = app;
  await dropBoth(app, csv('Ledger at month end\n\nid,net', ['1,5', '2,6']), csv('id,net', ['1,5', '2,6']));
  await button(page, 'Compare').click();
  await expectVerdict(page, PAIR, 'Passed');
  await page.getByText('Left out: titles or notes').click();
  await expect(page.getByText('master.csv, line 1: text above the table')).toBeVisible();
  await app.screenshot('titles-above');
});
