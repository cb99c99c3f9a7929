import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { electronSwitches, findElectron, ROOT } from '../../build/toolchain.ts';
import { hasEnded } from '../../core/base/processes.ts';
import { listenOnLoopback } from '../support/free-port.ts';
import { killTrial, seededMoments } from '../support/kills.ts';
import { type App, expect, test } from './app.ts';

const PROJECT = {
  format: 1,
  name: 'Month end',
  pairs: [{ name: 'Invoices', master: { file: 'a.csv' }, compared: { file: 'a.csv' }, tests: [{ type: 'compare' }] }],
};

function processes(app: App) {
  return app.electron.evaluate(({ app }) => app.getAppMetrics().map(({ pid, name }) => ({ pid, name })));
}

async function corePid(app: App) {
  return (await processes(app)).find(({ name }) => name === 'Tieout core')?.pid;
}

test('the page has no Node, and reaches nothing but its bundle and the core', async ({ app }) => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests)));
  const address = `http://127.0.0.1:${await listenOnLoopback(server)}/`;
  const found = await app.page.evaluate(async (address) => {
    const script = Object.assign(document.createElement('script'), { text: 'window.injected = true' });
    const style = Object.assign(document.createElement('style'), { textContent: 'body { display: none }' });
    document.body.append(script, style);
    return {
      globals: ['require', 'process', 'Buffer', 'injected'].filter((name) => name in window),
      styled: style.sheet !== null,
      fetched: await fetch(address).then(Boolean, () => false),
      opened: window.open(address),
      location: (await navigator.permissions.query({ name: 'geolocation' })).state,
    };
  }, address);
  expect(found).toEqual({ globals: [], styled: false, fetched: false, opened: null, location: 'denied' });

  const statuses = await app.electron.evaluate(({ net }, address) => {
    const urls = ['app://tieout/', 'app://tieout/..%2F..%2Fpackage.json', 'app://other/index.html', address];
    return Promise.all(
      urls.map((url) =>
        net.fetch(url).then(
          ({ status }) => status,
          () => 'blocked',
        ),
      ),
    );
  }, address);
  expect(statuses).toEqual([200, 404, 404, 'blocked']);
  await expect(app.call('constructor')).rejects.toThrow('There is no endpoint');
  await expect(app.call('projects.get', { id: 1 })).rejects.toThrow('projects.get: id');

  const refused = app.electron.evaluate(({ BrowserWindow }, address) => {
    const page = BrowserWindow.getAllWindows()[0].webContents;
    return new Promise((resolve) => {
      page.once('will-frame-navigate', (event) => resolve(event.defaultPrevented));
      page.executeJavaScript(`location.href = ${JSON.stringify(address)}`);
    });
  }, address);
  expect([await refused, requests]).toEqual([true, 0]);
  server.close();
  expect(app.errors.splice(0).filter((error) => !/Content Security Policy/.test(error))).toEqual([]);
});

test('the core starts again when it dies', async ({ app }) => {
  await app.call('projects.save', { project: { ...PROJECT, id: 'p' } });
  const first = await corePid(app);
  process.kill(first, 'SIGKILL');
  await expect.poll(() => app.call('projects.list').catch(() => [])).toHaveLength(1);
  expect(await corePid(app)).not.toBe(first);
});

test('a second start hands its project file to the first', async ({ app }) => {
  app.file('a.csv', 'id\n1\n');
  app.file('month.tieout.json', JSON.stringify(PROJECT));
  const args = [...electronSwitches(), ROOT, 'month.tieout.json'];
  expect(spawnSync(findElectron(), args, { cwd: app.folder, env: app.env, timeout: 60_000 }).status).toBe(0);
  await expect(app.page.getByText('Invoices').first()).toBeVisible();
  const [imported] = await app.call('projects.list');
  expect(imported).toMatchObject({ name: 'Month end', recentRuns: [] });
  expect(app.electron.windows()).toHaveLength(1);
});

test('it opens two files as a comparison, keeps the draft and remembers its window', async ({ app }) => {
  const files = [app.file('ledger.csv', 'id,v\n1,2\n'), app.file('bank.csv', 'id,v\n1,3\n')];
  await app.restart(files);
  await expect(app.page.getByText('1 of 1 record failed').first()).toBeVisible();
  await app.restart();
  const [{ id }] = await app.call('projects.list');
  const { project } = await app.call('projects.get', { id });
  expect(project.pairs).toMatchObject([{ master: { file: files[0] }, compared: { file: files[1] } }]);

  await app.resize(1000, 600);
  const bounds = () => app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize());
  const before = await bounds();
  await app.electron.close();
  await app.start([], { resize: false });
  expect(await bounds()).toEqual(before);
});

test('it says so when the store was damaged', async ({ app }) => {
  await app.electron.close();
  writeFileSync(join(app.home, 'tieout.sqlite'), 'x'.repeat(9000));
  for (const side of ['-wal', '-shm']) rmSync(join(app.home, `tieout.sqlite${side}`), { force: true });
  await app.start();
  await expect(app.page.getByText(/was damaged.*kept in/).first()).toBeVisible();
});

test('nothing is lost when the whole app is killed', async ({ app }) => {
  const moments = seededMoments(9);
  test.setTimeout(60_000 + moments.length * 30_000);
  const temp = join(app.folder, 'temp');
  mkdirSync(temp);
  Object.assign(app.env, { TMPDIR: temp, TEMP: temp });
  await app.restart();
  const trial = await killTrial({ folder: app.folder, home: app.home, temp }, (name, input) => app.call(name, input));
  for (const [n, moment] of moments.entries()) {
    const running = await processes(app);
    const exited = once(app.electron.process(), 'exit');
    await trial.interrupt(n, moment, async () => {
      for (const { pid } of running) if (!hasEnded(pid)) process.kill(pid, 'SIGKILL');
      await exited;
    });
    await expect.poll(() => running.every(({ pid }) => hasEnded(pid))).toBe(true);
    await app.start();
    await trial.verify();
  }
  console.log(
    `${moments.length} kills cut ${trial.seen.cutShort} jobs short, of which ${trial.seen.interrupted} were runs`,
  );
  expect(trial.seen.cutShort).toBeGreaterThan(0);
});
