// After a large run, the core holds back its fingerprints and totals until the window has drawn the result.
import { call } from '../api.ts';

/** Tells the core once what has been rendered so far is on the screen. */
export function reportDrawn(runId: string): void {
  // If the call is lost, the core goes on by itself.
  requestIdleCallback(() => void call('runs.drawn', { id: runId }).catch(() => {}));
}
