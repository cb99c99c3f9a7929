// The small bar chart of a column's values in the profile.
import type { ReactNode } from 'react';
import { parseDecimal } from '../../core/base/decimal.ts';
import type { Side } from '../../core/base/sides.ts';
import { counted, grouped } from '../../core/base/words.ts';
import type { Distribution } from '../../core/checks/metrics/profile-pair.ts';

function groupedIfNumber(text: string): string {
  return parseDecimal(text) ? grouped(text) : text;
}

/** The bars are in the order of both sides together, so a side's own tallest may be any of them. */
function commonest(bars: Distribution['bars'], side: Side): string {
  const most = Math.max(...bars.map((bar) => bar[side] ?? 0));
  return most > 1 ? `Commonest: ${bars.find((bar) => bar[side] === most)?.label}` : 'None of these repeats';
}

/** One side's bars, on the scale that both sides share. */
export function DistributionChart({
  name,
  side,
  distribution: { kind, bars },
}: {
  name: string;
  side: Side;
  distribution: Distribution;
}): ReactNode {
  const [first, last] = [bars[0], bars.at(-1)];
  if (!first || !last || first[side] === undefined) return <div />;
  const tallest = Math.max(1, ...bars.flatMap(({ master = 0, compared = 0 }) => [master, compared]));
  const ends =
    kind === 'ranges'
      ? [first.label.split(' to ')[0], bars.length > 1 && last.label.split(' to ')[1]].map(
          (end) => end && groupedIfNumber(end),
        )
      : [commonest(bars, side)];
  return (
    <div data-tone={side} role="img" aria-label={`Distribution of ${name} in the ${side} dataset`}>
      <div className="profile-bars">
        {bars.map((bar, index) => {
          const [rows, key] = [bar[side] ?? 0, String(index)];
          return (
            <div key={key} className="profile-slot" title={`${bar.label}: ${counted(rows, 'row')}`}>
              {rows > 0 && <div className="profile-bar" style={{ height: `${(100 * rows) / tallest}%` }} />}
            </div>
          );
        })}
      </div>
      <div className="profile-ends faint">
        <span className="truncate">{ends[0]}</span>
        <span className="truncate">{ends[1]}</span>
      </div>
    </div>
  );
}
