// Studying a result in the real window, from the input to the frame that shows the answer.
import { grouped } from '../../../core/base/words.ts';
import type { App } from '../../e2e/app.ts';
import { button, steadyScrollBar, step } from '../../e2e/steps.ts';
import type { Bench, Lap } from '../harness.ts';
import { inApp, LEDGER_ROWS, openLedgers, settled, untilDrawn } from '../in-window.ts';
import { ledgerFiles } from '../ledger.ts';

type Time = (what: string, lap: (round: number) => Promise<Lap>) => Promise<unknown>;

const FIRST_ROW = ['.results-grid .ag-row[row-index="0"]', LEDGER_ROWS[1]] as const;
const CAUSES = ['.results-cause', /\d/] as const;
const AMOUNT = 3;

/** Runs a comparison in which every pair differs, and lends `work` the window once it has come to rest. */
async function withMismatches(bench: Bench, rows: number, work: (app: App, time: Time) => Promise<void>) {
  const files = await ledgerFiles(bench, { rows, format: 'parquet', differing: 1 });
  await inApp(async (app) => {
    await openLedgers(app, files, 'Results');
    await untilDrawn(app, () => button(app.page, /^Run this pair/).click(), ...CAUSES);
    await settled(app);
    await work(app, (what, lap) => {
      let round = 0;
      return bench.race(`Drawn: ${what}, ${grouped(rows)} mismatches`, { Tieout: () => lap(++round) });
    });
  });
}

/** Starts the app afresh, so that no answer is remembered, and goes as far as the step before Results. */
async function reopen(app: App): Promise<void> {
  await app.restart();
  await app.page.getByText('Books').click();
}

async function browse(app: App, time: Time): Promise<void> {
  const jump = async (round: number) => {
    const bar = await steadyScrollBar(app.page);
    const scroll = () =>
      bar.evaluate(
        (bar, fraction) => (bar.scrollTop = (bar.scrollHeight - bar.clientHeight) * fraction),
        (round * 0.618) % 1,
      );
    return untilDrawn(app, scroll, ...LEDGER_ROWS);
  };
  const afresh = async () => {
    await reopen(app);
    await step(app.page, 'Results');
    await app.page.locator(CAUSES[0]).first().waitFor({ timeout: 300_000 });
  };

  await time('a page', jump);
  // The search for clusters goes on after the causes are drawn, and takes both cores from the pages above.
  const [{ runId, index }] = await app.call('runs.latest', { projectId: 'books' });
  await app.call('results.clusters', { runId, index });
  await time('a page, after the analysis', (round) => jump(round + 0.5));
  await time('sort by amount', async () => {
    await afresh();
    return untilDrawn(app, () => app.page.locator(`.ag-header-cell[col-id="${AMOUNT} master"]`).click(), ...FIRST_ROW);
  });
  await time('a sorted page', jump);
  await time('filter by amount', async () => {
    await afresh();
    await button(app.page, 'Filter').click();
    await app.page.getByRole('combobox', { name: 'Column' }).selectOption('amount');
    await app.page.getByLabel('Condition').selectOption('at-least');
    await app.page.getByRole('textbox', { name: 'Value' }).fill('90000');
    return untilDrawn(app, () => app.page.keyboard.press('Enter'), ...FIRST_ROW);
  });
  await time('search', async () => {
    await afresh();
    return untilDrawn(app, () => app.page.getByRole('searchbox').fill('customer 77'), ...FIRST_ROW);
  });
}

async function explain(app: App, time: Time): Promise<void> {
  await time('opening, to the causes', async () => {
    await step(app.page, 'Tests');
    await reopen(app);
    return untilDrawn(app, () => step(app.page, 'Results'), ...CAUSES);
  });
  await step(app.page, 'Mapping');
  await button(app.page, /^Threshold of amount/).click();
  const PREVIEW = '[aria-label=Preview][aria-busy=false]';
  await app.page.getByRole('radio', { name: 'Within ±' }).click();
  await app.page
    .locator(PREVIEW)
    .getByText(/[\d,]+ tolerated/)
    .first()
    .waitFor({ timeout: 300_000 });
  await time('a step of the threshold preview', (round) => {
    // Every amount is a cent out, so each step turns the verdict.
    const bound = round % 2 ? `0.00${round}` : `0.1${round}`;
    return untilDrawn(app, () => app.page.getByRole('dialog').getByRole('textbox').first().fill(bound), PREVIEW, /\d/);
  });
}

export default async function windowResults(bench: Bench): Promise<void> {
  if (bench.wants('drawn: pages, sort, filter')) await withMismatches(bench, bench.rows(5e6), browse);
  if (bench.wants('drawn: causes, preview')) await withMismatches(bench, bench.rows(1e6), explain);
}
