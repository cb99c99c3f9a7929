import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { saveProject } from '../../../core/store/projects.ts';
import { recordRun } from '../../../core/store/record-run.ts';
import { openApi } from '../../support/api.ts';
import { monitored } from '../../support/monitored.ts';
import { orders } from '../../support/series.ts';

/** A folder of two tables that has been run once. */
async function watched() {
  const group = { name: 'Exports', folder: 'exports' };
  const scene = monitored([], { pairs: [], monitorGroups: [group] });
  const { project, folder, write, run, store } = scene;
  saveProject(store, project, { folder });
  const { call } = openApi(store.home);
  for (const name of ['a.csv', 'b.csv']) write(orders(3), `exports/${name}`);
  await run(0);
  /** Each row's schema monitor. */
  const shown = async () =>
    (await call('monitors.dashboard', { project })).map(
      ({ pair, goneSince, monitors }) => `${pair.name} ${monitors.at(-1)?.status}${goneSince ? ' gone' : ''}`,
    );
  const runTable = (name) => call('runs.start', { project, only: { pairs: [`group:Exports/${name}`] } });
  return { ...scene, group, shown, runTable, exports: join(folder, 'exports') };
}

test('the tables of a folder that cannot be read are Error, each until it has run again', async () => {
  const { exports, run, shown, runTable } = await watched();
  expect(await shown()).toEqual(['Exports passed', 'a.csv passed', 'b.csv passed']);
  renameSync(exports, `${exports}-away`);
  await run(1);
  expect(await shown()).toEqual(['Exports error', 'a.csv error', 'b.csv error']);
  renameSync(`${exports}-away`, exports);
  await runTable('a.csv');
  expect(await shown()).toEqual(['Exports error', 'a.csv passed', 'b.csv error']);
  await run(2);
  expect(await shown()).toEqual(['Exports passed', 'a.csv passed', 'b.csv passed']);
});

test('a table that has gone is Error if it is run, fails its group once, and is then shown as gone', async () => {
  const { exports, run, write, shown, runTable } = await watched();
  rmSync(join(exports, 'b.csv'));
  expect((await runTable('b.csv')).status).toBe('error');
  expect(await shown()).toEqual(['Exports passed', 'a.csv passed', 'b.csv error']);
  await run(1);
  expect(await shown()).toEqual(['Exports failed', 'a.csv passed', 'b.csv not-run gone']);
  await run(2);
  expect(await shown()).toEqual(['Exports passed', 'a.csv passed', 'b.csv not-run gone']);
  write(orders(3), 'exports/b.csv');
  await run(3);
  expect(await shown()).toEqual(['Exports failed', 'a.csv passed', 'b.csv passed']);
});

test('a table with monitors of its own is Error until it is back or left out', async () => {
  const { exports, run, group, shown } = await watched();
  group.tables = { 'b.csv': [{ type: 'schema' }] };
  rmSync(join(exports, 'b.csv'));
  await run(1);
  expect((await run(2)).at(-1)).toMatchObject({ pair: 'b.csv', status: 'error' });
  expect(await shown()).toEqual(['Exports passed', 'a.csv passed', 'b.csv error']);
  group.tables['b.csv'] = [];
  expect(await shown()).toEqual(['Exports passed', 'a.csv passed']);
});

test('a group that watches no table does not pass', async () => {
  const { exports, run } = await watched();
  for (const name of ['a.csv', 'b.csv']) rmSync(join(exports, name));
  await run(1);
  expect(await run(2)).toMatchObject([{ status: 'failed', reason: 'Every table has gone' }]);

  const fresh = monitored([], { pairs: [], monitorGroups: [{ name: 'New', folder: 'new' }] });
  mkdirSync(join(fresh.folder, 'new'));
  expect(await fresh.run(0)).toMatchObject([{ status: 'warning', reason: 'There is no table to watch yet' }]);
});

test('results do not speak for another folder, or for a monitor that has been edited', async () => {
  const { group, shown } = await watched();
  group.folder = 'elsewhere';
  expect(await shown()).toEqual(['Exports not-run', 'a.csv not-run', 'b.csv not-run']);
  group.folder = 'exports';
  group.tables = {
    'a.csv': [{ id: 'schema', type: 'schema', name: 'Columns' }],
    'b.csv': [{ type: 'volume', sensitivity: 'high' }],
  };
  expect(await shown()).toEqual(['Exports passed', 'a.csv passed', 'b.csv not-run']);
});

test('the last run says which tables have gone, even if its time is set before that of another', async () => {
  const { exports, run, shown } = await watched();
  await run(2);
  rmSync(join(exports, 'b.csv'));
  await run(1);
  expect(await shown()).toEqual(['Exports failed', 'a.csv passed', 'b.csv not-run gone']);
});

test('a run that is given a variable shows its anomalies, and editing the variable puts them aside', async () => {
  const { project, folder, store, group, write, shown } = await watched();
  project.variables = { Day: 'exports' };
  group.folder = '@Day;';
  write('other\n1\n', 'tuesday/a.csv');
  write(orders(3), 'tuesday/b.csv');
  await recordRun(store, { project, folder, variables: { Day: 'tuesday' }, trigger: 'command-line' });
  expect(await shown()).toEqual(['Exports passed', 'a.csv failed', 'b.csv passed']);
  project.variables.Day = 'wednesday';
  expect(await shown()).toEqual(['Exports not-run', 'a.csv not-run', 'b.csv not-run']);
});
