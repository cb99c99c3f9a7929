// Starts the built app in real Electron. Import `test` and `expect` from here, and ask for the `app` fixture.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { _electron, test as base, type ElectronApplication, expect, type Page } from '@playwright/test';
import { electronSwitches, findElectron, ROOT } from '../../build/toolchain.ts';

export { expect };

const SCREENSHOTS = process.env.TIEOUT_SCREENSHOTS ?? join(ROOT, 'test-results', 'screenshots');

export class App {
  /** Both are new after `restart`. */
  electron!: ElectronApplication;
  page!: Page;
  /** A temporary folder for the test's files. */
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'workbench-test-')));
  readonly home = join(this.folder, 'home');
  /** Console errors and uncaught exceptions. Any that are left at the end fail the test. */
  readonly errors: string[] = [];
  /** The app's environment, from the next start. */
  readonly env: Record<string, string> = { ...process.env, TIEOUT_HOME: this.home, TIEOUT_KEYCHAIN: 'off' };

  async start(args: string[] = [], { resize = true } = {}) {
    this.electron = await _electron.launch({
      executablePath: findElectron(),
      args: [...electronSwitches(), ROOT, ...args],
      env: this.env,
      colorScheme: 'light',
      timeout: 60_000,
    });
    if (process.env.TIEOUT_LOG) this.electron.process().stderr?.pipe(process.stderr);
    const context = this.electron.context();
    context.setDefaultTimeout(20_000);
    context.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
    context.on('weberror', (thrown) => this.errors.push(String(thrown.error().stack)));
    this.page = await this.electron.firstWindow();
    await this.electron.evaluate(({ dialog }) => {
      const answers: string[][] = [];
      Object.assign(globalThis, { dialogAnswers: answers });
      dialog.showOpenDialog = async () => {
        const filePaths = answers.shift() ?? [];
        return { canceled: filePaths.length === 0, filePaths };
      };
      dialog.showSaveDialog = async () => {
        const [filePath = ''] = answers.shift() ?? [];
        return { canceled: !filePath, filePath };
      };
    });
    await this.page.waitForURL('app://tieout/**');
    if (resize) await this.resize(1280, 720);
  }

  /** Quits and starts again on the same store, optionally opening files. */
  async restart(args: string[] = []) {
    await this.electron.close();
    await this.start(args);
  }

  async resize(width: number, height: number) {
    await this.electron.evaluate(
      ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(size.width, size.height),
      { width, height },
    );
  }

  /** Writes a file into the test's folder, and gives its path. */
  file(name: string, content: string | Uint8Array) {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  /** Queues the answer to the next native open or save dialog. A dialog with no answer is cancelled. */
  async answerDialog(...paths: string[]) {
    await this.electron.evaluate((_, answer) => void Reflect.get(globalThis, 'dialogAnswers').push(answer), paths);
  }

  /** Drops real files on an element, as the desktop would. */
  async drop(target: ReturnType<Page['locator']>, ...files: string[]) {
    const box = await target.boundingBox();
    if (!box) throw new Error('The drop target is not visible');
    const devtools = await this.page.context().newCDPSession(this.page);
    const at = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await devtools.send('Input.dispatchDragEvent', {
        type,
        ...at,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
    await devtools.detach();
  }

  /** Clicks the native menu item that sends a command. */
  async menu(command: string) {
    await this.electron.evaluate(
      ({ Menu }, id) => void Menu.getApplicationMenu()?.getMenuItemById(id)?.click(),
      command,
    );
  }

  /** Calls an endpoint as the window would, to set a scene or check what was stored. */
  async call(name: string, input: object = {}) {
    const reply = await this.page.evaluate(
      (request) => Reflect.get(window, 'tieout').request(crypto.randomUUID(), request.name, request.input),
      { name, input },
    );
    if (reply.problem) throw new Error(`${name}: ${reply.problem.message}`);
    return reply.value;
  }

  /** Saves `NAME-light.png` and `NAME-dark.png`. */
  async screenshot(name: string) {
    for (const colorScheme of ['dark', 'light'] as const) {
      await this.page.emulateMedia({ colorScheme });
      await this.page.screenshot({ path: join(SCREENSHOTS, `${name}-${colorScheme}.png`), animations: 'disabled' });
    }
  }
}

export const test = base.extend<{ app: App; appEnv: Record<string, string> }>({
  appEnv: [{}, { option: true }],
  app: async ({ appEnv }, use, info) => {
    const app = new App();
    Object.assign(app.env, appEnv);
    await app.start();
    await use(app);
    if (info.status !== info.expectedStatus) {
      await app.page.screenshot({ path: info.outputPath('failure.png'), timeout: 5000 }).catch(() => {});
    }
    await app.electron.close();
    rmSync(app.folder, { recursive: true, force: true, maxRetries: 5 });
    expect(app.errors, 'errors in the console').toEqual([]);
  },
});
