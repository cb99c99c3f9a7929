// The list of what was left out, and its buttons.
import { join } from 'node:path';
import { workbook } from '../support/workbook.ts';
import { expect, test } from './app.ts';
import { audit } from './audit.ts';
import { button, dropBoth, expectVerdict, sidebar, step } from './steps.ts';

const PAIR = 'master vs compared';
const BOOKINGS = 'id,account,net\n1,Rent,5.00\n2,Fees,6.00\n3,Tax,7.00\n';

const statement = (currency) =>
  `Statement for March\n\nCurrency,${currency}\nOpening balance,100\n\n${BOOKINGS}Total,,18.00\n`;
const twoTables = (amount) => `ref,amount\nC1,500.00\nC2,${amount}\nC3,-30.00\n\n${BOOKINGS}`;

const listOf = (page) => page.getByRole('region', { name: 'Left out' });

async function compare(app, master, compared, verdict) {
  await dropBoth(app, master, compared);
  await button(app.page, 'Compare').click();
  await expectVerdict(app.page, PAIR, verdict);
  return listOf(app.page);
}

test('differing labels are shown, left out on purpose and put back, by keyboard', async ({ app }) => {
  const { page } = app;
  const list = await compare(app, statement('USD'), statement('EUR'), 'Warning');
  await expect(list.getByRole('listitem', { name: 'titles' }).locator('td[data-differs=true]')).toHaveText([
    'USD',
    'EUR',
  ]);
  await expect(list.getByText('Also left out: titles or notes, a control total that agrees')).toBeVisible();
  await audit(app, 'left-out-labels');

  await button(list, 'Leave out').press('Enter');
  await expectVerdict(page, PAIR, 'Passed');
  await list.getByText('Left out: a control total that agrees, 1 part on purpose').press('Enter');
  await audit(app, 'left-out-unfolded');
  await button(list, 'Put back').first().press('Enter');
  await expectVerdict(page, PAIR, 'Warning');

  await page.keyboard.press('ControlOrMeta+z');
  await expect(list).toBeVisible();
  await expect(button(list, 'Leave out')).toBeHidden();
  await step(page, 'Datasets');
  const master = page.getByRole('region', { name: 'Master', exact: true });
  await button(master, /^Left out: .*1 part on purpose/).press('Enter');
  await expect(page.getByRole('dialog').getByRole('cell', { name: 'USD' })).toBeVisible();
  await audit(app, 'left-out-preview');
  await page.keyboard.press('Escape');
  await button(master, 'More reading settings').press('Enter');
  await expect(page.getByRole('checkbox', { name: 'titles' })).toBeChecked();
  await audit(app, 'left-out-settings');
  await page.getByRole('checkbox', { name: 'titles' }).press('Space');
  await page.getByLabel('Totals, notes and repeated headers are records').press('Space');
  await expect(master.getByRole('gridcell', { name: 'Total', exact: true })).toBeVisible();
  await expect(button(master, 'Left out: titles or notes, labels')).toBeVisible();
});

test('a second table is compared in a pair of its own, which one Undo removes', async ({ app }) => {
  const { page } = app;
  const list = await compare(app, twoTables('-120.00'), twoTables('-999.00'), 'Warning');
  await audit(app, 'left-out-table');
  await button(list, 'Compare').click();
  await expectVerdict(page, `${PAIR}, lines 1–4`, 'Failed');
  await expectVerdict(page, PAIR, 'Passed');
  await expect(page.getByRole('gridcell', { name: 'C2' })).toBeVisible();
  await app.screenshot('left-out-pair');

  await page.keyboard.press('ControlOrMeta+z');
  await expect(sidebar(page).getByTitle(`${PAIR}, lines 1–4`)).toBeHidden();
  await button(page.getByRole('banner'), /^Run/).click();
  await expectVerdict(page, PAIR, 'Warning');
});

test('a total that does not agree is compared as a row', async ({ app }) => {
  const { page } = app;
  const list = await compare(app, `${BOOKINGS}Total,,18.00\n`, `${BOOKINGS}Total,,25.00\n`, 'Warning');
  await button(list, 'Compare').click();
  await expectVerdict(page, PAIR, 'Failed');
  await expect(page.getByRole('gridcell', { name: 'Total', exact: true })).toBeVisible();
  await expect(list).toBeHidden();
});

test('a signed run and its pack show the list without its buttons', async ({ app }) => {
  const { page } = app;
  const list = await compare(app, statement('USD'), statement('EUR'), 'Warning');
  await button(page, 'Sign off').click();
  await page.getByLabel('Your name').fill('Ada');
  await expect(
    page.getByText('Left out of the sources: master.csv (lines 3–4) and compared.csv (lines 3–4).'),
  ).toBeVisible();
  await app.screenshot('left-out-sign-off');
  await page.keyboard.press('Enter');
  const pack = join(app.folder, 'march.tieoutpack');
  await app.answerDialog(pack);
  await button(page, 'Export pack').click();
  await button(page, 'Done').click();
  await expect(list.getByRole('cell', { name: 'EUR' })).toBeVisible();
  await expect(list.getByRole('button')).toHaveCount(0);

  await app.restart([pack]);
  await expect(listOf(app.page).getByRole('cell', { name: 'EUR' })).toBeVisible();
  await expect(listOf(app.page).getByRole('button')).toHaveCount(0);
});

test('a wide sheet that one workbook lacks is left out on purpose', async ({ app }) => {
  const { page } = app;
  const table = [
    ['id', 'net'],
    [1, 5],
    [2, 6],
  ];
  const wide = [1, 2, 3, 4, 5, 6].map((row) =>
    Array.from({ length: 14 }, (_, column) => `売上 ${'long '.repeat(column)}${row}`),
  );
  const files = { Master: { Q1: table, Q2: table }, Compared: { Q1: table, Q2: table, Scratch: wide } };
  for (const [name, sheets] of Object.entries(files)) {
    await app.drop(page.getByRole('region', { name }), app.file(`${name}.xlsx`, await workbook(sheets)));
  }
  await button(page, /^Compare/).click();
  await expectVerdict(page, 'Scratch', 'Warning');
  await sidebar(page).getByTitle('Scratch', { exact: true }).click();
  await expect(button(listOf(page), 'Leave out')).toBeVisible();
  await audit(app, 'left-out-sheet');
  await button(listOf(page), 'Leave out').click();
  for (const pair of ['Scratch', 'Q1', 'Q2']) await expectVerdict(page, pair, 'Passed');
});

test('a test of one dataset and a monitor have the list too', async ({ app }) => {
  const tests = [
    { type: 'not-null', name: 'Filled', column: 'net' },
    { type: 'volume', name: 'Size' },
  ];
  const pairs = tests.map((one) => ({ name: one.name, master: { file: 'books.csv' }, tests: [one] }));
  app.file('books.csv', twoTables('1.00'));
  await app.restart([app.file('books.tieout.json', JSON.stringify({ format: 1, name: 'Books', pairs }))]);
  await button(sidebar(app.page), 'Overview').click();
  await button(app.page.getByRole('banner'), /^Run/).click();
  for (const { name } of tests) {
    await expectVerdict(app.page, name, 'Warning');
    await sidebar(app.page).getByTitle(name, { exact: true }).click();
    const list = listOf(app.page);
    await expect(list.getByRole('cell', { name: 'C3' })).toBeVisible();
    await expect(list.getByRole('button')).toHaveText(['Leave out']);
    await audit(app, `left-out-${name}`);
  }
});
