// Asks on the terminal for the passwords that a run needs.
import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { accountOf } from '../project/connection.ts';
import { connectionsUsed } from '../project/connection-uses.ts';
import type { RunRequest } from '../runs/plan.ts';
import { printable } from './output.ts';

/** Reads a line without showing it. Ctrl+C and Ctrl+D cancel. */
async function readSecret(prompt: string, signal: AbortSignal): Promise<string> {
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output, terminal: true });
  process.stderr.write(prompt);
  try {
    return await lines.question('', { signal });
  } finally {
    lines.close();
    process.stderr.write('\n');
  }
}

/** On a terminal, asks for each password that a run needs and that is not at hand. It is kept for this run only. */
export async function askForPasswords({ project, folder, only }: RunRequest, signal: AbortSignal): Promise<void> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return;
  for (const name of connectionsUsed(project, only?.pairs)) {
    const { logIn, needsPassword } = await import('../databases/login/password-check.ts');
    const { resolveConnection } = await import('../databases/login/login.ts');
    const attempt = { name, scope: { project, folder }, signal };
    if (!(await needsPassword(attempt))) continue;
    const account = accountOf(resolveConnection(name, { project }).connection);
    await logIn(attempt, await readSecret(printable(`Password for ${name} (${account}): `), signal), 'memory');
  }
}
