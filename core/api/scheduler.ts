// Runs projects on their schedules while the app is open, and notifies the user of what did not pass.
import { problemOf } from '../base/errors.ts';
import { counted } from '../base/words.ts';
import type { Run } from '../runs/run.ts';
import { claimRun } from '../schedules/due.ts';
import { readProject } from '../store/projects.ts';
import { type ScheduleState, scheduleStates } from '../store/schedules.ts';
import type { Events, Host } from './endpoint.ts';
import { startRun } from './runs.ts';

const TICK_MS = 10_000;

function notificationOf({ id, projectId, project, status, tests }: Run): Events['app.notify'] | undefined {
  const worst = tests.find((test) => test.status === status);
  if (!worst || status === 'passed') return undefined;
  const others = tests.filter((test) => test !== worst && !['passed', 'training'].includes(test.status)).length;
  const verdict = { failed: 'failed', error: 'could not run', warning: 'has a warning' }[status as string];
  return {
    title: `${project.name}: ${worst.pair} ${verdict}`,
    body: others > 0 ? `${worst.reason}\n${counted(others, 'more test')} did not pass` : worst.reason,
    projectId,
    runId: id,
    pairId: worst.pairId,
    testId: worst.testId,
  };
}

/** Runs the projects whose time has come, one at a time. */
export class Scheduler {
  readonly #host: Host;
  readonly #stop = new AbortController();
  /** The last thing that went wrong for each project, which is not said twice in a row. */
  readonly #complaints = new Map<string, string>();
  #timer?: NodeJS.Timeout;

  constructor(host: Host) {
    this.#host = host;
  }

  async #attend(state: ScheduleState, now: Date): Promise<void> {
    const { store } = this.#host;
    const { projectId } = state;
    try {
      if (!claimRun(store, state, now)) return;
      const request = { project: readProject(store, projectId).project, trigger: 'schedule' } as const;
      const notification = notificationOf(await startRun(this.#host, request, { signal: this.#stop.signal }));
      this.#complaints.delete(projectId);
      if (notification) this.#host.emit('app.notify', notification);
    } catch (error) {
      const { code, message } = problemOf(error);
      if (code === 'cancelled' || this.#complaints.get(projectId) === message) return;
      this.#complaints.set(projectId, message);
      const title = `${readProject(store, projectId).project.name} could not run on its schedule`;
      this.#host.emit('app.notify', { title, body: message, projectId });
    }
  }

  async tick(now: () => Date = () => new Date()): Promise<void> {
    for (const { projectId } of scheduleStates(this.#host.store)) {
      // The run before may have taken long enough for this project to change.
      const state = scheduleStates(this.#host.store).find((each) => each.projectId === projectId);
      if (state && !this.#stop.signal.aborted) await this.#attend(state, now());
    }
  }

  /** Looks at the clock again and again. One long timer would not count the time that the computer is asleep. */
  start(): void {
    // A store that is busy or full may be well again by the next tick.
    const again = (): void => {
      if (!this.#stop.signal.aborted) this.#timer = setTimeout(() => this.start(), TICK_MS);
    };
    this.tick().then(again, again);
  }

  stop(): void {
    this.#stop.abort();
    clearTimeout(this.#timer);
  }
}
