import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { ROOT } from '../../build/toolchain.ts';
import { temporaryFolder } from './temporary-folder.ts';

export const CLI = join(ROOT, 'dist', 'cli', 'tieout.js');

export const MASTER = 'id,name,amount\n1,Ann,10.00\n2,Bob,20.00\n3,Cy,30.00\n';
/** Against {@link MASTER}: 1 is equal, 2 is 0.01 higher, 3 is missing and 4 is extra. */
export const COMPARED = 'id,name,amount\n1,Ann,10\n2,Bob,20.01\n4,Di,40.00\n';

/** A folder for one test, with a store and a temporary folder of its own. It is removed when the test ends. */
export function workspace() {
  const { folder, write, remove } = temporaryFolder('workspace');
  onTestFinished(remove);
  const path = (...names) => join(folder, ...names);
  const [home, temp] = [path('home'), path('temp')];
  mkdirSync(temp);
  const env = { ...process.env, TIEOUT_HOME: home, TMPDIR: temp, TEMP: temp, NODE_DISABLE_COMPILE_CACHE: '1' };

  function file(name, content) {
    return write(name, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  }

  /** Starts a program in the folder. The promise also has the `child`. */
  function start(program, args, options = {}) {
    const child = spawn(program, args, { cwd: folder, env, ...options });
    const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]).then(
      ([[status], out, err]) => ({
        status,
        out,
        err,
        get json() {
          return JSON.parse(out);
        },
      }),
    );
    return Object.assign(ended, { child });
  }

  /** A project of one pair that compares {@link MASTER} with {@link COMPARED} by id. */
  function project(changes = {}, pairChanges = {}) {
    const pair = {
      id: 'invoices',
      name: 'Invoices',
      master: { file: file('master.csv', MASTER) },
      compared: { file: file('compared.csv', COMPARED) },
      columns: [{ master: 'id', key: true }],
      tests: [{ id: 'rows', type: 'compare' }],
      ...pairChanges,
    };
    return { format: 1, id: 'month-end', name: 'Month end', pairs: [pair], ...changes };
  }

  return {
    folder,
    home,
    temp,
    env,
    path,
    file,
    start,
    project,
    tieout: (...args) => start(process.execPath, [CLI, ...args]),
  };
}
