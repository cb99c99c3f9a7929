// Makes the manual's pictures in docs/images from the sample project and the templates. Run it with `npm run screenshots`.
// The window uses the font Inter if it is installed, and the pictures look best with it.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../build/toolchain.ts';
import { App } from './app.ts';
import { palettePng } from './palette-png.ts';
import { button, expectVerdict, openSample, sidebar, signOffSecondLoad, step, template } from './steps.ts';

const app = new App();
// Text that is smoothed in grey has no coloured fringes when it is scaled, and makes a smaller file.
await app.start(['--disable-lcd-text']);
const { page } = app;
const side = (name) => page.getByRole('region', { name, exact: true });
const openPair = (name) => sidebar(page).getByTitle(name, { exact: true }).click();

async function picture(name: string, ready: ReturnType<typeof page.locator>, crop = false) {
  await ready.first().waitFor();
  await page.mouse.move(600, 2);
  await page.waitForFunction(() => !document.querySelector('.spinner, .tooltip, .toast, [aria-busy=true]'));
  const shot = await (crop ? page.getByRole('dialog') : page).screenshot({ animations: 'disabled' });
  const { bitmap, width } = await app.electron.evaluate(({ nativeImage }, png) => {
    const image = nativeImage.createFromDataURL(`data:image/png;base64,${png}`);
    return { bitmap: image.toBitmap().toString('base64'), width: image.getSize().width };
  }, shot.toString('base64'));
  writeFileSync(join(ROOT, 'docs', 'images', `${name}.png`), palettePng(Buffer.from(bitmap, 'base64'), width));
}

async function openTemplate(title: string, pair: string) {
  await template(page, title).click();
  await expectVerdict(page, pair, 'Failed');
  await openPair(pair);
}

async function sample() {
  await app.resize(1440, 810);
  await openSample(page);
  await picture('results', page.getByRole('gridcell', { name: /^INV-/ }));
  await app.resize(1280, 600);
  await step(page, 'Mapping');
  await picture('mapping', page.getByText('Overlap'));
  await button(page, /^Threshold of tax/).click();
  await picture('threshold', side('Preview'), true);
  await page.keyboard.press('Escape');
  await button(sidebar(page), 'Overview').click();
  await picture('overview', button(page, 'Sign off'));

  await button(page, 'Home').click();
  await app.resize(1280, 640);
  await app.drop(side('Master'), join(app.home, 'sample', 'legacy', 'invoices.csv'));
  await picture('home', page.getByText('8 columns'));
}

async function workbook() {
  await app.resize(1280, 600);
  await openTemplate('Workbook versions', 'Costs');
  await page.getByRole('tab', { name: 'Totals' }).click();
  await picture('recipe-workbook', page.getByText('405,244'));
}

async function migration() {
  await app.resize(1440, 600);
  await openTemplate('Migration sign-off', 'suppliers');
  await page.getByRole('tab', { name: 'Causes' }).click();
  await picture('recipe-migration', page.getByText(/cut at 25/));
  await signOffSecondLoad(page);
  await app.resize(1280, 600);
  await picture('recipe-migration-sign-off', button(page, 'Signed by Ada Marsh'));
}

async function payroll() {
  await app.resize(1440, 720);
  await openTemplate('Payroll parallel run', 'Pay');
  await page.keyboard.press('ControlOrMeta+b');
  await picture('recipe-payroll', page.getByText(/may be 1 record/));
  await page.keyboard.press('ControlOrMeta+b');
  await app.resize(1440, 600);
  await step(page, 'Datasets');
  // These paths start from the project's folder, and so keep this computer's own out of the picture.
  await side('Master').getByLabel('File path').fill('old-payroll.xlsx');
  await side('Compared').getByLabel('File path').fill('new-payroll.csv');
  await side('Compared').getByRole('tab', { name: 'Steps' }).click();
  await picture('recipe-payroll-steps', button(page, /^Pivot .* 24 rows/));
}

async function bank() {
  await app.resize(1280, 600);
  await openTemplate('Bank reconciliation', 'cash-book-june vs bank-june');
  await picture('recipe-bank', page.getByText('SERVICE FEE'));
  await page.getByRole('tab', { name: 'Statement' }).click();
  await picture('recipe-bank-statement', page.getByText(/Both balances adjust/));
}

async function nightly() {
  await app.resize(1440, 600);
  await openTemplate('Nightly check', 'Orders');
  await picture('recipe-nightly', page.getByRole('gridcell', { name: '70150' }));
}

try {
  await sample();
  for (const recipe of [workbook, migration, payroll, bank, nightly]) {
    await recipe();
    await button(page, 'Home').click();
  }
} finally {
  await app.electron.close();
  rmSync(app.folder, { recursive: true, force: true });
}
