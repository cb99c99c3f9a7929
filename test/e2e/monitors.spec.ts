import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DAY } from '../../core/catalogue/monitors/calendar.ts';
import { readProject } from '../../core/store/projects.ts';
import { recordRun } from '../../core/store/record-run.ts';
import { openStore } from '../../core/store/store.ts';
import { postgresMissing, startPostgres } from '../support/postgres.ts';
import { datedOrders, orders, randomOf } from '../support/series.ts';
import { expect, test } from './app.ts';
import { audit } from './audit.ts';
import { button, sidebar } from './steps.ts';

/** Works on the open app's store, as `tieout run` does from another process. */
async function besideTheApp(app, work) {
  const store = openStore(app.home);
  try {
    await work(store);
  } finally {
    store.close();
  }
}

async function setUp(app) {
  const { page } = app;
  await page.getByRole('button', { name: /Monitor tables/ }).click();
  await page.getByRole('heading', { name: 'Know when a table stops behaving' }).waitFor();
  await app.screenshot('monitors-empty');
  await page.getByRole('button', { name: 'Monitor tables…' }).click();
  await app.answerDialog(join(app.folder, 'exports'));
  await page.getByRole('button', { name: 'Choose…' }).click();
  await expect(page.getByRole('dialog')).toContainText('orders.csv');
  await app.screenshot('monitors-set-up');
  await page.getByRole('button', { name: 'Start monitoring' }).click();
  await expect(page.getByText(/^Recorded \d tables?$/)).toBeVisible();
}

const rowOf = (app, table) => app.page.getByRole('row', { name: new RegExp(`^${table}`) });
const card = (app, name) => app.page.getByRole('region', { name });

test('a folder is set up, trains, shows an anomaly and takes a new level', async ({ app }) => {
  test.setTimeout(180_000);
  const { page } = app;
  const random = randomOf(1);
  const rowsOn = (day) => Math.round(3000 + 40 * day + 8 * random.normal());
  app.file('exports/orders.csv', orders(3000));
  await setUp(app);
  await expect(rowOf(app, 'orders.csv')).toContainText('Training, 1 of 30');
  await expect(page.getByText('2 training')).toBeVisible();
  await app.screenshot('monitors-training');

  const [{ id }] = await app.call('projects.list');
  await besideTheApp(app, async (store) => {
    const { project, folder } = readProject(store, id);
    for (let day = -34; day < 0; day++) {
      app.file('exports/orders.csv', orders(rowsOn(day)));
      await recordRun(store, { project, folder, asOf: new Date(Date.now() + day * DAY), trigger: 'command-line' });
    }
  });
  app.file('exports/orders.csv', orders(1500));
  app.file('exports/refunds.csv', orders(12));
  await page.getByRole('button', { name: 'Run all' }).click();
  await expect(page.getByText('Table refunds.csv was added')).toBeVisible();
  await expect(rowOf(app, 'refunds.csv')).toContainText('12 rows');
  await app.screenshot('monitors-dashboard');

  await page.getByRole('button', { name: 'orders.csv', exact: true }).click();
  const volume = card(app, 'Volume');
  await expect(volume).toContainText(/1,500 rows, below the expected 2,9\d\d to 3,0\d\d/);
  await expect(volume.locator('path[data-mark=failed]').last()).toBeVisible();
  await expect(volume.getByText('Forecast')).toBeVisible();
  await app.screenshot('monitors-anomaly');
  await volume.getByRole('slider').press('ArrowLeft');
  await expect(volume).toContainText(/Forecast [\d,]+, between/);

  await volume.getByRole('button', { name: 'Accept as normal' }).click();
  await expect(volume).toContainText('Accepted as the new level');
  await page.getByRole('button', { name: 'Run these' }).click();
  await expect(volume).toContainText('1,500 rows, as expected');
});

