// The threshold preview's chart of differences.
import type { ReactNode } from 'react';
import { counted } from '../../../core/base/words.ts';
import { spanWords } from '../../../core/results/explain/wording.ts';
import type { Bar, Preview } from '../../../core/results/preview/preview.ts';
import { Chart, compact, linearScale } from '../../ui/index.ts';
import { MARKS } from '../grid/marks.tsx';

const AXIS = 18;

/** Slots between the two halves of the scale, which zero sits in the middle of. */
const GAP = 1;
const ROUND_SECONDS = [0.001, 1, 60, 3600, 86_400, 30 * 86_400, 365 * 86_400];

/** The differences under the bands. Sizes are on a scale of powers of ten, so cents and thousands both show. */
export function Histogram({ preview, percent }: { preview: Preview; percent: boolean }): ReactNode {
  const { bars, bands, binsInDecade, dated } = preview;
  const binOf = (size: number): number => Math.log10(Math.abs(size)) * binsInDecade;
  const bounds = bands.map(({ to }) => binOf(to ?? 0));
  const used = [...bars.map(({ bin }) => bin ?? Infinity), ...bounds].filter(Number.isFinite);
  const low = Math.floor(used.length > 0 ? Math.min(...used) : 0) - 1;
  const high = Math.max(Math.floor(Math.max(...used)) + 2, low + binsInDecade);
  const reach = GAP + high - low + 1;
  /** In slots from zero. What is infinite takes the outermost. */
  const slot = (bin: number): number => GAP + Math.min(Math.max(bin, low), high) - low;
  const slotOf = ({ sign, bin }: Bar): number => sign * slot(bin ?? high);
  const stacks = [...Map.groupBy(bars, slotOf)];
  const tallest = Math.max(...stacks.map(([, stack]) => stack.reduce((sum, { pairs }) => sum + pairs, 0)));
  const decades = Array.from(
    { length: Math.ceil((high - low) / binsInDecade) + 1 },
    (_, i) => 10 ** (Math.ceil(low / binsInDecade) + i),
  );
  const inRange = (dated ? ROUND_SECONDS : decades).filter((size) => binOf(size) >= low && binOf(size) <= high);
  const ticks = inRange.filter((_, i) => (inRange.length - 1 - i) % Math.ceil(inRange.length / 3) === 0);
  const words = (size: number): string =>
    dated ? spanWords(String(size)) : `${size < 1e-4 ? size.toExponential(0) : compact(size)}${percent ? '%' : ''}`;
  return (
    <Chart label="The last run’s differences by size, under the bands" height={96}>
      {({ width, height }) => {
        const x = linearScale([-reach, reach], [0, width]);
        const at = (size: number): number =>
          x(Number.isFinite(size) ? Math.sign(size) * slot(binOf(size)) : Math.sign(size) * reach);
        const floor = height - AXIS;
        return (
          <>
            {bands.map(({ verdict, to = Infinity }, i) => {
              const from = at(bands[i - 1]?.to ?? -Infinity);
              return (
                <rect
                  key={`${verdict} ${to}`}
                  className="results-band"
                  data-tone={verdict}
                  x={from}
                  width={Math.max(at(to) - from, 0)}
                  height={floor}
                />
              );
            })}
            {stacks.flatMap(([position, stack]) => {
              let top = floor;
              return stack
                .toSorted((a, b) => b.status.localeCompare(a.status))
                .map(({ status, pairs }) => {
                  const tall = Math.max(((floor - 10) * pairs) / tallest, 3);
                  top -= tall;
                  return (
                    <rect
                      key={`${position} ${status}`}
                      className="results-bin"
                      data-tone={MARKS[status].tone}
                      x={x(position - 0.42)}
                      width={x(0.84) - x(0)}
                      y={top}
                      height={tall}
                    >
                      <title>{`${counted(pairs, 'pair')} ${status}`}</title>
                    </rect>
                  );
                });
            })}
            <line className="chart-grid" x1={x(0)} x2={x(0)} y2={floor} />
            <text x={x(0)} y={height - 4} textAnchor="middle">
              0
            </text>
            {ticks
              .filter((size) => at(size) - x(0) > 28)
              .flatMap((size) =>
                [-1, 1].map((sign) => (
                  <text
                    key={sign * size}
                    x={Math.min(Math.max(at(sign * size), 18), width - 18)}
                    y={height - 4}
                    textAnchor="middle"
                  >{`${sign < 0 ? '−' : '+'}${words(size)}`}</text>
                )),
              )}
          </>
        );
      }}
    </Chart>
  );
}
