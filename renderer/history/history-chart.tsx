// The bar chart of runs on the History screen.
import type { ReactNode } from 'react';
import { useChartHeight } from '../app/use-chart-height.ts';
import {
  Chart,
  formatDay,
  formatMoment,
  formatTime,
  linearScale,
  niceTicks,
  type Tone,
  ValueAxis,
} from '../ui/index.ts';

export interface RunBar {
  runId: string;
  asOf: string;
  /** Stacked from zero, the first lowest. */
  parts: { tone: Tone; value: number }[];
  summary: string;
}

const [LEFT, TOP, BOTTOM] = [48, 8, 22];
const [NARROWEST, WIDEST] = [8, 56];
const LABEL_WIDTH = 52;

/** A bar for each of the latest runs that fit, oldest first. The list below it offers the same to the keyboard. */
export function HistoryChart({
  label,
  bars: all,
  onOpen,
}: {
  label: string;
  bars: readonly RunBar[];
  onOpen(runId: string): void;
}): ReactNode {
  return (
    <Chart label={label} height={useChartHeight(140)}>
      {({ width, height }) => {
        const bars = all.slice(-Math.floor((width - LEFT) / NARROWEST));
        const slot = Math.min(WIDEST, (width - LEFT) / bars.length);
        const totals = bars.map(({ parts }) => parts.reduce((sum, { value }) => sum + value, 0));
        const ticks = niceTicks(
          Math.min(0, ...totals),
          Math.max(0, ...totals),
          3,
          totals.every(Number.isInteger) ? 1 : 0,
        );
        const y = linearScale([ticks[0] ?? 0, ticks.at(-1) ?? 1], [height - BOTTOM, TOP]);
        const oneDay = new Set(bars.map(({ asOf }) => formatDay(asOf))).size === 1;
        const labelEvery = Math.ceil(LABEL_WIDTH / slot);
        return (
          <>
            <ValueAxis ticks={ticks} y={y} left={LEFT} right={width} />
            {bars.map(({ runId, asOf, parts, summary }, i) => {
              let sum = 0;
              return (
                <g
                  key={runId}
                  className="history-bar"
                  transform={`translate(${LEFT + i * slot} 0)`}
                  onPointerUp={({ button }) => button === 0 && onOpen(runId)}
                >
                  <title>{`${formatMoment(asOf)}\n${summary}`}</title>
                  <rect width={slot} height={height - BOTTOM} />
                  {parts.map(({ tone, value }) => {
                    const [from, to] = [y(sum), y(sum + value)];
                    sum += value;
                    const tall = Math.max(Math.abs(from - to) - 1, 2);
                    return (
                      <rect
                        key={tone}
                        data-tone={tone}
                        x={slot * 0.2}
                        width={slot * 0.6}
                        y={Math.max(from, to) - tall}
                        height={tall}
                        rx={2}
                      />
                    );
                  })}
                  {i % labelEvery === 0 && (
                    <text x={slot / 2} y={height - 5} textAnchor="middle">
                      {oneDay ? formatTime(asOf) : formatDay(asOf)}
                    </text>
                  )}
                </g>
              );
            })}
          </>
        );
      }}
    </Chart>
  );
}
