// Keeps the diagnostic log in a file of limited size, which several processes may share.
import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../package.json' with { type: 'json' };
import { keyword, log, logTo } from './log.ts';

/** A full file takes the place of the one before it, so the log never holds much more than twice this. */
const MAX_BYTES = 2 ** 20;

export const logFile = (folder: string): string => join(folder, 'tieout.log');

function append(folder: string, line: string): void {
  const file = logFile(folder);
  const size = statSync(file, { throwIfNoEntry: false })?.size;
  if (size === undefined) mkdirSync(folder, { recursive: true, mode: 0o700 });
  else if (size > MAX_BYTES) renameSync(file, join(folder, 'tieout.old.log'));
  // Written at once, because the last lines before a crash are the ones that matter.
  appendFileSync(file, `[${process.pid}] ${line}\n`, { mode: 0o600 });
}

export function logToFile(folder: string): void {
  logTo((line) => {
    try {
      append(folder, line);
    } catch {
      // A full disk or a read-only folder loses the line, and must not stop the work that it tells of.
    }
  });
}

/** Notes which program this is and what it runs on. */
export function logStart(program: 'window' | 'engine' | 'command-line'): void {
  const system = keyword(`${process.platform}-${process.arch}`);
  log('start', { program, version: keyword(version), node: keyword(process.versions.node), system });
}
