import type { MonitorState } from '../../core/api/monitors.ts';
import { worst } from '../../core/checks/outcome.ts';
import type { ShownStatus } from '../ui/index.ts';

export function statusOf({ test, latest }: MonitorState): ShownStatus {
  return latest && test.enabled !== false ? latest.status : 'not-run';
}

/** The worst status, where training outranks passing. */
export function overallStatus(monitors: readonly MonitorState[]): ShownStatus {
  const statuses = monitors.flatMap(({ test, latest }) => (latest && test.enabled !== false ? [latest.status] : []));
  if (statuses.length === 0) return 'not-run';
  const status = worst(statuses);
  return status === 'passed' && statuses.includes('training') ? 'training' : status;
}
