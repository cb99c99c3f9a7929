// A monitor's chart, with its axes, its legend and its cursor.
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { must } from '../../core/base/errors.ts';
import { grouped } from '../../core/base/words.ts';
import { DAY, MINUTE } from '../../core/catalogue/monitors/calendar.ts';
import type { ChartPoint } from '../../core/checks/monitors/chart.ts';
import { useChartHeight } from '../app/use-chart-height.ts';
import { Chart, compact, formatDay, formatMoment, linearScale, ValueAxis } from '../ui/index.ts';
import { hasBand, Plot, ticksOf, timeOf } from './monitor-plot.tsx';

const [LEFT, RIGHT, TOP, BOTTOM] = [64, 16, 8, 22];

const MARKS = [
  ['value', 'Value'],
  ['filled', 'Filled in from dates'],
  ['band', 'Expected'],
  ['forecast', 'Forecast'],
  ['failed', 'Anomaly'],
  ['accepted', 'Accepted'],
] as const;

function describe(point: ChartPoint, unit: string): string {
  const { kind, reason, value = '', expected = '', low = '', high = '' } = point;
  if (kind === 'forecast') return `Forecast ${grouped(expected)}, between ${grouped(low)} and ${grouped(high)}`;
  if (kind === 'filled') return `${grouped(value)}${unit}, filled in from the dates in the table`;
  return kind === 'accepted' ? `Accepted as normal: ${reason}` : (reason ?? '');
}

/** Values, the band that each was judged by, the forecast and the anomalies. The pointer and the arrow keys read it. */
export function MonitorChart({
  label,
  points,
  unit = '',
  height,
  children,
}: {
  label: string;
  points: ChartPoint[];
  unit?: string;
  height: number;
  children?: ReactNode;
}): ReactNode {
  const [chosen, setChosen] = useState<number>();
  const ticks = ticksOf(points, unit !== '');
  const [start, end] = [timeOf(must(points[0])), timeOf(must(points.at(-1)))];
  const current = chosen === undefined ? undefined : points[chosen];
  const short = ticks.map(compact);
  const format = (tick: number): string =>
    `${new Set(short).size < short.length ? grouped(tick) : compact(tick)}${unit}`;
  const shown = new Set(['value', ...points.map(({ kind }) => kind), points.some(hasBand) && 'band']);
  const step = (event: KeyboardEvent): void => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by) setChosen(Math.min(Math.max((chosen ?? points.length) + by, 0), points.length - 1));
  };
  const caption = current && `${formatMoment(current.at)} · ${describe(current, unit)}`;
  return (
    <div className="monitor-chart">
      <div
        role="slider"
        tabIndex={0}
        aria-label={`Runs of ${label}`}
        aria-valuemin={0}
        aria-valuemax={points.length - 1}
        aria-valuenow={chosen ?? points.length - 1}
        aria-valuetext={caption}
        onKeyDown={step}
        onBlur={() => setChosen(undefined)}
        onPointerLeave={() => setChosen(undefined)}
      >
        <Chart label={`Chart of ${label}`} height={useChartHeight(height)}>
          {({ width, height }) => {
            const x = linearScale([start, end], [LEFT + 6, width - RIGHT]);
            const y = linearScale([must(ticks[0]), must(ticks.at(-1))], [height - BOTTOM, TOP]);
            const moments =
              end - start < 5 * MINUTE ? [end] : [0, 1, 2, 3, 4].map((i) => start + ((end - start) * i) / 4);
            const point = (offset: number): void => {
              const distances = points.map((each) => Math.abs(x(timeOf(each)) - offset));
              setChosen(distances.indexOf(Math.min(...distances)));
            };
            return (
              <>
                <ValueAxis ticks={ticks} y={y} format={format} left={LEFT} right={width - RIGHT} />
                {moments.map((moment) => (
                  <text
                    key={moment}
                    x={x(moment)}
                    y={height - 5}
                    textAnchor={
                      start < end && moment === end ? 'end' : start < end && moment === start ? 'start' : 'middle'
                    }
                  >
                    {end - start > 4 * DAY ? formatDay(moment) : formatMoment(moment)}
                  </text>
                ))}
                {current && (
                  <line
                    data-mark="cursor"
                    x1={x(timeOf(current))}
                    x2={x(timeOf(current))}
                    y1={TOP}
                    y2={height - BOTTOM}
                  />
                )}
                <Plot points={points} x={x} y={y} ticks={ticks} />
                <rect
                  width={width}
                  height={height}
                  fill="transparent"
                  onPointerMove={(event) => point(event.nativeEvent.offsetX)}
                />
              </>
            );
          }}
        </Chart>
      </div>
      <div className="row monitor-legend small muted">
        {caption ? (
          <span className="truncate">{caption}</span>
        ) : (
          MARKS.filter(([mark]) => shown.has(mark)).map(([mark, name]) => (
            <span key={mark} className="row tight">
              <i data-mark={mark} />
              {name}
            </span>
          ))
        )}
        <span className="grow" />
        {children}
      </div>
    </div>
  );
}
