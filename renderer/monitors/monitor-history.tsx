// Fetches a monitor's history, and chooses which of it to chart.
import { type ReactNode, useState } from 'react';
import { Decimal } from '../../core/base/decimal.ts';
import type { MonitorTest } from '../../core/catalogue/monitors/options.ts';
import type { ChartPoint } from '../../core/checks/monitors/chart.ts';
import type { InputOf } from '../api.ts';
import { useCall } from '../app/use-call.ts';
import { useEvent } from '../app/use-event.ts';
import { Checkbox, formatMoment, Segmented } from '../ui/index.ts';
import { MonitorChart } from './monitor-chart.tsx';
import { monitorTitle } from './words.ts';
import './monitors.css';

const RECENT_POINTS = 120;

const VIEWS = [
  { value: 'value', label: 'Value' },
  { value: 'change', label: 'Change per run' },
] as const;

/** Each point less the one before. Beside a large and growing total, a band is too thin to see. */
function asChanges(points: readonly ChartPoint[]): ChartPoint[] {
  return points.flatMap((point, i) => {
    const before = points[i - 1];
    if (!before) return [];
    const base = before.value ?? before.expected;
    if (base === undefined) return [];
    const [value, expected, low, high] = [point.value, point.expected, point.low, point.high].map(
      (amount) => amount && Decimal(amount).minus(base).toFixed(),
    );
    return [{ ...point, value, expected, low, high }];
  });
}

function SchemaChanges({ points }: { points: ChartPoint[] }): ReactNode {
  const changed = points.filter(({ changes }) => changes?.length).reverse();
  if (changed.length === 0) return null;
  return (
    <dl className="monitor-changes small">
      {changed.slice(0, 20).map(({ at, changes }) => (
        <div key={at}>
          <dt className="muted">{formatMoment(at)}</dt>
          <dd>{changes?.join('\n')}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A monitor's chart, for the dashboard and for a run's results. */
export function MonitorHistory(request: InputOf<'monitors.chart'> & { test: MonitorTest }): ReactNode {
  const { test, projectId } = request;
  const chart = useCall('monitors.chart', request, { keep: true });
  const [whole, setWhole] = useState(false);
  const [view, setView] = useState<'value' | 'change'>('value');
  useEvent('runs.changed', (run) => run.projectId === projectId && run.state === 'finished' && chart.reload());
  const values = chart.data ?? [];
  const numeric = (test.type === 'volume' || test.type === 'metric') && values.length > 2;
  const all = numeric && view === 'change' ? asChanges(values) : values;
  const points = whole ? all : all.slice(-RECENT_POINTS);
  if (!points.some(({ value }) => value !== undefined)) return null;
  const unit = test.type === 'freshness' ? ' h' : '';
  return (
    <>
      <MonitorChart label={monitorTitle(test)} height={test.type === 'schema' ? 80 : 160} points={points} unit={unit}>
        {all.length > RECENT_POINTS && <Checkbox label="All runs" checked={whole} onChange={setWhole} />}
        {numeric && <Segmented label="Show" value={view} options={VIEWS} onChange={setView} />}
      </MonitorChart>
      <SchemaChanges points={points} />
    </>
  );
}
