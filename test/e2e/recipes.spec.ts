// The templates on Home, and the steps that the manual's recipes give for the window.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../build/toolchain.ts';
import { expect, test } from './app.ts';
import {
  addStep,
  answer,
  button,
  choose,
  csv,
  expectVerdict,
  palette,
  sidebar,
  signOffSecondLoad,
  step,
  template,
} from './steps.ts';

const shipped = (path) => join(ROOT, 'docs', 'recipes', path);
const side = (page, name) => page.getByRole('region', { name, exact: true });
const expectText = (page, text) => expect(page.getByText(text).first()).toBeVisible({ timeout: 60_000 });

async function dropShipped(app, master, compared) {
  await app.drop(side(app.page, 'Master'), shipped(master));
  await app.drop(side(app.page, 'Compared'), shipped(compared));
}

test.describe.configure({ timeout: 240_000 });

test('each template opens its project and runs it', async ({ app }) => {
  const { page } = app;
  await expect(template(page, 'Nightly check')).toBeInViewport();
  await app.screenshot('templates');
  for (const [title, verdict] of Object.entries({
    'Workbook versions': '4 of 13 records failed',
    'Migration sign-off': '10 of 24 records failed',
    'Payroll parallel run': '9 of 25 records failed',
    'Bank reconciliation': '6 of 30 rows are open',
    'Nightly check': '4 of 25 records failed',
  })) {
    await template(page, title).press('Enter');
    await expectText(page, verdict);
    await expect(button(page, `Project: ${title}`)).toBeVisible();
    await expect(button(page.getByRole('banner'), 'Cancel')).toBeHidden();
    await button(page, 'Home').click();
  }
  await expect(side(page, 'Projects').getByRole('listitem')).toHaveCount(5);
  await app.screenshot('templates-projects');
});

test('a template takes the user’s files, and is then opened afresh beside that work', async ({ app }) => {
  const { page } = app;
  const openFromPalette = async () => {
    await palette(page, 'template bank');
    await expectVerdict(page, 'cash-book-june vs bank-june', 'Failed');
  };
  await expect(side(page, 'Templates')).toBeVisible();
  await openFromPalette();
  await step(page, 'Datasets');
  for (const [name, cheque] of Object.entries({ Master: 'Chq 4410', Compared: 'CHECK 004410' })) {
    await app.drop(side(page, name), app.file(`${name}.csv`, csv('Day,Text,Sum', [`2027-03-01,${cheque},-120.35`])));
    await expect(side(page, name).getByRole('gridcell', { name: cheque })).toBeVisible();
  }
  await button(page, 'Run').click();
  await expectVerdict(page, 'Master vs Compared', 'Passed');

  await openFromPalette();
  await expect(button(page, 'Project: Bank reconciliation 2')).toBeVisible();
  await button(page, 'Home').click();
  await button(side(page, 'Projects'), 'Bank reconciliation').click();
  await expectVerdict(page, 'Master vs Compared', 'Passed');
});

test('workbook: two drops give the template’s result', async ({ app }) => {
  const { page } = app;
  await dropShipped(app, 'workbook/budget-draft.xlsx', 'workbook/budget-final.xlsx');
  await button(page, 'Compare').click();
  await expectVerdict(page, 'Costs', 'Failed');
  await expectText(page, '4 of 12 records failed');
  await button(page.getByRole('table', { name: 'Pairs' }), 'Costs').click();
  await expectText(page, '4 of 13 records failed');
  await page.getByRole('tab', { name: 'Totals' }).click();
  await expectText(page, '405,244');
  await app.screenshot('recipe-workbook');
});

test('migration: two folders are paired, and the second load is signed off', async ({ app }) => {
  const { page } = app;
  await button(page, /^Many tables/).click();
  for (const [name, folder] of Object.entries({ Master: 'old', Compared: 'load-1' })) {
    await app.answerDialog(shipped(`migration/${folder}`));
    await button(page.getByRole('group', { name }), 'Choose a folder…').click();
  }
  await button(page, 'Add and run').click();
  await expectVerdict(page, 'terms', 'Passed');
  await expectText(page, '10 of 24 records failed');
  await expectText(page, '3 of 30 records failed');

  await button(page, 'Home').click();
  await template(page, 'Migration sign-off').click();
  await expectVerdict(page, 'terms', 'Passed');
  await signOffSecondLoad(page);
  await app.screenshot('recipe-migration');
});

