import { listProjects } from '../store/projects.ts';
import type { Host } from './endpoint.ts';

const POLL_MS = 1000;

/** Tells the window of the runs that other processes make, such as the command line's. Gives the way to stop. */
export function watchOtherRuns({ store, emit }: Host): () => void {
  let version: unknown;
  let known: Set<string> | undefined;
  const look = (): void => {
    try {
      // SQLite changes this number only when another connection has written.
      const now = store.db.pragma('data_version', { simple: true });
      if (now === version) return;
      const runs = listProjects(store).flatMap(({ recentRuns }) => recentRuns);
      const states = new Map(runs.map((run) => [JSON.stringify(run), run]));
      for (const [state, run] of states) if (known && !known.has(state)) emit('runs.changed', run);
      [version, known] = [now, new Set(states.keys())];
    } catch {
      // A store that is busy may be well again by the next look.
    }
  };
  look();
  const timer = setInterval(look, POLL_MS);
  return () => clearInterval(timer);
}
