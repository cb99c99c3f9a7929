import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../build/toolchain.ts';
import { expect, test } from './app.ts';
import { acceptRow, button, csv, expectVerdict, sidebar, step } from './steps.ts';

test('a verdict goes when its acceptance, file or definition does', async ({ app }) => {
  const rows = (last) => csv('id,amount', ['1,10', `2,${last}`]);
  for (const [name, last] of Object.entries({ ledger: 20, jan: 25, feb: 20 })) app.file(`${name}.csv`, rows(last));
  const pairOf = (name, file) => ({
    name,
    master: { file: 'ledger.csv' },
    compared: { file },
    columns: [{ master: 'id', key: true }],
    tests: [{ type: 'compare' }],
  });
  const pairs = [pairOf('Bank', '@Month;.csv'), pairOf('Cards', 'feb.csv')];
  const path = app.file(
    'books.tieout.json',
    JSON.stringify({ format: 1, name: 'Books', variables: { Month: 'jan' }, pairs }),
  );
  await app.restart([path]);
  const { page } = app;
  const line = (name) => page.getByRole('row').filter({ hasText: name });
  const openOverview = () => button(sidebar(page), /^Overview/).click();
  await expect(line('Bank')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expectVerdict(page, 'Bank', 'Failed');

  await test.step('a run with --var is shown with its values, and fixes nothing', async () => {
    const cli = join(ROOT, 'dist', 'cli', 'tieout.js');
    execFileSync(process.execPath, [cli, 'run', path, '--var', 'Month=feb'], { env: app.env });
    await expect(line('Bank')).toContainText(/Passed.*With Month = feb/);
    await button(line('Bank'), 'Bank').click();
    await expect(button(page, '1 no longer reported')).toBeVisible();
    await app.screenshot('current-variables');
    await button(page, 'Run with the project’s values').click();
    await expectVerdict(page, 'Bank', 'Failed');
  });

  await test.step('undoing an acceptance takes its Passed away', async () => {
    await acceptRow(page, '25', 'Ada', 'Bank fee');
    await expectVerdict(page, 'Bank', 'Passed');
    await app.menu('undo');
    await expectVerdict(page, 'Bank', 'Not run');
    await button(page, 'Sign off').click();
    await expect(page.getByText('Bank was judged with an acceptance that the project no longer has')).toBeVisible();
    await app.screenshot('current-sign-off');
    await app.menu('redo');
    await expectVerdict(page, 'Bank', 'Passed');
  });

  await test.step('a changed file outdates the preview, Overview, the report and Home', async () => {
    await step(page, 'Mapping');
    await page.getByRole('button', { name: /^Threshold of amount/ }).click();
    const preview = page.getByRole('region', { name: 'Preview' });
    await expect(preview).toContainText('The whole test: Passed');
    app.file('jan.csv', rows(26));
    await page.evaluate(() => window.dispatchEvent(new Event('focus')));
    await expect(preview).toContainText('A file has changed since it last ran');
    await app.screenshot('current-preview');
    await page.keyboard.press('Escape');

    await openOverview();
    await expect(line('Bank')).toContainText(/Not run.*A file has changed/);
    await app.screenshot('current-overview');
    const report = join(app.folder, 'report.html');
    await app.answerDialog(report);
    await button(page, 'Report').click();
    await expect(page.getByText('Wrote the report')).toBeVisible();
    expect(readFileSync(report, 'utf8')).toMatch(/<h1>Books <span[^>]*>○ Incomplete/);
    await app.restart();
    await expect(app.page.getByRole('listitem').filter({ hasText: 'Books' })).toContainText('Not run');
  });
});
