import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { killTrial, seededMoments } from '../support/kills.ts';
import { workspace } from '../support/workspace.ts';

const MOMENTS = seededMoments(100);

function startCore(env) {
  const child = fork(new URL('../support/core-process.js', import.meta.url), { env, execArgv: [] });
  const waiting = new Map();
  child.on('message', ({ call, reply }) => waiting.get(call)?.(reply));
  child.on('error', () => {});
  const exited = once(child, 'exit').then(() => ({ problem: { message: 'The core was killed' } }));
  return {
    async call(name, input) {
      const call = randomUUID();
      child.send({ kind: 'call', call, name, input }, () => {});
      const reply = await Promise.race([new Promise((resolve) => waiting.set(call, resolve)), exited]);
      if (reply.problem) throw new Error(`${name}: ${reply.problem.message}`);
      return reply.value;
    },
    kill: () => child.kill('SIGKILL') && exited,
  };
}

it(`loses nothing when the core is killed at ${MOMENTS.length} moments of saving, running and exporting`, {
  timeout: 600_000,
}, async () => {
  const space = workspace();
  let core = startCore(space.env);
  onTestFinished(() => core.kill());
  const trial = await killTrial(space, (name, input) => core.call(name, input));
  for (const [n, moment] of MOMENTS.entries()) {
    await trial.interrupt(n, moment, core.kill);
    core = startCore(space.env);
    await trial.verify();
  }
  // Otherwise the kills would have come too late to try anything.
  expect(trial.seen.cutShort).toBeGreaterThan(MOMENTS.length / 10);
  expect(trial.seen.interrupted).toBeGreaterThan(0);
});
