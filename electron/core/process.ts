import { once } from 'node:events';
import { join } from 'node:path';
import { app, type UtilityProcess, utilityProcess } from 'electron';
import type { Reply } from '../../core/api/endpoint.ts';
import { log } from '../../core/base/log.ts';
import type { FromCore, ToCore, WindowEvent } from './messages.ts';

const CLOSE_GRACE_MS = 3000;

/** A core that dies sooner than this is started again only when something calls it, so that it cannot loop. */
const STEADY_MS = 2000;

const DIED: Reply = {
  problem: {
    code: 'internal',
    message: 'The engine stopped unexpectedly and has been restarted. Projects and finished runs are safe. Try again.',
  },
};

/** The core in a utility process, which is started again if it dies. */
export class CoreProcess {
  readonly #onEvent: (...event: WindowEvent) => void;
  readonly #waiting = new Map<string, (reply: Reply) => void>();
  #child?: UtilityProcess;
  #closing = false;

  constructor(onEvent: (...event: WindowEvent) => void) {
    this.#onEvent = onEvent;
    this.#start();
  }

  #start(): UtilityProcess {
    const started = Date.now();
    const entry = join(app.getAppPath(), 'dist', 'electron', 'core.js');
    const child = utilityProcess.fork(entry, [], { serviceName: 'Tieout core' });
    child.on('message', (message: FromCore) => {
      if (message.kind === 'event') this.#onEvent(...message.event);
      else this.#reply(message.call, message.reply);
    });
    child.once('exit', (status) => {
      this.#child = undefined;
      if (this.#closing) return;
      log('engine-died', { status, calls: this.#waiting.size, ms: Date.now() - started });
      for (const call of this.#waiting.keys()) this.#reply(call, DIED);
      if (Date.now() - started < STEADY_MS) return;
      this.#start();
      this.#onEvent('app.restarted', null);
    });
    this.#child = child;
    return child;
  }

  #reply(call: string, reply: Reply): void {
    this.#waiting.get(call)?.(reply);
    this.#waiting.delete(call);
  }

  #send(message: ToCore): void {
    this.#child?.postMessage(message);
  }

  request(call: string, name: string, input: unknown): Promise<Reply> {
    if (!this.#child && !this.#closing) this.#start();
    return new Promise((resolve) => {
      this.#waiting.set(call, resolve);
      this.#send({ kind: 'call', call, name, input });
    });
  }

  cancel(call: string): void {
    this.#send({ kind: 'cancel', call });
  }

  /** Lets the core deal with the messages already sent, such as a last draft, and stop its work. */
  async close(): Promise<void> {
    this.#closing = true;
    const child = this.#child;
    if (!child) return;
    this.#send({ kind: 'close' });
    await once(child, 'exit', { signal: AbortSignal.timeout(CLOSE_GRACE_MS) }).catch(() => child.kill());
  }
}
