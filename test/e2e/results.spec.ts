// From a list of mismatches to a signed pack: a ledger against a statement, two months running.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './app.ts';
import { button, steadyScrollBar, step } from './steps.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const HEADER = 'id,customer,region,amount,booked,version';

function ledgerRow(id) {
  const amount = (((id * 7919) % 900_000) + 1001) / 100;
  const booked = `2026-12-${10 + (id % 18)} 10:${10 + (id % 47)}:00`;
  return {
    id: `A${id}`,
    customer: `Customer ${id}`,
    region: id % 4 ? 'South' : 'North',
    amount: amount.toFixed(2),
    booked,
    version: '1.10',
  };
}

function statementRow(id) {
  const row = ledgerRow(id);
  if (id % 8 === 0) row.booked = row.booked.replace(' 10:', ' 11:');
  if (id % 100 === 4) row.amount = `-${row.amount}`;
  if (id % 50 === 3) row.amount = (Number(row.amount) + 0.01).toFixed(2);
  if (id % 200 === 12) row.customer = `${row.customer} `;
  if (id === 20) row.customer = MARKUP;
  if (id === 28) row.customer = '';
  if (id === 36) row.amount = (Number(row.amount) + 0.4).toFixed(2);
  if (id === 41) row.id = 'a41';
  if (id === 45) row.version = '1.1';
  return row;
}

const file = (ids, row) => `${[HEADER, ...ids.map((id) => Object.values(row(id)).join(','))].join('\n')}\n`;
const ids = Array.from({ length: 1000 }, (_, i) => i + 1);

async function openAndRun(app, pair) {
  await app.call('projects.save', {
    project: { format: 1, id: 'books', name: 'Month end', pairs: [{ id: 'pair', name: 'Invoices', ...pair }] },
  });
  await app.page.reload();
  await app.page.getByText('Month end').click();
  await step(app.page, 'Results');
  await button(app.page, /^Run this pair/).click();
}

function parts({ page }) {
  return {
    total: page.getByRole('status').filter({ hasText: /^[\d,]+ rows?/ }),
    verdict: page.getByRole('heading', { name: /record/ }),
    cell: (row, column) => page.locator(`[row-index="${row}"] [col-id="${column}"]`),
    count: (name) => page.getByRole('button', { name }),
    async choose(menu, item) {
      await button(page, menu).click();
      await page.getByRole('menuitem', { name: item }).click();
    },
  };
}

