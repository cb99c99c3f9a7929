// A bank reconciliation over two months, from two drops on Home.
import { expect, test } from './app.ts';
import { audit } from './audit.ts';
import { answer, button, choose, csv, dropBoth, palette, sidebar, step } from './steps.ts';

const books = (lines: string[]) => csv('Date,Text,Amount,Balance', lines);
const LEDGER = [
  '2027-03-01,Chq 4410,-120.00,380.00',
  '2027-03-02,Chq 4411,-19.82,360.18',
  '2027-03-03,Refund of rent,30.00,390.18',
  '2027-03-05,Sale of a desk,45.50,435.68',
  '2027-03-31,Chq 4412,-60.00,375.68',
];
const BANK = [
  '2027-03-03,CHECK 004410,-120.00,380.00',
  '2027-03-04,CHECK 004411,-18.92,361.08',
  '2027-03-20,CHARGE,-4.00,357.08',
  '2027-03-29,PAID IN,75.50,432.58',
];

test('rows are matched from the keyboard, and what stays open enters the next month', async ({ app }) => {
  test.setTimeout(180_000);
  const { page } = app;
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const verdict = (open: string) => expect(page.getByRole('heading', { name: open })).toBeVisible({ timeout: 60_000 });
  const ledger = page.getByRole('listbox', { name: 'Open in master' });
  await dropBoth(app, books(LEDGER), books(BANK));
  await button(page, 'Match rows').click();
  await verdict('7 of 9 rows are open');
  await expect(ledger).toBeFocused();

  await keys('ArrowDown', 'Space', 'ArrowDown', 'Space');
  await expect(page.getByLabel('Selection')).toContainText('Difference −75.50');
  await audit(app, 'match-open');
  await keys('ArrowRight', 'Space');
  await expect(page.getByLabel('Selection')).toContainText('Difference 0.00');
  await keys('m');
  await page.getByLabel('Your name').fill('Ann');
  await keys('Enter');
  await expect(page.getByRole('heading', { name: '7 of 9 rows are open' })).toBeHidden();
  await verdict('4 of 9 rows are open');
  await keys('ControlOrMeta+z');
  await verdict('7 of 9 rows are open');
  await keys('ControlOrMeta+Shift+z');
  await verdict('4 of 9 rows are open');

  app.file('master.csv', books(LEDGER.toReversed()));
  await keys('ControlOrMeta+Enter');
  await ledger.press('End');
  await expect(page.getByText('Row 2 · 0 days old')).toBeVisible();
  await verdict('4 of 9 rows are open');
  await keys('3');
  const matched = page.getByRole('listbox', { name: 'Groups that are matched' });
  await expect(matched).toContainText('Matched by Ann');
  await expect(matched).toBeFocused();
  await audit(app, 'match-matched');

  await keys('u');
  await verdict('6 of 9 rows are open');
  await keys('ControlOrMeta+z');
  await verdict('4 of 9 rows are open');

  await keys('4');
  await choose(page, button(page, 'Add a pass'), 'Two rows of one side that cancel');
  await button(page, 'Move pass 6 up').press('Enter');
  await expect(button(page, 'Move pass 5 up')).toBeFocused();
  await expect(page.getByLabel('Name of pass 6')).toHaveAttribute('placeholder', 'difference');
  await page.getByLabel('Only suggest in pass 1').check();
  await verdict('6 of 9 rows are open or only suggested');
  await audit(app, 'match-passes');
  await keys('2');
  await expect(page.getByRole('option', { name: /both have “4410”/ })).toBeVisible();
  await keys('m');
  await verdict('4 of 9 rows are open');

  await keys('1');
  await expect(ledger).toBeFocused();
  await keys('End', 'n');
  await page.getByRole('dialog').getByRole('textbox').first().fill('Asked the payee');
  await keys('Enter');
  await expect(ledger.getByLabel('Has a note')).toBeVisible();
  await keys('5');
  const statement = page.getByRole('region', { name: 'Statement' });
  await expect(statement).toContainText('Both balances adjust to 372.58, with nothing unexplained');
  await audit(app, 'match-statement');

  await button(page, 'Carry into the next period…').click();
  await page.getByLabel('Name of the period that ends').fill('March');
  const april = {
    'ledger-4.csv': ['2027-04-28,Correction,0.90,376.58', '2027-04-29,Chq 4413,-10.00,366.58'],
    'bank-4.csv': ['2027-04-30,CHECK 004413,-10.00,422.58'],
  };
  for (const [name, lines] of Object.entries(april)) {
    await app.answerDialog(app.file(name, books(lines)));
    await button(page, 'Choose a file…').first().click();
    await expect(button(page, name)).toBeVisible();
  }
  await button(page, 'Carry forward').click();
  await verdict('7 of 7 rows are open');
  await expect(button(page, 'Project: Reconciliation')).toBeVisible();
  await expect(ledger).toBeFocused();
  await keys('ArrowDown');
  await expect(page.getByText('Asked the payee · From March · 30 days old')).toBeVisible();
  // The difference on cheque 4411 is booked by matching it with its correction.
  await keys('Home', 'Space', 'ArrowDown', 'ArrowDown', 'Space', 'm');
  await verdict('4 of 7 rows are open');
  await keys('2');
  await expect(page.getByRole('option', { name: /4413/ })).toBeVisible();
  await keys('Shift+M');
  await verdict('2 of 7 rows are open');

  await step(page, 'Tests');
  await button(page, 'Edit Match rows').click();
  await page.getByLabel('Amount of the master side').fill('Amount');
  await audit(app, 'match-form');
  await keys('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await step(page, 'Datasets');
  await button(page, 'Swap sides').click();
  await keys('ControlOrMeta+Enter');
  await verdict('2 of 7 rows are open');
  await keys('5');
  await expect(statement).toContainText('Both balances adjust to 362.58, with nothing unexplained');
});

test('a card account keeps the row that was chosen, and takes its balance as it is printed', async ({ app }) => {
  test.setTimeout(300_000);
  const { page } = app;
  const verdict = (open: string) => expect(page.getByRole('heading', { name: open })).toBeVisible({ timeout: 60_000 });
  const ledger = page.getByRole('listbox', { name: 'Open in master' });
  const note = async (text: string) => {
    await page.keyboard.press('n');
    await page.getByRole('dialog').getByRole('textbox').first().fill(text);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toBeHidden();
  };
  const card = (lines: string[]) => csv('Date,Text,Amount', lines);
  await dropBoth(
    app,
    books([
      '2027-03-01,Parking,-12.00,-1012.00',
      '2027-03-01,Parking,-12.00,-1024.00',
      '2027-03-28,Order 55120,-80.00,-1104.00',
    ]),
    card(['2027-03-29,SHOP 55120,80.00', '2027-03-30,CITY GARAGE,12.00']),
  );
  await button(page, 'Match rows').click();
  await verdict('3 of 5 rows are open');

  // Of two rows that are alike, each in turn is the one that stays open.
  for (const [chosen, left] of [
    [0, 'Row 3'],
    [1, 'Row 2'],
  ] as const) {
    if (chosen === 1) {
      await page.keyboard.press('ControlOrMeta+z');
      await verdict('3 of 5 rows are open');
    }
    await expect(ledger.getByRole('option')).toHaveCount(2);
    await ledger.getByRole('option').nth(chosen).click();
    await page.getByRole('option', { name: /GARAGE/ }).click();
    await page.keyboard.press('m');
    if (chosen === 0) await answer(page, 'Ann');
    await verdict('1 of 5 rows is open');
    await ledger.focus();
    await expect(page.getByText(`${left} · 29 days old`)).toBeVisible();
  }
  await note('Posted twice');

  await palette(page, 'statement');
  await page.getByLabel('Compared, closing').fill('1,092.00');
  await page.keyboard.press('Enter');
  const statement = page.getByRole('region', { name: 'Statement' });
  await expect(statement).toContainText('if the balance of the compared side had the opposite sign', {
    timeout: 60_000,
  });
  await expect(page.getByLabel('Compared, closing')).toBeInViewport({ ratio: 1 });
  await page.getByLabel('Compared, closing').fill('−1,092.00');
  await page.keyboard.press('Enter');
  await expect(statement).toContainText('Both balances adjust to −1,104.00, with nothing', { timeout: 60_000 });

  await step(page, 'Mapping');
  await expect(page.getByText('Match rows needs no key and no mapping')).toBeVisible();
  await step(page, 'Results');
  await verdict('1 of 5 rows is open');
  await palette(page, 'carry forward');
  const april = {
    'ledger-4.csv': books(['2027-04-10,Order 55121,-20.00,-1124.00']),
    'card-4.csv': card(['2027-04-11,SHOP 55121,20.00']),
  };
  for (const [name, content] of Object.entries(april)) {
    await app.answerDialog(app.file(name, content));
    await button(page, 'Choose a file…').first().click();
    await expect(button(page, name)).toBeVisible();
  }
  await button(page, 'Carry forward').click();
  await verdict('1 of 3 rows is open');
  await expect(ledger.getByLabel('Has a note')).toBeVisible();
  await ledger.focus();
  await note('');
  await expect(ledger.getByLabel('Has a note')).toBeHidden({ timeout: 60_000 });

  await button(sidebar(page), /^Overview/).click();
  const cells = page.getByRole('table', { name: 'Pairs' }).getByRole('cell');
  // The rows and the mismatches of March, and then of April.
  await expect(cells.filter({ hasText: /^\d+$/ })).toHaveText(['3', '1', '2', '1']);
});
