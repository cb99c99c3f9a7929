import { join } from 'node:path';
import { expect, test } from './app.ts';
import { audit, tooWide } from './audit.ts';
import { button, choose, openSample, sidebar, step } from './steps.ts';

async function auditOverlay(app, name) {
  await expect(app.page.getByRole('dialog')).toBeVisible();
  await audit(app, name);
  await app.page.keyboard.press('Escape');
  await expect(app.page.getByRole('dialog')).toBeHidden();
}

/** Waits for the screen to have loaded. */
async function show(page, going) {
  await going;
  await expect(page.getByRole('main').getByRole('button').first()).toBeVisible();
}

test.describe.configure({ timeout: 300_000 });

test("a pair's steps have no serious finding", async ({ app }) => {
  const { page } = app;
  await openSample(page);
  await expect(page.getByRole('gridcell').first()).toBeVisible();
  await audit(app, 'results');
  for (const name of ['Datasets', 'Tests', 'Mapping']) {
    await show(page, step(page, name));
    await audit(app, name.toLowerCase());
  }
  await button(page, /^Threshold of tax/).click();
  await auditOverlay(app, 'threshold');
  await page.keyboard.press('ControlOrMeta+k');
  await auditOverlay(app, 'palette');

  await app.resize(2200, 1300);
  await audit(app, 'mapping-large');
  await show(page, step(page, 'Results'));
  await audit(app, 'results-large');
});

test("a project's screens have no serious finding", async ({ app }) => {
  const { page } = app;
  await openSample(page);
  for (const name of ['Overview', 'Monitors', 'Connections', 'Variables', 'History']) {
    await show(page, button(sidebar(page), name).click());
    await audit(app, name.toLowerCase());
  }
  await choose(page, button(page, /^Actions for the run/).first(), 'Definition…');
  await auditOverlay(app, 'definition');
  await choose(page, button(page, 'Add pairs'), 'Pair two folders or schemas…');
  await auditOverlay(app, 'many-tables');
  await show(page, button(page, 'Home').click());
  await audit(app, 'home');
});

test('no screen scrolls sideways in the smallest window', async ({ app }) => {
  const { page } = app;
  await openSample(page);
  await app.resize(960, 600);
  await page.waitForFunction(() => window.innerWidth === 960);
  const screens = {
    Datasets: page.getByRole('gridcell'),
    Mapping: page.getByRole('table', { name: 'Columns' }),
    Tests: button(page, 'Edit Compare rows'),
    Results: page.getByRole('tab', { name: 'Totals' }),
    Overview: page.getByRole('table', { name: 'Pairs' }),
    Variables: page.getByRole('main').getByRole('table'),
    History: page.getByRole('table', { name: 'Runs' }),
  };
  for (const [name, content] of Object.entries(screens)) {
    await button(page.getByRole('navigation'), name).click();
    await expect(content.first()).toBeVisible();
    expect.soft(await tooWide(page), name).toEqual([]);
  }
});

test('every screen of an empty comparison offers a next step', async ({ app }) => {
  const { page } = app;
  await show(page);
  await audit(app, 'home-empty');
  await page.keyboard.press('ControlOrMeta+n');
  for (const name of ['Datasets', 'Mapping', 'Tests', 'Results']) {
    await show(page, step(page, name));
    await audit(app, `${name.toLowerCase()}-empty`);
  }
  for (const name of ['Variables', 'History']) {
    await show(page, button(sidebar(page), name).click());
    await audit(app, `${name.toLowerCase()}-empty`);
  }
});

test('forms, panels and the monitors have no serious finding', async ({ app }) => {
  const { page } = app;
  await openSample(page);
  await page.getByRole('tab', { name: 'Totals' }).click();
  await audit(app, 'totals');
  await page.getByRole('gridcell', { name: /^INV-/ }).first().dblclick();
  await audit(app, 'row-detail');

  await step(page, 'Tests');
  await button(page, 'Edit Compare rows').click();
  await expect(button(page, /^Threshold of tax/)).toBeVisible();
  await audit(app, 'compare-settings');
  await page.keyboard.press('Escape');
  await button(page, 'Add test').click();
  await auditOverlay(app, 'add-test');
  await page.getByRole('radio', { name: 'Profile' }).click();
  await expect(page.getByRole('main').getByText('postcode').first()).toBeVisible();
  await audit(app, 'profile');

  await button(sidebar(page), 'Connections').click();
  await button(page, /^New connection/).click();
  await auditOverlay(app, 'connection');
  await button(sidebar(page), 'Monitors').click();
  await button(page, 'Monitor tables…').click();
  await app.answerDialog(join(app.home, 'sample', 'legacy'));
  await button(page, 'Choose…').click();
  await audit(app, 'monitor-group');
  await button(page, 'Start monitoring').click();
  await expect(button(page, 'invoices.csv')).toBeVisible();
  await audit(app, 'monitor-dashboard');
  await show(page, button(page, 'invoices.csv').click());
  await audit(app, 'monitor-table');
});
