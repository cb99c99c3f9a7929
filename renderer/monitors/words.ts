// The names and titles of monitors.
import { inputOf, type MonitorTest } from '../../core/catalogue/monitors/options.ts';

export const MONITOR_NAMES = { freshness: 'Freshness', volume: 'Volume', schema: 'Schema', metric: 'Metric' } as const;

export function monitorTitle(test: MonitorTest): string {
  if (test.name || test.type !== 'metric') return test.name || MONITOR_NAMES[test.type];
  return test.expression || (inputOf(test) ?? MONITOR_NAMES.metric).replace(/^./, (first) => first.toUpperCase());
}
