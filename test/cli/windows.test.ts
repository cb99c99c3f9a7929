// What Windows does in ways of its own: paths, locked files, line ends, the console, and threads.
import {
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { join, toNamespacedPath } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { ROOT } from '../../build/toolchain.ts';
import { writeWhole } from '../../core/base/deliver.ts';
import { createScratchFolder, removeScratchFolder } from '../../core/base/scratch.ts';
import { CLI, COMPARED, MASTER, workspace } from '../support/workspace.ts';

const WINDOWS = process.platform === 'win32';

/** libuv's flag for opening a file that no other program may then touch, as Excel does. */
const EXCLUSIVE = 0x1000_0000;

/** Locks a file, and gives the function that lets it go. */
function lock(path) {
  const descriptor = openSync(path, constants.O_RDONLY | EXCLUSIVE);
  return () => closeSync(descriptor);
}

const crlf = (text) => text.replaceAll('\n', '\r\n');

describe('on any system', () => {
  it('works in folders whose names have spaces, brackets and accents, for its store and its scratch too', async () => {
    const { start, file, project, path, env } = workspace();
    const folder = 'Zoë Müller [財務]';
    const sides = { master: { file: 'März.csv' }, compared: { file: 'März (2).csv' } };
    file(`${folder}/März.csv`, MASTER);
    file(`${folder}/März (2).csv`, COMPARED);
    const projectFile = file(`${folder}/p.tieout.json`, project({}, sides));
    const temp = path(folder, 'temp');
    mkdirSync(temp);
    const options = { env: { ...env, TIEOUT_HOME: path(folder, 'home'), TMPDIR: temp, TEMP: temp } };
    const args = ['run', projectFile, '--explain', '--export', path(folder, 'Prüfung.xlsx'), '--json'];
    expect(await start(process.execPath, [CLI, ...args], options)).toMatchObject({
      status: 1,
      json: { tests: [{ rows: { failed: 1 } }] },
    });
    expect([existsSync(path(folder, 'Prüfung.xlsx')), readdirSync(temp)]).toEqual([true, []]);
  });

  it('reads and writes at a path of over 260 characters', async () => {
    const { tieout, file, path } = workspace();
    const deep = Array(6).fill('month-end-'.repeat(5)).join('/');
    const files = [file(`${deep}/a.csv`, MASTER), file(`${deep}/b.csv`, COMPARED)];
    expect(await tieout('compare', ...files, '--export', path(deep, 'out.csv'))).toMatchObject({
      status: 1,
    });
    expect(readFileSync(path(deep, 'out.csv'), 'utf8')).toContain('20.01');
  });

  it("takes Notepad's line ends and byte order mark, in data and in a project file", async () => {
    const { tieout, file, project } = workspace();
    const text = JSON.stringify(project(), null, 2);
    file('compared.csv', `\uFEFF${crlf(MASTER)}`);
    expect(await tieout('run', file('p.tieout.json', `\uFEFF${crlf(text)}`))).toMatchObject({ status: 0 });
  });

  it('scans large files in threads, and leaves nothing behind', async () => {
    const { tieout, file, temp } = workspace();
    const rows = Array.from({ length: 90_000 }, (_, id) => `${id},${'Zoë Müller '.repeat(8)},${id}.50\n`);
    const header = 'id,name,amount\n';
    const changed = rows.with(7, '7,Ann,7.50\n').toSpliced(80_000, 1);
    const files = [file('groß a.csv', header + rows.join('')), file('groß b.csv', crlf(header + changed.join('')))];
    const { status, json, err } = await tieout('compare', ...files, '--key', 'id', '--json', '--verbose');
    expect(err).toContain('prefilter=same-cells');
    expect([status, json.tests[0].rows]).toMatchObject([
      1,
      { master: 90_000, compared: 89_999, passed: 89_998, failed: 1 },
    ]);
    expect(readdirSync(temp)).toEqual([]);
  });
});

describe.skipIf(!WINDOWS)('on Windows', () => {
  it('takes a pattern with backslashes, and a path in its long form', async () => {
    const { tieout, file } = workspace();
    const [header, first, ...others] = MASTER.split('\n');
    file('parts/1.csv', `${header}\n${first}\n`);
    file('parts/2.csv', [header, ...others].join('\n'));
    expect(await tieout('compare', 'parts\\*.csv', toNamespacedPath(file('b.csv', MASTER)))).toMatchObject({
      status: 0,
    });
  });

  it('never exports over an input whose name is in another case', async () => {
    const { tieout, file, path } = workspace();
    const { status } = await tieout('compare', file('a.csv', MASTER), file('b.csv', COMPARED), '--export', 'A.CSV');
    expect([status, readFileSync(path('a.csv'), 'utf8')]).toEqual([2, MASTER]);
  });

  it('has a script for the app that adds nothing to its output, and passes on its exit status', async () => {
    const { start, file, path } = workspace();
    const script = file('app/resources/bin/tieout.cmd', readFileSync(join(ROOT, 'build', 'bin', 'tieout.cmd')));
    // Node stands in for the app. It refuses the app's first option by name, with the status 9.
    copyFileSync(process.execPath, path('app', 'Tieout.exe'));
    const { status, out, err } = await start('cmd', ['/c', script, 'compare']);
    expect([status, out, err]).toEqual([9, '', expect.stringContaining('bad option: --command-line')]);
  });

  it('says that an input is locked', async () => {
    const { tieout, file } = workspace();
    const files = [file('a.csv', MASTER), file('b.csv', COMPARED)];
    const unlock = lock(files[1]);
    const { status, err } = await tieout('compare', ...files).finally(unlock);
    expect([status, err]).toEqual([2, expect.stringContaining('another program has locked it')]);
  });

  it('leaves an export that is open elsewhere as it is, and says so', async () => {
    const { tieout, file, folder } = workspace();
    const [master, compared, target] = [file('a.csv', MASTER), file('b.csv', COMPARED), file('out.csv', 'old')];
    const unlock = lock(target);
    const { status, err } = await tieout('compare', master, compared, '--export', target).finally(unlock);
    expect([status, err]).toEqual([2, expect.stringContaining('open in another program')]);
    expect([readFileSync(target, 'utf8'), readdirSync(folder).filter((name) => name.endsWith('.tmp'))]).toEqual([
      'old',
      [],
    ]);
  });

  it('waits for a scanner to let go of a file that it replaces', async () => {
    const target = workspace().file('out.csv', 'old');
    await writeWhole(target, async (temporary) => {
      writeFileSync(temporary, 'new');
      sleep(500).then(lock(target));
    });
    expect(readFileSync(target, 'utf8')).toBe('new');
  });

  it('removes a scratch folder once a scanner has let go of it', async () => {
    const folder = createScratchFolder();
    writeFileSync(join(folder, 'rows.csv'), MASTER);
    const unlock = lock(join(folder, 'rows.csv'));
    removeScratchFolder(folder);
    unlock();
    await vi.waitFor(() => expect(existsSync(folder)).toBe(false), 10_000);
  });
});
