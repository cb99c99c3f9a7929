import { expect, test } from './app.ts';
import { answer, button, choose, csv, dropBoth, expectVerdict, openSample, sidebar, step } from './steps.ts';

const PAIR = 'master vs compared';
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

const copy = (app, text) => app.electron.evaluate(({ clipboard }, cells) => clipboard.writeText(cells), text);

/** Presses Tab until the control has focus, which fails if the keyboard cannot reach it. */
async function tabTo(page, control) {
  await expect(control).toBeVisible();
  for (let presses = 0; presses < 80; presses++) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  await expect(control).toBeFocused();
}

test('pasted cells are compared and given a tolerance by keyboard alone', async ({ app }) => {
  const { page } = app;
  await expect(button(page, 'Compare')).toBeDisabled();
  await copy(app, 'code\tname\tprice\nA\tAxe\t10.00\nB\tBolt\t2.50\n');
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.paste());
  await expect(page.getByText('3 columns')).toBeVisible();
  await copy(app, 'code\tname\tprice\nB\tBolt\t2.52\nA\tAxe\t10\n');
  await tabTo(page, button(page, 'Paste'));
  await page.keyboard.press('Enter');
  await expect(button(page, 'Compare')).toBeFocused();
  await page.keyboard.press('Enter');
  await expectVerdict(page, 'Pasted cells', 'Failed');

  await page.keyboard.press('ControlOrMeta+2');
  await tabTo(page, button(page, 'Threshold of name: Exact'));
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await tabTo(page, page.getByRole('radio', { name: 'Exact' }));
  await page.keyboard.press('ArrowRight', { delay: 200 });
  await tabTo(page, page.getByRole('textbox', { name: 'Amount' }));
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Escape');
  await expect(button(page, 'Threshold of price: ± 0.02')).toBeFocused();

  await page.keyboard.press('ControlOrMeta+z');
  await expect(button(page, 'Threshold of price: ± 0.01')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('run this');
  await expect(page.getByRole('combobox', { name: 'Commands' })).toHaveValue('run this');
  await page.keyboard.press('Enter');
  await expectVerdict(page, 'Pasted cells', 'Passed');
});

test('300 columns with long and non-Latin names are edited together', async ({ app }) => {
  const { page } = app;
  const names = times(299, (i) => (i % 3 ? `amount_${i}` : `売上高 <b>${i}</b> ${'very long '.repeat(8)}name`));
  const file = (cents) =>
    csv(
      ['id', ...names].join(),
      times(5, (row) => [row, ...names.map((_, i) => (i % 3 ? `${row}.${cents}` : 'text'))].join()),
    );
  await dropBoth(app, file(10), file(11));
  await button(page, 'Preview first').click();
  await step(page, 'Mapping');
  await expect(page.getByLabel('Key: id')).toBeChecked();
  await expect(page.getByText('299 columns compared')).toBeVisible();

  await page.getByLabel('Show', { exact: true }).selectOption('Numbers');
  await page.getByLabel('Select all shown').check();
  await expect(page.getByText('199 columns selected')).toBeVisible();
  await button(page, 'Threshold…').click();
  await page.getByRole('radio', { name: 'Within ±' }).click();
  await app.screenshot('mapping-bulk');
  await page.keyboard.press('Escape');
  await button(page, 'Clear the selection').click();

  await page.getByLabel('Show', { exact: true }).selectOption('All columns');
  await page.getByRole('table', { name: 'Columns' }).evaluate((table) => table.scrollIntoView({ block: 'end' }));
  await expect(button(page, 'Threshold of amount_298: ± 0.01')).toBeInViewport();
  await app.screenshot('mapping-wide');
  await button(page, 'Run').click();
  await expectVerdict(page, PAIR, 'Passed');
});

