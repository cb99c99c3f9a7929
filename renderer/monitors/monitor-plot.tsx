// The lines, band and marks inside a monitor's chart, and the range of its axis.
import type { ReactNode } from 'react';
import { must } from '../../core/base/errors.ts';
import type { ChartPoint } from '../../core/checks/monitors/chart.ts';
import { niceTicks, type Scale } from '../ui/index.ts';

export const timeOf = ({ at }: ChartPoint): number => Date.parse(at);
export const hasBand = ({ low, high }: ChartPoint): boolean => low !== undefined || high !== undefined;

/** A band may be far wider than the values after a long gap, and must not flatten them. */
export function ticksOf(points: readonly ChartPoint[], fromZero: boolean): number[] {
  const numbers = (cells: (string | undefined)[]): number[] => cells.flatMap((cell) => (cell ? [Number(cell)] : []));
  const values = numbers(points.map(({ value, expected }) => value ?? expected));
  // The bound that an anomaly broke is always in view.
  const broken = numbers(
    points.map(({ value, low, high }) =>
      Number(value) < Number(low) ? low : Number(value) > Number(high) ? high : undefined,
    ),
  );
  const [least, most] = [Math.min(...values, ...broken, ...(fromZero ? [0] : [])), Math.max(...values, ...broken)];
  const room = 2 * (most - least) || Number.POSITIVE_INFINITY;
  const bounds = numbers(points.flatMap(({ low, high }) => [low, high]));
  const [low, high] = [
    Math.max(Math.min(least, ...bounds), least - room),
    Math.min(Math.max(most, ...bounds), most + room),
  ];
  const pad = low === high ? Math.abs(low) / 10 || 1 : 0;
  return niceTicks(
    low >= 0 ? Math.max(low - pad, 0) : low - pad,
    high + pad,
    4,
    values.every(Number.isInteger) ? 1 : 0,
  );
}

export function Plot({
  points,
  x,
  y,
  ticks,
}: {
  points: ChartPoint[];
  x: Scale;
  y: Scale;
  ticks: number[];
}): ReactNode {
  const [floor, ceiling] = [must(ticks[0]), must(ticks.at(-1))];
  const coordinates = (point: ChartPoint, value: string | number | undefined): string =>
    `${x(timeOf(point))},${y(Math.min(Math.max(Number(value), floor), ceiling))}`;
  const line = (some: ChartPoint[]): string =>
    some.map((point) => coordinates(point, point.value ?? point.expected)).join(' ');
  const seen = points.filter(({ value }) => value !== undefined);
  const filled = seen.filter(({ kind }) => kind === 'filled');
  const runs = seen.slice(filled.length);
  const coming = points.filter(({ kind }) => kind === 'forecast');
  const banded = points.filter(hasBand);
  const band = [
    ...banded.map((point) => coordinates(point, point.high ?? ceiling)),
    ...banded.toReversed().map((point) => coordinates(point, point.low ?? floor)),
  ];
  const marked = runs.filter(({ kind }) => runs.length <= 90 || !['passed', 'training'].includes(kind));
  return (
    <>
      <polygon data-mark="band" points={band.join(' ')} />
      <polyline data-mark="filled" points={line(seen.slice(0, filled.length + 1))} />
      <polyline data-mark="forecast" points={line(coming)} />
      <polyline data-mark="value" points={line(runs)} />
      {marked.map((point, i) => (
        <path
          key={`${point.at} ${marked[i - 1]?.at}`}
          data-mark={point.kind}
          transform={`translate(${coordinates(point, point.value)})`}
          d={
            ['passed', 'training'].includes(point.kind)
              ? 'M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0'
              : 'M0-5.5 5.5 0 0 5.5-5.5 0Z'
          }
        />
      ))}
    </>
  );
}
