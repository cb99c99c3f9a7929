// The utility process: the whole core, behind a message port.
import { watchOtherRuns } from '../../core/api/other-runs.ts';
import { Scheduler } from '../../core/api/scheduler.ts';
import { createHost, Server } from '../../core/api/server.ts';
import { closeSpareDatabase, expectDatabase } from '../../core/base/database.ts';
import { problemOf } from '../../core/base/errors.ts';
import { keyword, logError } from '../../core/base/log.ts';
import { logStart, logToFile } from '../../core/base/log-file.ts';
import { sweepScratch } from '../../core/base/scratch.ts';
import { homeFolder } from '../../core/store/home.ts';
import { openStore } from '../../core/store/store.ts';
import type { FromCore, ToCore, WindowEvent } from './messages.ts';

const QUIET_MS = 250;

/** The next job's database is made while no answer waits for it: in a lull, or during a run, for the run's result. */
const quiet = setTimeout(expectDatabase, QUIET_MS);

function send(message: FromCore): void {
  process.parentPort.postMessage(message);
  if (message.kind === 'event' && message.event[0] === 'runs.progress') expectDatabase();
  else quiet.refresh();
}

function emit(...event: WindowEvent): void {
  send({ kind: 'event', event });
}

let server: Server | undefined;
let scheduler: Scheduler | undefined;
let stopWatching: (() => void) | undefined;

function start(): Server {
  sweepScratch();
  const store = openStore(homeFolder());
  if (store.notice) emit('app.notice', store.notice);
  const host = createHost(store, (name, payload) => emit(...([name, payload] as WindowEvent)));
  scheduler = new Scheduler(host);
  scheduler.start();
  stopWatching = watchOtherRuns(host);
  return new Server(host);
}

async function answer({ call, name, input }: Extract<ToCore, { kind: 'call' }>): Promise<void> {
  try {
    server ??= start();
    const reply = await server.call(call, name, input, (progress) => emit('call.progress', { ...progress, call }));
    send({ kind: 'reply', call, reply });
  } catch (error) {
    send({ kind: 'reply', call, reply: { problem: problemOf(error) } });
  }
}

async function close(): Promise<void> {
  scheduler?.stop();
  stopWatching?.();
  await server?.close();
  clearTimeout(quiet);
  await closeSpareDatabase();
  process.exit(0);
}

logToFile(homeFolder());
logStart('engine');
process.on('uncaughtExceptionMonitor', (error) => logError(keyword('uncaught'), error));

try {
  // Schedules must not wait for the window to ask something.
  server = start();
} catch {
  // Every call tries again, and fails with the reason.
}

process.parentPort.on('message', ({ data }: { data: ToCore }) => {
  if (data.kind === 'call') void answer(data);
  else if (data.kind === 'cancel') server?.cancel(data.call);
  else void close();
});