test('payroll: a lookup, a pivot and the mapping give the template’s result', async ({ app }) => {
  const { page } = app;
  await dropShipped(app, 'payroll/old-payroll.xlsx', 'payroll/new-payroll.csv');
  await button(page, 'Preview first').click();
  const compared = side(page, 'Compared');
  await app.answerDialog(shipped('payroll/staff-numbers.csv'));
  await addStep(compared, 'Look up in a file…');
  await expect(button(compared, /^Lookup Staff no = employee in staff-numbers.csv/)).toBeVisible();
  await button(page, 'Add the step').click();
  await expect(button(compared, /^Pivot .* 106 → 24 rows/)).toBeVisible();

  await step(page, 'Mapping');
  await button(page, 'Show them').click();
  await expect(page.getByLabel('Key: Staff no')).toBeChecked();
  await button(page, 'Missing as zero in Overtime').click();
  await button(page, 'Derived from other columns in Net pay').click();
  await button(page, /^Threshold of all amounts/).click();
  await page.getByRole('radio', { name: /^Within/ }).click();
  await app.screenshot('recipe-payroll-mapping');
  await page.keyboard.press('Escape');
  await button(page, 'Run').click();
  await expectText(page, '9 of 25 records failed');
  await expect(button(page, '5 tolerated')).toBeVisible();
  await expectText(page, /changed by \+25%/);
});

test('bank: June’s open rows are carried into July, where the correction is matched by hand', async ({ app }) => {
  const { page } = app;
  await dropShipped(app, 'bank/cash-book-june.csv', 'bank/bank-june.csv');
  await button(page, 'Match rows').click();
  await expectText(page, '6 of 30 rows are open');
  await page.getByRole('tab', { name: 'Statement' }).click();
  await expectText(page, 'Both balances adjust to 6,927.44');
  await button(page, 'Carry into the next period…').click();
  for (const name of ['cash-book-july.csv', 'bank-july.csv']) {
    await app.answerDialog(shipped(`bank/${name}`));
    await button(page, 'Choose a file…').first().click();
    await expect(button(page, name)).toBeVisible();
  }
  await button(page, 'Carry forward').click();
  await expectText(page, '5 of 25 rows are open');
  await page.getByRole('option', { name: /Cheque 2053, Ovencare/ }).click();
  await page.getByRole('option', { name: /Correction of cheque/ }).click();
  await app.screenshot('recipe-bank');
  await button(page, /^Match M/).click();
  await page.getByLabel('Your name').fill('Ada');
  await page.keyboard.press('Enter');
  await expectText(page, '2 of 25 rows are open');
});

test('nightly: a variable chooses the day, and the exported project keeps it in its paths', async ({ app }) => {
  const { page } = app;
  cpSync(shipped('nightly'), app.folder, { recursive: true, filter: (path) => !path.endsWith('.json') });
  const folders = Object.entries({ Master: 'shop', Compared: 'warehouse' });
  const orders = (folder, day) => join(app.folder, folder, `orders-${day}.csv`);
  for (const [name, folder] of folders) await app.drop(side(page, name), orders(folder, '2027-09-15'));
  await button(page, 'Preview first').click();
  await button(sidebar(page), 'Variables').click();
  await button(page, 'New variable').first().click();
  await answer(page, 'Day');
  await page.getByLabel('Value of Day').fill('2027-09-14');
  await sidebar(page)
    .getByRole('listitem')
    .getByTitle(/orders/)
    .click();
  await step(page, 'Datasets');
  for (const [name, folder] of folders) {
    await side(page, name).getByLabel('File path').fill(orders(folder, '@Day;'));
    await page.keyboard.press('Enter');
  }
  await step(page, 'Mapping');
  await button(page, 'Ignore it').click();
  await button(page, /^Threshold of total/).click();
  for (const name of ['Custom', 'Two ways']) await page.getByRole('radio', { name }).click();
  await page.getByLabel('Rule', { exact: true }).selectOption({ label: 'Center is good, with alert' });
  for (const [i, bound] of ['-0.05', '-0.01', '0.01', '0.05'].entries())
    await page.locator('.bounds').getByRole('textbox').nth(i).fill(bound);
  await page.keyboard.press('Escape');
  await button(page, 'Run').click();
  await expect(button(page, /^1 warned/)).toBeVisible({ timeout: 60_000 });

  const project = join(app.folder, 'nightly.tieout.json');
  await app.answerDialog(project);
  await choose(page, button(page, /^Project:/), 'Export…');
  await expect.poll(() => existsSync(project)).toBe(true);
  expect(JSON.parse(readFileSync(project, 'utf8')).pairs[0].master.file).toBe('shop/orders-@Day;.csv');
});
