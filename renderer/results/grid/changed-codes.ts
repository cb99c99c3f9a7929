import type { Side } from '../../../core/base/sides.ts';
import { codeOf, highlight } from '../../../core/results/browse/highlight.ts';
import type { Cell } from '../../../core/results/browse/records.ts';

const MOST_CODES = 3;

/** The codes of a side's changed characters, if they are few and may look like the other side's, as Cyrillic а does a. */
export function changedCodes({ master, compared, status }: Cell, side: Side): string | undefined {
  if (!status || !master || !compared || !/\P{ASCII}/u.test(master + compared)) return undefined;
  const spans = highlight(master, compared);
  const of = (one: Side): string[] => spans[one].flatMap(({ text, changed }) => (changed ? [...text] : []));
  const changed = { master: of('master'), compared: of('compared') };
  const sides = Object.values(changed);
  if (sides.some(({ length }) => length === 0 || length > MOST_CODES) || !/\P{ASCII}/u.test(sides.join()))
    return undefined;
  return changed[side].map((one) => `U+${codeOf(one)}`).join(' ');
}