test('an error offers what fixes it', async ({ app }) => {
  const { page } = app;
  await dropBoth(app, 'id,due\n1,2026-02-01\n2,2026-04-03\n', 'id,due\n1,01/02/2026\n2,03/04/2026\n');
  await button(page, 'Compare').click();
  await expectVerdict(page, PAIR, 'Error');
  await app.screenshot('error-ambiguous');
  await button(page, /^Day first/).click();
  await expectVerdict(page, PAIR, 'Passed');

  // A suggested key would be suggested afresh. Only one that the user chose can go missing.
  await step(page, 'Mapping');
  await page.getByLabel('Key: id').uncheck();
  await page.getByLabel('Key: id').check();
  app.file('master.csv', 'number,due\n1,2026-02-01\n2,2026-04-03\n');
  app.file('compared.csv', 'number,due\n1,01/02/2026\n2,03/04/2026\n');
  await button(page, 'Run').click();
  await expect(page.getByRole('alert')).toContainText('master.csv has no column named id');
  await button(page, 'Open Mapping').click();
  await expect(button(page, 'Remove the setting')).toBeVisible();
  await app.screenshot('error-column');
  await choose(page, button(page, 'Use another column'), 'number');
  await expect(page.getByLabel('Key: number')).toBeChecked();
  await button(page, 'Run').click();
  await expectVerdict(page, PAIR, 'Passed');
});

test('a run shows its progress, can be cancelled, and shows as interrupted if the engine dies', async ({ app }) => {
  const { page } = app;
  const master = {
    file: app.file(
      'rows.csv',
      csv(
        'id,value',
        times(50_000, (i) => `${i},${i}`),
      ),
    ),
  };
  // Many pairs make a run that lasts on any machine, without a large file.
  const pairs = times(400, (i) => ({
    id: `p${i}`,
    name: `Pair ${i}`,
    master,
    compared: master,
    tests: [{ id: 't', type: 'compare' }],
  }));
  await app.call('projects.save', { project: { format: 1, id: 'long', name: 'Long', pairs } });
  await page.reload();
  await button(page, 'Long').click();
  await button(page, 'Run all').click();
  await expect(page.getByText(/Test \d+ of 400/)).toBeVisible();
  await sidebar(page).getByTitle('Pair 3', { exact: true }).click();
  await step(page, 'Results');
  await expect(page.getByRole('heading', { name: /^Running Pair/ })).toBeVisible();
  await app.screenshot('running');
  await page.keyboard.press('ControlOrMeta+.');
  await expect(page.getByText('The run was cancelled.')).toBeVisible();

  await button(sidebar(page), 'History').click();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByText(/Test \d+ of 400/)).toBeVisible();
  await app.electron.evaluate(({ app: desktop }) => {
    const core = desktop.getAppMetrics().find(({ name }) => name === 'Tieout core');
    process.kill(core.pid, 'SIGKILL');
  });
  await expect(page.getByText('The engine stopped and has started again.')).toBeVisible();
  await button(sidebar(page), 'History').click();
  await expect(page.getByRole('table', { name: 'Runs' }).getByRole('row')).toHaveText([
    /Verdict/,
    /Interrupted/,
    /Cancelled/,
  ]);
});

test('the sample has a history, a variable that can be renamed, and runs that can be pruned', async ({ app }) => {
  const { page } = app;
  await openSample(page);
  await expectVerdict(page, 'Invoices', 'Failed');
  await expectVerdict(page, 'Customers', 'Passed');

  await button(sidebar(page), 'Variables').click();
  await button(page, 'Rename Load').click();
  await answer(page, 'Attempt');
  await page.getByLabel('Value of Attempt').fill('1');
  await expectVerdict(page, 'Open balances', 'Not run');
  // A menu's button takes Enter, and must leave Mod+Enter alone.
  await button(page, 'Add pairs').focus();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expectVerdict(page, 'Open balances', 'Failed');

  await choose(page, button(page, /^Project:/), 'Revert to saved');
  await expect(button(page, 'Saved')).toBeVisible();
  await button(sidebar(page), 'History').click();
  await page.getByLabel('What to chart').selectOption('Invoices · Compare rows');
  await expect(page.getByRole('img', { name: 'Mismatching records in each run' })).toBeVisible();
  await app.screenshot('history');
  await button(page, 'Prune…').click();
  await page.getByLabel('Newest runs to keep').fill('1');
  await button(page, 'Delete 2 runs').click();
  await expect(page.getByText(/^1 run · [\d.]+ [kM]B on disk/)).toBeVisible();
});
