// Other ways to write the time and the zone of a timestamp.

import { either, LETTER, MONTH_NAME } from '../patterns.ts';
import { substitution } from './spelling.ts';

const CLOCK = '\\d\\d?:\\d\\d(?::\\d\\d(?:[.,]\\d+)?)?';
const NUMERIC_OFFSET = '(?:GMT|UTC)?[-+]\\d\\d(?::?\\d\\d)?';

/** `Mar 14 09:30:00 UTC 2026`, from C, Java and Git. */
export const yearAfterTime = substitution(
  `(${MONTH_NAME} +\\d\\d?) (${CLOCK}(?: [AP]M)?)( \\S+)? (\\d{4})( \\S+)?`,
  '\\1 \\4 \\2\\3\\5',
);

const ZONE_NAME = either(
  ' [A-Z][A-Za-z]{1,4}',
  ' [-+]\\d{2,4}',
  ' ?\\([^)]+\\)',
  ' ?\\[[\\w/+-]+\\]',
  ' \\w+/[\\w/+-]+',
);

/** `+0100 CET`, `+01:00[Europe/Paris]`, and Go's `m=+0.01` after them. A name alone may mean several offsets, and is text. */
export const zoneName = substitution(
  `(.*\\d\\D{1,4}${CLOCK}(?: ?[AP]M)? ?(?:Z|${NUMERIC_OFFSET}))${ZONE_NAME}(?: m=[-+][\\d.]+)?`,
  '\\1',
);

const AT = either(':', ',? (?:at|um|à|om|kl\\.?|klo|alle(?: ore)?|às|a las|o|v|в) ');

/** `14MAR2026:09:30:00`, and `14 March 2026 at 09:30`. */
export const timeAfterWord = substitution(
  `([^:]*(?:\\d{4}|${LETTER}\\d\\d|[-/.]\\d\\d))${AT}(\\d\\d?:\\d\\d.*)`,
  '\\1 \\2',
);
