// All that the command line prints goes through here. Results go to standard output, and the rest to standard error.
import { problemOf } from '../base/errors.ts';
import { counted } from '../base/words.ts';
import type { Status } from '../checks/outcome.ts';
import type { RunProgress } from '../runs/run.ts';

export const EXIT_STATUS: Record<Status, number> = { passed: 0, training: 0, failed: 1, error: 2, warning: 3 };

const CLEAR_LINE = '\r\x1b[K';

let progressShown = false;

// A reader such as `head` may leave early. The exit status must still be the verdict's.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

/**
 * Text from data with its control and invisible characters spelled out, so that it cannot steer the terminal, forge a
 * line or hide a difference.
 */
export function printable(text: string): string {
  return text.replace(/(?! )[\p{Cc}\p{Cf}\p{Z}]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    return code < 0x20 ? JSON.stringify(character).slice(1, -1) : `\\u${code.toString(16).padStart(4, '0')}`;
  });
}

function clearProgress(): void {
  if (progressShown) process.stderr.write(CLEAR_LINE);
  progressShown = false;
}

function drawProgress({ pair, stage, rows, fraction, done, total }: RunProgress): void {
  const parts = [
    total > 1 && `[${done}/${total}] ${pair}:`,
    stage,
    rows !== undefined && counted(rows, 'row'),
    fraction && `${Math.floor(fraction * 100)}%`,
  ];
  const line = printable(parts.filter(Boolean).join(' '));
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  progressShown = true;
}

/** Shows progress on one line of a terminal. Anywhere else there is none. */
export const showProgress = process.stderr.isTTY ? drawProgress : undefined;

/** Writes a result to standard output. */
export function print(text: string): void {
  clearProgress();
  process.stdout.write(`${text}\n`);
}

/** Writes a message to standard error. */
export function say(text: string): void {
  clearProgress();
  process.stderr.write(`${printable(text)}\n`);
}

/** Reports what kept a command from having any result. */
export function printFailure(error: unknown, json = false): void {
  const problem = problemOf(error);
  say(`Error: ${problem.message}`);
  if (json) print(JSON.stringify({ status: 'error', reason: problem.message, problem, tests: [] }, null, 2));
}