test('explains, accepts and signs off a comparison', async ({ app }) => {
  test.setTimeout(240_000);
  const { page } = app;
  const { total, verdict, cell, count, choose } = parts(app);
  const clipboard = () => app.electron.evaluate(({ clipboard }) => clipboard.readText());
  const threshold = { rule: 'center-is-good-with-alert', bounds: ['-1', '-0.01', '0.01', '1'] };
  await openAndRun(app, {
    master: { file: app.file('ledger.csv', file(ids, ledgerRow)) },
    compared: { file: app.file('statement.csv', file(ids.slice(0, -2), statementRow)) },
    columns: [{ master: 'id', key: true }],
    tests: [{ id: 'test', type: 'compare', fields: { amount: { threshold } } }],
  });

  await test.step('counts and causes filter the grid', async () => {
    await expect(verdict).toContainText('140 of 1,001 records failed');
    await expect(total).toHaveText('141 rows');
    await expect(page.getByText(/\d mismatches have region “North”/)).toBeVisible();
    await expect(count(/^124 are exactly 1 hour later/)).toBeVisible();
    await app.screenshot('results');
    await count('3 only in master').click();
    await expect(total).toHaveText('3 rows');
    await expect(page.getByRole('columnheader', { name: 'region' })).toBeVisible();
    await count(/^10 have the opposite sign/).click();
    await expect(total).toHaveText('10 rows');
    await expect(cell(0, '3 compared').locator('mark')).toHaveText(/^-\d+\.\d\d$/);
    await count('Remove filter: amount: sign').click();
    await expect(total).toHaveText('141 rows');
  });

  await test.step('sort, search, filter, copy and detail', async () => {
    await page.locator('.ag-header-cell[col-id="3 difference"]').click();
    await expect(cell(0, '0 either')).toHaveText('A904');
    await page.keyboard.press('ControlOrMeta+F');
    await page.keyboard.type('<IMG');
    await expect(total).toHaveText('1 row');
    await expect(cell(0, '1 compared')).toHaveText(MARKUP);
    await page.getByRole('searchbox').fill('');
    await expect(total).toHaveText('141 rows');
    await button(page, 'Filter').click();
    await page.getByRole('combobox', { name: 'Column' }).selectOption('amount');
    await page.getByRole('combobox', { name: 'Side' }).selectOption('compared');
    await page.getByLabel('Condition').selectOption('at-most');
    await page.getByRole('textbox', { name: 'Value' }).fill('-5,000');
    await page.keyboard.press('Enter');
    await expect(total).toHaveText('5 rows');

    await cell(0, '0 either').click();
    await page.keyboard.press('F7');
    await expect(cell(0, '4 compared')).toBeFocused();
    await page.keyboard.press('F7');
    await expect(cell(0, '3 compared')).toBeFocused();
    await page.keyboard.press('ControlOrMeta+C');
    await expect.poll(clipboard).toBe('-8597.77');
    await page.keyboard.press('ControlOrMeta+Shift+C');
    await expect.poll(clipboard).toContain('failed\tA904\t');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('region', { name: 'Row detail' })).toContainText('North');
    await app.screenshot('results-detail');
    await button(page, 'Close the row').click();

    await app.answerDialog(join(app.folder, 'view.csv'));
    await choose('Export', 'This view as CSV');
    await expect(page.getByText('Exported 5 rows')).toBeVisible();
    expect(readFileSync(join(app.folder, 'view.csv'), 'utf8').split('\n')[1]).toMatch(/^failed,A904,/);
    await count(/^Remove filter/).click();
  });

  await test.step('the bridge ties out', async () => {
    await page.getByRole('tab', { name: 'Totals' }).click();
    await expect(page.getByText('The steps explain the difference to the last digit.')).toBeVisible();
    await count(/^Tolerated 20 rows \+0\.20/).click();
    await expect(total).toHaveText('20 rows');
    await app.screenshot('results-totals');
    await page.getByRole('tab', { name: 'Causes' }).click();
  });

  await test.step('a cause is accepted, and others are fixed by a rule', async () => {
    await count('Accept: 124 are exactly 1 hour later').click();
    await page.getByLabel('Your name').fill('Ada');
    await page.getByLabel('Why they are acceptable').fill('The bank stamps summer time');
    await expect(button(page, 'Accept 124 rows')).toBeEnabled();
    await app.screenshot('results-accept');
    await page.keyboard.press('Enter');
    await expect(verdict).toContainText('119 mismatches are accepted');
    await button(page, 'Ignore outer spaces').click();
    await button(page, 'Ignore case').click();
  });

  await test.step('next month shows what changed, and what is still accepted', async () => {
    const next = (id) => ({
      ...statementRow(id),
      ...(id === 2 && { amount: '1' }),
      ...(id === 8 && { booked: '2026-12-01' }),
    });
    app.file('statement.csv', file(ids.slice(0, -2), next));
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(count('1 new')).toBeVisible();
    await expect(verdict).toContainText('118 mismatches are accepted');
    await count('7 no longer reported').click();
    await expect(total).toHaveText('7 rows');
    await expect(button(page, 'Accept')).toBeHidden();
    await count('118 accepted').click();
    await page.getByRole('tab', { name: 'Accepted' }).click();
    await expect(count('Covers 123 of its 124 rows')).toBeVisible();
    await app.screenshot('results-accepted');
  });

  await test.step('a threshold is previewed on the last run', async () => {
    await step(page, 'Mapping');
    await page.getByRole('button', { name: /^Threshold of amount/ }).click();
    const preview = page.getByRole('region', { name: 'Preview' });
    await expect(preview).toContainText('11 failed');
    await app.screenshot('results-preview');
    await page.getByRole('radio', { name: 'Exact' }).click();
    await expect(preview).toContainText('32 failed');
    await expect(preview).toContainText('The whole test: Failed');
    await page.keyboard.press('Escape');
    await step(page, 'Results');
  });

  await test.step('the signed pack opens read-only', async () => {
    const pack = join(app.folder, 'december.tieoutpack');
    await button(page, 'Sign off').click();
    await page.getByLabel('Comment').fill('Signs to be corrected in January');
    await page.keyboard.press('Enter');
    await app.answerDialog(pack);
    await button(page, 'Export pack').click();
    const checksum = await page.getByRole('dialog').locator('code').innerText();
    await app.restart([pack]);
    await button(app.page, 'Signed by Ada').click();
    await expect(app.page.getByText(checksum)).toBeVisible();
    await expect(parts(app).total).toHaveText('135 rows');
    await expect(button(app.page, 'Accept')).toBeHidden();
    await app.screenshot('results-pack');
    await app.answerDialog(join(app.folder, 'report.html'));
    await button(app.page, 'Report').click();
    await expect(app.page.getByText('Wrote the report')).toBeVisible();
    expect(readFileSync(join(app.folder, 'report.html'), 'utf8')).toContain('The bank stamps summer time');
  });
});

