// Which monitors count in a verdict, and their status together.
import type { MonitoredTable, MonitorState } from '../../core/results/dashboard.ts';
import { overallStatus, type TestStatus } from '../../core/runs/overall-status.ts';

/** The worst status, where training outranks passing. */
export function statusOfAll(monitors: readonly MonitorState[]): TestStatus {
  const status = overallStatus(monitors);
  return status === 'passed' && monitors.some((monitor) => monitor.status === 'training') ? 'training' : status;
}

/** The monitors that the next run will run. A table that has gone is only remembered. */
export function activeMonitors(tables: readonly MonitoredTable[]): MonitorState[] {
  return tables
    .flatMap(({ monitors, goneSince }) => (goneSince ? [] : monitors))
    .filter(({ test }) => test.enabled !== false);
}
