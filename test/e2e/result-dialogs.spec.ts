// The dialogs and popovers of results, tests, Overview, History and monitors, by keyboard and with axe.
import { join } from 'node:path';
import { expect, test } from './app.ts';
import { goRoundDialog } from './audit.ts';
import { button, openSample, sidebar, step } from './steps.ts';

test.describe.configure({ timeout: 300_000 });

test("a result's dialogs and its row detail", async ({ app }) => {
  const { page } = app;
  await openSample(page);
  await goRoundDialog(app, button(page, 'Filter'), 'filter');
  await goRoundDialog(app, button(page, 'Accept'), 'accept', { item: 'Accept every row in view…' });

  const cell = page.getByRole('gridcell', { name: /^INV-/ }).first();
  const detail = page.getByRole('region', { name: 'Row detail' });
  await cell.click();
  await page.keyboard.press('Enter');
  await expect(detail).toContainText('INV-');
  await page.keyboard.press('Escape');
  await expect(detail).toBeHidden();
  await page.keyboard.press('Enter');
  await button(page, 'Close the row').press('Enter');
  await expect(cell).toBeFocused();

  await goRoundDialog(app, button(page, 'Sign off'), 'sign-off');
  await button(page, 'Sign off').press('Enter');
  await page.getByLabel('Your name').fill('Ada');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Signed by Ada')).toBeFocused();
  await goRoundDialog(app, button(page, 'Signed by Ada'), 'signature');
});

test('the dialogs of tests', async ({ app }) => {
  const { page } = app;
  await openSample(page);
  await step(page, 'Tests');
  const add = button(page.getByRole('main'), 'Add test');
  await goRoundDialog(app, add, 'test-picker');
  for (const name of ['Compare Aggregated', 'Two-Table Time Difference', 'Metric']) {
    await goRoundDialog(app, add, `test-${name.toLowerCase().replaceAll(' ', '-')}`, {
      async prepare(dialog) {
        await page.keyboard.type(name);
        await page.keyboard.press('Enter');
        await expect(dialog.getByRole('heading', { name })).toBeVisible();
        await expect(dialog.locator(':focus')).toBeVisible();
      },
    });
  }
  await goRoundDialog(app, button(page, 'More for Compare rows'), 'test-delete', { item: 'Delete…' });
});

test('the dialogs of Overview and History', async ({ app }) => {
  const { page } = app;
  await openSample(page);
  await button(sidebar(page), 'Overview').click();
  await goRoundDialog(app, button(page, 'Settings for all…'), 'common-settings');
  await goRoundDialog(app, button(page, 'Schedule…'), 'schedule');
  await goRoundDialog(app, button(page, 'Add'), 'many-tables', {
    item: 'Pair two folders or schemas…',
    async prepare(dialog) {
      app.file('old/orders.csv', 'id\n1\n');
      app.file('old/items.csv', 'id\n1\n');
      app.file('new/orders.csv', 'id\n1\n');
      for (const folder of ['old', 'new']) {
        await app.answerDialog(join(app.folder, folder));
        await button(dialog, 'Choose a folder…').first().press('Enter');
        await expect(button(dialog, new RegExp(`${folder}$`))).toBeVisible();
      }
      await dialog.getByText('Settings for all:').press('Enter');
    },
  });

  await button(sidebar(page), 'History').click();
  await goRoundDialog(app, button(page, 'Prune…'), 'prune');
  await goRoundDialog(app, button(page, /^Actions for the run/).first(), 'definition', { item: 'Definition…' });
});

test('the dialogs of monitors', async ({ app }) => {
  const { page } = app;
  await openSample(page);
  await button(sidebar(page), 'Monitors').click();
  await button(page, 'Monitor tables…').press('Enter');
  await page.getByLabel('Folder path').fill(join(app.home, 'sample', 'legacy'));
  await expect(page.getByRole('dialog')).toContainText('invoices.csv');
  await page.keyboard.press('Enter');
  await expect(button(page, 'invoices.csv')).toBeVisible();
  await goRoundDialog(app, button(page, 'Settings of legacy'), 'monitor-group', {
    async prepare(dialog) {
      await dialog.getByLabel('Holiday', { exact: true }).fill('2027-12-24');
      await page.keyboard.press('Enter');
      await expect(button(dialog, 'Remove 2027-12-24')).toBeVisible();
    },
  });

  await button(page, 'invoices.csv').press('Enter');
  await goRoundDialog(app, button(page, 'Settings of Freshness'), 'monitor-freshness');
  await button(page, 'All tables').press('Enter');
  await expect(button(page, 'invoices.csv')).toBeFocused();
});
