import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './app.ts';

test('the menu and the palette show a log of failed calls and of the engine dying', async ({ app }) => {
  const file = join(app.home, 'tieout.log');
  await app.electron.evaluate(({ shell }) => {
    const opened: string[] = [];
    Object.assign(globalThis, { opened });
    shell.openPath = async (path) => {
      opened.push(path);
      return '';
    };
  });
  await expect(app.call('projects.get', { id: 'secret-project' })).rejects.toThrow();

  await app.menu('show-log');
  await app.menu('palette');
  await app.page.getByRole('dialog').getByRole('combobox').fill('log');
  await app.screenshot('show-log');
  await app.page.getByRole('option', { name: 'Show log' }).click();
  await expect.poll(() => app.electron.evaluate(() => Reflect.get(globalThis, 'opened'))).toEqual([file, file]);

  await app.electron.evaluate(({ app }) => {
    const engine = app.getAppMetrics().find(({ name }) => name === 'Tieout core');
    if (engine) process.kill(engine.pid, 'SIGKILL');
  });
  await expect.poll(() => readFileSync(file, 'utf8')).toContain('engine-died status=');
  const logged = readFileSync(file, 'utf8');
  expect(logged).toMatch(/start program=window.*start program=engine.*call name=projects\.get ms=\d+ error=/s);
  expect(logged).not.toContain('secret');
});
