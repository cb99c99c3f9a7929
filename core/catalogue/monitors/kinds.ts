// Declares the monitors.

import type { Test } from '../../project/project.ts';
import type { Declarations } from '../test-kind.ts';
import { freshnessSchema, type MonitorTest, metricSchema, schemaSchema, volumeSchema } from './options.ts';

const monitor = { question: 'monitor', datasets: 1 } as const;

export const monitorTests = {
  freshness: {
    ...monitor,
    name: 'Freshness',
    summary: 'Learns when the table is updated, and reports an update that is late, early or missing.',
    options: freshnessSchema.shape,
  },
  volume: {
    ...monitor,
    name: 'Volume',
    summary: 'Learns how the number of rows moves, and reports a drop, a spike or a stall.',
    options: volumeSchema.shape,
  },
  schema: {
    ...monitor,
    name: 'Schema',
    summary: 'Reports columns that were added, dropped or changed since the last run.',
    options: schemaSchema.shape,
  },
  metric: {
    ...monitor,
    name: 'Metric',
    summary: 'Learns how a number of your own moves, such as a total or a count of nulls, and reports when it strays.',
    options: metricSchema.shape,
  },
} satisfies Declarations;

export function isMonitor<T extends Test>(test: T): test is T & MonitorTest {
  return Object.hasOwn(monitorTests, test.type);
}
