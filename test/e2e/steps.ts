// Moves that many specs make in the window.
import { expect, type Page } from '@playwright/test';
import type { App } from './app.ts';

export const button = (within: Pick<Page, 'getByRole'>, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });

/** Goes to Datasets, Mapping, Tests or Results. */
export const step = (page: Page, name: string) => button(page.getByRole('navigation', { name: 'Steps' }), name).click();

export const sidebar = (page: Page) => page.getByRole('navigation', { name: 'Project' });

/** A pair's entry in the sidebar, whose name starts with its verdict. */
const pairEntry = (page: Page, name: string) => sidebar(page).getByRole('listitem').getByTitle(name, { exact: true });

export async function expectVerdict(page: Page, pair: string, verdict: string) {
  await expect(pairEntry(page, pair).getByRole('img')).toHaveAccessibleName(verdict, { timeout: 60_000 });
  await expect(button(page.getByRole('banner'), 'Cancel')).toBeHidden();
}

export async function openSample(page: Page) {
  await button(page, /^Sample project/).click();
  await expectVerdict(page, 'Open balances', 'Warning');
}

/** Picks an item from the menu that `trigger` opens. */
export async function choose(page, trigger, item) {
  await trigger.click();
  await page.getByRole('menuitem', { name: item }).click();
}

/** Adds a step of shaping to a side's panel on Datasets. */
export async function addStep(panel, item: string) {
  await panel.getByRole('tab', { name: 'Steps' }).click();
  await choose(panel.page(), button(panel, 'Add a step'), item);
}

/** Answers a dialog that asks for a name. */
export async function answer(page, text) {
  await page.getByRole('dialog').getByLabel('Name').fill(text);
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Name', { exact: true })).toBeHidden();
}

export const csv = (header: string, lines: string[]) => `${[header, ...lines].join('\n')}\n`;

/** Drops two files on Home. */
export async function dropBoth(app: App, master: string, compared: string) {
  await app.drop(app.page.getByRole('region', { name: 'Master' }), app.file('master.csv', master));
  await app.drop(app.page.getByRole('region', { name: 'Compared' }), app.file('compared.csv', compared));
}

/** Runs the first command that the palette finds for some words. */
export async function palette(page: Page, words: string) {
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByPlaceholder('Type a command').fill(words);
  await page.keyboard.press('Enter');
  await expect(page.getByPlaceholder('Type a command')).toBeHidden();
}

/** The results' scroll bar, once its height is steady. The grid sets that over two frames, and each time puts the bar back. */
export async function steadyScrollBar(page: Page) {
  const bar = page.locator('.results-grid .ag-body-vertical-scroll-viewport');
  await bar.evaluate(async (bar) => {
    for (let steady = 0; steady < 3; ) {
      const before = bar.scrollHeight;
      await new Promise(requestAnimationFrame);
      steady = bar.scrollHeight === before && before > bar.clientHeight ? steady + 1 : 0;
    }
  });
  return bar;
}

export const template = (page: Page, title: string) => button(page.getByRole('region', { name: 'Templates' }), title);

/** Accepts the row of a cell, from the cell's menu. */
export async function acceptRow(page: Page, cell: string, name: string, reason: string) {
  await page.getByRole('gridcell', { name: cell }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: /^Accept/ }).click();
  await page.getByLabel('Your name').fill(name);
  await page.getByLabel('Why they are acceptable').fill(reason);
  await button(page, 'Accept 1 row').click();
}

/** Takes the migration template on to its second load, accepts the one row that is left, and signs. */
export async function signOffSecondLoad(page: Page) {
  await button(sidebar(page), 'Variables').click();
  await page.getByLabel('Value of Load').fill('2');
  await button(sidebar(page), 'Overview').click();
  await button(page, 'Run all').click();
  await expectVerdict(page, 'invoices', 'Passed');
  await button(page.getByRole('table', { name: 'Pairs' }), 'suppliers').click();
  await acceptRow(page, 'S124', 'Ada Marsh', 'Closed, and left behind on purpose');
  await expectVerdict(page, 'suppliers', 'Passed');
  await button(sidebar(page), 'Overview').click();
  await button(page, 'Sign off').click();
  await page.getByLabel('Comment').fill('Load 2 is ready to go live.');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Signed by Ada Marsh')).toBeVisible();
}
