import type { MonitoredTable } from '../../core/results/dashboard.ts';
import { type Called, useCall } from '../app/use-call.ts';
import { useEvent } from '../app/use-event.ts';
import { useProject } from '../project/store.ts';

/** The statuses of the open project's monitors, kept up with its edits and runs. */
export function useDashboard(): Called<MonitoredTable[]> {
  const project = useProject();
  const dashboard = useCall('monitors.dashboard', { project }, { keep: true });
  useEvent('runs.changed', (run) => run.projectId === project.id && run.state === 'finished' && dashboard.reload());
  return dashboard;
}