test('scrolls to the last of very many mismatches in a wide table, accepts rows, and fixes many columns at once', async ({
  app,
}) => {
  test.setTimeout(240_000);
  const { total, cell } = parts(app);
  const names = Array.from({ length: 40 }, (_, i) => `Столбец ${i} with a long name`);
  const rows = (add) =>
    Array.from({ length: 30_000 }, (_, id) => [id, ...names.map((_, i) => (i % 10 ? i : id + add))]);
  const table = (add) => [['id', ...names], ...rows(add)].join('\n');
  await openAndRun(app, {
    master: { file: app.file('a.csv', table(0)) },
    compared: { file: app.file('b.csv', table(2)) },
    columns: [{ master: 'id', key: true }],
    tests: [{ id: 'test', type: 'compare' }],
  });
  await expect(total).toHaveText('30,000 rows', { timeout: 90_000 });
  const bar = await steadyScrollBar(app.page);
  const scrollBarTo = (row) => bar.evaluate((bar, row) => (bar.scrollTop = row * 28), row);
  await scrollBarTo(9000);
  await scrollBarTo(20_000);
  await expect(cell(20_000, '0 either')).toHaveText('20000');
  // The rows just out of sight follow.
  await expect(cell(19_997, '0 either')).toHaveText('19997');
  await scrollBarTo(0);
  await app.page.getByLabel('Show 36 columns without differences').check();
  await cell(0, '0 either').click();
  await app.page.keyboard.press('End');
  await expect(cell(29_999, '0 either')).toHaveText('29999');
  await app.screenshot('results-wide');

  await cell(29_997, 'status').click();
  await cell(29_999, 'status').click({ modifiers: ['Shift'] });
  await cell(29_998, '0 either').click({ button: 'right' });
  await app.page.getByRole('menuitem', { name: 'Accept 3 rows' }).click();
  await app.page.getByLabel('Your name').fill('Ada');
  await app.page.getByLabel('Why they are acceptable').fill('Known');
  await button(app.page, 'Accept 3 rows').click();
  await expect(cell(29_999, 'status')).toContainText('Accepted');
  await app.screenshot('results-many');

  await button(app.page, 'Allow up to 2 higher in all 4').click();
  await app.page.keyboard.press('ControlOrMeta+Enter');
  await expect(parts(app).verdict).toContainText('All 30,000 records passed', { timeout: 90_000 });
});
