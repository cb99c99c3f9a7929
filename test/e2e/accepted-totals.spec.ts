import { expect, test } from './app.ts';
import { button, csv } from './steps.ts';

test("accepts the difference in a group's total, and the next run keeps it", async ({ app }) => {
  const side = (name, north) => ({ file: app.file(name, csv('region,amount', ['North,10', north, 'South,7'])) });
  const tests = [{ type: 'aggregate-balance', groupBy: ['region'], column: 'amount' }];
  const pair = { name: 'Sales', master: side('old.csv', 'North,5'), compared: side('new.csv', 'North,5.25'), tests };
  await app.restart([app.file('sales.tieout.json', JSON.stringify({ format: 1, name: 'Sales', pairs: [pair] }))]);
  const { page } = app;
  const verdict = page.getByRole('heading', { name: /record/ });
  await expect(page.getByText('Sales').first()).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(verdict).toContainText('1 of 2 records failed');

  await page.getByRole('gridcell', { name: 'North' }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: /^Accept/ }).click();
  await page.getByLabel('Your name').fill('Ada');
  await page.getByLabel('Why they are acceptable').fill('Late credit note');
  await button(page, 'Accept 1 row').click();
  await expect(verdict).toContainText('1 mismatch is accepted');

  app.file('new.csv', csv('region,amount', ['North,15.25', 'South,8']));
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(verdict).toContainText('1 of 2 records failed');
  await expect(verdict).toContainText('1 mismatch is accepted');
  await app.screenshot('accepted-total');
});
