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

// Any other word after a time may be a note, such as `PAID` or `(cancelled)`, and must be compared.
const ABBREVIATION = either(
  '[A-NP-Z][A-Z]T',
  '(?:A[CEKW]|[CEMW]E|BR|Ch|CL|IR|NZ|SA)[SD]T',
  'UTC|MS[DK]|WIB|WITA|MES?Z',
);
const AREA = 'Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Canada|Etc|Europe|Indian|Pacific|US';
const ZONE = either(ABBREVIATION, `(?:${AREA})/[\\w/+-]+`, NUMERIC_OFFSET);
const ZONE_NAME = either(` ${ZONE}`, ` ?[[(]${either(ZONE, '[A-Z][\\w ]+ Time')}[\\])]`);

/** JavaScript names the zone in the computer's language. */
const JAVASCRIPT_ZONE = '(GMT[-+]\\d{4}) \\([^)]+\\)';

/** `+0100 CET`, `+01:00[Europe/Paris]`, and Go's `m=+0.01` after them. A name alone may mean several offsets, and is text. */
export const zoneName = substitution(
  `(.*\\d\\D{1,4}${CLOCK}(?: ?[AP]M)? ?)${either(`(Z|${NUMERIC_OFFSET})${ZONE_NAME}(?: m=[-+][\\d.]+)?`, JAVASCRIPT_ZONE)}`,
  '\\1\\2\\3',
);

const AT = either(':', ',? (?:at|um|à|om|kl\\.?|klo|alle(?: ore)?|às|a las|o|v|в) ');

/** `14MAR2026:09:30:00`, and `14 March 2026 at 09:30`. */
export const timeAfterWord = substitution(
  `([^:]*(?:\\d{4}|${LETTER}\\d\\d|[-/.]\\d\\d))${AT}(\\d\\d?:\\d\\d.*)`,
  '\\1 \\2',
);
