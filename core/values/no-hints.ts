// The commonest cells that give no new format hint, so that whoever reads a file's bytes can pass over them.

import type { DecimalMark } from './cell-format.ts';
import { DATE_FORMS, DATE_ORDERS, HINT } from './hints.ts';
import { either, groupedBy, POINT, THOUSANDS, UUID } from './patterns.ts';

/** With three places, the mark could be one of thousands. */
const decimal = (mark: DecimalMark): string =>
  `-?${either('\\d+', groupedBy(THOUSANDS[mark]))}${POINT[mark]}(?:\\d\\d?|\\d{4,})`;

/**
 * A JavaScript pattern, to be matched without regard to case, for cells with no quote and no hint beyond `known`.
 * A property test holds it to `hintsOf`.
 */
export function withoutNewHints(known: number): string {
  const ifKnown = (hints: number, ...patterns: string[]): string[] => (hints & ~known ? [] : patterns);
  const yearLast = DATE_FORMS.flatMap(([form, mark]) =>
    DATE_ORDERS.flatMap(([order, first, second]) => ifKnown(form | order, `${first}[${mark}]${second}[${mark}]`)),
  );
  // A word may lead up to a value, as in `CHF 7,25`. That takes a digit, and a mark or a side such as `CR`.
  const word = `[a-z]${either('[!#%-~]*', '[^"\\d]*', '[^",./-]*[^",./r -]')}`;
  return either(
    '-?\\d+',
    ...ifKnown(HINT.point, decimal('.')),
    ...ifKnown(HINT.comma, decimal(',')),
    ...ifKnown(HINT.otherDates, '\\d{4}-\\d\\d-\\d\\d(?:[ T][\\d:.+Z]+)?'),
    ...(yearLast.length > 0 ? [`${either(...yearLast)}\\d{4}(?: \\d\\d?:[0-5]\\d(?::[0-5]\\d)?)?`] : []),
    ...ifKnown(HINT.words, word, UUID),
  );
}
