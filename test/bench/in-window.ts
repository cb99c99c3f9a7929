// Timing in the real window, by the page's own clock, so that the time taken to drive it is left out.
import { rmSync } from 'node:fs';
import { App } from '../e2e/app.ts';
import { step } from '../e2e/steps.ts';
import type { Lap } from './harness.ts';

const LONGEST_MS = 600_000;

export async function inApp<T>(work: (app: App) => Promise<T>): Promise<T> {
  const app = new App();
  try {
    return await work(app);
  } finally {
    await app.electron.close();
    rmSync(app.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Starts the app on a saved project that compares two ledgers, at one of the pair's steps. */
export async function openLedgers(app: App, [master, compared]: string[], at: string): Promise<void> {
  await app.start();
  const pair = { id: 'pair', name: 'Ledger', master: { file: master }, compared: { file: compared } };
  const pairs = [{ ...pair, columns: [{ master: 'id', key: true }], tests: [{ id: 'test', type: 'compare' }] }];
  await app.call('projects.save', { project: { format: 1, id: 'books', name: 'Books', pairs } });
  await app.page.reload();
  await app.page.getByText('Books').click();
  await step(app.page, at);
}

/** Waits for the fingerprints and totals that follow a run. */
export async function settled(app: App): Promise<void> {
  while (!(await app.call('projects.list'))[0].recentRuns[0].settled) await app.page.waitForTimeout(200);
}

/**
 * The time from the input that `act` gives to the end of the first frame in which the elements of `selector` all have
 * new text that fits `pattern`.
 */
export async function untilDrawn(
  app: App,
  act: () => Promise<unknown>,
  selector: string,
  pattern: RegExp,
): Promise<Lap> {
  const watch = await app.page.evaluateHandle(
    ({ selector, pattern, longest }) => {
      const texts = () => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent);
      const before = new Set(texts());
      let started: number | undefined;
      for (const type of ['click', 'keydown', 'input', 'drop', 'scroll'])
        addEventListener(type, ({ timeStamp }) => (started ??= timeStamp), { capture: true, once: true });
      const milliseconds = new Promise<number>((resolve, reject) => {
        setTimeout(() => reject(new Error(`${selector} did not come to show ${pattern}`)), longest);
        const observer = new MutationObserver(() => {
          const now = texts();
          if (now.length === 0 || now.some((text) => before.has(text) || !pattern.test(text))) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
      });
      return { milliseconds };
    },
    { selector, pattern, longest: LONGEST_MS },
  );
  await act();
  return { seconds: (await watch.evaluate(({ milliseconds }) => milliseconds)) / 1000 };
}

/** The grid's rows, and the key that each of a ledger's has once it is filled. */
export const LEDGER_ROWS = ['.results-grid .ag-row', /\d{8}/] as const;
