// Patterns for two cells that are written differently and surely have one value, so that whoever reads two files' bytes
// can pass over them. They take the forms of the fast parsers, and a property test holds them to `equalByValue`.

import { type Both, both, SIDES } from '../base/sides.ts';
import type { DateOrder, DecimalMark } from './cell-format.ts';
import type { FastParser } from './fast-parsers.ts';
import { POINT, THOUSANDS } from './patterns.ts';

/** Stands for a part of a value. The master's cell captures it, and the compared one must repeat it. */
type Part = (name: string, pattern: string) => string;

const captured: Part = (name, pattern) => `(?<${name}>${pattern})`;
const repeated: Part = (name) => `\\k<${name}>`;

const AT_END = '(?=\\n)';

/** Up to `wholes` digits in their groups, and the places without the zeros that end them. */
function numberParts(mark: DecimalMark, wholes: number, part: Part): string {
  const group = (nth: number): string => `${THOUSANDS[mark]}?${part(`group${nth}`, '\\d{3}|')}`;
  const groups = Array.from({ length: wholes / 3 - 1 }, (_, nth) => group(nth));
  const places = `(?:${POINT[mark]}|${AT_END})${part('places', '\\d*[1-9]|')}0*`;
  return `${part('lead', '-?\\d{1,3}')}${groups.join('')}${places}`;
}

function inOrder(order: DateOrder, year: string, month: string, day: string): string {
  const parts = { ymd: [year, month, day], dmy: [day, month, year], mdy: [month, day, year] };
  return `${parts[order].join('\\D')}(?!\\d)`;
}

/** The day, and the time without the zeros that start and end it. 29 February is left to the engine. */
function dateParts(order: DateOrder, part: Part): string {
  const noSuchDay = [inOrder(order, '\\d+', '0?2', '(?:29|3\\d)'), inOrder(order, '\\d+', '(?:0?[469]|11)', '31')];
  const month = `0?${part('month', '1[0-2]|[1-9]')}`;
  const day = inOrder(order, part('year', '\\d{4}'), month, `0?${part('day', '[12]\\d|3[01]|[1-9]')}`);
  const hour = `(?:[ T]0*|${AT_END})${part('hour', '1\\d|2[0-3]|[1-9]|')}(?=[:\\n])`;
  const isRealDay = part === captured ? `(?!${noSuchDay.join('|')})` : '';
  return `${isRealDay}${day}${hour}${part('time', '[\\d:.]*[1-9]|')}[0:.]*(?:Z|\\+[0:]+)?`;
}

/**
 * A JavaScript pattern for the master's cell and then the compared one, each ended by a line feed. It takes only cells
 * that are equal, though not all of those. Nothing, if the sides hold different kinds of value.
 */
export function sameValuePattern(parsers: Both<FastParser>, ending = '\\n'): string | undefined {
  if (parsers.master.kind !== parsers.compared.kind) return undefined;
  const wholes = Math.min(...Object.values(parsers).map((parser) => (parser.kind === 'number' ? parser.wholes : 0)));
  const { master, compared } = both((side) => {
    const parser = parsers[side];
    const part = side === 'master' ? captured : repeated;
    const parts = parser.kind === 'number' ? numberParts(parser.mark, wholes, part) : dateParts(parser.order, part);
    // The parser's pattern checks the form, so the parts need only be told apart.
    return `(?=(?:${parser.pattern})\\n)${parts}${ending}`;
  });
  return master + compared;
}

/** How a number ends that may be ambiguous, such as `1.234`. */
const THREE_DIGITS = '[.,]\\d{3}';

/**
 * The same for cells that also give no hint beyond those `known` of their side. Nothing, if it would miss some of the
 * column's `firstCells`.
 */
export function sameValueWithoutNewHints(
  parsers: Both<FastParser>,
  known: Both<number>,
  firstCells: readonly string[],
): string | undefined {
  if (SIDES.some((side) => parsers[side].hints & ~known[side])) return undefined;
  if (parsers.master.kind === 'date') return sameValuePattern(parsers);
  const mayBeAmbiguous = new RegExp(`${THREE_DIGITS}$`);
  if (firstCells.some((text) => mayBeAmbiguous.test(text))) return undefined;
  return sameValuePattern(parsers, `(?<!${THREE_DIGITS})\\n`);
}
