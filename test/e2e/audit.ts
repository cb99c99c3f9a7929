// Checks that hold for every screen, dialog and popover.
import { AxeBuilder } from '@axe-core/playwright';
import { expect } from './app.ts';

/** What scrolls sideways, or spills over its neighbours. Only grids of data and code may. */
export function tooWide(page) {
  return page.evaluate(() =>
    [...document.querySelectorAll('body, .scroll, .toolbar, .footer, .banner, td, th')]
      .filter((part) => part.scrollWidth > part.clientWidth + 1 && !part.matches('.truncate, .definition'))
      .map((part) => `${part.localName}.${part.className}: ${part.textContent.slice(0, 40)}`),
  );
}

/** Fails for a serious finding of axe in either colour scheme, and for a part that is wider than its room. */
export async function audit(app, name) {
  const { page } = app;
  await expect(page.locator('.spinner')).toHaveCount(0);
  await page.mouse.move(0, 0);
  const findings = [];
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    // Legacy mode needs no second page, which Electron cannot open. Only contrast differs between the schemes.
    const axe = new AxeBuilder({ page }).setLegacyMode();
    const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
    for (const { id, nodes } of violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')) {
      findings.push(`${colorScheme} ${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`);
    }
  }
  expect.soft(findings, name).toEqual([]);
  expect.soft(await tooWide(page), `${name} overflows`).toEqual([]);
  await app.screenshot(`screen-${name}`);
}

const MOST_STOPS = 400;

/** Presses Tab until the focus has been all the way round `scope`. Says what it missed, and where it could not be seen. */
export async function tabRound(page, scope = page.locator('body')) {
  const stops = await scope.evaluateHandle(() => []);
  for (let stop = 0; stop < MOST_STOPS; stop++) {
    await page.keyboard.press('Tab');
    const isRound = await stops.evaluate((reached) => {
      const control = document.activeElement;
      // The parts of a date are several stops on one element.
      if (reached.at(-1)?.control === control && control.matches('[type=date], [type=time]')) return false;
      const marks = [control, control.closest('.sql-editor, .ag-cell, .ag-header-cell') ?? control].flatMap((one) => [
        getComputedStyle(one),
        getComputedStyle(one, '::after'),
      ]);
      const seen =
        marks.some(({ outlineStyle }) => outlineStyle !== 'none') || control.matches('body, [cmdk-input], .ag-root *');
      reached.push({ control, seen });
      // The first stops may be in the middle of a list, so only a third visit proves a whole round.
      return reached.filter((other) => other.control === control).length > 2;
    });
    if (isRound) break;
    expect(stop, 'the focus is trapped').toBeLessThan(MOST_STOPS - 1);
  }
  return scope.evaluate((root, reached) => {
    const nameOf = (control) => control.getAttribute('aria-label') ?? control.textContent.slice(0, 40);
    // Arrow keys move within a grid or a group of radio buttons or tabs.
    const groupOf = (control) =>
      control.closest('[role=grid], [role=radiogroup], [role=tablist], table, ul') ?? control;
    const missed = [...root.querySelectorAll('button, input, select, textarea')]
      .filter((control) => !control.matches(':disabled, [aria-hidden=true]') && control.checkVisibility())
      .filter((control) => !reached.some((stop) => groupOf(control).contains(stop.control)));
    return [
      ...missed.map((control) => `missed ${nameOf(control)}`),
      ...reached.filter(({ seen }) => !seen).map(({ control }) => `no focus ring on ${nameOf(control)}`),
      ...reached.filter(({ control }) => !root.contains(control)).map(({ control }) => `left for ${nameOf(control)}`),
    ];
  }, stops);
}

/**
 * Opens a dialog or a popover by pressing Enter on `opener`, and on `item` if that opens a menu. The focus must enter it,
 * go round it and stay in it, and return on Escape. `prepare` may fill it in first.
 */
export async function goRoundDialog(app, opener, name, { item = '', prepare = async (_dialog) => {} } = {}) {
  const { page } = app;
  const trigger = await opener.elementHandle();
  await opener.press('Enter');
  if (item) await page.getByRole('menuitem', { name: item }).press('Enter');
  const dialog = page.getByRole('dialog');
  await expect(dialog.and(page.locator(':focus-within')), `${name} takes the focus`).toBeVisible();
  await prepare(dialog);
  await audit(app, name);
  expect.soft(await tabRound(page, dialog), name).toEqual([]);
  // A tip on the control that has focus takes the first Escape.
  if (await page.getByRole('tooltip').count()) await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await expect(dialog, `${name} closes`).toBeHidden();
  await expect
    .poll(() => trigger.evaluate((one) => one === document.activeElement), `${name} gives focus back`)
    .toBe(true);
}
