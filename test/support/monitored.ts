import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { DAY } from '../../core/catalogue/monitors/calendar.ts';
import { recordRun } from '../../core/store/record-run.ts';
import { openStore } from '../../core/store/store.ts';
import { START } from './series.ts';
import { temporaryFolder } from './temporary-folder.ts';

/** A project with a store and a folder of its own, whose pair reads `orders.csv` unless `parts` say otherwise. */
export function monitored(tests, parts = {}) {
  const { folder, write: writeFile, remove } = temporaryFolder('monitors');
  const store = openStore(join(folder, 'home'));
  onTestFinished(() => {
    store.close();
    remove();
  });
  const pairs = [{ name: 'Orders', master: { file: 'orders.csv' }, tests }];
  const project = { format: 1, id: 'watch', name: 'Watch', pairs, ...parts };
  const write = (text, name = 'orders.csv') => writeFile(name, text);
  /** Runs on a day counted from a Monday at 06:00, and gives the results. */
  const run = async (day, text = undefined) => {
    if (text !== undefined) write(text);
    const asOf = new Date(START + day * DAY);
    return (await recordRun(store, { project, folder, asOf, trigger: 'command-line' })).tests;
  };
  return { folder, store, project, write, run };
}
