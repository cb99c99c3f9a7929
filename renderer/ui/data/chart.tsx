// The frame, scales and axis that the window's SVG charts share.
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';

export type Scale = (value: number) => number;

export function linearScale([from, to]: [number, number], [start, end]: [number, number]): Scale {
  return (value) => (from === to ? (start + end) / 2 : start + ((value - from) / (to - from)) * (end - start));
}

/** About `count` round values that cover `low` to `high`. Use the first and the last as the scale's domain. */
export function niceTicks(low: number, high: number, count = 4, smallestStep = 0): number[] {
  const rough = (high - low || Math.abs(high) || 1) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(smallestStep, power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10));
  const first = Math.floor(low / step);
  const steps = Math.max(1, Math.ceil(high / step) - first);
  return Array.from({ length: steps + 1 }, (_, i) => Number(((first + i) * step).toPrecision(12)));
}

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 4 });

/** `1.2M`, for axes only: it rounds. */
export function compact(value: number): string {
  return COMPACT.format(value);
}

interface ChartProps {
  /** What the picture shows, for screen readers. */
  label: string;
  height: number;
  /** It holds things that take focus. */
  interactive?: boolean;
  children(size: { width: number; height: number }): ReactNode;
}

/** An SVG as wide as its place, drawn in pixels. */
export function Chart({ label, height, interactive, children }: ChartProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => setWidth(frame.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    if (frame.current) observer.observe(frame.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={frame} className="chart" style={{ height }}>
      <svg width={width} height={height} role={interactive ? 'group' : 'img'} aria-label={label}>
        {width > 0 && children({ width, height })}
      </svg>
    </div>
  );
}

interface AxisProps {
  ticks: readonly number[];
  y: Scale;
  left: number;
  right: number;
  format?(value: number): string;
}

/** Hairlines across the plot, with their values to the left of it. */
export function ValueAxis({ ticks, y, left, right, format = compact }: AxisProps): ReactNode {
  return ticks.map((tick) => (
    <g key={tick} transform={`translate(0 ${y(tick)})`}>
      <line className="chart-grid" x1={left} x2={right} />
      <text x={left - 8} dy="0.32em" textAnchor="end">
        {format(tick)}
      </text>
    </g>
  ));
}
