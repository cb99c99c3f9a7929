// What a call from the window is made of, and the events that go the other way.
import * as z from 'zod';
import type { Problem } from '../base/errors.ts';
import type { Progress } from '../base/session.ts';
import type { Project } from '../project/project.ts';
import type { RunProgress, RunSummary } from '../runs/run.ts';
import type { DatasetScope } from '../sources/context.ts';
import type { Store } from '../store/store.ts';

/** What the core tells the window unasked. */
export interface Events {
  'runs.progress': RunProgress & { runId: string; projectId: string };
  /** A run has started, ended or been finalised. */
  'runs.changed': RunSummary;
  /** Shown by the desktop. A click brings the window forward, with `app.openRun`. */
  'app.notify': { title: string; body: string; projectId: string; runId?: string; pairId?: string; testId?: string };
}

/** What lives as long as the core does. */
export interface Host {
  store: Store;
  emit<Name extends keyof Events>(name: Name, payload: Events[Name]): void;
  /** What the datasets of a project are resolved against, whether or not it is stored. */
  scope(project: Pick<Project, 'id' | 'variables' | 'connections' | 'datasets'>): DatasetScope;
}

/** What one call is given. It can be passed as a session's options. */
export interface ApiContext extends Host {
  /** Aborted when the caller cancels. */
  signal: AbortSignal;
  /** Reaches the caller's `onProgress`. */
  onProgress(progress: Progress): void;
}

export type Reply = { value: unknown } | { problem: Problem };

export interface Endpoint<Input extends z.ZodType = z.ZodType, Output = unknown> {
  input: Input;
  handle(input: z.output<Input>, context: ApiContext): Output | Promise<Output>;
}

/** One call of the contract. Its input is checked before `handle` sees it, and its output must be plain data. */
export function endpoint<Input extends z.ZodType, Output>(
  input: Input,
  handle: (input: z.output<Input>, context: ApiContext) => Output | Promise<Output>,
): Endpoint<Input, Output> {
  return { input, handle };
}

const outline = z.looseObject({
  name: z.string(),
  pairs: z.array(z.looseObject({ tests: z.array(z.looseObject({})) })),
});

/** A project as the window holds it. It may be half edited, so only its outline is checked. */
export const projectInput = outline as unknown as z.ZodType<Project, Project>;

export const pairInput = z.object({ project: projectInput, pairId: z.string() });
