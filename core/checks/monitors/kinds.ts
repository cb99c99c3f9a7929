import type { Test } from '../../project/project.ts';
import type { TestKind } from '../test-kind.ts';
import { expectsNone } from '../unchecked/expects-none.ts';
import {
  type FreshnessTest,
  freshnessSchema,
  type MetricTest,
  type MonitorTest,
  metricSchema,
  modeOf,
  type SchemaTest,
  type SeriesTest,
  schemaSchema,
  volumeSchema,
} from './options.ts';
import { staticBands } from './static.ts';

const monitor = { question: 'Does the table behave as it usually does?', datasets: 1 } as const;

const freshness: TestKind<FreshnessTest> = {
  ...monitor,
  type: 'freshness',
  name: 'Freshness',
  schema: freshnessSchema,
  summary: 'Learns when the table is updated, and reports an update that is late, early or missing.',
  run: async (test, context) => (await import('./freshness/run.ts')).runFreshness(test, context),
};

const volume: TestKind<Exclude<SeriesTest, MetricTest>> = {
  ...monitor,
  type: 'volume',
  name: 'Volume',
  schema: volumeSchema,
  summary: 'Learns how the number of rows moves, and reports a drop, a spike or a stall.',
  expectsNone: (test, { scope }) =>
    modeOf(test) === 'static' && expectsNone(staticBands(test, scope.variables, ['number', 'percent'])),
  run: async (test, context) => (await import('./series.ts')).runSeries(test, context),
};

const schema: TestKind<SchemaTest> = {
  ...monitor,
  type: 'schema',
  name: 'Schema',
  schema: schemaSchema,
  summary: 'Reports columns that were added, dropped or changed since the last run.',
  run: async (test, context) => (await import('./schema.ts')).runSchema(test, context),
};

const metric: TestKind<MetricTest> = {
  ...monitor,
  type: 'metric',
  name: 'Metric',
  schema: metricSchema,
  summary: 'Learns how a number of your own moves, such as a total or a count of nulls, and reports when it strays.',
  run: async (test, context) => (await import('./series.ts')).runSeries(test, context),
};

export const monitorKinds: TestKind[] = [freshness, volume, schema, metric];

export function isMonitor<T extends Test>(test: T): test is T & MonitorTest {
  return monitorKinds.some(({ type }) => type === test.type);
}