test('a date column spares the training, and monitors can be added and set', async ({ app }) => {
  const { page } = app;
  const perDay = (day) => (new Date(Date.now() + day * DAY).getUTCDay() % 6 === 0 ? 12 : 60);
  app.file('exports/orders.csv', datedOrders(-80, 0, { start: Date.now(), perDay }));
  app.file('exports/stock.csv', orders(40));
  await setUp(app);
  await page.getByRole('button', { name: 'orders.csv', exact: true }).click();
  await expect(card(app, 'Volume')).toContainText(/as expected .* filled in for 70 days from ordered_on/);

  await page.getByRole('button', { name: 'Add monitor' }).click();
  await page.getByRole('menuitem', { name: 'Metric…' }).click();
  await page.getByLabel('Measure').selectOption('Average');
  await page.getByLabel('Of column').selectOption('amount');
  await page.getByRole('radio', { name: 'Historical' }).click();
  await page.getByLabel('Upper bound').fill('0.5 * average');
  await page.getByLabel('Lower bound').fill('0');
  await app.screenshot('monitors-metric');
  await page.getByRole('dialog').getByRole('button', { name: 'Add monitor' }).click();

  await page.getByRole('button', { name: 'Settings of Freshness' }).click();
  await page.getByRole('radio', { name: 'Static' }).click();
  await app.screenshot('monitors-static');
  await page.getByRole('button', { name: 'Apply' }).click();
  app.file('exports/orders.csv', datedOrders(-80, 0, { start: Date.now(), perDay }).replace('id,', 'number,'));
  await page.getByRole('button', { name: 'Run these' }).click();
  await expect(card(app, 'Average of amount')).toContainText('above the expected 0 to 5.2');
  await expect(card(app, 'Freshness')).toContainText('the limit is 24 hours');
  await expect(card(app, 'Schema')).toContainText('Column id was dropped');
  await card(app, 'Volume').getByRole('radio', { name: 'Change per run' }).click();
  await app.resize(1280, 1200);
  await app.screenshot('monitors-table');
});

test('a scheduled run that was missed is made up, and its notification leads to what failed', async ({ app }) => {
  app.file('exports/orders.csv', orders(10));
  await setUp(app);
  await app.page.getByRole('button', { name: /^Every day at/ }).click();
  await app.page.getByLabel('Repeat').selectOption('Cron expression');
  await app.page.getByLabel('Expression', { exact: true }).fill('0 25 * * *');
  await expect(app.page.getByRole('button', { name: 'Set schedule' })).toBeDisabled();
  await app.page.getByLabel('Repeat').selectOption('On weekdays');
  await app.page.getByLabel('At', { exact: true }).fill('07:30');
  await app.screenshot('monitors-schedule');
  await app.page.getByRole('button', { name: 'Set schedule' }).click();
  await expect(app.page.getByRole('button', { name: 'On weekdays at 07:30' })).toBeVisible();

  await app.restart();
  await app.electron.evaluate(({ Notification }) => {
    Notification.prototype.show = function show() {
      Object.assign(globalThis, { shown: this });
    };
  });
  const [{ id }] = await app.call('projects.list');
  app.file('exports/orders.csv', 'id,total\n1,2\n');
  await besideTheApp(app, (store) => {
    const before = new Date(Date.now() - 9 * DAY).toISOString();
    store.db.prepare('update runs set started_at = ?').run(before);
    store.db.prepare('update schedules set handled_until = ?').run(before);
  });
  const shown = () => app.electron.evaluate(() => Reflect.get(globalThis, 'shown')?.title);
  await expect.poll(shown, { timeout: 60_000 }).toMatch(/orders\.csv failed$/);
  expect((await app.call('runs.list', { projectId: id })).map(({ trigger }) => trigger)).toEqual([
    'schedule',
    'window',
  ]);
  await app.electron.evaluate(() => Reflect.get(globalThis, 'shown').emit('click'));
  await expect(app.page.getByText(/Column amount was dropped/).first()).toBeVisible();
  await app.screenshot('monitors-notified');
});

