// The calls behind the Monitors screen.
import * as z from 'zod';
import { freshnessSchema, metricSchema, schemaSchema, volumeSchema } from '../catalogue/monitors/options.ts';
import { chartOf } from '../checks/monitors/chart.ts';
import { tablesOf } from '../checks/monitors/groups.ts';
import { dashboard } from '../results/dashboard.ts';
import { testHistory } from '../store/runs.ts';
import { endpoint, projectInput } from './endpoint.ts';

const monitorInput = z.discriminatedUnion('type', [freshnessSchema, volumeSchema, schemaSchema, metricSchema]);

export const monitorsEndpoints = {
  'monitors.dashboard': endpoint(z.object({ project: projectInput }), ({ project }, { store }) =>
    dashboard(store, project),
  ),
  /** With `until`, as it was after the run of that time. */
  'monitors.chart': endpoint(
    z.object({ projectId: z.string(), pairId: z.string(), test: monitorInput, until: z.iso.datetime().optional() }),
    ({ projectId, pairId, test, until }, { store }) => {
      const before = until === undefined ? undefined : new Date(Date.parse(until) + 1);
      return chartOf(test, testHistory(store, { projectId, pairId, testId: test.id ?? test.type }, before));
    },
  ),
  /** The tables that a group would watch. */
  'monitors.tables': endpoint(
    z.object({
      project: projectInput,
      place: z.object({ folder: z.string(), connection: z.string(), schema: z.string() }).partial(),
    }),
    ({ project, place }, { scope, signal }) => tablesOf({ name: 'to watch', ...place }, scope(project), signal),
  ),
};
