import { expect, test } from './app.ts';
import { button, csv, dropBoth, step } from './steps.ts';

test('markup in a header or a cell is text in both grids', async ({ app }) => {
  const { page } = app;
  const file = (last: string) => csv('id,<i>name</i>', ['1,<u>same</u>', `2,<u>${last}</u>`]);
  await dropBoth(app, file('old'), file('new'));
  await button(page, 'Compare').click();
  const grids = page.locator('.ag-root-wrapper');
  const expectText = async () => {
    for (const text of ['<i>name</i>', '<u>old</u>', '<u>new</u>']) {
      await expect(grids.getByText(text, { exact: true }).first()).toBeVisible();
    }
    await expect(grids.locator('i, u')).toHaveCount(0);
  };
  await expectText();
  await step(page, 'Datasets');
  await expect(grids).toHaveCount(2);
  await expectText();
});
