// The points of a monitor's chart.
import { inHours } from '../../catalogue/monitors/calendar.ts';
import { inputOf, type MonitorTest, modeOf } from '../../catalogue/monitors/options.ts';
import type { Status } from '../outcome.ts';
import type { PastOutcome } from '../test-kind.ts';
import { comingBounds } from './bounds.ts';
import { type Backfill, earlierThan, type MonitorDetails, measured, recall, samplesOf } from './details.ts';
import { neighbours } from './statistics.ts';

export interface ChartPoint extends Pick<MonitorDetails, 'value' | 'expected' | 'low' | 'high' | 'changes'> {
  at: string;
  kind: Status | 'accepted' | 'filled' | 'forecast';
  reason?: string;
}

/** For each filled-in day, the hours since the table had last grown. */
function filledWaits(days: Backfill['points']): ChartPoint[] {
  let grown: string | undefined;
  return neighbours(days).flatMap(([before, { at, value }]): ChartPoint[] => {
    const since = grown;
    if (value !== before.value) grown = at;
    return since ? [{ at, kind: 'filled', value: inHours(Date.parse(at) - Date.parse(since)) }] : [];
  });
}

/** A monitor's past values with the bands that they were judged by, and the forecast, in order of time. */
export function chartOf(test: MonitorTest, outcomes: readonly PastOutcome[]): ChartPoint[] {
  const latest = outcomes.findLast(({ details }) => details);
  const history = outcomes.filter(({ series }) => series === latest?.series);
  const input = test.type === 'schema' ? undefined : inputOf(test);
  const past = measured(history)
    .filter(({ details }) => details.input === input)
    .map(({ asOf, status, reason, details: { value, expected, low, high, changes } }): ChartPoint => {
      return { at: asOf, kind: status, reason, value, expected, low, high, changes };
    });
  if (test.type === 'schema') return past;
  const { runs, backfill } = recall(test, history);
  if (test.type === 'freshness') return [...filledWaits(earlierThan(runs, backfill)), ...past];
  const samples = samplesOf(runs, backfill, test.newLevels);
  const accepted = new Set(samples.filter((sample) => sample.accepted).map(({ at }) => at));
  const coming = modeOf(test) === 'prediction' ? comingBounds(test, samples) : [];
  return [
    ...earlierThan(runs, backfill).map((point): ChartPoint => ({ ...point, kind: 'filled' })),
    ...past.map((point): ChartPoint => (accepted.has(point.at) ? { ...point, kind: 'accepted' } : point)),
    ...coming.map((bounds): ChartPoint => ({ ...bounds, kind: 'forecast' })),
  ].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}
