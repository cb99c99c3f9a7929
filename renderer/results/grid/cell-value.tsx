// Draws a cell's text, with its changed and invisible characters marked.
import { createElement, type ReactNode } from 'react';
import { otherSide, type Side } from '../../../core/base/sides.ts';
import { highlight, STRAY, strayMark } from '../../../core/results/browse/highlight.ts';
import { type Cell, shortened } from '../../../core/results/browse/records.ts';
import type { Content, Make } from '../../ui/elements.ts';
import type { Tone } from '../../ui/index.ts';

/** `text` starts at `offset` in a value whose stray characters are at `strays`. */
function visible<Made>(make: Make<Made>, text: string, offset: number, strays: Set<number>): Content<Made>[] {
  const parts: Content<Made>[] = [];
  let from = 0;
  for (const at of [...strays].map((stray) => stray - offset).filter((at) => at >= 0 && at < text.length)) {
    const [character = ''] = text.slice(at, at + 2);
    parts.push(text.slice(from, at), make('span', { className: 'results-stray' }, strayMark(character)));
    from = at + character.length;
  }
  return [...parts, text.slice(from)];
}

function straysOf(text: string): Set<number> {
  const positions = [...text.matchAll(STRAY)].flatMap(({ 0: run, index }) =>
    run[0] === ' ' ? Array.from(run, (_, i) => index + i) : [index],
  );
  return new Set(positions);
}

/** How many characters fit before a difference in a line of text, and how many stay if there are more. */
const [LEAD_FITS, LEAD_KEPT] = [28, 20];

interface Props {
  cell: Pick<Cell, Side> & Partial<Cell>;
  side: Side;
  /** Where there is little room, a long start that both sides share gives way to the difference. */
  narrow?: boolean;
}

/** One side of a cell: null and stray spaces made visible and, if it differs, the changed characters highlighted. */
export function drawValue<Made>(make: Make<Made>, { cell, side, narrow }: Props): Made {
  const [text, other] = [cell[side], cell[otherSide(side)]];
  if (!text) return make('span', { className: 'results-null' }, text === null ? 'null' : 'empty');
  const differs = other && other !== text && cell.status;
  const spans = differs ? highlight(cell.master ?? '', cell.compared ?? '')[side] : [{ text, changed: false }];
  const strays = straysOf(text);
  const lead = narrow && differs && spans[0]?.changed === false ? [...spans[0].text] : [];
  const skipped = lead.length > LEAD_FITS ? lead.slice(0, -LEAD_KEPT).join('').length : 0;
  let end = 0;
  const parts = spans.flatMap((span) => {
    const start = Math.max(end, skipped);
    end += span.text.length;
    const shown = visible(make, text.slice(start, end), start, strays);
    return span.changed ? [make('mark', {}, ...shown)] : shown;
  });
  return make('bdi', {}, skipped > 0 && '…', ...parts);
}

export function CellValue(props: Props): ReactNode {
  return drawValue<ReactNode>(createElement, props);
}

/** Both sides of an example, in a line if they fit. */
export function Example({ example, tone = 'failed' }: { example: Pick<Cell, Side>; tone?: Tone }): ReactNode {
  const cell = shortened({ ...example, status: 'failed', difference: null }, 40);
  return (
    <span className="results-example" data-tone={tone}>
      <span className="truncate">
        <CellValue cell={cell} side="master" narrow />
      </span>{' '}
      <span className="truncate">
        <span className="faint">→</span> <CellValue cell={cell} side="compared" narrow />
      </span>
    </span>
  );
}