test('a folder or a table that has gone shows no earlier status, on any screen', async ({ app }) => {
  const { page } = app;
  const folder = join(app.folder, 'exports');
  for (const name of ['orders', 'stock']) app.file(`exports/${name}.csv`, orders(10));
  await setUp(app);
  const [{ id }] = await app.call('projects.list');
  const runElsewhere = () =>
    besideTheApp(app, (store) => recordRun(store, { ...readProject(store, id), trigger: 'command-line' }));

  renameSync(folder, `${folder}-away`);
  await runElsewhere();
  await expect(rowOf(app, 'orders.csv').getByRole('cell')).toHaveText(['Error', 'Error', 'Error', '–']);
  await expect(page.getByText(/as expected|training/i)).toBeHidden();
  await button(sidebar(page), 'Overview').click();
  await expect(card(app, 'Monitored tables')).toContainText(/Error.*no longer there/);
  await audit(app, 'overview-monitors');

  renameSync(`${folder}-away`, folder);
  rmSync(join(folder, 'stock.csv'));
  await button(page, 'Open Monitors').click();
  await button(page, 'stock.csv').click();
  await button(page, 'Run these').click();
  await expect(card(app, 'Schema')).toContainText(/^Error.*stock.csv was not found/);
  await button(sidebar(page), 'Monitors').click();
  await button(page, 'orders.csv').click();
  await button(page, 'Run these').click();
  await expect(card(app, 'Schema')).toContainText(/^Passed/);
  await button(page, 'Home').click();
  await expect(card(app, 'Projects').locator('.badge').last()).toHaveText('Error');

  await button(page, 'exports').click();
  await runElsewhere();
  await expect(rowOf(app, 'stock.csv')).toContainText('Gone since');
  await audit(app, 'monitors-gone');
  await button(page, 'stock.csv').click();
  await expect(card(app, 'Schema')).toContainText(/^Not run/);
  await button(page, 'Leave out…').click();
  await button(page, 'Leave out').click();
  await expect(page.getByText('1 table', { exact: true })).toBeVisible();
  await expect(rowOf(app, 'stock.csv')).toBeHidden();
});

if (!postgresMissing) {
  test('a database schema is set up, and a metric is written in its SQL', async ({ app }) => {
    const { page } = app;
    const server = await startPostgres();
    try {
      await server.run(`create schema sales;
        create table sales.orders as
          select n as id, now() - n * interval '20 minutes' as created_at, n % 9 as amount from generate_series(1, 6000) n;
        create table sales.regions as select 'North' as name`);
      const project = { format: 1, id: 'shop', name: 'Shop', connections: { shop: server.connection }, pairs: [] };
      await app.call('projects.save', { project });
      await app.call('connections.logIn', { project, name: 'shop', password: server.password, keepIn: 'memory' });
      await page.reload();
      await page.getByRole('button', { name: /^Shop/ }).first().click();
      await page.getByRole('navigation', { name: 'Project' }).getByRole('button', { name: 'Monitors' }).click();
      await page.getByRole('button', { name: 'Monitor tables…' }).click();
      await page.getByRole('radio', { name: 'Database schema' }).click();
      await page.getByRole('combobox', { name: 'Schema name' }).selectOption('sales');
      await expect(page.getByRole('dialog')).toContainText('2 tables: orders and regions');
      await page.getByRole('button', { name: 'Start monitoring' }).click();
      await expect(rowOf(app, 'orders')).toContainText('6,000 rows');

      await page.getByRole('button', { name: 'orders', exact: true }).click();
      await page.getByRole('button', { name: 'Add monitor' }).click();
      await page.getByRole('menuitem', { name: 'Metric…' }).click();
      await page.getByLabel('Measure').selectOption('SQL expression');
      await page.getByRole('textbox', { name: 'Expression' }).fill('count(*) filter (where amount = 0)');
      await page.getByLabel('Name').fill('Free orders');
      await app.screenshot('monitors-expression');
      await page.getByRole('dialog').getByRole('button', { name: 'Add monitor' }).click();
      await page.getByRole('button', { name: 'Run these' }).click();
      await expect(card(app, 'Free orders')).toContainText('Free orders is 666, as expected');
    } finally {
      await server.stop();
    }
  });
}
