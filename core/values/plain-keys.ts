// Keys that are written in one way only, so that whoever has compared their bytes need not parse them.

import { KIND } from './canonical.ts';
import type { CellFormat } from './cell-format.ts';
import { MONTHS, UUID, WHOLE } from './patterns.ts';

const DIGITS = '\\d+';
/** Printable ASCII with no space or quote, which starts with a letter and is neither a date nor a boolean. */
const CODE = `(?!${[...MONTHS, 'true', 'false'].join('|')})[a-z][!#-~]*`;

/**
 * A JavaScript pattern, to be matched without regard to case, for keys whose canonical value is their own text after
 * {@link plainKeyKind}. A property test holds it to `canonicalKey`.
 */
export function plainKeyPattern({ type, ignoreCase, uuid, floats, leadingZeros }: CellFormat): string | undefined {
  // Where zeros may pad a number, all the keys are often padded, and any of them could be another's twin.
  if (type === 'number') return floats === 'shortest' && !leadingZeros ? WHOLE : undefined;
  if ((type !== 'auto' && type !== 'text') || uuid) return undefined;
  return ignoreCase ? DIGITS : [DIGITS, CODE, UUID].join('|');
}

export const plainKeyKind = ({ type }: CellFormat): string => (type === 'number' ? KIND.number : KIND.text);
